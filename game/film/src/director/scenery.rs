//! Shots of the land alone, in the valley's own weather and within what the brief allows.

use super::{
    appeal::is_night,
    brief::Assignment,
    locations::{self, LocationScout, Outlook},
    scope::Scope,
    sequence::{RankedShot, Sequence},
};
use crate::{
    Lens, Role, Shot, ShotKind,
    camera::{
        daylight::clock_hour_f32,
        flight::{Flight, Keyframe},
        rules::DISSOLVE_SECONDS,
        viewpoint::Viewpoint,
    },
    episode::footage::Take,
    stories::storyboard::ESSENTIAL,
};
use base::{math::least, random::KeyedRng};
use glam::Vec2;
use std::ops::Range;
use wild::{
    Tick,
    tracks::{Reel, Wear},
};

pub(super) const DUSK_SECONDS: f64 = 8.0;
const VIEW_SECONDS: f64 = 7.5;
/// Clouds race by this much faster in a time-lapse.
const LAPSE_SPEED: f64 = 30.0;
const PATH_KEYS: usize = 270;
/// Nothing can be seen from the air in fog thicker than this.
const THICKEST_FLYING_FOG: f32 = 0.45;

/// A view that is wanted.
#[derive(Clone, Copy)]
pub(super) struct LandShot {
    pub outlook: Outlook,
    /// Of the standard day. The nearest that the brief allows is taken.
    pub hour: f32,
    pub seconds: f64,
    pub role: Role,
}

/// The hours of the standard day that a time-lapse passes through.
#[derive(Clone, Copy)]
pub(super) struct Lapse {
    from_hour: f32,
    to_hour: f32,
}

impl Lapse {
    pub const SUNRISE: Self = Self { from_hour: 5.75, to_hour: 7.4 };
    pub const SUNSET: Self = Self { from_hour: 16.9, to_hour: 18.75 };
}

pub(super) struct SceneryCrew<'a> {
    scope: Scope<'a>,
    /// The time of the whole film.
    ticks: Range<Tick>,
    /// Differs between valleys and between briefs.
    pub rng: KeyedRng,
}

impl<'a> SceneryCrew<'a> {
    pub fn new(assignment: Assignment<'a>, ticks: Range<Tick>) -> Self {
        let rng = KeyedRng::new(assignment.valley.world().seed).purpose("land shots").key(ticks.start);
        let rng = rng.index(assignment.about.map_or(0, |species| species + 1));
        let rng = rng.purpose(assignment.brief.form.as_deref().unwrap_or_default());
        Self { scope: assignment.scope, ticks, rng: rng.index(assignment.brief.unlike.iter().count()) }
    }

    /// None if there is no such view that has not been `seen`.
    pub fn shoot(&self, wanted: LandShot, within: &Range<Tick>, seen: &[Viewpoint]) -> Option<Sequence> {
        let tick = self.fairest(wanted.hour, within);
        let shot = self.find(wanted, tick, seen)?;
        Some(self.sequence(shot, wanted.role, None))
    }

    /// As [`Self::shoot`], but settles for any view.
    pub fn any(&self, wanted: LandShot, within: &Range<Tick>, seen: &[Viewpoint]) -> Sequence {
        let tick = self.fairest(wanted.hour, within);
        let outlooks = [wanted.outlook, Outlook::Ground, Outlook::Air, Outlook::Detail];
        let find = |seen| outlooks.iter().find_map(|&outlook| self.find(LandShot { outlook, ..wanted }, tick, seen));
        let shot = find(seen).or_else(|| find(&[])).unwrap_or_else(|| {
            let valley = self.scope.valley;
            let land = &valley.world().land;
            let spots = (0..4096).map(|index| self.scope.area.draw(land, self.rng.key(tick).index(index)));
            let spot =
                spots.into_iter().find(|&spot| self.scope.has_spot(spot)).unwrap_or(Vec2::splat(land.size_m() / 2.0));
            locations::flight_over(land, spot, tick, wanted.seconds, valley.clock().hour_at(tick.time()))
        });
        self.sequence(shot, wanted.role, None)
    }

    /// None unless the brief allows all its hours.
    pub fn lapse(
        &self,
        lapse: Lapse,
        seconds: f64,
        role: Role,
        within: &Range<Tick>,
        seen: &[Viewpoint],
    ) -> Option<Sequence> {
        let valley = self.scope.valley;
        let [from_hour, to_hour] = [lapse.from_hour, lapse.to_hour].map(|it| clock_hour_f32(&valley.world().land, it));
        let tick = self.fairest(lapse.from_hour, within);
        let is_on_time = (valley.clock().hour_at(tick.time()) - from_hour).abs() < 0.6;
        let is_allowed = self
            .scope
            .hours
            .is_none_or(|hours| [from_hour.midpoint(to_hour), to_hour].iter().all(|&it| hours.hold(it)));
        let wanted = LandShot { outlook: Outlook::Sky, hour: lapse.from_hour, seconds, role };
        let shot = (is_on_time && is_allowed).then(|| self.find(wanted, tick, seen))??;
        let to_hour = (f64::from(to_hour) * 100.0).round() / 100.0;
        Some(self.sequence(Shot { speed: Some(LAPSE_SPEED), to_hour: Some(to_hour), ..shot }, role, None))
    }

    /// A shot that flies the whole of one of the scene's camera paths, if it has so many.
    pub fn along_path(
        &self,
        number: usize,
        wanted: LandShot,
        within: &Range<Tick>,
        seen: &[Viewpoint],
    ) -> Option<Sequence> {
        let valley = self.scope.valley;
        let land = &valley.world().land;
        let path = land.fixtures.camera_paths.get(number).filter(|_| self.scope.area.is_whole())?;
        let tick = self.fairest(wanted.hour, within);
        let conditions = valley.conditions_at(tick.time());
        // It flies on through the dissolve that follows.
        let flown_seconds = wanted.seconds + DISSOLVE_SECONDS;
        let keys = (0..=PATH_KEYS).map(|key| {
            let share = key as f32 / PATH_KEYS as f32;
            let lens = Lens::on_path(path, share, land);
            Keyframe { seconds: flown_seconds * f64::from(share), lens, conditions }
        });
        let flight =
            Flight { first_tick: tick.time(), speed: 1.0, is_hand_held: false, through: None, keys: keys.collect() };
        let shot = Shot::blank(ShotKind::Flown, "", tick, wanted.seconds, conditions.hour, path.focal_mm);
        let sequence = self.sequence(Shot { flight: Some(0), ..shot }, wanted.role, Some(flight));
        let view = Viewpoint::of(&sequence.shots[0].shot, sequence.take.context(valley));
        (!seen.iter().any(|earlier| view.repeats(earlier))).then_some(sequence)
    }

    /// Another place, day and hour with each view that has been `seen`.
    pub fn scenery(&self, ticks: Range<Tick>, take_seconds: Option<f64>, seen: &[Viewpoint]) -> Sequence {
        let rng = self.rng.index(seen.len());
        let outlooks = [Outlook::Ground, Outlook::Air, Outlook::Water, Outlook::Detail, Outlook::Ground];
        let outlook = outlooks[seen.len() % outlooks.len()];
        let day_ticks = self.scope.valley.clock().ticks_per_day();
        let from = ticks.start + (ticks.end.back(day_ticks).ticks_since(ticks.start) as f32 * rng.unit()) as u64;
        let hour = [7.0, 8.5, 15.5, 17.0][rng.index(1).bits() as usize % 4];
        let wanted = LandShot { outlook, hour, seconds: take_seconds.unwrap_or(VIEW_SECONDS), role: Role::Place };
        let within = from..(from + day_ticks).min(ticks.end);
        self.any(wanted, if self.scope.ticks(within.clone()).next().is_some() { &within } else { &ticks }, seen)
    }

    fn find(&self, wanted: LandShot, tick: Tick, seen: &[Viewpoint]) -> Option<Shot> {
        let valley = self.scope.valley;
        let sky = valley.conditions_at(tick.time());
        if sky.fog > THICKEST_FLYING_FOG && matches!(wanted.outlook, Outlook::Air | Outlook::Retreat) {
            return None;
        }
        let blank = Shot::blank(ShotKind::Landscape, "", tick, wanted.seconds, sky.hour, 24.0);
        let rng = self.rng.key(tick).index(seen.len());
        LocationScout { terrain: valley.scenery(), area: self.scope.area, rng }
            .views(wanted.outlook, &blank, seen)
            .next()
    }

    /// The tick with the clearest sky near a standard `hour`: in `within` if the brief allows, or else near it.
    fn fairest(&self, hour: f32, within: &Range<Tick>) -> Tick {
        let valley = self.scope.valley;
        let hour = clock_hour_f32(&valley.world().land, hour);
        let murk = |&tick: &Tick| {
            let sky = valley.conditions_at(tick.time());
            (sky.hour - hour).abs().min(3.0) + sky.overcast + sky.fog
        };
        let is_lit = |tick: &Tick| !is_night(&valley.world().land, valley.clock().hour_at(tick.time()));
        let lit = |ticks: &Range<Tick>| self.scope.ticks(ticks.clone()).filter(is_lit);
        let nearest = || least(lit(&self.ticks), |tick| murk(tick) + tick.0.abs_diff(within.start.0) as f32 / 1e4);
        let dark = || least(self.scope.ticks(within.clone()), murk);
        let any = || self.scope.ticks(Tick::START..Tick::NEVER).next();
        least(lit(within), murk).or_else(nearest).or_else(dark).or_else(any).unwrap_or(within.start)
    }

    fn sequence(&self, shot: Shot, role: Role, flight: Option<Flight>) -> Sequence {
        let mut wear = Wear::default();
        wear.woods = self.scope.valley.flora().woods().clone();
        let take = Take {
            chart: None,
            story: None,
            conditions: self.scope.valley.conditions_at(shot.tick_at(0.0)),
            reel: Reel::default(),
            events: Vec::new(),
            wear: wear.into(),
            flights: Vec::from_iter(flight),
        };
        let worth = if role == Role::Place { 2 } else { ESSENTIAL };
        Sequence::new(
            take,
            vec![RankedShot { shot: Shot { role: Some(role), tension: Some(0.1), ..shot }, worth }],
            1.0,
        )
    }
}
