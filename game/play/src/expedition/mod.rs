//! A season on foot with a camera, among animals that mind. A save holds all of it that is not marked `skip`.

#[cfg(test)]
mod approaches;
pub(crate) mod commission;
pub(crate) mod drafting;
pub(crate) mod forecast;
pub(crate) mod hand_lens;
mod lookahead;
pub(crate) mod operator;
mod rehearsal;
pub(crate) mod signs;
pub(crate) mod trap;
pub(crate) mod waiting;

use crate::{
    cameras::{CameraInput, Playhead, middle_of, smoothing_share},
    recording::recorder::{Look, RecordedClip},
};
use base::math::least;
use commission::{Commission, Delivery, Lead};
use film::{Hide, Lens};
use glam::Vec2;
use hand_lens::{HandLens, WIDEST_MM};
use operator::{Operator, Stance};
use serde::{Deserialize, Serialize};
use signs::Signs;
use std::{collections::BTreeMap, ops::Range};
use trap::CameraTrap;
use wild::{
    TICKS_PER_SECOND, Tick,
    action::Action,
    life::{AnimalId, Awareness, Event, EventKind, Intruder, Sense, Valley},
};

pub(crate) const HELICOPTER_TICKS: u64 = 90 * TICKS_PER_SECOND;
const PITCHING_TICKS: u64 = 4 * TICKS_PER_SECOND;
/// A hide, a trap or a viewpoint is reached from this near.
const IN_HIDE_M: f32 = 1.5;
const AT_TRAP_M: f32 = 4.0;
const AT_VIEWPOINT_M: f32 = 2.0;
/// What a hide leaves of the operator, to the eye and to the nose.
const HIDE_SHOWING: f32 = 0.04;
const HIDE_SCENT: f32 = 0.25;
/// As a share of what the eye takes in.
const HIDE_OPENING: f32 = 0.5;
/// No animal has an eye for a person further off.
const NOTICED_M: f32 = 200.0;
/// An animal that remembers a threat this near to the operator has run from them.
const BLAMED_M: f32 = 20.0;
const SCARED_TICKS: u64 = 20 * TICKS_PER_SECOND;
/// Animals run for a while before it is worth asking where they will go.
const SETTLING_TICKS: u64 = 6 * TICKS_PER_SECOND;
const FOLLOW_LAG_SECONDS: f32 = 0.18;
/// The help picks an animal within this angle of where the operator looks.
const FOLLOW_CONE_RAD: f32 = 0.6;

/// What the player has earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kit {
    pub(crate) longest_mm: f32,
    pub(crate) traps: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Expedition {
    pub(crate) ticks: Range<Tick>,
    pub(crate) operator: Operator,
    pub(crate) lens: HandLens,
    pub(crate) hide: Option<Vec2>,
    /// The hide is up from this tick.
    pitched_tick: Tick,
    pub(crate) traps: Vec<CameraTrap>,
    pub(crate) most_traps: usize,
    pub(crate) helicopter_ticks: u64,
    pub(crate) commissions: Vec<Commission>,
    /// The commission whose hint is shown. None while the next forecast is to choose.
    pub(crate) chosen: Option<usize>,
    /// The player chose it, so no forecast puts a sooner one in its place.
    is_picked: bool,
    pub(crate) signs: Signs,
    forecast_tick: Tick,
    /// When each last ran from the operator.
    scared: BTreeMap<AnimalId, Tick>,
    #[serde(skip)]
    pub(crate) reaction: Option<Reaction>,
}

/// The most pressing thing that an animal is doing about the operator.
#[derive(Clone, Copy)]
pub(crate) struct Reaction {
    pub(crate) species: usize,
    pub(crate) awareness: Awareness,
    until_tick: Tick,
}

impl Expedition {
    fn new(operator: Operator, kit: Kit, commissions: Vec<Commission>, ticks: Range<Tick>) -> Self {
        let mut expedition = Self {
            operator,
            lens: HandLens::new(kit.longest_mm),
            hide: None,
            pitched_tick: Tick::START,
            traps: Vec::new(),
            most_traps: kit.traps,
            helicopter_ticks: HELICOPTER_TICKS,
            commissions,
            chosen: Some(0),
            is_picked: true,
            signs: Signs::default(),
            forecast_tick: Tick::START,
            scared: BTreeMap::new(),
            reaction: None,
            ticks,
        };
        expedition.begin_forecast(expedition.ticks.start);
        expedition
    }

    /// What is earned in the field comes at once.
    pub(crate) fn take_kit(&mut self, kit: Kit) {
        self.lens.longest_mm = self.lens.longest_mm.max(kit.longest_mm);
        self.most_traps = self.most_traps.max(kit.traps);
    }

    /// The commissions that no clip has met, with their places.
    pub(crate) fn open(&self) -> impl Iterator<Item = (usize, &Commission)> {
        self.commissions.iter().enumerate().filter(|(_, commission)| commission.best.is_none())
    }

    pub(crate) fn commission(&self) -> Option<&Commission> {
        self.commissions.get(self.chosen?)
    }

    pub(crate) fn lead(&self) -> Option<&Lead> {
        self.commission()?.lead.as_ref()
    }

    pub(crate) fn choose(&mut self, place: usize) {
        if self.open().any(|open| open.0 == place) {
            self.chosen = Some(place);
            self.is_picked = true;
            self.forecast_tick = Tick::START;
        }
    }

    pub(crate) fn choose_next(&mut self) {
        let later = self.open().map(|open| open.0).find(|&place| Some(place) > self.chosen);
        let next = later.or(self.open().next().map(|open| open.0));
        next.into_iter().for_each(|place| self.choose(place));
    }

    pub(crate) fn is_at_viewpoint(&self) -> bool {
        self.lead().is_some_and(|lead| lead.viewpoint.distance(self.operator.spot()) < AT_VIEWPOINT_M)
    }

    pub(crate) fn is_in_hide(&self) -> bool {
        !self.operator.is_flying() && self.hide.is_some_and(|hide| hide.distance(self.operator.spot()) < IN_HIDE_M)
    }

    pub(crate) fn is_pitching(&self, tick: Tick) -> bool {
        self.is_in_hide() && tick < self.pitched_tick
    }

    pub(crate) fn is_scared(&self, id: AnimalId) -> bool {
        self.scared.contains_key(&id)
    }

    /// The place of a trap that is within reach.
    pub(crate) fn trap_at_hand(&self) -> Option<usize> {
        self.traps.iter().position(|trap| trap.pose.position.distance(self.operator.pose.position) < AT_TRAP_M)
    }

    /// There is one hide, so this moves it.
    pub(crate) fn put_up_hide(&mut self, tick: Tick) {
        self.hide = Some(self.operator.spot());
        self.pitched_tick = tick + PITCHING_TICKS;
        self.operator.stance = Stance::Crouching;
        self.operator.stop();
        self.forecast_tick = tick;
    }

    pub(crate) fn leave_trap(&mut self, valley: &Valley) {
        self.traps.push(CameraTrap::new(&self.operator, valley));
    }

    pub(crate) fn set_flying(&mut self, is_flying: bool, valley: &Valley) {
        self.operator.set_flying(is_flying, valley.terrain());
        self.lens = HandLens::new(self.lens.longest_mm);
        self.forecast_tick = valley.tick();
    }

    /// What the animals can know of the operator in the next tick.
    pub(crate) fn intruder(&self, valley: &Valley) -> Intruder {
        let own = self.operator.intruder(valley);
        match self.is_in_hide() {
            true if self.is_pitching(valley.tick()) => Intruder { loudness: 0.3, is_moving: true, ..own },
            true => Intruder { showing: HIDE_SHOWING, scent: HIDE_SCENT, ..own },
            false => own,
        }
    }

    /// To be called after each tick.
    pub(crate) fn note(&mut self, valley: &Valley, events: &[Event]) {
        let tick = valley.tick();
        self.signs.note(valley, events, self.operator.spot());
        self.traps.iter_mut().for_each(|trap| trap.watch(valley));
        self.note_reactions(valley, events);
        if self.operator.is_flying() {
            self.helicopter_ticks = self.helicopter_ticks.saturating_sub(1);
            if self.helicopter_ticks == 0 {
                self.set_flying(false, valley);
            }
        }
        for (place, commission) in self.commissions.iter_mut().enumerate() {
            if commission.lead.take_if(|lead| tick > lead.ticks.end + 2 * TICKS_PER_SECOND).is_some()
                && Some(place) == self.chosen
            {
                self.forecast_tick = tick;
            }
        }
    }

    /// Moves the operator and the lens on by the player's `seconds`. `star` is the animal that stands out in the picture.
    pub(crate) fn advance(
        &mut self,
        camera_input: &CameraInput,
        star: Option<AnimalId>,
        now: Playhead,
        seconds: f32,
    ) -> Lens {
        let was_settled = self.is_at_viewpoint() && !self.operator.is_moving();
        self.operator.travel(camera_input, now.valley.terrain(), seconds * now.speed as f32);
        if !was_settled && self.is_at_viewpoint() && !self.operator.is_moving() {
            self.forecast_tick = now.valley.tick();
        }
        let middle =
            |id: AnimalId| now.figure(id).filter(|it| it.action != Action::Hide).map(|it| middle_of(&it, now.valley));
        let is_by_hand = camera_input.turn_rad_per_s != Vec2::ZERO || !camera_input.is_helped;
        self.lens.followed.take_if(|&mut id| is_by_hand || middle(id).is_none());
        match self.lens.followed.and_then(middle) {
            Some(point) => self
                .operator
                .pan_toward(point, smoothing_share(seconds * now.speed.max(1.0) as f32, FOLLOW_LAG_SECONDS)),
            // A long lens turns as much slower as it magnifies.
            None => self.operator.pan(camera_input.turn_rad_per_s * seconds * WIDEST_MM / self.lens.focal_mm, seconds),
        }
        let eye = self.operator.pose.position;
        let usual_m = self.operator.pose.lens(self.lens.focal_mm).focus_m / 2.0;
        let helped_m = self.lens.followed.or(star).and_then(middle).map_or(usual_m, |point| point.distance(eye));
        self.lens.advance(camera_input.focus_pull, camera_input.is_helped.then_some(helped_m), seconds);
        let mut lens = self.lens.lens(self.operator.pose);
        // The leaves show to the eye, and a raised lens looks out between them.
        let opening = self.operator.pose.lens(WIDEST_MM).half_width() * HIDE_OPENING;
        lens.hide = self.is_in_hide().then(|| Hide::new(lens.rotation, opening, self.pitched_tick.0 as u32));
        lens
    }

    /// Has the help follow an animal that is in view ahead, and above all one that a commission is about.
    pub(crate) fn follow_animal(&mut self, now: Playhead) -> bool {
        let valley = now.valley;
        let eye = self.operator.pose.position;
        let near = valley.animals_near(self.operator.spot(), 3.0 * NOTICED_M).filter(|it| it.action != Action::Hide);
        let in_view = near.filter_map(|animal| {
            let species = &valley.species()[animal.species];
            let height_m = species.size().height_m * animal.build.scale;
            let back = animal.placement(&valley.terrain().land).above(species.size().hip_m * animal.build.scale);
            let way = Vec2::new(back.x - eye.x, back.z - eye.z).normalize_or_zero();
            let off_rad = way.angle_to(self.operator.facing()).abs();
            let is_lead = self.lead().is_some_and(|lead| lead.animal == animal.id);
            let is_wanted = self.commission().is_some_and(|it| it.wish.sighting.species == animal.species);
            let cost = (off_rad + 0.1) * back.distance(eye) / height_m
                * if is_wanted { 0.2 } else { 1.0 }
                * f32::from(!is_lead);
            let is_overhead = ((back - eye).normalize_or_zero().y.asin() - self.operator.pose.pitch_rad).abs()
                > FOLLOW_CONE_RAD / 2.0;
            (off_rad < FOLLOW_CONE_RAD && (is_wanted || !is_overhead) && film::can_see(valley.scenery(), eye, back))
                .then_some((cost, animal.id, height_m, back.distance(eye)))
        });
        let found = least(in_view, |found| found.0);
        found.inspect(|&(_, id, height_m, distance_m)| self.lens.follow(id, height_m, distance_m)).is_some()
    }

    /// Hands a clip in. Returns each commission that it is now the best for, with the stars that it adds.
    pub(crate) fn deliver(&mut self, recorded: &RecordedClip, clip: u32, stars: u8) -> Vec<(usize, u8)> {
        let Some(first) = recorded.frames.first() else { return Vec::new() };
        let mut gains = Vec::new();
        for (place, commission) in self.commissions.iter_mut().enumerate() {
            let moments = commission.wish.moments(&recorded.looks);
            let had = commission.best.map_or(0, |best| best.stars);
            // The stars are for the clip's subject, so one that only passes through it makes no better take.
            let is_subject = |look: &&Look| look.seen.first().is_some_and(|seen| commission.wish.is_done_by(seen));
            let own_moments = commission.wish.moments(recorded.looks.iter().filter(is_subject));
            if commission::progress(if had == 0 { &moments } else { &own_moments }) == 1.0 && stars > had {
                let from_seconds = (moments[0] - first.seconds).max(0.0);
                commission.best = Some(Delivery { clip, stars, from_seconds, tick: first.tick.tick() });
                commission.lead = None;
                gains.push((place, stars - had));
            }
        }
        if self.commission().is_some_and(|commission| commission.best.is_some()) {
            self.chosen = None;
            self.is_picked = false;
        }
        if !gains.is_empty() {
            self.forecast_tick = Tick::START;
        }
        gains
    }

    /// Checks one that came from a file.
    pub(crate) fn is_valid(&self, valley: &Valley) -> bool {
        let land = &valley.terrain().land;
        let is_whole = |commission: &Commission| {
            let is_near = |lead: &Lead| {
                land.contains(lead.viewpoint, 0.0) && lead.point.length() < 5e4 && lead.ticks.end <= self.ticks.end
            };
            commission.wish.sighting.species < valley.species().len()
                && commission.lead.as_ref().is_none_or(is_near)
                && commission.best.is_none_or(|best| best.stars <= 5 && best.from_seconds.is_finite())
        };
        let longest_ticks = (valley.clock().ticks_per_year() as u64).max(36_000);
        self.operator.is_valid(valley.terrain())
            && self.lens.is_valid()
            && self.ticks.start <= valley.tick()
            && self.ticks.end.ticks_since(self.ticks.start) <= longest_ticks
            && self.hide.is_none_or(|hide| land.contains(hide, 0.0))
            && self.traps.iter().all(|trap| trap.is_valid(valley))
            && self.commissions.iter().all(is_whole)
            && self.chosen.is_none_or(|chosen| chosen < self.commissions.len())
            && self.scared.values().all(|&tick| tick <= valley.tick())
            && self.signs.is_valid(valley)
    }

    fn note_reactions(&mut self, valley: &Valley, events: &[Event]) {
        let tick = valley.tick();
        let here = self.operator.spot();
        self.scared.retain(|_, since| tick < *since + SCARED_TICKS);
        self.reaction.take_if(|reaction| tick >= reaction.until_tick);
        let fleeing =
            events.iter().filter(|event| event.what == EventKind::Flee).filter_map(|event| valley.animal(event.id));
        for animal in fleeing.filter(|animal| animal.mind.threats(tick).any(|threat| threat.distance(here) < BLAMED_M))
        {
            self.scared.insert(animal.id, tick);
            self.forecast_tick = self.forecast_tick.min(tick + self.leisure_ticks(tick).max(SETTLING_TICKS));
            // The others of a herd run only because the first does.
            let own = valley.senses(animal).awareness().filter(|it| matches!(it, Awareness::Alarmed(_)));
            let known = self.reaction.map(|it| it.awareness).filter(|it| matches!(it, Awareness::Alarmed(_)));
            let awareness = own.or(known).unwrap_or(Awareness::Alarmed(Sense::Sight));
            self.reaction =
                Some(Reaction { species: animal.species, awareness, until_tick: tick + 4 * TICKS_PER_SECOND });
        }
        if self.reaction.is_none_or(|it| it.awareness == Awareness::Watching) && self.intruder(valley).is_moving {
            let near = valley.animals_near(here, NOTICED_M).filter(|it| it.is_alive() && it.action == Action::Alert);
            let mut near = near.filter(|it| !self.is_scared(it.id));
            if let Some(animal) = near.find(|it| valley.senses(it).awareness() == Some(Awareness::Watching)) {
                let until_tick = tick + 2 * TICKS_PER_SECOND;
                self.reaction = Some(Reaction { species: animal.species, awareness: Awareness::Watching, until_tick });
            }
        }
    }
}
