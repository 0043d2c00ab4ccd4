use crate::paddock::{self, GROVE, History, MEADOW, catalog_with, settings};
use base::store::Replace;
use glam::vec2;
use std::collections::BTreeMap;
use wildreel_wild::{
    Tick,
    action::Action,
    life::{Animal, Cause, EventKind, Gene, State, Valley},
};

const DEER: &str = include_str!("../../../../data/species/deer.toml");
const IBEX: &str = include_str!("../../../../data/species/ibex.toml");

#[test]
fn a_calf_is_born_a_gestation_after_a_mating_takes_after_its_parents_and_follows_its_mother_as_it_grows() {
    let mut valley = paddock::valley(paddock::world(&[("deer", 16, MEADOW)], false));
    let mut matings = BTreeMap::new();
    let mut calves = Vec::<Animal>::new();
    let mut close = 0;
    let mut sightings = 0;
    let year_ticks = valley.clock().ticks_per_year();
    let mut gaps = Vec::new();
    while valley.tick().time().0 < 1.4 * year_ticks {
        for event in valley.step() {
            let me = || valley.animal(event.id).unwrap();
            match event.what {
                EventKind::Mating { father } => {
                    let male = valley.animal(father).unwrap();
                    assert!(male.build.male && !me().build.male && male.position.distance(event.position) < 4.0);
                    assert!((0.58..0.75).contains(&valley.clock().year_at(event.tick.time())), "the rut is in autumn");
                    matings.insert(event.id, (event.tick, male.genes[Gene::Speed].midpoint(me().genes[Gene::Speed])));
                }
                EventKind::Birth { mother } if me().family.father.is_some() => {
                    let (mated_tick, parents_speed) = matings[&mother];
                    assert!((0.67..0.7).contains(&((event.tick - mated_tick) as f64 / year_ticks)));
                    gaps.push(me().genes[Gene::Speed] - parents_speed);
                    calves.push(me().clone());
                }
                _ => {}
            }
        }
        for calf in valley.animals().iter().filter(|animal| animal.family.is_suckling && animal.is_alive()) {
            let mother = calf.family.mother.and_then(|id| valley.animal(id));
            close += u32::from(mother.is_some_and(|mother| mother.position.distance(calf.position) < 25.0));
            sightings += 1;
        }
    }
    assert!(calves.len() >= 4 && close * 100 > sightings * 97, "{} calves, close {close} of {sightings}", calves.len());
    assert!(gaps.iter().all(|gap| *gap != 0.0 && gap.abs() < 0.13), "{gaps:?}");
    assert!(calves.iter().all(|born| valley.animal(born.id).unwrap().build.scale > born.build.scale * 1.1));
}

#[test]
fn past_old_age_the_chance_of_death_is_one_less_old_over_age_unless_it_is_switched_off() {
    let brief = DEER.replace("old_years = 13", "old_years = 4").replace("months = [10, 11]", "months = []");
    let catalog = catalog_with(
        "species/deer.toml",
        &brief
            .replace("hunger_per_day = 1.8", "hunger_per_day = 0")
            .replace("thirst_per_day = 1.3", "thirst_per_day = 0"),
    );
    let ages_at_death = |text: &str| {
        let settings = settings(&format!("day_seconds = 160\nyear_days = 1\n{text}"));
        let mut valley = Valley::new(paddock::world(&[("deer", 300, MEADOW)], false), &catalog, &settings).unwrap();
        let mut ages = Vec::new();
        for _ in 0..8 * 1600 {
            let deaths = valley.step().into_iter().filter(|event| event.what == EventKind::Death { cause: Cause::Age });
            ages.extend(deaths.map(|event| valley.animal(event.id).unwrap().build.age_years));
        }
        ages
    };
    assert!(ages_at_death("death_by_age = false").is_empty());
    let ages = ages_at_death("");
    // Eight checks a year.
    let survival = |to_years: f32| {
        (1..)
            .map(|check| 4.0 + check as f32 / 8.0)
            .take_while(|&age| age <= to_years)
            .map(|age| 4.0 / age)
            .product::<f32>()
    };
    assert!(ages.len() > 295 && ages.iter().all(|&age| age > 4.0));
    for years in [4.51, 5.01] {
        let share = ages.iter().filter(|&&age| age > years).count() as f32 / ages.len() as f32;
        assert!((share - survival(years)).abs() < 0.1, "{share} and not {} lived to {years}", survival(years));
    }
}

#[test]
fn a_species_rests_most_outside_its_active_hours() {
    let resting_share = |hours: &str| {
        let catalog = catalog_with("species/deer.toml", &DEER.replace("[[4, 10], [15, 21]]", hours));
        let valley = Valley::new(paddock::world(&[("deer", 8, MEADOW)], false), &catalog, &settings("")).unwrap();
        let mut asleep = [0.0f32; 2];
        History::of(valley, 3600, |valley| {
            let is_day = (6.0..18.0).contains(&valley.clock().hour_at(valley.tick().time()));
            asleep[usize::from(is_day)] +=
                valley.animals().iter().filter(|deer| deer.action == Action::Sleep).count() as f32;
        });
        asleep[1] / (asleep[0] + asleep[1])
    };
    assert!(resting_share("[[6, 18]]") < 0.3 && resting_share("[[18, 6]]") > 0.7);
}

#[test]
fn living_outside_its_biome_costs_an_animal_energy() {
    let hunger_gained = |habitat: &str| {
        let catalog = catalog_with("species/deer.toml", &DEER.replace("plains = ", habitat));
        let mut world = paddock::world(&[("deer", 1, GROVE)], false);
        let mut elsewhere = world.land.biomes[0].clone();
        elsewhere.biome.name = "forest".into();
        elsewhere.share = elsewhere.share.map(|_| 0);
        std::sync::Arc::make_mut(&mut world.land).biomes.push(elsewhere);
        let mut valley = Valley::new(world, &catalog, &settings("")).unwrap();
        valley.set_brain(paddock::index_of("deer"), paddock::going(vec2(0.0, 0.0)));
        let before = valley.animals()[0].needs.hunger;
        paddock::run_days(&mut valley, 0.05);
        valley.animals()[0].needs.hunger - before
    };
    assert!(hunger_gained("mountain = ") > 1.3 * hunger_gained("plains = "));
}

#[test]
fn speed_and_climbing_cost_energy() {
    let hunger_gained = |speed_mps: f32, rise: f32| {
        let mut world = paddock::world(&[("deer", 1, vec2(60.0, 400.0))], true);
        std::sync::Arc::make_mut(&mut world.land).heights_m =
            wildreel_wild::land::Grid::from_fn(129, 4.0, |at| 300.0 + (at.x - 200.0) * rise);
        let mut valley = paddock::valley(world);
        valley.set_brain(paddock::index_of("deer"), paddock::going(vec2(speed_mps, 0.0)));
        let before = valley.animals()[0].needs.hunger;
        paddock::run_days(&mut valley, 0.05);
        valley.animals()[0].needs.hunger - before
    };
    assert!(hunger_gained(4.0, 0.0) > 1.15 * hunger_gained(1.0, 0.0));
    assert!(hunger_gained(4.0, 0.4) > 1.15 * hunger_gained(4.0, -0.4));
}

#[test]
fn ibex_roam_in_herds_or_defend_patches_as_their_file_says() {
    let way_of_life = |share: &str| {
        let catalog = catalog_with("species/ibex.toml", &IBEX.replace("patch_holders = 0.2", share));
        let mut valley = Valley::new(paddock::world(&[("ibex", 24, MEADOW)], false), &catalog, &settings("")).unwrap();
        let events = paddock::run_days(&mut valley, 2.0);
        let grown = || valley.animals().iter().filter(|ibex| ibex.build.age_years > 5.5);
        let defences = events.iter().filter(|event| matches!(event.what, EventKind::DefendPatch { .. })).count();
        (
            grown().filter(|ibex| ibex.group_size() > 1).count(),
            grown().filter(|ibex| ibex.home().is_some()).count(),
            defences,
        )
    };
    assert!(matches!(way_of_life("patch_holders = 0"), (5.., 0, 0)));
    assert!(matches!(way_of_life("patch_holders = 1"), (0, 5.., 1..)));
}

#[test]
fn settings_set_numbers_densities_and_thresholds_and_intervene_on_their_dates() {
    let settings = settings(
        "hunger_threshold = 0.3\n[numbers]\nDeer = 7\n[densities]\nrabbit = 0.5\n\
         [[intervention]]\nday = 0.1\nremove = \"rabbit\"\ncount = 2\n\
         [[intervention]]\nyear = 0.025\nrelease = \"deer\"\ncount = 3\n",
    );
    let world = paddock::world(&[("deer", 2, GROVE), ("deer", 2, MEADOW), ("rabbit", 10, MEADOW)], false);
    let valley = Valley::new(world, &paddock::catalog(), &settings).unwrap();
    assert_eq!(
        ["deer", "rabbit"].map(paddock::index_of).map(|species| valley
            .animals()
            .iter()
            .filter(|one| one.species == species)
            .count()),
        [7, 5]
    );
    let history = History::of(valley, 600, |_| {});
    let ticks_of =
        |what| history.events.iter().filter(|event| event.what == what).map(|event| event.tick).collect::<Vec<_>>();
    assert_eq!(
        (ticks_of(EventKind::Death { cause: Cause::Removed }), ticks_of(EventKind::Release)),
        (vec![Tick(1200); 2], vec![Tick(2400); 3])
    );
    let sets_out =
        history.changes.iter().filter(|change| change.to == State::LookForFood && change.animal.leader().is_none());
    assert!(
        sets_out
            .filter(|change| change.animal.state() != State::Consuming)
            .any(|change| change.animal.needs.hunger < 0.45)
    );
}

#[test]
fn a_world_with_no_animals_or_no_water_runs_for_a_year_and_is_reported() {
    let all = ["bear", "deer", "fox", "ibex", "rabbit", "squirrel", "wolf"].map(|species| (species, 4, MEADOW));
    for herds in [&[][..], &all] {
        let folder = tempfile::tempdir().unwrap();
        let mut options = wildreel_wild::simulate::SimulateOptions::default();
        options.ticks = 96_000;
        options.replace = Replace::Never;
        wildreel_wild::simulate::simulate(
            paddock::valley(paddock::world(herds, true)),
            &options,
            folder.path(),
            &mut (),
        )
        .unwrap();
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(read("population.csv").contains("\n8,deer,0\n"));
        assert!(["report.html", "genes.csv", "food.csv"].iter().all(|name| !read(name).contains("NaN")));
    }
}
