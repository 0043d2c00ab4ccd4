//! What the director is measured against: the same lenses on random animals, from random places, by daylight.

use super::{
    beats::Beat,
    candidates::CameraFinder,
    locations,
    scouting::HANDLE_TICKS,
    sequence::{self, RankedShot, Sequence},
};
use crate::{
    episode::footage::Take,
    stories::{Stories, storyboard::Framing},
};
use base::{Progress, Result, random::KeyedRng};
use wild::{life::Valley, seconds_in, tracks::Reel};

const SHOT_TICKS: u64 = 60;
const FRAMINGS: [Framing; 5] =
    [Framing::AerialWide, Framing::Group, Framing::Single, Framing::Tracking, Framing::Group];

pub(super) fn follow_at_random(
    mut valley: Valley,
    seconds: f64,
    stories: &Stories,
    progress: &mut dyn Progress,
) -> Result<Vec<Sequence>> {
    let mut sequences = Vec::new();
    while sequence::seconds(&sequences) < seconds {
        let mut report = || progress.advance("Following", sequence::seconds(&sequences) as u64, seconds as u64);
        report()?;
        while !(6.5..17.0).contains(&valley.clock().hour_at(valley.tick().time())) {
            valley.step();
            report()?;
        }
        let rng = KeyedRng::new(valley.world().seed).key(valley.tick());
        let first_tick = valley.tick();
        let living: Vec<_> = valley.animals().iter().filter(|animal| animal.is_alive()).map(|it| it.id).collect();
        let subject = living.get(rng.bits() as usize % living.len().max(1)).copied();
        let mut reel = Reel::default();
        let mut events = Vec::new();
        while valley.tick() <= first_tick + SHOT_TICKS * FRAMINGS.len() as u64 + HANDLE_TICKS {
            reel.record(&valley, valley.animals());
            events.extend(valley.step());
        }
        let conditions = valley.conditions_at(first_tick.time());
        let take = Take {
            chart: None,
            story: stories.default_name(),
            conditions,
            reel,
            events,
            wear: valley.wear().into(),
            flights: Vec::new(),
        };
        let finder = CameraFinder {
            terrain: valley.scenery(),
            context: take.context(&valley),
            hour: conditions.hour,
            murk: 0.0,
        };
        let shots = (0..).zip(FRAMINGS).map(|(number, framing)| {
            let tick = first_tick + number * SHOT_TICKS;
            let shot_seconds = seconds_in(SHOT_TICKS as f64);
            let any = subject.and_then(|id| {
                let all = finder.candidates(&Beat::new(&[], tick, shot_seconds, id), framing, take.reel.track(id)?);
                let (shot, _) = all.get(rng.key(number).bits() as usize % all.len().max(1))?;
                shot.check(&take.reel, 0).is_ok().then(|| shot.clone())
            });
            let shot =
                any.unwrap_or_else(|| locations::flight(&valley.world().land, tick, shot_seconds, conditions.hour));
            RankedShot { shot, worth: 1 }
        });
        let shots = shots.collect();
        let mut sequence = Sequence::new(take, shots, 1.0);
        sequence.trim_footage(&valley);
        sequences.push(sequence);
    }
    Ok(sequences)
}
