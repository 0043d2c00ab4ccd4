//! Each model's mesh. It has x along it and y up.

use super::ItemShape;
use crate::{Mesh, animal::AnimalVertex};
use base::{math::lift, random::KeyedRng};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::{PI, TAU};
use wild::camp::Camp;

const BARK: Vec3 = vec3(0.15, 0.105, 0.07);
const SAPWOOD: Vec3 = vec3(0.56, 0.42, 0.24);
const FLINT: Vec3 = vec3(0.2, 0.205, 0.21);
const ASH: Vec3 = vec3(0.11, 0.105, 0.1);
const THATCH: [Vec3; 2] = [vec3(0.3, 0.23, 0.11), vec3(0.11, 0.13, 0.05)];

type Solid = Mesh<AnimalVertex>;

impl ItemShape {
    pub fn mesh(self) -> Solid {
        let mut mesh = Solid::default();
        let rng = KeyedRng::new(self as u64);
        match self {
            Self::Log => add_wood(&mut mesh, Vec3::X * -0.5, Vec3::X * 0.5, 1.0, BARK, 0.08, rng),
            Self::Stick => add_wood(&mut mesh, Vec3::X * -0.5, Vec3::X * 0.5, 1.0, BARK * 1.5, 0.7, rng),
            Self::Stump => add_wood(&mut mesh, Vec3::X * -0.2, Vec3::X, 1.1, BARK, 0.05, rng),
            Self::Stone => add_stone(&mut mesh, Vec3::ZERO, vec3(0.085, 0.05, 0.062), false),
            Self::SharpStone => add_stone(&mut mesh, Vec3::ZERO, vec3(0.085, 0.022, 0.045), true),
            Self::Axe => {
                add_wood(&mut mesh, Vec3::X * -0.16, Vec3::X * 0.46, 0.017, SAPWOOD * 0.55, 0.3, rng);
                add_stone(&mut mesh, vec3(0.39, -0.035, 0.0), vec3(0.042, 0.1, 0.02), true);
                add_wood(&mut mesh, Vec3::X * 0.355, Vec3::X * 0.425, 0.027, BARK * 0.6, 0.0, rng);
            }
            Self::Campfire | Self::Ashes => add_hearth(&mut mesh, self == Self::Ashes, rng),
            Self::Shelter => add_shelter(&mut mesh, rng),
        }
        mesh
    }
}

/// A rough pole with hewn ends. `crook` is how far it wanders, in radii.
fn add_wood(mesh: &mut Solid, from: Vec3, to: Vec3, radius: f32, bark: Vec3, crook: f32, rng: KeyedRng) {
    const RINGS: [(f32, f32); 9] = [
        (0.0, 0.02),
        (0.05, 0.93),
        (0.055, 1.0),
        (0.28, 1.0),
        (0.5, 0.97),
        (0.72, 0.95),
        (0.92, 0.92),
        (0.925, 0.86),
        (1.0, 0.02),
    ];
    const SIDES: usize = 11;
    let along = (to - from).normalize();
    let (across, over) = along.any_orthonormal_pair();
    mesh.add_sheet(SIDES, RINGS.len() - 1, |side, ring| {
        let way = Vec2::from_angle(side as f32 / SIDES as f32 * TAU);
        let own = rng.index(side % SIDES);
        let (share, girth) = RINGS[ring];
        let outward = across * way.x + over * way.y;
        let wander = rng.index(20 + ring.clamp(2, 6)).in_disc() * crook;
        let offset = outward * girth * own.between(0.92, 1.06) + across * wander.x + over * wander.y;
        let (normal, colour) = match ring {
            2..=6 => (outward, bark * own.index(1).between(0.65, 1.35) * own.index(ring).between(0.8, 1.2)),
            _ => {
                ((outward * 0.4 + along * (share - 0.5) * 2.0).normalize(), bark.lerp(SAPWOOD, (bark.x * 7.0).min(1.0)))
            }
        };
        AnimalVertex::rigid(from.lerp(to, share) + offset * radius, normal, colour, 0.75 + 0.2 * normal.y, 0.8)
    });
}

fn add_stone(mesh: &mut Solid, centre: Vec3, radii_m: Vec3, is_knapped: bool) {
    const COLUMNS: usize = 10;
    const ROWS: usize = 6;
    mesh.add_sheet(COLUMNS, ROWS, |column, row| {
        let round = column as f32 / COLUMNS as f32 * TAU;
        let down = row as f32 / ROWS as f32 * PI;
        let way = lift(Vec2::from_angle(round) * down.sin(), down.cos());
        let own = KeyedRng::new(row as u64).index(if row % ROWS == 0 { 0 } else { column % COLUMNS });
        // Each flake leaves a scar that faces its own way.
        let scar = lift(own.in_disc(), own.index(3).between(-1.0, 1.0)) * if is_knapped { 0.6 } else { 0.15 };
        let colour = FLINT * own.index(4).between(0.8, 1.2) * if is_knapped { 1.0 } else { 1.6 };
        let normal = ((way / radii_m).normalize() + scar).normalize();
        AnimalVertex::rigid(centre + way * radii_m * own.index(5).between(0.88, 1.1), normal, colour, 0.9, 0.3)
    });
}

fn add_hearth(mesh: &mut Solid, is_burnt_out: bool, rng: KeyedRng) {
    mesh.add_sheet(12, 2, |spoke, ring| {
        let own = rng.index(spoke % 12).index(ring);
        let spot = Vec2::from_angle(spoke as f32 / 12.0 * TAU) * ring as f32 * own.between(0.22, 0.27);
        AnimalVertex::rigid(
            lift(spot, 0.05 - 0.025 * ring as f32),
            Vec3::Y,
            ASH * own.index(1).between(0.5, 1.5),
            0.8,
            0.9,
        )
    });
    for number in 0..if is_burnt_out { 3 } else { 11 } {
        let own = rng.index(50 + number);
        let is_log = number < 4;
        let way = Vec2::from_angle(number as f32 * if is_log { 1.65 } else { 0.9 } + own.between(-0.2, 0.2));
        let mut add = |from: Vec3, to: Vec3, radius_m: f32| {
            add_wood(mesh, from, to, radius_m, BARK * if is_burnt_out { 0.2 } else { 0.8 }, 0.2, own);
        };
        match () {
            () if is_burnt_out => add(lift(way * 0.55, 0.04), lift(way * 0.28, 0.05), 0.045),
            () if is_log => add(lift(way * 0.58, 0.05), lift(way * 0.06, 0.12), 0.06),
            () => add(lift(way * 0.3, 0.02), lift(way * -0.03, own.index(1).between(0.36, 0.46)), 0.017),
        }
    }
}

/// A lean-to, measured from the hearth: two posts, a ridge, rafters, and then thatch from the ground up.
fn add_shelter(mesh: &mut Solid, rng: KeyedRng) {
    const ROWS: usize = 9;
    const BUNDLES: usize = 110;
    let front_m = Camp::ROOF_FRONT_M;
    let back_m = Camp::ROOF_BACK_M;
    let half_m = Camp::HALF_WIDTH_M;
    let roof =
        |up: f32, across: f32| vec3(back_m + (front_m - back_m) * up, Camp::RIDGE_HEIGHT_M * up, across * half_m);
    let outward = vec3(Camp::RIDGE_HEIGHT_M, back_m - front_m, 0.0).normalize();
    for (number, side) in [-0.97, 0.97].into_iter().enumerate() {
        let top = roof(1.0, side);
        add_wood(mesh, top.with_y(-0.3), top + Vec3::Y * 0.25, 0.06, BARK, 0.5, rng.index(number));
    }
    add_wood(mesh, roof(0.99, -1.12), roof(0.99, 1.12), 0.05, BARK, 0.5, rng.index(2));
    for rafter in 0..9 {
        let own = rng.index(10 + rafter);
        let across = rafter as f32 / 4.2 - 0.95;
        let ends = (roof(-0.08, across + own.between(-0.05, 0.05)), roof(own.index(1).between(1.1, 1.2), across));
        add_wood(mesh, ends.0 + outward * 0.05, ends.1 + outward * 0.05, 0.03, BARK * 1.4, 0.9, own);
    }
    for row in 0..ROWS {
        let [low, high] = [0, 1].map(|step| (row + step) as f32 / ROWS as f32);
        // The lining, which is all that is seen from inside.
        mesh.add_sheet(80, 1, |column, top| {
            let point = roof([low, high][top], column as f32 / 40.0 - 1.0) + outward * 0.09;
            let colour =
                THATCH[0] * rng.index(column).between(0.5, 1.1) * rng.index(row + top).index(column).between(0.8, 1.2);
            AnimalVertex::rigid(point, (-outward - Vec3::X).normalize(), colour, 0.5 + 0.3 * high, 1.0)
        });
        for bundle in 0..BUNDLES {
            let own = rng.purpose("thatch").index(row).index(bundle);
            let across = (bundle as f32 + own.unit()) / BUNDLES as f32 * 2.08 - 1.04;
            let patch = rng.purpose("patch").index(row).index(bundle / 9).unit();
            let colour = THATCH[0].lerp(THATCH[1], (patch * 1.3 + own.index(1).between(-0.5, 0.2)).clamp(0.0, 1.0));
            let tip = roof(low - own.index(2).between(0.0, 0.08), across + own.index(3).between(-0.035, 0.035));
            let ends = [
                tip + outward * own.index(4).between(0.14, 0.24),
                roof(high + own.index(5).between(0.0, 0.06), across) + outward * 0.11,
            ];
            let normal = (outward + Vec3::Z * own.index(6).between(-0.5, 0.5)).normalize();
            mesh.add_sheet(1, 1, |side, end| {
                let aside = Vec3::Z * (side as f32 - 0.5) * [0.03, 0.12][end];
                AnimalVertex::rigid(ends[end] + aside, normal, colour * [1.2, 0.6][end], [1.0, 0.6][end], 0.9)
            });
        }
    }
}
