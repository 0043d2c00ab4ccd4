use super::{Area, GroundMaps, TRAIL_SPAN_M, colour_texel, form_texel};
use crate::Texture;
use base::{math::smoothstep, random::KeyedRng};
use glam::{Vec2, Vec3, Vec4};
use wild::{
    catalog::plant_kind::Habit,
    land::{Grid, Land, Noise},
};

/// Larger valleys get no more texels than this along a side.
const MOST_TEXELS: usize = 2049;
/// A texel depends on nothing further off than this.
const FURTHEST_LOOK_M: f32 = 50.0;
/// Trails follow the zeros of noise of this wavelength, which changes by 1 in about two thirds of that.
const TRAIL_WAVELENGTH_M: f32 = 75.0;
/// Reeds that stand further above open water than this mean sodden ground, for so far round them.
const MARSH_DEPTH_M: f32 = -0.6;
const MARSH_REACH_M: f32 = 10.0;

/// How many crowns, roughly, hang over a spot.
#[derive(Clone, Copy, Default)]
struct Canopy {
    all: f32,
    trees: f32,
    deciduous_trees: f32,
    /// Of the reeds that stand well above any water.
    reeds: f32,
}

/// Paints the valley's ground from its biomes, slope, wetness and tree cover.
pub fn valley(land: &Land) -> GroundMaps {
    let side = (land.heights_m.side() * 2 - 1).min(MOST_TEXELS);
    let blank = Texture { width: side, height: side, texels: vec![[0; 4]; side * side] };
    let heights_m = land.heights_m.clone();
    let mut maps =
        GroundMaps { origin: Vec2::ZERO, heights_m, colour: blank.clone(), form: blank.clone(), kind: blank };
    paint(&mut maps, land, Area::of(land));
    maps
}

/// Makes `maps` that of `land`, which differs from the land that it was painted for only within `changed`.
pub fn repaint(maps: &mut GroundMaps, land: &Land, changed: Area) {
    maps.heights_m.clone_from(&land.heights_m);
    paint(maps, land, changed.widened(FURTHEST_LOOK_M));
}

fn paint(maps: &mut GroundMaps, land: &Land, area: Area) {
    let heights_m = &land.heights_m;
    let soil = &land.region.soil;
    let side = maps.colour.width;
    let texel_m = land.size_m() / (side - 1) as f32;
    let point = |x: usize, y: usize| Vec2::new(x as f32, y as f32) * texel_m;
    let texels = [area.low / texel_m, area.high / texel_m + 2.0].map(|corner| corner.as_usizevec2());
    let canopy = canopy(land, side, texel_m, area.widened(FURTHEST_LOOK_M));
    let rng = KeyedRng::new(0).purpose("ground");
    let broad = Noise::new(rng, 140.0, 3);
    let fine = Noise::new(rng.index(1), 17.0, 2);
    // Scree lies where it is steep, and where it is steeper still a little way uphill.
    let scree = |at: Vec2, gradient: Vec2| {
        smoothstep(0.45, 0.65, gradient.length())
            * smoothstep(0.8, 1.1, land.slope(at + gradient.normalize_or_zero() * 22.0))
    };
    let trails = Noise::new(rng.index(2), TRAIL_WAVELENGTH_M, 3);
    maps.kind.fill(texels, |x, y| {
        let at = point(x, y);
        let crowns = canopy.values()[y * side + x];
        let patch = fine.at(at);
        let bank = smoothstep(-0.2, -0.03, land.water_depth_m(at) + 0.08 * patch);
        let broadleaf = (crowns.deciduous_trees * 1.5 / (crowns.trees + 1e-3)).min(1.0);
        let marsh = smoothstep(0.5, 1.3, crowns.reeds) * smoothstep(0.22, 0.1, land.slope(at));
        Vec4::new(
            smoothstep(0.12, 0.62, crowns.trees * (1.0 + 0.8 * patch)) * (1.0 - bank) * (1.0 - land.trail_share(at)),
            (scree(at, heights_m.gradient(at)) * (1.0 - crowns.all.min(1.0)))
                .max(bank * (0.75 + 0.6 * broad.at(at * 3.0)) * soil.stony_banks),
            (0.5 + trails.at(at) * TRAIL_WAVELENGTH_M * 0.66 / TRAIL_SPAN_M).clamp(0.0, 1.0),
            0.5 + 0.5 * (broadleaf * (1.0 - marsh) - marsh),
        )
    });
    let kinds = &maps.kind.texels;
    maps.colour.fill(texels, |x, y| {
        let at = point(x, y);
        let shade = canopy.values()[y * side + x].all.min(1.0);
        let litter = f32::from(kinds[y * side + x][0]) / 255.0;
        let gradient = heights_m.gradient(at);
        let depth_m = land.water_depth_m(at);
        let patch = fine.at(at);
        let dryness = 0.45 + 0.6 * broad.at(at) + 0.4 * patch + 7.0 * heights_m.prominence(at, 20.0).clamp(-0.04, 0.04)
            - 0.5 * smoothstep(-1.5, -0.2, depth_m);
        let turf: Vec3 = land
            .biomes_at(at)
            .map(|(biome, share)| {
                biome.ground.lush.linear().lerp(biome.ground.dry.linear(), smoothstep(0.0, 1.0, dryness)) * share
            })
            .sum();
        let bank = smoothstep(-0.2, -0.03, depth_m + 0.08 * patch);
        let stones = scree(at, gradient) * (1.0 - shade);
        let floor =
            turf.lerp(soil.litter.0, smoothstep(0.3, 0.9, litter) * 0.85).lerp(land.region.rock.scree.0, stones);
        let trodden = soil.mud.0.lerp(soil.shingle.0, 0.55 + 0.3 * patch);
        let floor = floor.lerp(trodden, land.trail_share(at));
        let reflectance = floor.lerp(soil.shingle.0.lerp(soil.mud.0, smoothstep(-0.1, 0.05, depth_m)), bank);
        let grass = land.grass(at)
            * (1.0 - bank)
            * (1.0 - 0.88 * litter)
            * (1.0 - stones)
            * smoothstep(1.15, 0.8, gradient.length());
        colour_texel(reflectance, grass)
    });
    maps.form.fill(texels, |x, y| {
        let at = point(x, y);
        let shade = canopy.values()[y * side + x].all.min(1.0);
        let gradient = heights_m.gradient(at);
        let openness = (1.0 + 1.5 * heights_m.prominence(at, 30.0)).clamp(0.55, 1.0) * (1.0 - 0.38 * shade);
        // The shader lays no snow where so little sky is seen.
        let openness = openness * (1.0 - 0.85 * smoothstep(-0.12, 0.12, land.water_depth_m(at)));
        form_texel(gradient, openness, land.rock_share(at) * (1.0 - 0.5 * shade))
    });
}

/// Of the plants in `area`.
fn canopy(land: &Land, side: usize, texel_m: f32, area: Area) -> Grid<Canopy> {
    let mut canopy = Grid::filled(side, texel_m, Canopy::default());
    for plant in land.plants().filter(|plant| area.contains(plant.position)) {
        let (reach_m, density) = if plant.kind.is_tree() {
            (plant.crown_radius_m() * 1.7, 0.6)
        } else {
            (plant.crown_radius_m() + 1.0, 0.4)
        };
        // The trees of a wood shade out the grass between them too, and a lone tree hardly does.
        let litter_reach_m = if plant.kind.is_tree() { (plant.crown_radius_m() * 3.0).min(22.0) } else { 0.0 };
        let is_reed = plant.kind.habit == Habit::Stems && land.water_depth_m(plant.position) < MARSH_DEPTH_M;
        let marsh_reach_m = if is_reed { MARSH_REACH_M } else { 0.0 };
        for index in canopy.indices_around(plant.position, reach_m.max(litter_reach_m).max(marsh_reach_m)) {
            let distance_m = canopy.position(index).distance(plant.position);
            let cover = density * smoothstep(reach_m, 0.0, distance_m);
            let crowns = &mut canopy.values_mut()[index];
            crowns.all += cover;
            if is_reed {
                crowns.reeds += 0.5 * smoothstep(MARSH_REACH_M, 0.0, distance_m);
            }
            if plant.kind.is_tree() {
                let litter = cover * 0.35 + 0.2 * smoothstep(litter_reach_m, 0.0, distance_m);
                crowns.trees += litter;
                crowns.deciduous_trees += litter * f32::from(plant.kind.is_deciduous());
            }
        }
    }
    canopy
}
