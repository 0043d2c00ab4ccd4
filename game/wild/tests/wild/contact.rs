//! Solid bodies, and what two of them do together.

use crate::paddock::{self, GROVE, History, MEADOW};
use base::random::KeyedRng;
use glam::{Vec2, Vec3Swizzles, vec2};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use wildreel_wild::{
    action::Action,
    land::Plant,
    life::{Animal, EventKind, State, Valley},
};

/// By more than a quarter of the narrower one's half width.
pub fn overlaps_another(animal: &Animal, valley: &Valley) -> bool {
    let is_on_ground = |it: &Animal| it.action != Action::Hide && it.placement(&valley.world().land).is_on_ground();
    let footprint = |it: &Animal| it.footprint(valley.species()[it.species].outline());
    let mut others = valley.animals_near(animal.position, 4.0).filter(|it| it.id != animal.id && is_on_ground(it));
    is_on_ground(animal)
        && others.any(|other| {
            let [own, theirs] = [animal, other].map(footprint);
            own.way_out_of(&theirs).length() > 0.25 * own.radius_m.min(theirs.radius_m)
        })
}

fn species_of<'a>(animal: &Animal, valley: &'a Valley) -> &'a str {
    &valley.species()[animal.species].name
}

#[test]
fn a_mind_that_walks_blindly_through_a_herd_goes_round_every_body() {
    let mut valley =
        paddock::valley(paddock::world(&[("ibex", 60, MEADOW), ("deer", 12, MEADOW - Vec2::X * 22.0)], true));
    let catalog = paddock::catalog();
    valley.set_brain(catalog.species_index("ibex").unwrap(), paddock::going(Vec2::ZERO));
    valley.set_brain(catalog.species_index("deer").unwrap(), paddock::going(Vec2::X));
    let mut brushes = 0;
    let mut overlaps = 0;
    let mut rearmost_m = 0.0;
    History::of(valley, 70, |valley| {
        let deer = || valley.animals().iter().filter(|it| species_of(it, valley) == "deer");
        // Some start inside one another.
        for walker in deer().filter(|_| valley.tick().0 > 30) {
            brushes += usize::from(valley.animals_near(walker.position, 0.9).count() > 1);
            overlaps += usize::from(overlaps_another(walker, valley));
        }
        rearmost_m = deer().map(|it| it.position.x).fold(f32::MAX, f32::min);
    });
    assert!(brushes > 200 && overlaps * 20 < brushes, "{overlaps} of {brushes}");
    assert!(rearmost_m > MEADOW.x + 10.0, "one is stuck at {rearmost_m}");
}

#[test]
fn a_pack_holds_its_prey_and_then_feeds_from_places_round_it() {
    let world = paddock::world(&[("deer", 14, MEADOW), ("wolf", 12, vec2(80.0, 420.0))], false);
    let mut most_feeders = 0;
    let mut feeding = 0;
    let mut facing_the_meat = 0;
    let mut has_gripped = false;
    let mut has_waited = false;
    History::of(paddock::valley(world), 3600, |valley| {
        let mut feeders = BTreeMap::<_, usize>::new();
        for (wolf, prey) in valley.animals().iter().filter_map(|it| Some((it, valley.animal(it.mind.other()?)?))) {
            has_gripped |=
                wolf.action == Action::Grip && prey.is_alive() && wolf.position.distance(prey.position) < 2.0;
            has_waited |= !prey.is_alive() && wolf.state() == State::LookForFood && wolf.action == Action::Alert;
            if wolf.state() == State::Consuming && !prey.is_alive() {
                let carcass = prey.footprint(valley.species()[prey.species].outline());
                let muzzle = wolf.position
                    + wolf.forward * valley.species()[wolf.species].size().reach_m * wolf.build.scale * 0.8;
                *feeders.entry(prey.id).or_default() += 1;
                feeding += 1;
                facing_the_meat += usize::from(carcass.nearest(muzzle).distance(muzzle) < carcass.radius_m + 0.15);
            }
        }
        most_feeders = feeders.into_values().fold(most_feeders, usize::max);
    });
    assert!(has_gripped && has_waited && most_feeders >= 3, "{has_gripped} {has_waited} {most_feeders}");
    assert!(facing_the_meat * 10 > feeding * 9, "{facing_the_meat} of {feeding}");
}

#[test]
fn a_hind_licks_her_calf_and_it_then_suckles() {
    let mut licked = BTreeSet::new();
    let mut suckled = BTreeSet::new();
    let history = History::of(paddock::valley(paddock::world(&[("deer", 24, MEADOW)], false)), 1500, |valley| {
        for (calf, hind) in valley.animals().iter().filter_map(|it| Some((it, valley.animal(it.family.mother?)?))) {
            let is_near = calf.position.distance(hind.position) < 1.6;
            licked.extend((is_near && hind.action == Action::Lick).then_some(calf.id));
            suckled.extend((is_near && calf.action == Action::Suckle && licked.contains(&calf.id)).then_some(calf.id));
        }
    });
    let births = history.events.iter().filter(|event| matches!(event.what, EventKind::Birth { .. })).count();
    assert!(births >= 3 && suckled.len() * 4 >= births * 3, "{suckled:?} of {births}");
}

#[test]
fn kits_are_born_underground_and_stay_there_until_their_day_comes() {
    let mut born_ticks = BTreeMap::new();
    let mut first_seen_ticks = BTreeMap::new();
    let history = History::of(paddock::valley(paddock::world(&[("rabbit", 12, MEADOW)], false)), 3600, |valley| {
        for kit in valley.animals().iter().filter(|it| it.family.born_tick > 0) {
            born_ticks.insert(kit.id, kit.family.born_tick as u64);
            if kit.action != Action::Hide {
                first_seen_ticks.entry(kit.id).or_insert(valley.tick().0);
                assert!(kit.is_alive());
            }
        }
    });
    let emerged = history.events.iter().filter(|event| matches!(event.what, EventKind::Emerge { .. }));
    assert!(
        first_seen_ticks.len() >= 3
            && emerged.map(|event| event.id).collect::<BTreeSet<_>>().iter().eq(first_seen_ticks.keys())
    );
    // `den_years` of a year of eight days.
    assert!(
        first_seen_ticks.iter().all(|(id, seen)| seen - born_ticks[id] > 3300),
        "{first_seen_ticks:?} {born_ticks:?}"
    );
}

#[test]
fn a_squirrel_goes_out_along_a_bough_and_leaps_to_the_next_tree_with_no_jump_in_its_path() {
    let mut world = paddock::world(&[("squirrel", 4, GROVE)], false);
    let pine = |index| Plant {
        kind: "pine".parse().unwrap(),
        position: GROVE + KeyedRng::new(index).in_disc() * 60.0,
        height_m: 18.0,
    };
    Arc::make_mut(&mut world.land).plants = (0..120).map(pine).collect();
    let mut last = BTreeMap::new();
    let mut crossings = 0;
    History::of(paddock::valley(world), 1800, |valley| {
        let land = &valley.world().land;
        for squirrel in valley.animals().iter().filter(|it| it.is_alive()) {
            let point = squirrel.placement(land).position;
            let moved_m = last.insert(squirrel.id, point).map_or(0.0, |before| point.distance(before));
            assert!(moved_m < 0.6, "{moved_m} m in a tick");
            let Some((perch, bough)) = squirrel.perch().and_then(|perch| Some((perch, perch.bough?))) else { continue };
            let out_m = perch.out_m(squirrel.position, land.ground_m(perch.foot)).unwrap();
            if out_m > bough.route_m - bough.length_m && bough.leads_on() {
                let far_tree = valley.terrain().plants_near(bough.point(bough.route_m).xz(), 0.5).next().unwrap();
                let far_bough = valley.terrain().bough_of(far_tree).unwrap();
                assert!(
                    far_bough.point(bough.route_m - out_m).distance(point) < 0.02,
                    "it is beside the other tree's bough"
                );
                crossings += 1;
            }
        }
    });
    assert!(crossings > 100, "{crossings}");
}
