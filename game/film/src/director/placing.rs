//! Finds a camera for a beat: many candidates are scored, and the best one that proves sound is taken.

use super::stories::{Beat, Framing};
use crate::{Lens, Shot, ShotKind, can_see, is_clear, lens::ASPECT, shot::Setting};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use wild::{
    TICKS_PER_SECOND,
    land::{PlantKind, Terrain},
    life::Action,
    math::{least, lift, smoothstep},
    random::Dice,
    toward_sun,
    tracks::Track,
};

const BEARINGS: usize = 24;
/// The share of a shot for which its subject may be hidden, once it has opened.
const MOST_HIDDEN: f32 = 0.08;

/// Places the cameras of one sequence, in order.
pub(super) struct Crew<'a> {
    terrain: &'a Terrain,
    setting: Setting<'a>,
    story: String,
    hour: f32,
    /// The way that the last shot looked, on the map.
    last_view: Option<Vec2>,
}

impl<'a> Crew<'a> {
    pub fn new(terrain: &'a Terrain, setting: Setting<'a>, story: String, hour: f32) -> Self {
        Self { terrain, setting, story, hour, last_view: None }
    }

    /// A sound shot with its quality, from 0 to about 1; none if no camera can see the subject.
    pub fn place(&mut self, beat: &Beat) -> Option<(Shot, f32)> {
        let subject = self.setting.reel.track(beat.subject)?;
        let candidates = match beat.framing {
            Framing::Group | Framing::Single => self.hides(beat, subject),
            Framing::AerialWide | Framing::AerialChase => self.flights(beat, subject),
            Framing::Eyes => self.eyes(beat, subject),
        };
        let mut scored: Vec<(Shot, f32)> = candidates
            .into_iter()
            .map(|(shot, merit)| {
                let quality = merit * self.quality(&shot, subject);
                (shot, quality)
            })
            .collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (shot, quality) = scored.into_iter().find(|(shot, _)| self.is_sound(shot))?;
        self.last_view = Some(shot.lens(self.setting, shot.seconds).forward().xz().normalize_or_zero());
        Some((shot, quality))
    }

    /// A flight high above the land, which needs no animal and cannot fail.
    pub fn over_the_land(&self, tick: u64, seconds: f64) -> Shot {
        let (land, dice) = (self.setting.land, Dice::new(tick));
        let middle = land.size_m() * (0.5 + dice.in_disc() * 0.15);
        let along = Vec2::from_angle(dice.purpose("bearing").unit() * TAU);
        let [from, to] = [0.0, 18.0 * seconds as f32].map(|flown_m| middle + along * (flown_m - land.size_m() * 0.2));
        let height_m =
            (0..=20).map(|step| land.surface_m(from.lerp(to, step as f32 / 20.0))).fold(f32::MIN, f32::max) + 110.0;
        let aim = Some(rounded(lift(to + along * 600.0, height_m - 90.0)));
        Shot {
            from: Some(rounded(lift(from, height_m))),
            to: Some(rounded(lift(to, height_m))),
            aim,
            ..self.blank(ShotKind::Helicopter, tick, seconds, 24.0)
        }
    }

    fn blank(&self, kind: ShotKind, tick: u64, seconds: f64, focal_mm: f32) -> Shot {
        Shot {
            kind,
            seconds,
            story: self.story.clone(),
            start_seconds: tick as f64 / TICKS_PER_SECOND as f64,
            hour: (f64::from(self.hour) * 100.0).round() / 100.0,
            focal_mm: focal_mm.clamp(8.0, 1000.0).round().into(),
            f_number: None,
            subject: None,
            with: None,
            from: None,
            to: None,
            aim: None,
            speed: None,
            to_hour: None,
            dissolve_seconds: None,
            role: None,
            tension: None,
            caption: None,
            line: None,
            line_delay_seconds: None,
        }
    }

    fn shot_of(&self, beat: &Beat, kind: ShotKind, focal_mm: f32) -> Shot {
        Shot { subject: Some(beat.subject), with: beat.with, ..self.blank(kind, beat.tick, beat.seconds, focal_mm) }
    }

    /// Spots on dry ground, far enough off for a long lens: beside shrubs by choice, else in the open.
    fn hides(&self, beat: &Beat, subject: &Track) -> Vec<(Shot, f32)> {
        let land = self.setting.land;
        let [start, middle, end] = [0.0, 0.5, 1.0]
            .map(|share| subject.position(beat.tick as f64 + share * beat.seconds * TICKS_PER_SECOND as f64));
        let nearest_m = 28.0 + start.distance(end) * 1.2;
        let shrubs = self
            .terrain
            .plants_near(middle, nearest_m + 60.0)
            .filter(|plant| plant.kind == PlantKind::Shrub && plant.position.distance(middle) > nearest_m);
        let beside = shrubs.map(|shrub| {
            (shrub.position + (middle - shrub.position).normalize().perp() * (shrub.crown_radius_m() + 0.7), 1.0)
        });
        let open = bearings().flat_map(|bearing| {
            [0.0, 20.0, 45.0, 85.0].map(|further_m| (middle + bearing * (nearest_m + further_m), 0.9))
        });
        let width_m = self.setting.height_m(subject) * ASPECT * if beat.framing == Framing::Single { 2.1 } else { 3.9 };
        let dry = beside.chain(open).filter(|&(spot, _)| land.contains(spot, 4.0) && land.water_depth_m(spot) < 0.0);
        dry.map(|(spot, cover)| {
            let from = lift(spot, land.ground_m(spot) + 1.6);
            let over_water = land.water_depth_m(middle.move_towards(spot, 4.0)) > 0.0;
            let steepness = (from.y - land.ground_m(middle)).abs() / spot.distance(middle);
            let merit = cover * if over_water { 1.35 } else { 1.0 } * (1.0 - 0.5 * smoothstep(0.03, 0.2, steepness));
            let shot = self.shot_of(beat, ShotKind::Bush, Lens::focal_to_fit_mm(width_m, spot.distance(middle)));
            (Shot { from: Some(rounded(from)), ..shot }, merit)
        })
        .collect()
    }

    /// Straight flights that keep pace with the subject while swinging round it.
    fn flights(&self, beat: &Beat, subject: &Track) -> Vec<(Shot, f32)> {
        let ticks = [0.0, beat.seconds].map(|seconds| beat.tick as f64 + seconds * TICKS_PER_SECOND as f64);
        let widest_gap_m = |other: &&Track| {
            ticks.iter().map(|&tick| subject.position(tick).distance(other.position(tick))).fold(0.0, f32::max)
        };
        // Of a pack, the one that is closest.
        let named = beat.with.and_then(|id| self.setting.reel.track(id));
        let pack = self.setting.reel.tracks().filter(|other| named.is_some_and(|named| named.species == other.species));
        let other = least(pack, widest_gap_m).unwrap_or(subject);
        let gap_m = widest_gap_m(&other);
        // Two that are far apart would both be specks.
        let is_pair_framed = gap_m < self.setting.height_m(subject) * 16.0;
        let (gap_m, closeness) = if is_pair_framed { (gap_m, 1.0) } else { (3.0, 0.5) };
        let (width_m, distance_m, rises) = match beat.framing {
            Framing::AerialChase => (gap_m + 10.0, 60.0, [0.22, 0.5, 1.3]),
            _ => (self.setting.height_m(subject) * 26.0, 30.0, [0.24, 0.45, 1.0]),
        };
        let mut flights = Vec::new();
        for (bearing, (rise, merit)) in
            bearings().flat_map(|bearing| rises.into_iter().zip([1.0, 0.65, 0.3]).map(move |rise| (bearing, rise)))
        {
            let [from, to] = [(ticks[0], -0.12, 1.08), (ticks[1], 0.12, 0.95)].map(|(tick, swing_rad, closing)| {
                let away = lift(Vec2::from_angle(swing_rad).rotate(bearing), rise).normalize();
                Some(rounded(self.setting.back_of(subject, tick) + away * distance_m * closing))
            });
            let shot = self.shot_of(beat, ShotKind::Helicopter, Lens::focal_to_fit_mm(width_m, distance_m));
            // A view that runs on to far ranges and sky beats one that ends in a hillside.
            let over = self.setting.back_of(subject, ticks[0]) + Vec3::Y * 30.0;
            let depth = if can_see(self.terrain, over, over + lift(-bearing, 0.06) * 900.0) { 1.0 } else { 0.65 };
            flights.push((
                Shot { from, to, with: named.map(|_| other.id).filter(|_| is_pair_framed), ..shot },
                merit * closeness * depth,
            ));
        }
        flights
    }

    /// Through the subject's eyes: at the beat's other animal by choice, else at one ahead.
    /// Only a beat with no other animal may look at none.
    fn eyes(&self, beat: &Beat, subject: &Track) -> Vec<(Shot, f32)> {
        let view_rad = self.setting.species[subject.species].senses.view_degrees.to_radians();
        let shot = self.shot_of(beat, ShotKind::Pov, Lens::focal_to_fit_mm(2.0 * (view_rad / 2.0).tan(), 1.0));
        let (here, forward) = (subject.position(beat.tick as f64), subject.smooth_forward(beat.tick as f64, 12.0));
        let watched = self.setting.reel.tracks().filter_map(|other| {
            let offset = other.position(beat.tick as f64) - here;
            let is_wanted = Some(other.id) == beat.with;
            let is_ahead = (4.0..if is_wanted { 36.0 } else { 25.0 }).contains(&offset.length())
                && offset.normalize().dot(forward) > 0.4;
            is_ahead.then(|| {
                (
                    Shot { with: Some(other.id), ..shot.clone() },
                    if is_wanted { 1.0 } else { 0.9 - offset.length() / 60.0 },
                )
            })
        });
        watched.chain(beat.with.is_none().then(|| (shot.clone(), 0.2))).collect()
    }

    /// How good a shot would look, if nothing were in its way.
    fn quality(&self, shot: &Shot, subject: &Track) -> f32 {
        if shot.kind == ShotKind::Pov {
            return 1.0;
        }
        let tick = shot.tick_at(shot.seconds * 0.6);
        let (back, sun) = (self.setting.back_of(subject, tick), toward_sun(self.hour));
        let view = (back - shot.from.unwrap_or_default().as_vec3()).xz().normalize_or_zero();
        let facing = subject.smooth_forward(tick, 15.0).dot(-view);
        // Three-quarter front shows both face and flank; a rump shows neither.
        let aspect = 1.0 - 0.68 * (facing - 0.4).abs();
        let side_light = 1.0 - 0.3 * (view.dot(sun.xz().normalize_or_zero()) + 0.35).abs();
        let sunlit = if can_see(self.terrain, back, back + sun * 900.0) { 1.0 } else { 0.55 };
        // Two shots in a row from within 30 degrees would jump.
        let new_angle = if self.last_view.is_some_and(|last| last.dot(view) > 0.866) { 0.4 } else { 1.0 };
        let upright = 1.0 - 0.5 * subject.figure(tick).acting.share(Action::Lie);
        let is_in_line = |other: &&Track| {
            let offset = other.position(tick) - back.xz();
            other.id != subject.id
                && offset.length() < 15.0
                && offset.perp_dot(view).abs() < self.setting.height_m(other)
        };
        let apart = 0.8f32.powi(self.setting.reel.tracks().filter(is_in_line).count() as i32);
        aspect * side_light * sunlit * new_angle * upright * apart
    }

    /// The lens is clear all through, and what it looks at is in view as it opens and nearly always after.
    fn is_sound(&self, shot: &Shot) -> bool {
        if shot.check(self.setting.reel).is_err() {
            return false;
        }
        let (watched, margin_m) = match shot.kind {
            ShotKind::Pov => (shot.with, 0.45),
            ShotKind::Bush => (shot.subject, 0.5),
            _ => (shot.subject, 6.0),
        };
        let watched = watched.and_then(|id| self.setting.reel.track(id));
        let samples = (shot.seconds * 20.0) as usize;
        let mut hidden = 0.0;
        (0..=samples).all(|sample| {
            let seconds = shot.seconds * sample as f64 / samples as f64;
            let (lens, tick) = (shot.lens(self.setting, seconds), shot.tick_at(seconds));
            if sample % 4 == 0 && watched.is_some_and(|track| !self.shows(&lens, track, tick)) {
                hidden += if seconds < 0.7 { 1.0 } else { 4.0 / samples as f32 };
            }
            let mut others = self.setting.reel.tracks().filter(|other| Some(other.id) != shot.subject);
            let is_crowded = others.any(|other| {
                self.setting.back_of(other, tick).distance(lens.position) < self.setting.height_m(other) * 1.4
            });
            hidden <= MOST_HIDDEN && !is_crowded && is_clear(self.terrain, lens.position, margin_m)
        })
    }

    /// Both ends of the animal and its belly are in frame, with no land, plant or much nearer animal before them.
    fn shows(&self, lens: &Lens, track: &Track, tick: f64) -> bool {
        let back = self.setting.back_of(track, tick);
        let along = lift(track.smooth_forward(tick, 1.0), 0.0) * self.setting.height_m(track) * 0.45;
        let is_screened = self.setting.reel.tracks().filter(|other| other.id != track.id).any(|other| {
            let other_back = self.setting.back_of(other, tick);
            let share = wild::math::share_along(lens.position, back, other_back);
            (0.1..0.97).contains(&share)
                && lens.position.lerp(back, share).distance(other_back) < self.setting.height_m(other) * 0.45
        });
        // A camera tracks the ground, and so loses an animal in a burrow or up a tree.
        let figure = track.figure(tick);
        !is_screened
            && figure.acting.share(Action::Hide) < 0.5
            && figure.perch.is_none()
            && [back + along, back - along, back - Vec3::Y * self.setting.height_m(track) * 0.27]
                .iter()
                .all(|&point| lens.frames(point) && can_see(self.terrain, lens.position, point))
    }
}

fn bearings() -> impl Iterator<Item = Vec2> {
    (0..BEARINGS).map(|index| Vec2::from_angle(index as f32 * TAU / BEARINGS as f32))
}

/// To the centimetre, so that the episode file reads well.
fn rounded(point: Vec3) -> DVec3 {
    (point.as_dvec3() * 100.0).round() / 100.0
}
