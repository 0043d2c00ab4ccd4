//! What animals do to a place: shade, flattened and grazed grass, dug earth, and ripples.

use super::{
    animals::{Cast, Seen},
    gpu::{Drawn, Gpu, Paint, Stroke, Target, square},
    programs::Program,
    uniforms::Slot,
};
use base::{math::smoothstep, random::Dice};
use bytemuck::{Pod, Zeroable};
use film::Lens;
use fyrox::graphics::{geometry_buffer::GpuGeometryBuffer, gpu_texture::PixelKind};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use shapes::Vertex;
use std::{f32::consts::TAU, sync::Arc};
use wild::{
    action::Action,
    camp::{Camp, Thing},
    catalog::Article,
    tracks::{Hollow, Wear},
};

const TREAD_SIDE: u32 = 512;
/// The tread map reaches no further from the focus.
const TREAD_REACH_M: f32 = 40.0;
const MOST_RIPPLES: usize = 10;

/// A soft ellipse on the map.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Blot {
    centre: Vec2,
    /// Its longer radius, as a direction too.
    along: Vec2,
    across_m: f32,
    shade: f32,
    flattening: f32,
    /// Bare earth from about a third, and a hole toward 1.
    digging: f32,
}

impl Vertex for Blot {
    const LAYOUT: &[usize] = &[4, 4];
}

/// A map round the focus, seen from above, that the ground and the grass read.
pub struct Tread {
    map: Target,
    blot: GpuGeometryBuffer,
}

impl Tread {
    pub fn new(gpu: &Gpu) -> Drawn<Self> {
        let map = gpu.target(UVec2::splat(TREAD_SIDE), &[PixelKind::RGBA8], false)?;
        gpu.bind(Slot::Tread, map.colour(0));
        Ok(Self { map, blot: gpu.geometry(&square(), Blot::LAYOUT)? })
    }

    /// The middle of the map and its reach. It moves by whole texels, so that its blots do not crawl.
    pub fn place(lens: &Lens) -> Vec4 {
        let reach_m = lens.field_m.min(TREAD_REACH_M);
        let texel_m = 2.0 * reach_m / TREAD_SIDE as f32;
        (((lens.position + lens.forward() * lens.focus_m).xz() / texel_m).round() * texel_m).extend(reach_m).extend(0.0)
    }

    pub fn draw(&self, gpu: &Gpu, cast: &Cast, seen: &[Seen]) -> Drawn {
        self.map.clear();
        let focus = Self::place(&cast.moment.lens).truncate().truncate();
        let hollows = cast
            .moment
            .wear
            .hollows
            .iter()
            .filter(|hollow| hollow.centre.distance(focus) < 2.0 * TREAD_REACH_M)
            .flat_map(dug);
        let lying = cast.moment.works.things.iter().filter(|thing| thing.holder.is_none());
        let trodden = lying.filter(|thing| thing.position.distance(focus) < 2.0 * TREAD_REACH_M).flat_map(trodden);
        let blots: Vec<Blot> =
            seen.iter().flat_map(|animal| blots(cast, animal)).chain(hollows).chain(trodden).collect();
        gpu.draw(&self.map, Stroke::each(Program::Tread, &self.blot, &blots).painted(Paint::Glass))
    }
}

/// Returns what it has bound, to be kept until there is another.
pub fn bind_grazing(gpu: &Gpu, wear: &Arc<Wear>) -> Drawn<Arc<Wear>> {
    let shares = wear.grazing.map(|&grazed| f32::from(grazed) / 255.0);
    gpu.bind(Slot::Grazing, &gpu.numbers(shares.side(), shares.values())?);
    Ok(wear.clone())
}

/// Ragged earth, thrown out mostly to one side, and the hole of a burrow.
fn dug(hollow: &Hollow) -> impl Iterator<Item = Blot> {
    let dice = Dice::new(hollow.centre.x.to_bits().into());
    let radius_m = hollow.radius_m;
    let thrown = Vec2::from_angle(dice.unit() * TAU);
    let is_burrow = hollow.is_burrow;
    let blot = move |offset: Vec2, size: f32, shade: f32, digging: f32| Blot {
        centre: hollow.centre + offset * radius_m,
        along: thrown * size * radius_m,
        across_m: size * radius_m * 0.8,
        shade,
        flattening: 0.0,
        digging,
    };
    let clods = (0..14).map(move |index| {
        let own = dice.index(index);
        blot(own.in_disc() * 1.3 + thrown * f32::from(is_burrow) * 1.1, own.index(2).between(0.5, 1.1), 0.02, 0.11)
    });
    clods.chain([if is_burrow { blot(Vec2::ZERO, 1.25, 0.5, 0.95) } else { blot(Vec2::ZERO, 1.4, 0.3, 0.2) }])
}

/// The grass is trampled round a fire and worn away under a roof, and lies flat round any other thing.
fn trodden(thing: &Thing) -> Vec<Blot> {
    let blot = |ahead_m: f32, (along_m, across_m): (f32, f32), [shade, flattening, digging]: [f32; 3]| Blot {
        centre: thing.position + thing.along * ahead_m,
        along: thing.along * along_m,
        across_m,
        shade: shade * thing.done,
        flattening: flattening * thing.done.max(0.7),
        digging: digging * thing.done,
    };
    let under_roof_m = Camp::ROOF_M.0.midpoint(Camp::ROOF_M.1);
    match thing.piece.article {
        Article::Campfire => vec![blot(0.0, (9.0, 9.0), [0.0, 0.9, 0.0]), blot(0.3, (2.9, 2.9), [0.0, 0.0, 0.24])],
        Article::Shelter => vec![blot(under_roof_m, (2.2, Camp::HALF_WIDTH_M * 1.35), [0.6, 1.0, 0.2])],
        _ => vec![blot(0.0, (1.3, 1.0), [0.0, 0.7, 0.0])],
    }
}

fn blots(cast: &Cast, &Seen { figure, species, skeleton, length_m, .. }: &Seen) -> Vec<Blot> {
    let forward = Vec2::from_angle(figure.heading_rad);
    let centre = skeleton.origin.xz();
    let hip_m = species.size().hip_m * figure.build.scale;
    let near_ground = |point: Vec3, within_m: f32| smoothstep(within_m, 0.0, point.y - cast.land.ground_m(point.xz()));
    let is_grounded = near_ground(skeleton.origin, hip_m);
    let low = [Action::Lie, Action::Sleep, Action::Fall, Action::Crouch];
    let down: f32 = low.map(|action| figure.acting.share(action)).iter().sum();
    let length_m = if species.has_two_legs() { hip_m * (0.7 + 0.6 * down) } else { length_m };
    // Grass would hide a small or a lying animal altogether.
    let flattening = smoothstep(0.95, 0.12, hip_m * (1.0 - 0.6 * down)) * is_grounded;
    let mut blots = vec![
        Blot {
            centre,
            along: forward * length_m * 0.7,
            across_m: length_m * 0.38,
            shade: (0.5 + 0.4 * down) * is_grounded,
            flattening: 0.0,
            digging: 0.0,
        },
        Blot {
            centre,
            along: forward * (length_m * 0.6 + 2.4),
            across_m: length_m * 0.5 + 2.4,
            shade: 0.0,
            flattening,
            digging: 0.0,
        },
    ];
    blots.extend(skeleton.feet.iter().map(|foot| Blot {
        centre: foot.toe.xz() - forward * length_m * 0.025,
        along: forward * length_m * 0.1,
        across_m: length_m * 0.075,
        shade: 0.45 * near_ground(foot.toe, hip_m * 0.15),
        flattening: 0.0,
        digging: 0.0,
    }));
    blots
}

/// Where muzzles, legs and swimmers stir the water, largest on screen first: x, z, strength and the animal's length.
pub fn ripples(cast: &Cast, seen: &[Seen], eye: Vec3) -> Vec<Vec4> {
    let mut sources = Vec::new();
    for &Seen { figure, skeleton, length_m, .. } in seen {
        let mut stir = |point: Vec3, strength: f32| {
            let wet = smoothstep(0.0, 0.04, cast.land.water_depth_m(point.xz())) * strength;
            sources.extend((wet > 0.01).then(|| point.xz().extend(wet).extend(length_m)));
        };
        let is_dipped =
            smoothstep(0.1 * length_m, 0.02 * length_m, skeleton.nose.y - cast.land.surface_m(skeleton.nose.xz()));
        stir(skeleton.nose, figure.acting.share(Action::Drink) * is_dipped.max(f32::from(skeleton.feet.is_empty())));
        stir(skeleton.origin.lerp(skeleton.nose, 0.3), smoothstep(0.0, 0.5, figure.speed_mps) * 1.3);
    }
    sources.sort_by(|a, b| {
        (a.truncate().truncate().distance(eye.xz()) / a.w)
            .total_cmp(&(b.truncate().truncate().distance(eye.xz()) / b.w))
    });
    sources.truncate(MOST_RIPPLES);
    sources
}
