//! What a figure is doing, as shares that shape its body, and the ground that it does it on.

use super::gait::Style;
use base::{math::smoothstep, random::Dice};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::{PI, TAU};
use wild::{
    action::Action,
    catalog::{
        Pose, Species,
        body::{Body, Bone},
    },
    land::Land,
    tracks::Figure,
};

/// Lengths are the species file's, before the animal's own scale.
pub(super) struct Posture<'a> {
    pub species: &'a Species,
    pub body: &'a Body,
    pub figure: &'a Figure,
    land: &'a Land,
    /// The height of the floor under its middle.
    pub level_m: f32,
    pub style: Style,
    /// From 0 at a standstill to 1 at a walk.
    pub moving: f32,
    /// From 0 at a walk to 1 in its fast gait.
    pub haste: f32,
    /// The stride's phase.
    pub cycle_rad: f32,
    /// Lying, asleep or awake.
    pub down: f32,
    /// Sitting up on its haunches.
    pub upright: f32,
    pub swim: f32,
    pub leap: Leap,
    /// No two animals fidget in step.
    pub seconds: f32,
    pub valley_seconds: f64,
}

/// The stages of a pounce.
#[derive(Default)]
pub(super) struct Leap {
    /// As a share of the hip's height; negative as it gathers itself.
    pub height: f32,
    pub pitch_rad: f32,
    /// How far the hind and the fore feet are off the ground.
    pub aloft: [f32; 2],
}

impl Leap {
    fn at(seconds: f32) -> Self {
        let flight = ((seconds - 0.25) / 0.7).clamp(0.0, 1.0);
        let window = |from: f32, to: f32| smoothstep(from, from + 0.15, seconds) * smoothstep(to, to - 0.2, seconds);
        Self {
            height: 4.0 * flight * (1.0 - flight) * 1.4 - 0.15 * window(0.0, 0.35),
            pitch_rad: 0.85 * (flight * PI).cos() * smoothstep(0.08, 0.32, seconds) * smoothstep(1.35, 0.85, seconds),
            aloft: [window(0.24, 1.3), window(0.08, 1.0)],
        }
    }
}

impl<'a> Posture<'a> {
    pub fn new(species: &'a Species, body: &'a Body, figure: &'a Figure, land: &'a Land, seconds: f64) -> Self {
        let now = figure.ago(0.0);
        let share = |action| figure.acting.share(action);
        let speed_mps = now.position.distance(figure.ago(0.3).position) / 0.3;
        let moving = smoothstep(0.0, 0.25, species.size().scaled(figure.build.scale).froude(speed_mps).sqrt());
        let draught_m = body.spine.waist.y * figure.build.scale;
        let swim =
            smoothstep(0.8, 1.0, land.water_depth_m(figure.position) / draught_m) * f32::from(figure.perch.is_none());
        let sits_up = |pose: &Pose| match pose {
            Pose::Graze => share(Action::Graze),
            Pose::Feed => share(Action::Feed),
            _ => share(Action::Alert),
        };
        let mut posture = Self {
            species,
            body,
            figure,
            land,
            level_m: 0.0,
            style: Style::blended(species, now.gait),
            moving,
            haste: now.gait / 2.0,
            cycle_rad: now.strides * TAU,
            down: (share(Action::Lie) + share(Action::Sleep)) * (1.0 - moving) * (1.0 - swim),
            upright: species.upright.iter().map(sits_up).sum::<f32>().min(1.0) * (1.0 - moving) * (1.0 - swim),
            swim,
            leap: figure.pounce_seconds.map(Leap::at).unwrap_or_default(),
            seconds: (seconds % 3600.0) as f32 + Dice::new(figure.id.0.into()).unit() * 100.0,
            valley_seconds: seconds,
        };
        posture.level_m = posture.floor_on_map_m(figure.position);
        posture
    }

    pub fn share(&self, action: Action) -> f32 {
        self.figure.acting.share(action)
    }

    pub fn fallen(&self) -> f32 {
        self.share(Action::Fall)
    }

    /// With its muzzle at its food or its drink.
    pub fn head_down(&self) -> f32 {
        let busy = self.share(Action::Graze) + self.share(Action::Drink) + self.share(Action::Feed);
        busy * (1.0 - self.upright) * (1.0 - self.swim)
    }

    /// A wave from -1 to 1 on the animal's own clock. It is still in death.
    pub fn wave(&self, rad_per_s: f32, offset_rad: f32) -> f32 {
        (self.seconds * rad_per_s + offset_rad).sin() * (1.0 - self.fallen())
    }

    /// Rises to 1 for about `lasting_seconds`, once in every `every_seconds` but never regularly.
    pub fn now_and_then(&self, purpose: &str, every_seconds: f32, lasting_seconds: f32) -> f32 {
        let spell = (self.seconds / every_seconds).floor();
        let dice = Dice::new(self.figure.id.0.into()).purpose(purpose).key(spell as u32);
        let start_seconds = spell * every_seconds + dice.unit() * (every_seconds - lasting_seconds);
        (((self.seconds - start_seconds) / lasting_seconds).clamp(0.0, 1.0) * PI).sin().powi(2) * (1.0 - self.fallen())
    }

    /// The height of what it walks on under a point of body space. A swimmer treads water as if it were ground.
    pub fn floor_m(&self, point: Vec3) -> f32 {
        (self.floor_on_map_m(self.on_map(point)) - self.level_m) / self.figure.build.scale
    }

    /// The top of the ground or the water under a point of body space.
    pub fn surface_m(&self, point: Vec3) -> f32 {
        let water_m = (self.land.water_m.sample(self.on_map(point)) - self.level_m) / self.figure.build.scale;
        self.floor_m(point).max(water_m)
    }

    /// The clearance under the trunk, and half its width.
    pub fn bulk_m(&self) -> (f32, f32) {
        let trunk = self.body.masses.iter().filter(|mass| mass.bone <= Bone::Chest && !mass.carve);
        let ends = trunk
            .flat_map(|mass| [(mass.from, mass.radii_m[0].0, mass.width), (mass.to, mass.radii_m[1].0, mass.width)]);
        ends.fold((f32::MAX, 0.0), |(under_m, aside_m): (f32, f32), (centre, radius_m, width)| {
            (under_m.min(centre.y - radius_m), aside_m.max(centre.z + radius_m * width))
        })
    }

    fn on_map(&self, point: Vec3) -> Vec2 {
        self.figure.position + Vec2::from_angle(self.figure.heading_rad).rotate(point.xz()) * self.figure.build.scale
    }

    pub fn floor_on_map_m(&self, point: Vec2) -> f32 {
        let draught_m = self.body.spine.waist.y * self.figure.build.scale;
        match self.figure.perch {
            Some(perch) if perch.climbed_m(point) > 0.0 => self.land.ground_m(perch.foot),
            _ => self.land.ground_m(point).max(self.land.water_m.sample(point) - draught_m),
        }
    }
}
