use base::data::Data;
use std::{collections::BTreeMap, sync::LazyLock};
use wildreel_wild::{
    World,
    action::Action,
    catalog::{BodyPlan, Catalog, Settings},
    life::{Animal, Event, EventKind, Outcome, State, Valley},
};

fn valley(data: &Data, seed: u64) -> Valley {
    let catalog = Catalog::load(data).unwrap();
    let settings = Settings::default();
    Valley::new(World::generate(seed, &settings, &catalog), &catalog, &settings).unwrap()
}

fn name_of(valley: &Valley, species: usize) -> &str {
    &valley.species()[species].name
}

/// What a day and a half of one valley showed.
#[derive(Default)]
struct Watch {
    events: Vec<(String, Event)>,
    faults: Vec<String>,
    /// In the air: the samples, those in which a bird turned, and those of them in which it leant into the turn.
    samples: [u32; 3],
    /// The most starlings that were within 60 m of one of them, high in the air.
    largest_flock: usize,
    /// The ages of the trout that a heron was after, and of all the trout at the end.
    stalked_years: Vec<f32>,
    trout_years: Vec<f32>,
}

static WATCH: LazyLock<Watch> = LazyLock::new(|| {
    let mut valley = valley(&built_in::data(), 1);
    let mut watch = Watch::default();
    let mut headings = BTreeMap::new();
    for tick in 0..18_000 {
        watch.events.extend(valley.step().into_iter().map(|event| (name_of(&valley, event.species).into(), event)));
        for animal in
            valley.animals().iter().filter(|it| it.is_alive() && !valley.species()[it.species].plan().is_earthbound())
        {
            let before = headings.insert(animal.id, animal.forward).unwrap_or(animal.forward);
            watch.look_at(&valley, animal, before.angle_to(animal.forward));
        }
        let herons = valley
            .animals()
            .iter()
            .filter(|it| it.state() == State::Hunting && name_of(&valley, it.species) == "heron");
        watch.stalked_years.extend(herons.filter_map(|it| Some(valley.animal(it.mind.other()?)?.build.age_years)));
        if tick % 50 == 0 {
            let is_up = |it: &&Animal| it.state() == State::Flock && it.placement(&valley.world().land).height_m > 20.0;
            let flock: Vec<&Animal> = valley.animals().iter().filter(is_up).collect();
            let round = |one: &&Animal| flock.iter().filter(|it| it.position.distance(one.position) < 60.0).count();
            watch.largest_flock = flock.iter().map(round).fold(watch.largest_flock, usize::max);
        }
    }
    let trout = valley.animals().iter().filter(|it| name_of(&valley, it.species) == "trout");
    watch.trout_years = trout.map(|it| it.build.age_years).collect();
    watch
});

impl Watch {
    fn look_at(&mut self, valley: &Valley, animal: &Animal, turn_rad: f32) {
        let land = &valley.world().land;
        let species = &valley.species()[animal.species];
        let placement = animal.placement(land);
        let body = placement.above(species.size().hip_m * animal.build.scale);
        let mut fault = |is_so: bool, what: &str| {
            self.faults.extend(is_so.then(|| format!("{} {} {what} at {}", species.name, animal.id.0, valley.tick())));
        };
        fault(body.y < land.ground_m(animal.position), "is in the ground");
        if species.plan() == BodyPlan::Fish {
            fault(land.water_depth_m(animal.position) < 0.1, "is stranded");
            return fault(
                placement.position.y > land.surface_m(animal.position)
                    && animal.action != Action::Leap
                    && placement.pitch_rad == 0.0,
                "is in the air",
            );
        }
        if !animal.action.spec().is_in_flight {
            return;
        }
        let is_in_trunk = valley.terrain().plants_near(animal.position, 2.0).any(|plant| {
            plant.kind.is_tree()
                && plant.position.distance(animal.position) < plant.trunk_radius_m()
                && body.y < land.ground_m(plant.position) + plant.height_m
        });
        fault(is_in_trunk, "is in a tree");
        // Up here it is neither taking off nor landing.
        if let Some(flight) =
            species.motion.flight.filter(|_| placement.height_m > 60.0 && animal.state() == State::Wander)
        {
            fault(animal.speed_mps < flight.least_mps * 0.95, "has stalled");
            let is_turning = turn_rad.abs() > 0.02 && placement.roll_rad.abs() < 1.3;
            self.samples[0] += 1;
            self.samples[1] += u32::from(is_turning);
            self.samples[2] += u32::from(is_turning && turn_rad * placement.roll_rad > 0.0);
        }
    }

    fn has(&self, species: &str, is_it: impl Fn(EventKind) -> bool) -> bool {
        self.events.iter().any(|(name, event)| name == species && is_it(event.what))
    }
}

#[test]
fn nothing_flies_through_ground_or_trees_and_fish_keep_to_the_water() {
    assert!(
        WATCH.faults.is_empty(),
        "{} faults, such as {:?}",
        WATCH.faults.len(),
        &WATCH.faults[..WATCH.faults.len().min(5)]
    );
}

#[test]
fn birds_bank_into_their_turns() {
    let [all, turning, banked] = WATCH.samples;
    assert!(all > 1000 && turning > 300 && banked * 100 > turning * 95, "{:?}", WATCH.samples);
}

#[test]
fn herons_leave_trout_that_are_too_young_to_have_spawned() {
    assert!(WATCH.trout_years.iter().filter(|&&years| years < 1.0).count() > 5);
    assert!(!WATCH.stalked_years.is_empty() && WATCH.stalked_years.iter().all(|&years| years > 1.0));
}

#[test]
fn each_does_what_it_is_filmed_for() {
    let kill = |what| matches!(what, EventKind::Hunt { outcome: Outcome::Kill, .. });
    assert!(WATCH.has("eagle", kill) && WATCH.has("heron", kill));
    let deeds = [
        ("eagle", "soar"),
        ("eagle", "feed_young"),
        ("raven", "tumble"),
        ("raven", "scavenge"),
        ("mallard", "flee"),
        ("mallard", "alight"),
        ("mallard", "birth"),
        ("starling", "murmur"),
        ("trout", "leap"),
    ];
    for (species, kind) in deeds {
        assert!(WATCH.has(species, |what| what.kind() == kind), "no {species} did {kind}");
    }
    assert!(WATCH.largest_flock > 30, "{}", WATCH.largest_flock);
}

#[test]
fn the_owl_of_the_manual_hunts_rabbits_from_the_air_by_night() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/owl");
    let mut valley = valley(&built_in::data().overridden_by(folder.as_ref()).unwrap(), 1);
    let mut hours = Vec::new();
    while hours.len() < 3 && valley.tick().0 < 36_000 {
        for event in valley.step() {
            if matches!(event.what, EventKind::Hunt { rush_tick: Some(_), .. })
                && name_of(&valley, event.species) == "owl"
            {
                hours.push(valley.clock().hour_at(event.tick.time()));
            }
        }
    }
    assert!(hours.len() >= 3 && hours.iter().all(|hour| !(8.0..17.0).contains(hour)), "{hours:?}");
}
