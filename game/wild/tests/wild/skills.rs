//! What only some species do, as it comes about by itself.

use crate::paddock::{self, GROVE, History, MEADOW};
use base::random::Dice;
use glam::vec2;
use std::{collections::BTreeSet, sync::Arc};
use wildreel_wild::{World, action::Action, catalog::Form, flora::Food, land::Plant, life::Happening};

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

#[test]
fn squirrels_rest_up_a_pine_and_come_down_to_eat() {
    let mut world = paddock::world(&[("squirrel", 3, GROVE)], false);
    let pine = |index| Plant {
        kind: "pine".parse().unwrap(),
        position: GROVE + Dice::new(index).in_disc() * 60.0,
        height_m: 18.0,
    };
    Arc::make_mut(&mut world.land).plants = (0..120).map(pine).collect();
    let mut highest_m = 0.0f32;
    let mut first_aloft = None;
    let history = History::of(paddock::valley(world), 3600, |valley| {
        for (animal, perch) in valley.animals().iter().filter_map(|animal| Some((animal, animal.perch()?))) {
            assert_eq!(animal.action, Action::Climb);
            highest_m = highest_m.max(perch.climbed_m(animal.position));
            first_aloft.get_or_insert((animal.id, valley.tick()));
        }
    });
    assert!((1.4..2.5).contains(&highest_m), "{highest_m}");
    let (id, tick) = first_aloft.unwrap();
    assert!(
        history
            .events
            .iter()
            .any(|event| event.id == id && event.tick > tick && event.what == Happening::Forage { food: Food::Nuts })
    );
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
    assert!(builds().all(|(form, scale)| if form == Form::Young { scale < 0.7 } else { scale > 0.55 }));
    assert_eq!(builds().map(|build| build.1.to_bits()).collect::<BTreeSet<_>>().len(), 40);
}
