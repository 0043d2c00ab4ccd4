//! Finds views of the land: many are scored by their depth, their water and their light, and the best clear one is taken.

use super::{candidates::rounded, scope::Area};
use crate::{
    Lens, Shot, ShotKind,
    camera::{
        context::ShotContext,
        lens::ASPECT,
        rules::{self, DISSOLVE_SECONDS, LensPose},
        viewpoint::Viewpoint,
    },
    can_see,
};
use base::{
    math::{lift, smoothstep},
    random::KeyedRng,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use wild::{
    Tick,
    land::{Land, Terrain},
    tracks::Reel,
};

/// So many places are drawn, until so many views are found to score.
const MOST_DRAWS: usize = 12_000;
const MOST_VIEWS: usize = 500;
const FLYING_MPS: f32 = 12.0;
/// However long a flight is, it goes no further.
const LONGEST_FLIGHT_M: f32 = 160.0;
const SLIDE_M: f32 = 2.4;
/// A ray that meets nothing counts as this long.
const SKY_M: f32 = 4000.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    /// Flying in over the land.
    Air,
    /// Rising, and drawing back.
    Retreat,
    /// A long view from the height of a tripod.
    Ground,
    /// Low across water.
    Water,
    /// From a lens that stands still above the trees, with much sky.
    Sky,
    /// Something small and near.
    Detail,
}

pub(super) struct LocationScout<'a> {
    pub terrain: &'a Terrain,
    pub area: Area<'a>,
    pub rng: KeyedRng,
}

impl LocationScout<'_> {
    /// Usable shots, best first, with the time and the length of `blank`. None repeats a view that has been `seen`.
    pub fn views(&self, outlook: Outlook, blank: &Shot, seen: &[Viewpoint]) -> impl Iterator<Item = Shot> {
        let draws = if outlook == Outlook::Detail { MOST_DRAWS / 40 } else { MOST_DRAWS };
        let drawn = (0..draws).filter_map(|index| self.draw(outlook, blank, self.rng.index(index)));
        let mut scored: Vec<(Shot, f32)> = drawn.take(MOST_VIEWS).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.into_iter().map(|view| view.0).filter(move |shot| self.is_usable(shot, seen))
    }

    fn draw(&self, outlook: Outlook, blank: &Shot, rng: KeyedRng) -> Option<(Shot, f32)> {
        let land = &self.terrain.land;
        let spot = self.area.draw(land, rng);
        let ahead = Vec2::from_angle(rng.purpose("bearing").unit() * TAU);
        let depth_m = land.water_depth_m(spot);
        let shot = match outlook {
            Outlook::Air | Outlook::Retreat => self.aloft(outlook, blank, spot, ahead, rng),
            Outlook::Sky => {
                let eye = lift(spot, land.surface_m(spot) + rng.purpose("height").between(28.0, 45.0));
                Shot { kind: ShotKind::TimeLapse, ..looking(blank, eye, lift(ahead, 0.06), 18.0) }
            }
            Outlook::Ground if depth_m < -0.05 && land.slope(spot) < 0.35 => {
                let eye = lift(spot, land.ground_m(spot) + 1.8);
                sliding(looking(blank, eye, lift(ahead, 0.06), rng.purpose("lens").between(20.0, 32.0)), ahead)
            }
            Outlook::Water if depth_m > 0.3 => {
                let bank =
                    (1..40u8).map(|step| spot - ahead * f32::from(step)).find(|&it| land.water_depth_m(it) < 0.1)?;
                sliding(looking(blank, lift(bank, land.surface_m(bank) + 1.1), lift(ahead, 0.03), 18.0), ahead)
            }
            Outlook::Detail => return self.detail(blank, spot, ahead, rng),
            _ => return None,
        };
        let eye = shot.from?.as_vec3();
        let lens = Lens::looking_at(eye, shot.aim?.as_vec3(), shot.focal_mm as f32);
        let halfway = shot.to.map_or(eye, |to| eye.midpoint(to.as_vec3()));
        let is_allowed =
            land.contains(eye.xz(), 20.0) && [eye, halfway].iter().all(|it| self.area.holds(land, it.xz()));
        // Without chance, every film of a valley would look at its one best view.
        let whim = rng.purpose("whim").between(0.45, 1.0);
        is_allowed.then(|| (shot, whim * self.prospect(&lens, outlook, blank.hour as f32)))
    }

    fn aloft(&self, outlook: Outlook, blank: &Shot, spot: Vec2, ahead: Vec2, rng: KeyedRng) -> Shot {
        let land = &self.terrain.land;
        let is_local = self.area.near.is_some_and(|near| near.reach_m < LONGEST_FLIGHT_M);
        let height_m = if is_local { 38.0 } else { rng.purpose("height").between(45.0, 130.0) };
        let eye = lift(spot, land.surface_m(spot) + height_m);
        let length_m = (FLYING_MPS * blank.seconds as f32).min(LONGEST_FLIGHT_M) * if is_local { 0.3 } else { 1.0 };
        let course = match outlook {
            Outlook::Retreat => lift(-ahead, 0.45),
            _ => lift(ahead + ahead.perp() * rng.purpose("drift").between(-0.6, 0.6), 0.0),
        };
        let shot = looking(blank, eye, lift(ahead, if is_local { -0.2 } else { -0.11 }), 20.0);
        Shot { kind: ShotKind::Helicopter, to: Some(rounded(eye + course.normalize() * length_m)), ..shot }
    }

    /// A stream or a low plant, against the light and with the land soft behind it.
    fn detail(&self, blank: &Shot, spot: Vec2, ahead: Vec2, rng: KeyedRng) -> Option<(Shot, f32)> {
        let land = &self.terrain.land;
        let shore = (0..12u8).map(|step| spot + ahead * f32::from(step)).find(|&it| land.water_depth_m(it) > 0.05);
        // A stream has stones and another bank, and a lake would fill the picture with bare water.
        let is_stream = |&edge: &Vec2| (3..9u8).any(|step| land.water_depth_m(edge + ahead * f32::from(step)) < 0.0);
        let shore = shore
            .filter(|_| land.water_depth_m(spot) < 0.0)
            .filter(is_stream)
            .map(|edge| (edge + ahead * 0.3, 0.1, 1.3));
        let plant = || {
            let plant = self.terrain.plants_near(spot, 6.0).find(|plant| plant.height_m < 1.2)?;
            Some((plant.position, (plant.height_m * 0.6).max(0.4), 0.9))
        };
        let (spot, height_m, merit) = shore.or_else(plant)?;
        let target = lift(spot, land.surface_m(spot) + height_m);
        let stand = spot - ahead * 3.2;
        let eye = lift(stand, land.surface_m(stand) + 0.62);
        let sun = land.region.sun.toward(blank.hour as f32);
        let is_level =
            (target.y - eye.y).abs() < 0.7 && land.water_depth_m(spot) < if height_m < 0.2 { 0.4 } else { 0.0 };
        let is_sunlit = || can_see(self.terrain, target + Vec3::Y * 0.6, target + sun * 400.0);
        let shot = Shot {
            kind: ShotKind::Landscape,
            focal_mm: 55.0,
            f_number: Some(2.8),
            from: Some(rounded(eye)),
            to: Some(rounded(eye + lift(ahead.perp(), 0.0) * 0.4)),
            aim: Some(rounded(target)),
            ..blank.clone()
        };
        (is_level && land.contains(stand, 20.0) && self.area.holds(land, spot)).then(|| {
            let light = (0.75 + 0.25 * ahead.dot(sun.xz().normalize_or_zero())) * if is_sunlit() { 1.0 } else { 0.4 };
            (shot, merit * light * rng.purpose("whim").between(0.8, 1.0))
        })
    }

    /// Layers of land from near to far, some water, a skyline with sky over it, and the sun to one side.
    fn prospect(&self, lens: &Lens, outlook: Outlook, hour: f32) -> f32 {
        let land = &self.terrain.land;
        let sun = land.region.sun.toward(hour);
        let mut rows = [[SKY_M; 5]; 5];
        let mut wet = 0.0;
        for (row, up) in rows.iter_mut().zip([-0.4, -0.2, -0.03, 0.15, 0.42]) {
            for (reach_m, across) in row.iter_mut().zip([-0.8, -0.4, 0.0, 0.4, 0.8]) {
                let Some(hit) = meets_land(land, lens.position, lens.ray(Vec2::new(across, up))) else { continue };
                *reach_m = hit.distance(lens.position);
                wet += f32::from(land.water_depth_m(hit.xz()) > 0.2) / 25.0;
            }
        }
        let share =
            |row: usize, least_m: f32| rows[row].iter().filter(|&&reach_m| reach_m >= least_m).count() as f32 / 5.0;
        let depth = rows[2].iter().map(|&reach_m| smoothstep(3.0, 7.0, reach_m.min(1500.0).ln())).sum::<f32>() / 5.0;
        let has_slopes = 0.6 + 0.4 * smoothstep(1.0, 0.5, share(3, SKY_M).min(share(2, SKY_M) + 0.5));
        let water = 1.0 + smoothstep(0.0, 0.15, wet) * if outlook == Outlook::Water { 3.0 } else { 0.25 };
        let toward_sun = lens.forward().xz().normalize_or_zero().dot(sun.xz().normalize_or_zero());
        let light = 1.0 - 0.45 * (toward_sun - if outlook == Outlook::Sky { 0.45 } else { -0.15 }).abs();
        let foreground = lens.position + lens.forward().with_y(0.0) * rows[0][2].min(300.0);
        let foreground = foreground.with_y(land.surface_m(foreground.xz()) + 3.0);
        let is_shaded = outlook != Outlook::Sky && meets_land(land, foreground, sun).is_some();
        depth * (0.25 + share(4, SKY_M)) * has_slopes * water * light * if is_shaded { 0.45 } else { 1.0 }
    }

    fn is_usable(&self, shot: &Shot, seen: &[Viewpoint]) -> bool {
        let reel = Reel::default();
        let context = ShotContext {
            land: &self.terrain.land,
            species: &[],
            reel: &reel,
            flights: &[],
            aspect: ASPECT,
            heads: None,
        };
        let view = Viewpoint::of(shot, context);
        let lens = shot.lens(context, shot.seconds / 2.0);
        let (margin_m, open_m) = match shot.kind {
            ShotKind::Helicopter | ShotKind::TimeLapse => (6.0, 90.0),
            _ if shot.f_number.is_some() => (0.2, 0.0),
            _ => (0.4, 45.0),
        };
        let ends = [-0.6, -0.2, 0.2, 0.6].map(|across| lens.position + lens.ray(Vec2::new(across, 0.05)) * open_m);
        let instants = (0..=((shot.seconds + DISSOLVE_SECONDS) * 6.0).ceil() as u32).map(|step| f64::from(step) / 6.0);
        let mut poses = instants.map(|seconds| LensPose { seconds, lens: shot.lens(context, seconds) });
        !seen.iter().any(|earlier| view.repeats(earlier))
            && ends.iter().all(|&end| can_see(self.terrain, lens.position, end))
            && poses.all(|pose| rules::has_room(self.terrain, context, shot, &pose, margin_m))
    }
}

fn looking(blank: &Shot, eye: Vec3, along: Vec3, focal_mm: f32) -> Shot {
    Shot {
        kind: ShotKind::Landscape,
        focal_mm: focal_mm.round().into(),
        f_number: None,
        from: Some(rounded(eye)),
        to: None,
        aim: Some(rounded(eye + along * 700.0)),
        ..blank.clone()
    }
}

fn sliding(shot: Shot, ahead: Vec2) -> Shot {
    let slide = lift(ahead.perp() + ahead * 0.5, 0.0).normalize() * SLIDE_M;
    Shot { to: shot.from.map(|from| rounded(from.as_vec3() + slide)), ..shot }
}

/// Where a ray meets the ground or the water of the map, roughly.
fn meets_land(land: &Land, from: Vec3, along: Vec3) -> Option<Vec3> {
    let points = std::iter::successors(Some(2.0f32), |metres| Some(metres * 1.13)).map(|metres| from + along * metres);
    points
        .take(64)
        .take_while(|point| land.contains(point.xz(), 0.0))
        .find(|point| point.y < land.surface_m(point.xz()))
}

/// A flight high above the land, which needs no animal and cannot fail.
pub(super) fn flight(land: &Land, tick: Tick, seconds: f64, hour: f32) -> Shot {
    let middle = land.size_m() * (0.5 + KeyedRng::new(tick.0).in_disc() * 0.15);
    flight_over(land, middle, tick, seconds, hour)
}

pub(super) fn flight_over(land: &Land, middle: Vec2, tick: Tick, seconds: f64, hour: f32) -> Shot {
    let rng = KeyedRng::new(tick.0);
    let along = Vec2::from_angle(rng.purpose("bearing").unit() * TAU);
    let [from, to] = [0.0, 18.0 * seconds as f32].map(|flown_m| middle + along * (flown_m - land.size_m() * 0.2));
    let highest_m = (0..=24).map(|step| land.surface_m(from.lerp(to, step as f32 / 20.0))).fold(f32::MIN, f32::max);
    Shot {
        from: Some(rounded(lift(from, highest_m + 110.0))),
        to: Some(rounded(lift(to, highest_m + 110.0))),
        aim: Some(rounded(lift(to + along * 600.0, highest_m + 20.0))),
        ..Shot::blank(ShotKind::Helicopter, "", tick, seconds, hour, 24.0)
    }
}
