//! Finds a storyboard's anchors in the tracks of a replay. Times are seconds from the story's trigger.

use super::sifting::Story;
use crate::stories::{
    anchor::{Alternatives, AnchorSpec, KILL, ONSET, Search, Time, behaves},
    incident::Incident,
    storyboard::Check,
};
use base::math::least;
use std::{collections::BTreeMap, ops::Range};
use wild::{
    TickTime,
    action::Action,
    seconds_in, ticks_in,
    tracks::{Reel, Track},
};

const NEIGHBOUR_M: f32 = 25.0;
/// A pursuer is often as near as it will get before its quarry has started, which is no peak.
const PEAK_AFTER_SECONDS: f64 = 4.0;
/// A fall may show this long after the hunt that caused it has been reported.
const FALLING_SECONDS: f64 = 2.0;
/// The nearest animal that does something must keep it up for this long.
const KEPT_UP_SECONDS: f64 = 6.0;

/// An animal at a moment.
#[derive(Clone, Copy)]
struct Anchor<'a> {
    animal: &'a Track,
    seconds: f64,
}

pub(super) struct Anchors<'a> {
    incident: Incident,
    reel: &'a Reel,
    found: BTreeMap<&'a str, Anchor<'a>>,
}

impl<'a> Anchors<'a> {
    /// None if the reel lacks one of the story's animals.
    pub fn find(story: &Story<'a>, specs: &'a [AnchorSpec], reel: &'a Reel) -> Option<Self> {
        let incident = story.incident;
        let mut anchors = Self { incident, reel, found: BTreeMap::new() };
        for (name, id) in story.spec.cast.iter().zip(story.cast()) {
            anchors.found.insert(name, Anchor { animal: reel.track(id)?, seconds: 0.0 });
        }
        let animal = reel.track(incident.id)?;
        let onset_seconds = seconds_in(incident.onset_tick()?.time() - incident.tick.time());
        anchors.found.insert(ONSET, Anchor { animal, seconds: onset_seconds });
        anchors.found.extend(incident.has_kill().then_some((KILL, Anchor { animal, seconds: 0.0 })));
        for spec in specs {
            let anchor = anchors.search(spec).or_else(|| anchors.fallback(spec));
            anchors.found.extend(anchor.map(|anchor| (spec.name.as_str(), anchor)));
        }
        Some(anchors)
    }

    pub fn has(&self, name: &str) -> bool {
        self.found.contains_key(name)
    }

    pub fn animal(&self, name: &str) -> Option<&'a Track> {
        self.found.get(name).map(|anchor| anchor.animal)
    }

    pub fn first_animal(&self, alternatives: &Alternatives) -> Option<&'a Track> {
        alternatives.0.iter().find_map(|name| self.animal(name))
    }

    pub fn seconds(&self, time: &Time) -> Option<f64> {
        let Some(name) = &time.anchor else { return Some(time.offset_seconds) };
        Some(self.found.get(name.as_str())?.seconds + time.offset_seconds)
    }

    pub fn tick(&self, seconds: f64) -> TickTime {
        self.incident.tick.time() + ticks_in(seconds)
    }

    /// The share of a check's seconds in which all its animals behave as it asks.
    pub fn share_behaving(&self, check: &Check) -> Option<f32> {
        let animals = self.animals(&check.of)?;
        let span = self.span(check.from.as_ref(), check.to.as_ref())?;
        let behave = |tick| animals.iter().all(|animal| behaves(animal, tick, check.doing.as_ref(), check.over_mps));
        Some(self.share(span, behave))
    }

    /// Between a check's two animals.
    pub fn gap_m(&self, check: &Check) -> Option<f32> {
        let [one, other] = self.animals(&check.of)?[..] else { return None };
        let tick = self.tick(self.seconds(check.at.as_ref()?)?);
        Some(one.position(tick).distance(other.position(tick)))
    }

    fn animals(&self, names: &[String]) -> Option<Vec<&'a Track>> {
        names.iter().map(|name| self.animal(name)).collect()
    }

    fn span(&self, from: Option<&Time>, to: Option<&Time>) -> Option<Range<f64>> {
        Some(self.seconds(from?)?..self.seconds(to?)?)
    }

    fn fallback(&self, spec: &AnchorSpec) -> Option<Anchor<'a>> {
        Some(Anchor { animal: self.animal(spec.of.first()?)?, seconds: self.seconds(spec.otherwise.as_ref()?)? })
    }

    fn search(&self, spec: &AnchorSpec) -> Option<Anchor<'a>> {
        let animals = self.animals(&spec.of)?;
        let span = || self.span(spec.from.as_ref(), spec.to.as_ref());
        let at = || self.seconds(spec.at.as_ref()?);
        let holds = |animal: &Track, tick: TickTime| behaves(animal, tick, spec.doing.as_ref(), spec.over_mps);
        match spec.find {
            Search::First => animals.into_iter().find_map(|animal| self.first(animal, span()?, holds)),
            Search::Peak => self.peak(animals.first()?, animals.get(1)?, span()?),
            Search::Neighbour => self.neighbour(animals.first()?, at()?, holds),
            Search::Nearest => self.nearest(span()?, holds),
            Search::Fastest => {
                let seconds = at()?;
                let animal = least(animals, |animal| -animal.speed_mps(self.tick(seconds)))?;
                Some(Anchor { animal, seconds })
            }
            Search::Partner => {
                let of = self.found.get(spec.of.first()?.as_str())?;
                let id = if of.animal.id == self.incident.id { self.incident.other()? } else { self.incident.id };
                Some(Anchor { animal: self.reel.track(id)?, ..*of })
            }
        }
    }

    fn first(
        &self,
        animal: &'a Track,
        span: Range<f64>,
        holds: impl Fn(&Track, TickTime) -> bool,
    ) -> Option<Anchor<'a>> {
        let mut times = (0..((span.end - span.start) * 10.0) as i64).map(|step| span.start + step as f64 / 10.0);
        times.find(|&seconds| holds(animal, self.tick(seconds))).map(|seconds| Anchor { animal, seconds })
    }

    /// A quarry's fall, or else the moment of its narrowest escape from its pursuer.
    fn peak(&self, animal: &'a Track, pursuer: &Track, span: Range<f64>) -> Option<Anchor<'a>> {
        let fall =
            self.first(animal, span.start..span.end + FALLING_SECONDS, |it, tick| it.action(tick) == Action::Fall);
        let gap_m = |&at: &f64| pursuer.position(self.tick(at)).distance(animal.position(self.tick(at)));
        let halves = (0..=((span.end - span.start) * 2.0) as i32).map(|half| span.start + f64::from(half) / 2.0);
        let narrowest = least(halves.filter(|&at| at > span.start + PEAK_AFTER_SECONDS), gap_m);
        fall.or(narrowest.map(|seconds| Anchor { animal, seconds }))
    }

    /// The nearest of its own species of which something holds.
    fn neighbour(&self, of: &Track, seconds: f64, holds: impl Fn(&Track, TickTime) -> bool) -> Option<Anchor<'a>> {
        let tick = self.tick(seconds);
        let gap_m = |other: &&Track| other.position(tick).distance(of.position(tick));
        let kin = self.reel.tracks().filter(|other| other.species == of.species && other.id != of.id);
        let nearest = least(kin.filter(|other| holds(other, tick) && other.covers(tick)), gap_m);
        nearest.filter(|other| gap_m(other) < NEIGHBOUR_M).map(|animal| Anchor { animal, seconds })
    }

    /// Whoever keeps something up nearest to the trigger's place, and when.
    fn nearest(&self, span: Range<f64>, holds: impl Fn(&Track, TickTime) -> bool) -> Option<Anchor<'a>> {
        let times = (0..(span.end - span.start) as i32).step_by(2).map(|step| span.start + f64::from(step));
        let all = times.flat_map(|seconds| self.reel.tracks().map(move |animal| Anchor { animal, seconds }));
        let keeps_it_up = |&Anchor { animal, seconds }: &Anchor| {
            self.share(seconds..seconds + KEPT_UP_SECONDS, |tick| holds(animal, tick)) == 1.0
        };
        least(all.filter(keeps_it_up), |it| it.animal.position(self.tick(it.seconds)).distance(self.incident.position))
    }

    /// The share of a span's whole seconds at whose tick something holds.
    fn share(&self, span: Range<f64>, holds: impl Fn(TickTime) -> bool) -> f32 {
        let count = ((span.end - span.start).round() as i32).max(1);
        (0..count).filter(|&step| holds(self.tick(span.start + f64::from(step)))).count() as f32 / count as f32
    }
}
