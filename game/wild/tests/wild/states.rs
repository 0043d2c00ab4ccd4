//! Each change of state, as it comes about by itself, with what must have been true when it did.

use crate::paddock::{self, Change, GROVE, History, MEADOW, POND, index_of};
use glam::{Vec2, vec2};
use std::{collections::BTreeMap, sync::LazyLock};
use wildreel_wild::{
    PlaceKind, Tick,
    action::Action,
    life::{Animal, Cause, EventKind, Gene, Outcome, State::*, Valley},
};

static HERD: LazyLock<History> = LazyLock::new(|| run(&[("deer", 8, GROVE)], 3600));
static HUNTS: LazyLock<History> =
    LazyLock::new(|| run(&[("deer", 10, MEADOW), ("deer", 10, GROVE), ("wolf", 4, vec2(80.0, 420.0))], 21_600));

fn run(herds: &[(&str, u32, Vec2)], seconds: u64) -> History {
    History::of(paddock::valley(paddock::world(herds, false)), seconds, |_| {})
}

fn nearest_m(change: &Change, is_wanted: impl Fn(&Animal) -> bool) -> f32 {
    let others = change.all.iter().filter(|other| other.id != change.animal.id && is_wanted(other));
    others.map(|other| other.position.distance(change.animal.position)).fold(f32::MAX, f32::min)
}

#[test]
fn a_thirsty_animal_looks_for_water_and_drinks_its_fill_facing_it() {
    for Change { animal, .. } in
        HERD.changes(Rest, LookForWater).into_iter().filter(|one| one.animal.leader().is_none())
    {
        assert!(animal.needs.thirst > 0.6 / animal.genes[Gene::Drinking]);
    }
    for Change { animal, .. } in HERD.changes(LookForWater, Drinking) {
        assert!((animal.position + animal.forward * 1.1).distance(POND) < 20.0, "{animal:?}");
        assert!(animal.position.x > POND.x + 10.0, "it drinks at the drinking place, on the east bank");
    }
    for change in HERD.changes(Drinking, Wander).into_iter().chain(HERD.changes(Drinking, FollowLeader)) {
        assert!(change.animal.needs.thirst < 0.01);
    }
}

#[test]
fn a_hungry_grazer_goes_to_the_meadow_and_eats_its_fill() {
    for Change { animal, .. } in HERD.changes(Rest, LookForFood).into_iter().filter(|one| one.animal.leader().is_none())
    {
        assert!(animal.needs.hunger > 0.6 / animal.genes[Gene::Eating]);
    }
    let first = HERD.changes(LookForFood, Consuming).into_iter().find(|one| one.animal.leader().is_none()).unwrap();
    assert!(first.animal.position.distance(MEADOW) < 42.0);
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
    let in_grove = lying.iter().filter(|spot| spot.distance(GROVE) < 35.0).count();
    // The grove is a sixtieth of the paddock. The herd also lies down where a stroll ends.
    assert!(in_grove > 1000 && in_grove * 3 > lying.len(), "{in_grove} of {}", lying.len());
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
        HERD.events.iter().filter(|event| matches!(event.what, EventKind::FoundGroup | EventKind::JoinGroup { .. }));
    assert_eq!(first.clone().next().unwrap().what, EventKind::FoundGroup);
    let weaned = HERD.changes[0].all.iter().filter(|deer| !deer.family.is_suckling).count() as u32;
    assert_eq!(first.take_while(|event| event.tick < Tick(600)).map(|event| event.group_size).max(), Some(weaned));
}

#[test]
fn members_leave_and_later_join_again() {
    let left = HERD.events.iter().find(|event| event.what == EventKind::LeaveGroup).expect("nobody left");
    assert!(HERD.changes(FollowLeader, Wander).iter().any(|change| change.animal.id == left.id));
    assert!(HERD.events.iter().any(|event| event.id == left.id
        && event.tick > left.tick
        && matches!(event.what, EventKind::JoinGroup { .. })));
}

#[test]
fn followers_share_the_leaders_meals_and_drinks_before_they_must() {
    assert!(HERD.changes(FollowLeader, LookForWater).iter().any(|change| change.animal.needs.thirst < 0.8));
    assert!(HERD.changes(FollowLeader, LookForFood).iter().any(|change| change.animal.needs.hunger < 0.8));
}

#[test]
fn followers_keep_behind_a_travelling_leader_and_no_group_outgrows_its_species() {
    let mut behind = 0;
    let mut following = 0;
    let mut largest = 0;
    History::of(paddock::valley(paddock::world(&[("deer", 20, vec2(420.0, 420.0))], false)), 900, |valley| {
        for deer in valley.animals().iter().filter(|deer| deer.state() == FollowLeader) {
            largest = largest.max(deer.group_size());
            if let Some(leader) = deer
                .leader()
                .and_then(|id| valley.animal(id))
                .filter(|leader| leader.speed_mps > 1.0 && leader.state() != Consuming)
            {
                let place = Vec2::from_angle(-leader.heading_rad()).rotate(deer.position - leader.position);
                // One that was left at the water or the meadow has yet to catch up.
                following += i32::from(place.length() < 30.0);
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
        assert!(change.animal.species == index_of("wolf") && change.animal.needs.stamina >= 0.7);
    }
    for change in HUNTS.changes(Consuming, Flee) {
        let is_alarmed = nearest_m(change, |other| other.state() == Flee) <= 32.0;
        assert!(
            change.animal.species == index_of("deer")
                && (nearest_m(change, |other| other.species == index_of("wolf")) < 55.0 || is_alarmed)
        );
    }
    for change in HUNTS.changes(Flee, FollowLeader) {
        assert!(nearest_m(change, |other| other.state() == Hunting && other.speed_mps > 5.0) > 25.0);
    }
}

#[test]
fn a_hunt_is_one_event_and_ends_in_escape_when_stamina_runs_out() {
    assert!(HUNTS.changes.iter().any(|change| change.animal.state() == Hunting && change.animal.needs.stamina < 0.1));
    let count = |wanted| {
        HUNTS
            .events
            .iter()
            .filter(|event| {
                event.species == index_of("wolf")
                    && matches!(event.what, EventKind::Hunt { outcome, .. } if outcome == wanted)
            })
            .count()
    };
    let killed = HUNTS.events.iter().filter(|event| event.what == EventKind::Death { cause: Cause::Predator }).count();
    assert!(count(Outcome::Escape) > 0 && killed > 0);
    assert_eq!(count(Outcome::Kill), killed);
}

#[test]
fn caught_prey_dies_and_is_eaten() {
    for change in HUNTS.changes(Flee, Die) {
        assert!(nearest_m(change, |other| other.state() == Hunting) < 4.0);
    }
    HUNTS.changes(Hunting, LookForFood);
    let meals: Vec<_> = HUNTS
        .changes(LookForFood, Consuming)
        .into_iter()
        .filter(|change| change.animal.species == index_of("wolf"))
        .collect();
    assert!(!meals.is_empty() && meals.iter().all(|change| nearest_m(change, |other| other.meat_kg > 0.0) < 1.8));
    assert!(HUNTS.changes.iter().all(|change| change.animal.state() != Die), "the dead stay dead");
}

#[test]
fn a_lone_wolf_hunts_only_what_it_can_overpower_and_starves_with_no_prey() {
    let history = run(&[("deer", 14, MEADOW), ("wolf", 1, GROVE)], 3600);
    for change in history.changes(LookForFood, Hunting) {
        assert!(change.all.iter().any(|deer| deer.species == index_of("deer") && deer.build.scale < 1.0));
    }
    let killed = history.changes.iter().filter(|change| change.to == Die && change.animal.species == index_of("deer"));
    assert!(killed.into_iter().all(|change| change.animal.build.scale < 1.0));
    let alone = run(&[("wolf", 1, GROVE)], 14400);
    assert!(alone.events.iter().any(|event| event.what == EventKind::Death { cause: Cause::Hunger }));
}

#[test]
fn a_wolf_in_its_prime_keeps_its_speed_as_it_starves() {
    let mut first_mps = BTreeMap::new();
    let mut shares = Vec::new();
    History::of(paddock::valley(paddock::world(&[("wolf", 20, GROVE)], false)), 12_000, |valley| {
        for wolf in valley.animals().iter().filter(|it| it.is_alive() && (1.0..5.0).contains(&it.build.age_years)) {
            let share = wolf.top_speed_mps() / *first_mps.entry(wolf.id).or_insert(wolf.top_speed_mps());
            shares.extend((wolf.needs.fat < 0.1 && wolf.needs.health == 1.0).then_some(share));
        }
    });
    assert!(!shares.is_empty() && shares.iter().all(|&share| share > 0.97));
}

#[test]
fn with_no_water_animals_die_of_thirst_and_nothing_replaces_them() {
    let mut remaining = usize::MAX;
    let history = History::of(paddock::valley(paddock::world(&[("deer", 5, MEADOW)], true)), 7200, |valley| {
        remaining = valley.animals().len()
    });
    let count = |is_wanted: fn(EventKind) -> bool| history.events.iter().filter(|event| is_wanted(event.what)).count();
    let born = count(|what| matches!(what, EventKind::Birth { .. }));
    assert_eq!(count(|what| what == EventKind::Death { cause: Cause::Thirst }), 5 + born);
    assert_eq!(remaining, 0);
}

#[test]
fn moving_a_point_of_interest_moves_the_herd() {
    let meadows = [MEADOW, vec2(120.0, 280.0)];
    for (meadow, other) in [(meadows[0], meadows[1]), (meadows[1], meadows[0])] {
        let mut world = paddock::world(&[("deer", 8, GROVE)], false);
        world.places.iter_mut().find(|place| place.kind == PlaceKind::Meadow).unwrap().centre = meadow;
        let mut spots = Vec::new();
        History::of(paddock::valley(world), 1200, |valley: &Valley| {
            spots.extend(valley.animals().iter().filter(|deer| deer.action == Action::Graze).map(|deer| deer.position));
        });
        let [there, elsewhere] =
            [meadow, other].map(|centre| spots.iter().filter(|spot| spot.distance(centre) < 45.0).count());
        assert!(there * 3 > spots.len() && elsewhere == 0, "{there} and {elsewhere} of {}", spots.len());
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
