//! What is thrown into the air: snow, dust and water from feet, breath, drips from a muzzle, and a waterfall's mist.

use super::layer::{Layer, Pass, PassKind};
use crate::{
    gpu::{BlendMode, DrawCall, Geometry, Gpu, Program, ShaderCompiler},
    resources::{FrameData, Step, VisibleAnimal},
};
use base::{
    Result,
    math::{lift, smoothstep},
    random::KeyedRng,
};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use shapes::{Mesh, Vertex, animal::seconds_since_fling, ground::FallFoot};
use wild::{action::Action, catalog::body::Bone};

/// As in `spray.glsl`.
const MOTES: usize = 32;
const KICK_SECONDS: f32 = 1.1;
const BREATH_SECONDS: f32 = 1.4;
/// A winded animal breathes out this often, and one at ease once in so many of those.
const GASP_SECONDS: f64 = 0.6;
const GASPS_TO_A_BREATH: i64 = 5;
const DRIP_SECONDS: f64 = 0.3;
/// Breath begins to show this far below the snowline, and at dawn further still.
const COLD_M: f32 = 120.0;
const DAWN_COLD_M: f32 = 260.0;
const SMALLEST_PX: f32 = 3.0;

#[derive(Clone, Copy)]
enum Matter {
    /// Snow, dust or turf, as the shader finds it.
    Ground,
    Water,
    Breath,
    Drip,
    /// What a trunk throws.
    Dust,
    Mist,
}

/// As `spray.glsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Burst {
    origin: Vec3,
    size_m: f32,
    velocity_mps: Vec3,
    age_seconds: f32,
    matter: f32,
    strength: f32,
    seed: f32,
}

impl Vertex for Burst {
    const LAYOUT: &[usize] = &[4, 4, 3];
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MoteCorner {
    corner: Vec2,
    mote: f32,
}

impl Vertex for MoteCorner {
    const LAYOUT: &[usize] = &[3];
}

pub struct SprayLayer {
    program: Program,
    motes: Geometry,
}

impl SprayLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> Result<Self> {
        let mut motes = Mesh::default();
        for mote in 0..MOTES {
            motes.add_sheet(1, 1, |x, y| MoteCorner {
                corner: Vec2::new(x as f32, y as f32) * 2.0 - 1.0,
                mote: mote as f32,
            });
        }
        Ok(Self { program: shaders.program(&["spray"])?, motes: gpu.geometry(&motes, Burst::LAYOUT)? })
    }
}

impl Layer for SprayLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        if pass.kind != PassKind::Colour {
            return Ok(());
        }
        let frame = pass.frame;
        let kicks = frame.steps.iter().filter_map(|step| kick(step, frame));
        let from_muzzles = pass.animals.iter().flat_map(|animal| {
            breaths(animal, frame)
                .chain(drips(animal, frame))
                .chain(splashes(animal, frame))
                .chain(thrown_dust(animal, frame))
        });
        let mists = frame.landscape.water.falls(pass.frustum).flat_map(|foot| mist(foot, frame.moment.seconds));
        let is_seen = |burst: &Burst| {
            burst.strength > 0.01
                && burst.size_m * pass.frustum.focal_px() > SMALLEST_PX * burst.origin.distance(pass.frustum.eye)
                && pass.frustum.sees_sphere(burst.origin, burst.size_m * 4.0 + burst.velocity_mps.length())
        };
        let bursts: Vec<Burst> = kicks.chain(from_muzzles).chain(mists).filter(is_seen).collect();
        pass.draw(DrawCall::new(&self.program, &self.motes).instanced(&bursts).blended(BlendMode::Transparent));
        Ok(())
    }
}

/// The shader adds to it, and it must stay a whole number in an `f32`.
fn seed(rng: KeyedRng) -> f32 {
    (rng.bits() % 100_000) as f32
}

fn kick(step: &Step, frame: &FrameData) -> Option<Burst> {
    let foot = step.foot;
    (foot.ago_seconds < KICK_SECONDS).then(|| {
        let is_wet = frame.land.water_depth_m(foot.spot) > 0.01;
        let effort = smoothstep(if is_wet { 0.2 } else { 0.8 }, if is_wet { 3.0 } else { 5.0 }, foot.speed_mps);
        Burst {
            origin: lift(
                foot.spot,
                if is_wet { frame.land.surface_m(foot.spot) } else { frame.land.footing_m(foot.spot) },
            ),
            size_m: step.hip_m * 0.42,
            velocity_mps: lift(foot.forward * foot.speed_mps * 0.14, (0.7 + 3.0 * effort) * step.hip_m.sqrt()),
            age_seconds: foot.ago_seconds,
            matter: if is_wet { Matter::Water } else { Matter::Ground } as u8 as f32,
            strength: effort,
            seed: step.seed,
        }
    })
}

/// Puffs that rise one after another from where a fall lands.
fn mist(&FallFoot { position, drop_m, downstream }: &FallFoot, seconds: f64) -> impl Iterator<Item = Burst> + use<> {
    const PUFF_SECONDS: f64 = 0.55;
    const PUFFS: u64 = 6;
    let rng = KeyedRng::new(position.x.to_bits().into()).key(position.z.to_bits());
    let beats = seconds / PUFF_SECONDS + f64::from(rng.unit()) + PUFFS as f64;
    let size_m = 0.9 * drop_m.min(12.0).sqrt();
    (0..PUFFS).map(move |back| {
        let rng = rng.key(beats as u64 - back);
        Burst {
            origin: position + lift(rng.in_disc() * 1.8 - downstream * 1.2, 0.3),
            size_m,
            velocity_mps: lift(downstream * 3.0, 4.0) * size_m,
            age_seconds: ((beats.fract() + back as f64) * PUFF_SECONDS) as f32,
            matter: Matter::Mist as u8 as f32,
            strength: 1.0,
            seed: seed(rng),
        }
    })
}

/// The last few beats of a clock of an animal's own, each with its number and its age in seconds.
fn beats(
    animal: &VisibleAnimal,
    seconds: f64,
    period_seconds: f64,
    count: i64,
) -> impl Iterator<Item = (i64, f32)> + use<> {
    let beats = seconds / period_seconds + f64::from(KeyedRng::new(animal.figure.id.0.into()).unit()) * 10.0;
    (0..count).map(move |back| (beats as i64 - back, ((beats.fract() + back as f64) * period_seconds) as f32))
}

/// Where its nose was, if its head has kept its place on its body.
fn nose_ago(animal: &VisibleAnimal, seconds: f32) -> Vec3 {
    animal.skeleton.nose + lift(animal.figure.ago(seconds).position - animal.figure.ago(0.0).position, 0.0)
}

fn breaths<'a>(animal: &'a VisibleAnimal, frame: &FrameData) -> impl Iterator<Item = Burst> + use<'a> {
    let figure = animal.figure;
    let cold_m = COLD_M + DAWN_COLD_M * frame.light.season.w;
    let cold = smoothstep(-cold_m, -cold_m + 100.0, animal.skeleton.nose.y - frame.light.season.z);
    let winded = figure.condition.winded.max(figure.acting.share(Action::Howl)).max(figure.acting.share(Action::Spar));
    let is_out = 1.0 - figure.acting.share(Action::Fall) - figure.acting.share(Action::Hide);
    let size_m = animal.length_m * 0.075;
    // A small animal's breath is too little to see.
    let strength = cold
        * is_out
        * smoothstep(0.03, 0.09, size_m)
        * f32::from(figure.perch.is_none() && animal.species.plan().is_earthbound());
    let head = animal.skeleton.bones.get(Bone::Head as usize).filter(|_| !animal.skeleton.feet.is_empty());
    let outward =
        head.map_or(animal.placement.forward(), |head| head.transform_vector3(Vec3::new(1.0, -0.5, 0.0)).normalize());
    let recent = beats(animal, frame.moment.seconds, GASP_SECONDS, 3).filter(|beat| beat.1 < BREATH_SECONDS);
    recent.map(move |(number, age_seconds)| Burst {
        origin: nose_ago(animal, age_seconds),
        size_m,
        velocity_mps: outward * size_m * (3.0 + 3.0 * winded) + animal.placement.forward() * figure.speed_mps * 0.25,
        age_seconds,
        matter: Matter::Breath as u8 as f32,
        strength: strength * if number % GASPS_TO_A_BREATH == 0 { 0.6 + 0.4 * winded } else { winded },
        seed: seed(KeyedRng::new(number as u64)),
    })
}

fn drips<'a>(animal: &'a VisibleAnimal, frame: &FrameData) -> impl Iterator<Item = Burst> + use<'a> {
    let figure = animal.figure;
    let strength = figure.condition.dripping * (1.0 - figure.acting.share(Action::Drink));
    beats(animal, frame.moment.seconds, DRIP_SECONDS, 3).map(move |(number, age_seconds)| Burst {
        origin: nose_ago(animal, age_seconds) - (Vec3::Y + animal.placement.forward()) * animal.length_m * 0.02,
        size_m: animal.length_m * 0.05,
        velocity_mps: Vec3::ZERO,
        age_seconds,
        matter: Matter::Drip as u8 as f32,
        strength,
        seed: seed(KeyedRng::new(number as u64)),
    })
}

/// A cloud from over its head, along its back.
fn thrown_dust<'a>(animal: &'a VisibleAnimal, frame: &FrameData) -> impl Iterator<Item = Burst> + use<'a> {
    const PUFFS: usize = 7;
    let figure = animal.figure;
    let strength = figure.acting.share(Action::Dust);
    let height_m = animal.species.size().height_m * figure.build.scale;
    let forward = animal.placement.forward();
    let since_seconds = seconds_since_fling(figure.id, frame.moment.seconds);
    let ages = (0..PUFFS).map(move |puff| (puff, since_seconds - 0.08 * puff as f32));
    ages.filter(move |&(_, age_seconds)| strength > 0.0 && age_seconds > 0.0).map(move |(puff, age_seconds)| Burst {
        origin: animal.skeleton.nose
            + (Vec3::Y * (0.42 - 0.02 * puff as f32) - forward * (0.08 + 0.11 * puff as f32)) * height_m,
        size_m: height_m * 0.3,
        velocity_mps: (Vec3::Y * -0.2 - forward * 1.3) * height_m,
        age_seconds,
        matter: Matter::Dust as u8 as f32,
        strength,
        seed: seed(KeyedRng::new(figure.id.0.into()).index(puff)),
    })
}

/// Of a bird that skids on water or beats its way off it, a bill that strikes it, and a fish that breaks it.
fn splashes<'a>(animal: &'a VisibleAnimal, frame: &'a FrameData) -> impl Iterator<Item = Burst> + use<'a> {
    const SPLASH_SECONDS: f64 = 0.08;
    let figure = animal.figure;
    let land = frame.land;
    let above_m = |point: Vec3| point.y - land.surface_m(point.xz());
    let is_nimble = !animal.species.plan().is_earthbound() && land.water_depth_m(figure.position) > 0.05;
    let is_bird = animal.species.wings().is_some();
    // Low and fast, it has lately been on the water, or is now.
    let skidding = smoothstep(0.9, 2.5, figure.speed_mps) * f32::from(is_bird && animal.species.floats());
    let feet_m = above_m(animal.placement.position);
    let skids = beats(animal, frame.moment.seconds, SPLASH_SECONDS, 8).map(move |(number, age_seconds)| {
        let is_touching = if figure.action.spec().is_in_flight
            && figure.off_ground.free.is_some_and(|it| it.flare == 0.0)
        {
            smoothstep(0.15, 0.0, feet_m - age_seconds * 2.5)
        } else {
            smoothstep(0.02, -0.04, feet_m) * smoothstep(0.0, 0.3, 1.0 - figure.acting.share(Action::Fly) - age_seconds)
        };
        (figure.ago(age_seconds).position, age_seconds, skidding * is_touching, number)
    });
    let (first_seconds, spot) = if is_bird { (0.25, animal.skeleton.nose.xz()) } else { (0.0, figure.position) };
    let breaks = figure.jump.into_iter().flat_map(move |jump| {
        let ages =
            [(first_seconds, 1.0), (0.58, f32::from(!is_bird))].map(|(at, strength)| (jump.seconds - at, strength));
        ages.map(|(age, strength)| (spot + figure.ago(age.max(0.0)).position - figure.position, age, strength, 0))
    });
    let live = skids.chain(breaks).filter(move |splash| is_nimble && (0.0..KICK_SECONDS).contains(&splash.1));
    live.map(move |(spot, age_seconds, strength, number)| Burst {
        origin: lift(spot, land.surface_m(spot)),
        size_m: animal.length_m.min(0.5) * 0.3,
        velocity_mps: animal.placement.forward().with_y(0.0) * figure.speed_mps * 0.3 + Vec3::Y * 1.9,
        age_seconds,
        matter: Matter::Water as u8 as f32,
        strength,
        seed: seed(KeyedRng::new(number as u64)),
    })
}
