use super::Area;
use crate::{Mesh, Vertex};
use base::math::lift;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wild::land::{Land, NO_WATER_M};

/// Water is cut into tiles of this many cells, so that what is out of view is not drawn.
const TILE_CELLS: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WaterVertex {
    pub position: Vec3,
    /// Negative under the bank.
    depth_m: f32,
    /// The way that the surface falls, by its slope.
    fall: Vec2,
}

impl Vertex for WaterVertex {
    const LAYOUT: &[usize] = &[4, 2];
}

/// One tile's water.
#[derive(Clone)]
pub struct WaterBody {
    /// The tile's north-west corner.
    pub corner: Vec2,
    pub mesh: Mesh<WaterVertex>,
    /// The level of its still water, if it has any, with that water's area and middle.
    pub still: Option<(Vec3, f32)>,
    pub falls: Vec<FallFoot>,
}

/// Where a waterfall lands, with how far it has dropped.
#[derive(Clone, Copy)]
pub struct FallFoot {
    pub position: Vec3,
    pub drop_m: f32,
    pub downstream: Vec2,
}

/// Those whose corners lie in `area`.
pub fn water_bodies(land: &Land, area: Area) -> Vec<WaterBody> {
    let cells = land.water_m.side() - 1;
    let spacing_m = land.water_m.spacing_m();
    let level_m = |point: Vec2| Some(*land.water_m.nearest(point)).filter(|&level| level > NO_WATER_M);
    let vertex = |point: Vec2| {
        let ground_m = *land.heights_m.nearest(point);
        let here_m = level_m(point);
        let fall = |step: Vec2| {
            level_m(point - step)
                .zip(level_m(point + step))
                .map_or(0.0, |(before, after)| (before - after) / (2.0 * spacing_m))
        };
        let surface_m = here_m.unwrap_or(ground_m - 1.0);
        WaterVertex {
            position: lift(point, surface_m),
            depth_m: surface_m - ground_m,
            fall: Vec2::new(fall(Vec2::X * spacing_m), fall(Vec2::Y * spacing_m)),
        }
    };
    let starts = || (0..cells).step_by(TILE_CELLS);
    let tiles = starts().flat_map(|north| starts().map(move |west| (west, north)));
    let corner_of = |west: usize, north: usize| Vec2::new(west as f32, north as f32) * spacing_m;
    let bodies = tiles.filter(|&(west, north)| area.contains(corner_of(west, north))).map(|(west, north)| {
        let mut mesh = Mesh::default();
        let mut still = Vec::new();
        let mut falls = Vec::new();
        for (x, z) in (north..cells.min(north + TILE_CELLS))
            .flat_map(|z| (west..cells.min(west + TILE_CELLS)).map(move |x| (x, z)))
        {
            let corner = |east: usize, south: usize| Vec2::new((x + east) as f32, (z + south) as f32) * spacing_m;
            if [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)]
                .iter()
                .any(|&point| level_m(point).is_some_and(|level| level > *land.heights_m.nearest(point)))
            {
                mesh.add_sheet(1, 1, |east, south| vertex(corner(east, south)));
                falls.extend(fall_foot(land, corner(0, 0)));
                still.extend(
                    Some(vertex(corner(0, 0)))
                        .filter(|first| first.depth_m > 0.0 && first.fall == Vec2::ZERO)
                        .map(|first| first.position),
                );
            }
        }
        let middle =
            still.get(still.len() / 2).map(|one| (still.iter().sum::<Vec3>() / still.len() as f32).with_y(one.y));
        WaterBody {
            corner: corner_of(west, north),
            mesh,
            falls,
            still: middle.map(|middle| (middle, still.len() as f32 * spacing_m * spacing_m)),
        }
    });
    bodies.filter(|body| !body.mesh.triangles.is_empty()).collect()
}

/// If the water at a sample is far below that at the next, and goes on gently.
fn fall_foot(land: &Land, point: Vec2) -> Option<FallFoot> {
    const LEAST_DROP_M: f32 = 2.0;
    let level_m =
        |spot: Vec2| Some(*land.water_m.nearest(spot)).filter(|level_m| level_m > land.heights_m.nearest(spot));
    let here_m = level_m(point)?;
    let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let rises =
        || ways.into_iter().filter_map(|way| Some((way, level_m(point + way * land.water_m.spacing_m())? - here_m)));
    let (upstream, drop_m) = base::math::least(rises(), |rise| -rise.1)?;
    (drop_m > LEAST_DROP_M && rises().all(|rise| rise.1 > -LEAST_DROP_M)).then(|| FallFoot {
        position: lift(point, here_m),
        drop_m,
        downstream: -upstream,
    })
}

/// Holds the corner of every tile whose water a change within `changed` can alter.
pub fn water_reach(land: &Land, changed: Area) -> Area {
    changed.widened((TILE_CELLS + 2) as f32 * land.water_m.spacing_m())
}
