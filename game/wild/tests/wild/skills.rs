//! What only some species do, as it comes about by itself.

use crate::paddock::{self, GROVE, History, MEADOW};
use base::random::KeyedRng;
use glam::vec2;
use std::{collections::BTreeSet, sync::Arc};
use wildreel_wild::{
    World,
    action::Action,
    catalog::BodyForm,
    flora::Food,
    land::Plant,
    life::{EventKind, Valley},
    simulate::{SimulateOptions, simulate},
};

fn actions_of(species: &str, world: World, seconds: u64) -> BTreeSet<Action> {
    let index = paddock::catalog().species_index(species).unwrap();
    let mut seen = BTreeSet::new();
    History::of(paddock::valley(world), seconds, |valley| {
        seen.extend(valley.animals().iter().filter(|animal| animal.species == index).map(|animal| animal.action));
    });
    seen
}

#[test]
fn foxes_pounce_and_wolves_howl_and_neither_does_the_other() {
    let foxes =
        actions_of("fox", paddock::world(&[("rabbit", 12, MEADOW), ("fox", 2, vec2(330.0, 330.0))], false), 6000);
    assert!(
        foxes.contains(&Action::Pounce) && foxes.contains(&Action::Feed) && !foxes.contains(&Action::Howl),
        "{foxes:?}"
    );
    let wolves =
        actions_of("wolf", paddock::world(&[("deer", 10, MEADOW), ("wolf", 4, vec2(80.0, 420.0))], false), 3600);
    assert!(
        wolves.contains(&Action::Howl) && wolves.contains(&Action::Sleep) && !wolves.contains(&Action::Pounce),
        "{wolves:?}"
    );
}

fn squirrels_among_pines() -> Valley {
    let mut world = paddock::world(&[("squirrel", 3, GROVE)], false);
    let pine = |index| Plant {
        kind: "pine".parse().unwrap(),
        position: GROVE + KeyedRng::new(index).in_disc() * 60.0,
        height_m: 18.0,
    };
    Arc::make_mut(&mut world.land).plants = (0..120).map(pine).collect();
    paddock::valley(world)
}

#[test]
fn squirrels_rest_up_a_pine_and_come_down_to_eat() {
    let mut highest_m = 0.0f32;
    let mut first_aloft = None;
    let history = History::of(squirrels_among_pines(), 3600, |valley| {
        for (animal, perch) in valley.animals().iter().filter_map(|animal| Some((animal, animal.perch()?))) {
            let is_on_trunk = perch.bough.is_none();
            assert!(!is_on_trunk || matches!(animal.action, Action::Climb | Action::Hide), "{:?}", animal.action);
            highest_m = highest_m.max(perch.climbed_m(animal.position));
            first_aloft.get_or_insert((animal.id, valley.tick()));
        }
    });
    assert!((2.5..12.0).contains(&highest_m), "{highest_m}");
    let (id, tick) = first_aloft.unwrap();
    assert!(
        history
            .events
            .iter()
            .any(|event| event.id == id && event.tick > tick && event.what == EventKind::Forage { food: Food::Nuts })
    );
}

#[test]
fn the_tracks_of_a_run_show_a_climber_up_its_tree() {
    let valley = squirrels_among_pines();
    let land = valley.world().land.clone();
    let folder = tempfile::tempdir().unwrap();
    let mut options = SimulateOptions::default();
    options.ticks = 36_000;
    options.tracks = true;
    simulate(valley, &options, folder.path(), &mut ()).unwrap();
    let mut rows_aloft = 0;
    let mut rows_on_ground = 0;
    for row in std::fs::read_to_string(folder.path().join("tracks.csv")).unwrap().lines().skip(1) {
        let place: Vec<f32> = row.split(',').skip(4).map(|cell| cell.parse().unwrap()).collect();
        let spot = vec2(place[0], place[2]);
        let height_m = place[1] - land.ground_m(spot);
        assert!((-0.02..12.0).contains(&height_m), "{row}");
        if height_m > 1.0 {
            assert!(land.plants.iter().any(|pine| pine.position.distance(spot) < 6.0), "{row}");
        }
        rows_aloft += u32::from(height_m > 1.0);
        rows_on_ground += u32::from(height_m < 0.02);
    }
    assert!(rows_aloft > 0 && rows_on_ground > 0, "{rows_aloft} aloft, {rows_on_ground} on the ground");
}

#[test]
fn a_herd_has_stags_hinds_and_calves_of_many_sizes() {
    let valley = paddock::valley(paddock::world(&[("deer", 40, MEADOW)], false));
    let builds = || {
        valley
            .animals()
            .iter()
            .map(|animal| (valley.species()[animal.species].growth.form(animal.build), animal.build.scale))
    };
    assert_eq!(builds().map(|build| build.0).collect::<BTreeSet<_>>().len(), 3);
    assert!(builds().all(|(form, scale)| if form == BodyForm::Young { scale < 0.7 } else { scale > 0.55 }));
    assert_eq!(builds().map(|build| build.1.to_bits()).collect::<BTreeSet<_>>().len(), 40);
}
