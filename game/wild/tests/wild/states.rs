//! Each change of state, as it comes about by itself, with what must have been true when it did.

use crate::paddock::{self, Change, GROVE, History, MEADOW, POND};
use glam::{Vec2, vec2};
use std::sync::LazyLock;
use wildreel_wild::{
    PlaceKind,
    life::{Action, Animal, Cause, Happening, Outcome, State::*, Valley},
};

const DEER: usize = 1;
const WOLF: usize = 6;

static HERD: LazyLock<History> = LazyLock::new(|| run(&[("deer", 8, GROVE)], 3600));
static HUNTS: LazyLock<History> =
    LazyLock::new(|| run(&[("deer", 10, MEADOW), ("deer", 10, GROVE), ("wolf", 4, vec2(80.0, 420.0))], 7200));

fn run(herds: &[(&str, u32, Vec2)], seconds: u64) -> History {
    History::of(paddock::valley(paddock::world(herds, false)), seconds, |_| {})
}

fn nearest_m(change: &Change, is_wanted: impl Fn(&Animal) -> bool) -> f32 {
    let others = change.valley.animals().iter().filter(|other| other.id != change.animal.id && is_wanted(other));
    others.map(|other| other.position.distance(change.animal.position)).fold(f32::MAX, f32::min)
}

#[test]
fn a_thirsty_animal_looks_for_water_and_drinks_its_fill_facing_it() {
    for change in HERD.changes(Wander, LookForWater) {
        assert!(change.animal.needs.thirst > 0.6);
    }
    for Change { animal, valley, .. } in HERD.changes(LookForWater, Drinking) {
        let muzzle = animal.position + Vec2::from_angle(animal.heading_rad) * 1.1;
        assert!(valley.terrain().land.water_depth_m(muzzle) > 0.0, "{animal:?}");
        assert!(animal.position.x > POND.x + 10.0, "it drinks at the drinking place, on the east bank");
    }
    for change in HERD.changes(Drinking, LookForFood).into_iter().chain(HERD.changes(Drinking, FollowLeader)) {
        assert!(change.animal.needs.thirst < 0.01);
    }
}

#[test]
fn a_hungry_grazer_goes_to_the_meadow_and_eats_its_fill() {
    for change in HERD.changes(Wander, LookForFood) {
        assert!(change.animal.needs.hunger > 0.6);
    }
    for change in HERD.changes(LookForFood, Consuming) {
        assert!(change.animal.position.distance(MEADOW) < 20.0 || change.animal.needs.hunger > 0.95);
    }
    for change in HERD.changes(Consuming, Wander) {
        assert!(change.animal.needs.hunger < 0.01);
    }
}

#[test]
fn a_contented_herd_lies_up_in_the_grove() {
    let mut lying = Vec::new();
    History::of(paddock::valley(paddock::world(&[("deer", 6, MEADOW)], false)), 2400, |valley| {
        lying.extend(valley.animals().iter().filter(|deer| deer.action == Action::Lie).map(|deer| deer.position));
    });
    assert!(lying.len() > 1000 && lying.iter().all(|spot| spot.distance(GROVE) < 35.0));
}

#[test]
fn lonely_animals_found_a_group_and_join_it() {
    for change in HERD.changes(Wander, LookForGroup) {
        assert!(change.animal.needs.loneliness > 0.6 && change.animal.group_size() == 1);
    }
    for change in HERD.changes(LookForGroup, FollowLeader) {
        assert!(change.animal.leader().is_some());
    }
    let first =
        HERD.events.iter().filter(|event| matches!(event.what, Happening::FoundGroup | Happening::JoinGroup { .. }));
    assert_eq!(first.clone().next().unwrap().what, Happening::FoundGroup);
    assert_eq!(first.take_while(|event| event.tick < 600).map(|event| event.group_size).max(), Some(8));
}

#[test]
fn members_leave_and_later_join_again() {
    let left = HERD.events.iter().find(|event| event.what == Happening::LeaveGroup).expect("nobody left");
    assert!(HERD.changes(FollowLeader, Wander).iter().any(|change| change.animal.id == left.id));
    assert!(HERD.events.iter().any(|event| event.id == left.id
        && event.tick > left.tick
        && matches!(event.what, Happening::JoinGroup { .. })));
}

#[test]
fn followers_share_the_leaders_meals_and_drinks_before_they_must() {
    assert!(HERD.changes(FollowLeader, LookForWater).iter().any(|change| change.animal.needs.thirst < 0.8));
    assert!(HERD.changes(FollowLeader, LookForFood).iter().any(|change| change.animal.needs.hunger < 0.8));
}

#[test]
fn followers_keep_behind_a_travelling_leader_and_no_group_outgrows_its_species() {
    let (mut behind, mut following, mut largest) = (0, 0, 0);
    History::of(paddock::valley(paddock::world(&[("deer", 20, vec2(420.0, 420.0))], false)), 900, |valley| {
        for deer in valley.animals().iter().filter(|deer| deer.state() == FollowLeader) {
            largest = largest.max(deer.group_size());
            if let Some(leader) = deer.leader().and_then(|id| valley.animal(id)).filter(|leader| leader.speed_mps > 1.0)
            {
                let place = Vec2::from_angle(-leader.heading_rad).rotate(deer.position - leader.position);
                following += 1;
                behind += i32::from((-25.0..0.0).contains(&place.x) && place.y.abs() < 6.0);
            }
        }
    });
    assert!(following > 1000 && behind * 10 > following * 7, "{behind} of {following}");
    assert_eq!(largest, 12);
}

#[test]
fn a_hungry_pack_hunts_and_its_prey_flees() {
    for change in HUNTS.changes(LookForFood, Hunting) {
        assert!(
            change.animal.species == WOLF && change.animal.needs.hunger > 0.15 && change.animal.needs.stamina >= 0.5
        );
    }
    for change in HUNTS.changes(Consuming, Flee).into_iter().chain(HUNTS.changes(FollowLeader, Flee)) {
        let is_alarmed = nearest_m(change, |other| other.state() == Flee) <= 25.0;
        assert!(
            change.animal.species == DEER && (nearest_m(change, |other| other.species == WOLF) < 55.0 || is_alarmed)
        );
    }
    for change in HUNTS.changes(Flee, FollowLeader) {
        assert!(nearest_m(change, |other| other.species == WOLF && other.is_alive()) > 25.0);
    }
}

#[test]
fn a_hunt_is_one_event_and_ends_in_escape_when_stamina_runs_out() {
    assert!(HUNTS.changes(Hunting, FollowLeader).iter().any(|change| change.animal.needs.stamina < 0.03));
    let count = |wanted| {
        HUNTS
            .events
            .iter()
            .filter(|event| {
                event.species == WOLF && matches!(event.what, Happening::Hunt { outcome, .. } if outcome == wanted)
            })
            .count()
    };
    let killed = HUNTS.events.iter().filter(|event| event.what == Happening::Death { cause: Cause::Predator }).count();
    assert!(count(Outcome::Escape) > 0 && killed > 0);
    assert_eq!(count(Outcome::Kill), killed);
}

#[test]
fn caught_prey_dies_and_is_eaten() {
    for change in HUNTS.changes(Flee, Die) {
        assert_eq!(change.animal.needs.health, 0.0);
    }
    HUNTS.changes(Hunting, LookForFood);
    let meals: Vec<_> =
        HUNTS.changes(LookForFood, Consuming).into_iter().filter(|change| change.animal.species == WOLF).collect();
    assert!(!meals.is_empty() && meals.iter().all(|change| nearest_m(change, |other| other.meat_kg > 0.0) < 1.5));
    assert!(HUNTS.changes.iter().all(|change| change.animal.state() != Die), "the dead stay dead");
}

#[test]
fn a_lone_wolf_cannot_overpower_a_sound_deer_and_starves() {
    let history = run(&[("deer", 5, MEADOW), ("wolf", 1, GROVE)], 3600);
    let death = history
        .events
        .iter()
        .find(|event| event.species == WOLF && event.what == Happening::Death { cause: Cause::Hunger })
        .unwrap();
    let is_wasted =
        |change: &Change| change.valley.animals().iter().any(|deer| deer.species == DEER && deer.needs.health < 0.52);
    assert!(
        history.changes.iter().filter(|change| change.to == Hunting).all(is_wasted),
        "it hunted before tick {}",
        death.tick
    );
}

#[test]
fn with_no_water_animals_die_of_thirst_and_nothing_replaces_them() {
    let mut remaining = usize::MAX;
    let history = History::of(paddock::valley(paddock::world(&[("deer", 5, MEADOW)], true)), 4200, |valley| {
        remaining = valley.animals().len()
    });
    assert_eq!(
        history.events.iter().filter(|event| event.what == Happening::Death { cause: Cause::Thirst }).count(),
        5
    );
    assert_eq!(remaining, 0);
}

#[test]
fn moving_a_point_of_interest_moves_the_herd() {
    let grazing_centre = |meadow: Vec2| {
        let mut world = paddock::world(&[("deer", 8, GROVE)], false);
        world.places.iter_mut().find(|place| place.kind == PlaceKind::Meadow).unwrap().centre = meadow;
        let mut spots = Vec::new();
        let watch = |valley: &Valley| {
            spots.extend(
                valley
                    .animals()
                    .iter()
                    .filter(|deer| deer.action == Action::Graze)
                    .map(|deer| deer.position.as_dvec2()),
            )
        };
        History::of(paddock::valley(world), 1200, watch);
        (spots.iter().sum::<glam::DVec2>() / spots.len() as f64).as_vec2()
    };
    for meadow in [MEADOW, vec2(120.0, 280.0)] {
        assert!(grazing_centre(meadow).distance(meadow) < 25.0, "{} for {meadow}", grazing_centre(meadow));
    }
}

#[test]
fn a_path_leads_round_deep_water() {
    let mut deepest_m = f32::MIN;
    let history =
        History::of(paddock::valley(paddock::world(&[("deer", 4, POND - Vec2::X * 40.0)], false)), 900, |valley| {
            deepest_m = valley
                .animals()
                .iter()
                .map(|deer| valley.terrain().land.water_depth_m(deer.position))
                .fold(deepest_m, f32::max);
        });
    assert!(history.changes(LookForWater, Drinking).len() >= 4 && deepest_m < 0.5);
}
