use crate::{
    paddock::{self, MEADOW, POND, catalog},
    seeded,
};
use base::math::{least, lift};
use glam::{Vec2, Vec3, vec2};
use proptest::prelude::*;
use std::sync::{Arc, LazyLock};
use wildreel_wild::{
    PlaceKind, World,
    catalog::{Biome, Catalog, Stocking},
    design::{Brush, Design, Lake, LandSpec, Overlay, ProblemSource, River, Tool, check},
    land::{Generator, Land, PlantRef, Prop},
    life::Valley,
};

const FOREST: u64 = 1;
const PLAINS: u64 = 3;

pub static GROWN: LazyLock<Design> = LazyLock::new(|| {
    let generator = Generator::new(2, &paddock::settings("valley_size_m = 768"));
    Design::grow(generator, None, &catalog(), &mut |_, _| {})
});

pub fn dabbed(design: &Design, tool: Tool, centre: Vec2, radius_m: f32) -> Design {
    design.brushed(&Brush { tool, radius_m, strength: 1.0, softness: 0.3 }, &[centre; 3])
}

pub fn wished(design: &Design, change: impl FnOnce(&mut LandSpec)) -> Design {
    let mut spec = design.spec().clone();
    change(&mut spec);
    design.revised(spec).unwrap()
}

fn count(land: &Land, centre: Vec2, is_wanted: impl Fn(&PlantRef) -> bool) -> usize {
    land.plants().filter(|plant| is_wanted(plant) && plant.position.distance(centre) < 35.0).count()
}

fn share(land: &Land, name: &str, point: Vec2) -> f32 {
    land.biomes_at(point).find(|(biome, _)| biome.name == name).unwrap().1
}

/// The meadow that is furthest from trees and water.
pub fn open_plain() -> Vec2 {
    let world = GROWN.world();
    let of_kind = |kind| world.places.iter().filter(move |place| place.kind == kind).map(|place| place.centre);
    let dryness_m =
        |spot: Vec2| of_kind(PlaceKind::DrinkingPlace).map(|drink| drink.distance(spot)).fold(150.0, f32::min);
    let inland = of_kind(PlaceKind::Meadow).filter(|&spot| world.land.contains(spot, 110.0));
    least(inland, |&spot| count(&world.land, spot, |plant| plant.kind.is_tree()) as f32 * 20.0 - dryness_m(spot))
        .unwrap()
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Stroke(Tool),
    Lake,
    OutlinedLake,
    River,
}

fn edit() -> impl Strategy<Value = (Edit, [Vec2; 2], f32)> {
    use Tool::*;
    let oak = Plant("oak".parse().unwrap());
    let tools = [Paint(FOREST), Paint(PLAINS), oak, Clear, Raise, Lower, Smooth, Flatten, Ramp, Cliff, Erode, Trail];
    let edits = tools.map(Edit::Stroke).into_iter().chain([Edit::Lake, Edit::OutlinedLake]).chain([Edit::River; 5]);
    let spot = || (-20f32..790.0, 200f32..500.0).prop_map(Vec2::from);
    (proptest::sample::select(Vec::from_iter(edits)), [spot(), spot()], 8f32..120.0)
}

/// None if it is refused.
fn edited(design: &Design, edit: Edit, [from, toward]: [Vec2; 2], radius_m: f32) -> Option<Design> {
    let to = from.move_towards(toward, 1.5 * radius_m + 30.0);
    let mut spec = design.spec().clone();
    match edit {
        Edit::Stroke(tool) => {
            let brush = Brush { tool, radius_m, strength: 1.0, softness: 0.5 };
            return Some(design.brushed(&brush, &[from, from.midpoint(to), to]));
        }
        Edit::Lake => spec.lakes.push(Lake::round(from, radius_m)),
        Edit::OutlinedLake => {
            spec.lakes.push(Lake { outline: vec![from, to, to + (to - from).perp()], ..Lake::round(from, 40.0) })
        }
        Edit::River => {
            let mut points = vec![from, from.midpoint(to) + 12.0, to];
            if design.land().ground_m(from) < design.land().ground_m(to) {
                points.reverse();
            }
            spec.rivers.push(River { points, width_m: 7.0 + radius_m / 10.0, depth_m: 0.35 });
        }
    }
    design.revised(spec).ok()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn edits_undo_and_redo_exactly_and_tile_by_tile_is_as_all_at_once(edits in proptest::collection::vec(edit(), 2..8)) {
        let mut history = vec![GROWN.clone()];
        for (edit, ends, radius_m) in edits {
            history.extend(edited(history.last().unwrap(), edit, ends, radius_m));
        }
        let mut design = history.last().unwrap().clone();
        prop_assert!(GROWN.following(design.draft().clone()).land() == design.land());
        let reopened = Design::unpack(&design.pack()).unwrap();
        prop_assert!(reopened.land() == design.land() && reopened.with_water_settled().land() == design.land());
        prop_assert!(GROWN.following(reopened.draft().clone()).land() == design.land());
        for step in history.iter().rev().chain(&history) {
            design = design.following(step.draft().clone());
            prop_assert!(design.land() == step.land());
        }
    }
}

#[test]
fn each_brush_changes_what_it_names_and_nothing_far_away() {
    let spot = open_plain();
    let before = GROWN.land();
    let after = |design: &Design, tool| dabbed(design, tool, spot, 50.0);
    let wooded = after(&GROWN, Tool::Paint(FOREST));
    let trees = [before, wooded.land()].map(|land| count(land, spot, |plant| plant.kind.is_tree()));
    assert!(trees[0] < 5 && trees[1] > 15, "{trees:?}");
    let is_far = |plant: &&wildreel_wild::land::Plant| plant.position.distance(spot) > 60.0;
    assert!(before.plants.iter().filter(is_far).eq(wooded.land().plants.iter().filter(is_far)));

    let planted = after(&GROWN, Tool::Plant("pine".parse().unwrap()));
    assert!(count(planted.land(), spot, |it| it.plant.kind == "pine") > 10);
    for design in [&wooded, &planted] {
        assert_eq!(count(after(design, Tool::Clear).land(), spot, |_| true), 0);
    }
    let rise_m = |design: &Design| design.land().ground_m(spot) - before.ground_m(spot);
    assert!(rise_m(&after(&GROWN, Tool::Raise)) > 4.0 && rise_m(&after(&GROWN, Tool::Lower)) < -4.0);
    let spike = dabbed(&GROWN, Tool::Raise, spot, 12.0);
    assert!(rise_m(&after(&spike, Tool::Smooth)) < rise_m(&spike) / 2.0);
}

#[test]
fn hand_edits_survive_regeneration_and_a_new_name() {
    let spot = open_plain();
    let hill = vec2(300.0, 380.0);
    let edited = dabbed(&dabbed(&GROWN, Tool::Paint(FOREST), spot, 50.0), Tool::Raise, hill, 40.0);
    let change = |spec: &mut LandSpec| {
        spec.generator.seed = 5;
        spec.generator.rainfall = 0.0;
        spec.generator.size_m = 1024.0;
        spec.biomes.get_mut(&FOREST).unwrap().name = "woods".into();
    };
    let again = wished(&edited, change);
    let plain = wished(&GROWN, change);
    assert!(again.land().size_m() == 1024.0 && again.land().ground_m(spot) != edited.land().ground_m(spot));
    assert!(share(again.land(), "woods", spot) > 0.99 && share(plain.land(), "woods", spot) < 0.1);
    assert!(again.land().ground_m(hill) > plain.land().ground_m(hill) + 3.0);
    let back = wished(&again, |spec| *spec = edited.spec().clone());
    assert!(back.land() == edited.land());
}

#[test]
fn a_lake_holds_level_water_and_gets_drinking_places() {
    let centre = open_plain();
    let design = wished(&GROWN, |spec| spec.lakes.push(Lake::round(centre, 30.0))).restocked(&catalog());
    let world = design.world();
    let land = design.land();
    assert!(GROWN.land().water_depth_m(centre) < 0.0 && land.water_depth_m(centre) > 1.0);
    assert_eq!(land.water_m.sample(centre), land.water_m.sample(centre + 8.0));
    assert!(land.plants.iter().all(|plant| plant.position.distance(centre) > 10.0));
    assert!(world.places.iter().any(|it| it.kind == PlaceKind::DrinkingPlace && it.centre.distance(centre) < 55.0));
    assert_eq!(check(&world, &catalog()), []);
}

#[test]
fn a_new_biome_brings_its_own_plants_and_animals_where_it_is_painted() {
    let mut marsh = Biome::blank("Marsh");
    marsh.painted_only = true;
    marsh.plants = GROWN.spec().biomes[&PLAINS].plants.clone();
    marsh.plants.retain_mut(|planting| {
        planting.on_shore = false;
        planting.kind == "reed"
    });
    marsh.animals.push(Stocking { species: "fox".into(), per_km2: 2000.0 });
    let spot = open_plain();
    let unpainted = wished(&GROWN, |spec| drop(spec.biomes.insert(9, marsh)));
    assert!(unpainted.land().plants == GROWN.land().plants);
    let world = dabbed(&unpainted, Tool::Paint(9), spot, 50.0).restocked(&catalog()).world();
    assert!(count(&world.land, spot, |it| it.plant.kind == "reed") > 20);
    assert!(world.spawn_areas.iter().filter(|it| it.species == "fox" && it.centre.distance(spot) < 50.0).count() > 2);
}

#[test]
fn wrong_wishes_and_damaged_designs_are_named() {
    let fault = |change: fn(&mut LandSpec)| {
        let mut spec = GROWN.spec().clone();
        change(&mut spec);
        spec.check().unwrap_err()
    };
    assert!(fault(|spec| spec.generator.erosion = f32::NAN).contains("generator must be from 0 to 3"));
    assert!(fault(|spec| spec.biomes.get_mut(&FOREST).unwrap().ground.grass = 7.0).contains("\"forest\" must be"));
    assert!(fault(|spec| spec.biomes.clear()).contains("needs a biome"));
    assert!(fault(|spec| spec.lakes.push(Lake::round(Vec2::ONE, 1e6))).contains("8 to 400 m"));
    let mut packed = GROWN.pack();
    assert!(Design::unpack(&packed[..packed.len() / 2]).err().unwrap().contains("damaged or cut short"));
    packed[8] = 9;
    assert!(Design::unpack(&packed).err().unwrap().contains("format version 9"));
}

/// A wall across the paddock, from north to south.
fn walled(mut world: World, x: f32, is_obstacle: bool) -> World {
    let corners = [(0.0, 0.0), (512.0, 0.0), (512.0, 4.0)].map(|(z, y)| (lift(vec2(x, z), y), Vec3::X, Vec2::ZERO));
    let mut wall = Prop::new(corners.into(), vec![[0, 1, 2]]);
    wall.is_obstacle = is_obstacle;
    Arc::make_mut(&mut world.land).fixtures.props = [wall].into();
    world
}

#[test]
fn the_check_names_a_flooded_area_a_thirsty_herd_and_a_hunter_with_no_prey() {
    let found = |world: &World| -> Vec<_> {
        check(world, &catalog()).into_iter().map(|it| (it.source, it.complaint)).collect()
    };
    let fair = paddock::world(&[("deer", 5, MEADOW), ("wolf", 2, MEADOW + 30.0)], false);
    assert_eq!(found(&fair), []);
    assert_eq!(
        found(&paddock::world(&[("deer", 5, POND)], false)),
        [(ProblemSource::SpawnArea(0), "lies in a lake".into())]
    );
    let hungry = found(&paddock::world(&[("rabbit", 5, MEADOW), ("wolf", 2, MEADOW)], false));
    assert_eq!(hungry, [(ProblemSource::SpawnArea(1), "has no prey within reach: it hunts deer, ibex".into())]);
    let thirsty = found(&walled(fair, POND.x.midpoint(MEADOW.x), true));
    assert_eq!(thirsty[0], (ProblemSource::SpawnArea(0), "is cut off from water".into()));
}

#[test]
fn an_obstacle_stops_animals_and_shows_in_the_overlays() {
    let wall_x = POND.x.midpoint(MEADOW.x);
    for is_obstacle in [false, true] {
        let world = walled(paddock::world(&[("deer", 3, MEADOW)], false), wall_x, is_obstacle);
        let [walkable, water] = [Overlay::WalkableGround, Overlay::ReachableWater].map(|overlay| {
            let map = overlay.map(&world);
            let legend = overlay.legend(&world);
            move |spot: Vec2| legend.iter().find(|entry| entry.1 == map.nearest(spot)[..3]).unwrap().0.clone()
        });
        assert_eq!((walkable(POND), water(MEADOW) == "none"), ("closed".into(), is_obstacle));
        let mut valley: Valley = paddock::valley(world);
        valley.set_brain(valley.animals()[0].species, paddock::going(Vec2::X * (POND.x - MEADOW.x).signum() * 3.0));
        (0..600).for_each(|_| drop(valley.step()));
        let has_crossed = |x: f32| (x - wall_x) * (MEADOW.x - wall_x) < 0.0;
        assert!(valley.animals().iter().all(|animal| has_crossed(animal.position.x) != is_obstacle));
    }
}

#[test]
fn a_stored_design_takes_up_new_kinds_of_plant_and_keeps_its_own() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("plants")).unwrap();
    for name in ["larch", "oak"] {
        let larch = include_str!("../../../../docs/examples/larch.toml");
        std::fs::write(folder.path().join(format!("plants/{name}.toml")), larch).unwrap();
    }
    let catalog = Catalog::load(&built_in::data().overridden_by(folder.path()).unwrap()).unwrap();
    let mut design = GROWN.clone();
    design.add_plant_kinds(&catalog).unwrap();
    assert!(design.land().plants == GROWN.land().plants);

    let spot = Vec2::splat(design.land().size_m() * 0.4);
    let brush = Brush { tool: Tool::Plant("larch".parse().unwrap()), radius_m: 60.0, strength: 1.0, softness: 0.3 };
    let opened = Design::unpack(&design.brushed(&brush, &[spot]).pack()).unwrap();
    assert!(opened.land().plants().filter(|plant| plant.kind.plural == "larches").count() > 5);
    assert_eq!(opened.land().plant_kind("oak".parse().unwrap()).unwrap().plural, "oaks");
}

#[test]
fn a_biome_goes_through_a_file_whole_and_a_change_of_its_song_moves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for biome in catalog().everywhere().biomes {
        let path = folder.path().join(format!("{}.toml", biome.name));
        biome.write(base::store::Output::create(&path, base::store::Replace::Never).unwrap()).unwrap();
        assert_eq!(Biome::read(&path).unwrap(), biome);
    }
    let mut world = GROWN.world();
    Arc::make_mut(&mut world.land).plants.truncate(100);
    let stored = Design::of_world(&world);
    let silent = wished(&stored, |spec| spec.biomes.get_mut(&FOREST).unwrap().sound.singers.clear());
    assert!(silent.land().plants == world.land.plants && silent.land().biomes[0].biome.sound.singers.is_empty());
}
