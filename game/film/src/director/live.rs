use super::{
    beats::{Beat, Framing},
    land::flight,
    placing::Crew,
    scout::HANDLE_TICKS,
};
use crate::{Moment, Shot, lens::ASPECT, setting::Setting};
use std::sync::Arc;
use wild::{
    TICKS_PER_SECOND,
    life::{Action, Valley},
    tracks::{Reel, Track, Wear},
};

/// The shots of a sequence: the framings to try for each, and its seconds.
const PATTERN: [(&[Framing], u64); 4] = [
    (&[Framing::AerialWide, Framing::Group], 7),
    (&[Framing::Tracking, Framing::Group, Framing::AerialChase], 7),
    (&[Framing::Eyes, Framing::Head, Framing::AerialChase], 4),
    (&[Framing::Single, Framing::Group], 6),
];

/// The next stretch of a valley in play, directed on a copy that has run ahead.
pub struct LiveSequence {
    shots: Vec<Shot>,
    foreseen: Reel,
    /// The copy, as the sequence ends.
    end: Valley,
}

impl LiveSequence {
    /// Covers the valley from its present tick on, with no gaps.
    pub fn direct(mut valley: Valley) -> Self {
        let first_tick = valley.tick();
        let last_tick = first_tick + PATTERN.iter().map(|beat| beat.1).sum::<u64>() * TICKS_PER_SECOND;
        let mut foreseen = Reel::default();
        let mut run_to = |valley: &mut Valley, tick| {
            while valley.tick() < tick {
                foreseen.record(valley.tick(), valley.species(), valley.animals());
                valley.step();
            }
        };
        run_to(&mut valley, last_tick);
        run_to(&mut valley.clone(), last_tick + HANDLE_TICKS);

        let mut cast: Vec<(f32, &Track)> =
            foreseen.tracks().map(|track| (interest(track, &valley, first_tick..last_tick), track)).collect();
        cast.sort_by(|a, b| b.0.total_cmp(&a.0));
        let setting =
            Setting { land: &valley.world().land, species: valley.species(), reel: &foreseen, aspect: ASPECT };
        let hour = valley.clock().hour_at(first_tick as f64);
        let (mut crew, mut tick) = (Crew::new(valley.terrain(), setting, hour), first_tick);
        let shots = PATTERN.map(|(framings, seconds)| {
            let mut beats = cast.iter().take(3).map(|(_, track)| Beat::new(framings, tick, seconds as f64, track.id));
            let placed = beats.find_map(|beat| crew.place(&beat));
            let shot = placed.map_or_else(|| flight(setting.land, tick, seconds as f64, hour), |(shot, _)| shot);
            tick += seconds * TICKS_PER_SECOND;
            shot
        });
        Self { shots: shots.into(), foreseen, end: valley }
    }

    /// The valley that the next sequence starts from.
    pub fn end(&self) -> &Valley {
        &self.end
    }

    /// The picture at `tick`, of the animals as they really are in `present`.
    pub fn moment(&self, present: &Reel, wear: &Arc<Wear>, tick: f64) -> Moment {
        let shot = self.shots.iter().rfind(|shot| shot.tick_at(0.0) <= tick).unwrap_or(&self.shots[0]);
        let setting =
            Setting { land: &self.end.world().land, species: self.end.species(), reel: &self.foreseen, aspect: ASPECT };
        shot.moment(
            setting,
            present,
            (self.end.conditions_at(tick), wear),
            tick / TICKS_PER_SECOND as f64 - shot.start_seconds,
        )
    }
}

/// Running beats stalking, which beats drinking, walking and grazing; company adds to any of them.
fn interest(track: &Track, valley: &Valley, ticks: std::ops::Range<u64>) -> f32 {
    let worth = |tick: u64| {
        let figure = track.figure(tick as f64);
        let acts = [
            (Action::Spar, 5.0),
            (Action::Stalk, 4.0),
            (Action::Howl, 4.0),
            (Action::Drink, 3.0),
            (Action::Feed, 2.5),
            (Action::Graze, 1.0),
            (Action::Alert, 1.0),
        ];
        figure.speed_mps + acts.iter().map(|&(action, worth)| figure.acting.share(action) * worth).sum::<f32>()
    };
    let company = valley.animals_near(track.position(ticks.end as f64), 25.0).count().min(9) as f32;
    ticks.step_by(20).map(worth).sum::<f32>() * company.sqrt()
}
