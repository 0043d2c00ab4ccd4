//! What a shot is taken of, and the points of an animal that a camera aims at.

use crate::flight::Flight;
use glam::Vec3;
use std::f64::consts::PI;
use wild::{
    TICKS_PER_SECOND,
    catalog::{Looks, Size, Species},
    land::Land,
    life::Action,
    math::lift,
    tracks::{Reel, Track},
};

#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub land: &'a Land,
    pub species: &'a [Species],
    pub reel: &'a Reel,
    pub flights: &'a [Flight],
    /// The picture's width over its height.
    pub aspect: f32,
}

impl Setting<'_> {
    pub fn size(&self, track: &Track) -> Size {
        self.species[track.species].size().scaled(track.build.scale)
    }

    pub fn height_m(&self, track: &Track) -> f32 {
        self.size(track).height_m
    }

    /// How much of its standing height an animal has in what it is doing.
    pub fn stature(&self, track: &Track, tick: f64) -> f32 {
        match track.action(tick) {
            Action::Fall | Action::Sleep => 0.35,
            Action::Lie => 0.6,
            Action::Graze | Action::Drink | Action::Feed | Action::Stalk | Action::Spar => 0.75,
            _ => 1.0,
        }
    }

    /// The top of an animal's back, which is what must be seen for it to count as visible.
    pub fn back_of(&self, track: &Track, tick: f64) -> Vec3 {
        let (position, lowered) = (track.position(tick), (self.stature(track, tick) / 0.75).min(1.0));
        lift(position, self.land.ground_m(position) + self.size(track).hip_m * lowered)
    }

    /// The middle of a standing body, with its jolts and the ground's filtered out.
    pub fn steady_centre(&self, track: &Track, tick: f64, reach_ticks: f64) -> Vec3 {
        let grounds = [-0.5, 0.0, 0.5]
            .map(|share| self.land.ground_m(track.smooth_position(tick + share * reach_ticks, reach_ticks)));
        lift(track.smooth_position(tick, reach_ticks), grounds.iter().sum::<f32>() / 3.0 + self.height_m(track) * 0.58)
    }

    /// The middle of the head, steadied over two seconds.
    pub fn steady_head(&self, track: &Track, tick: f64) -> Vec3 {
        const STEP_TICKS: f64 = 3.0;
        const STEPS_EACH_WAY: i32 = 4;
        // Offsets are summed, since sums of map coordinates lose the millimetres that a long lens shows.
        let (base, steps) = (self.steady_centre(track, tick, 9.0), tick / STEP_TICKS);
        let offsets = (1 - STEPS_EACH_WAY..=STEPS_EACH_WAY).map(|step| {
            let (at, reach) = (steps.floor() + f64::from(step), f64::from(STEPS_EACH_WAY));
            let weight = (1.0 + ((at - steps) / reach * PI).cos()) / (2.0 * reach);
            (self.head(track, at * STEP_TICKS) - base) * weight as f32
        });
        base + offsets.sum::<Vec3>()
    }

    pub fn head(&self, track: &Track, tick: f64) -> Vec3 {
        let (species, figure) = (&self.species[track.species], track.figure(tick));
        let Looks::Generated(body) = species.looks() else {
            let (origin, to_world) = shapes::animal::footing(species, &figure, self.land);
            return origin + to_world.transform_point3(species.size().eye_m.extend(0.0));
        };
        let skeleton = shapes::animal::pose(species, body, &figure, self.land, tick / TICKS_PER_SECOND as f64);
        let balls = skeleton.outline(body, species.growth.form(figure.build), true).into_iter();
        let (moment, mass) = balls.fold((Vec3::ZERO, 1e-9), |(moment, mass), (centre, radius_m)| {
            (moment + (centre - skeleton.origin) * radius_m.powi(3), mass + radius_m.powi(3))
        });
        skeleton.origin + moment / mass
    }
}
