//! What the viewer has seen in earlier sequences, and what the film still holds.

use super::{
    Actor, Circumstance as Is, Cue, Part, Trait, holding,
    plot::{Kind, Plot},
};
use std::collections::{BTreeMap, BTreeSet};
use wild::life::{AnimalId, Outcome};

#[derive(Default)]
pub(super) struct History<'a> {
    pasts: BTreeMap<AnimalId, BTreeSet<Trait>>,
    kinds_met: BTreeSet<&'a str>,
    seasons: BTreeSet<Is>,
    /// Those who can be spoken of when they are not there.
    remembered: BTreeMap<Part, Actor<'a>>,
    has_shown_hunt: bool,
    /// With the number of its sequence.
    to_come: Vec<(usize, Is)>,
}

impl<'a> History<'a> {
    pub fn before(sequences: &[(Vec<Cue<'a>>, Option<Plot>)]) -> Self {
        let cues = || sequences.iter().flat_map(|(cues, _)| cues);
        let mut screen_seconds = BTreeMap::new();
        for (cue, subject) in cues().filter_map(|cue| Some((cue, cue.cast.get(&Part::Subject)?))) {
            screen_seconds.entry(subject.id).or_insert((0.0, subject)).0 += cue.shot.seconds;
        }
        let star = screen_seconds.into_values().max_by(|a, b| a.0.total_cmp(&b.0));
        let promises = [
            (Is::Killed, Is::HuntToCome),
            (Is::Escaped, Is::HuntToCome),
            (Is::Born, Is::BirthToCome),
            (Is::Settled, Is::RutToCome),
        ];
        let to_come = cues().flat_map(|cue| {
            holding(promises.map(|(stage, promise)| ((cue.sequence, promise), cue.circumstances.contains(&stage))))
        });
        Self {
            remembered: star.map(|(_, star)| (Part::Star, from_memory(star))).into_iter().collect(),
            to_come: to_come.collect(),
            ..Self::default()
        }
    }

    /// Tells a sequence's cues of the past, and then adds the sequence to it.
    pub fn pass_through(&mut self, cues: &mut [Cue<'a>], plot: Option<&Plot>) {
        for cue in cues.iter_mut() {
            for actor in cue.cast.values_mut() {
                actor.traits.extend(self.pasts.get(&actor.id).into_iter().flatten());
                actor.traits.extend(self.kinds_met.contains(actor.species.name.as_str()).then_some(Trait::KindMet));
            }
            let sequence = cue.sequence;
            cue.note(self.to_come.iter().map(|&(number, promise)| (promise, number > sequence)));
            cue.note([(Is::HuntBefore, self.has_shown_hunt), (Is::YearShown, self.seasons.len() == 4)]);
            cue.cast.extend(self.remembered.clone());
        }
        for cue in cues.iter() {
            self.seasons.extend(
                [Is::Spring, Is::Summer, Is::Autumn, Is::Winter]
                    .iter()
                    .filter(|season| cue.circumstances.contains(season)),
            );
            if let Some(subject) = cue.cast.get(&Part::Subject).filter(|subject| subject.traits.contains(&Trait::Seen))
            {
                self.pasts.entry(subject.id).or_default().insert(Trait::Met);
                self.kinds_met.insert(&subject.species.name);
            }
        }
        let ending =
            cues.iter().rev().find(|cue| plot.is_some_and(|plot| cue.shot.tick_at(cue.shot.seconds) > plot.turn_tick));
        if let Some((plot, ending)) = plot.zip(ending) {
            self.remember(plot, ending);
        }
    }

    fn remember(&mut self, plot: &Plot, ending: &Cue<'a>) {
        let (marks, part) = match plot.kind {
            Kind::Hunt { outcome: Outcome::Kill, .. } => ([Some(Trait::KilledBefore), None], Some(Part::Victim)),
            Kind::Hunt { .. } => ([Some(Trait::FailedBefore), Some(Trait::EscapedBefore)], Some(Part::Survivor)),
            Kind::Birth { .. } => ([Some(Trait::MotheredBefore), Some(Trait::BornBefore)], Some(Part::Newborn)),
            Kind::Rut { .. } => ([Some(Trait::WonBefore), Some(Trait::LostBefore)], None),
            Kind::Courtship { .. } | Kind::Theft => return,
        };
        self.has_shown_hunt |= matches!(plot.kind, Kind::Hunt { .. });
        for (track, mark) in plot.pair.iter().zip(marks) {
            let past = self.pasts.entry(track.id).or_default();
            // "Last time" is the latest time.
            past.retain(|fact| {
                ![Trait::KilledBefore, Trait::FailedBefore, Trait::WonBefore, Trait::LostBefore].contains(fact)
            });
            past.extend(mark);
        }
        let second = plot.pair[1].id;
        self.remembered.retain(|&part, actor| part == Part::Star || actor.id != second);
        let actor = ending.cast.values().find(|actor| actor.id == second);
        self.remembered.extend(part.zip(actor.map(from_memory)));
    }
}

/// Without what held only in the shot that it was taken from.
fn from_memory<'a>(actor: &Actor<'a>) -> Actor<'a> {
    let lasting = actor.traits.range(..Trait::Seen).copied().collect();
    Actor { traits: lasting, count: None, ..actor.clone() }
}
