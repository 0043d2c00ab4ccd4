//! A hunt: approach, stalk, perhaps test the herd, then rush.

use super::{
    Behaviour, Sighting, State,
    thought::{Drive, Thought},
};
use crate::{
    action::{Action, POUNCE_TICKS},
    catalog::Skill,
    life::{Animal, AnimalId, Happening, deeds::Deed},
};
use base::math::least;
use serde::{Deserialize, Serialize};

const LONGEST_HUNT_SECONDS: f32 = 120.0;
const TEST_SECONDS: f32 = 4.0;
const LUNGE_TICKS: u64 = 14;
const BREATHER_SECONDS: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chase {
    /// The others take their prey and their phase from this one.
    pub leader: AnimalId,
    pub started_tick: u64,
    /// When the running began.
    pub rush_tick: Option<u64>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Approach,
    Test,
    Rush,
}

/// The nearest prey that it notices and can overpower.
pub(super) fn choose_prey<'a>(thought: &Thought<'a>) -> Option<&'a Animal> {
    let senses = thought.senses;
    let ranges = &thought.species.senses;
    if thought.me.needs.stamina < 0.7 {
        return None;
    }
    // A forager takes only what it comes upon.
    let reach_m = if thought.species.diet.is_forager() {
        3.0 * thought.species.diet.rush_m
    } else {
        ranges.sight_m.max(ranges.scent_m)
    };
    let mut candidates: Vec<&Animal> =
        senses.prey(reach_m).filter(|prey| is_takeable(thought, prey) && !prey.state().is_afraid()).collect();
    candidates.sort_by(|a, b| senses.distance_m(a).total_cmp(&senses.distance_m(b)));
    candidates.into_iter().find(|prey| senses.notices(prey).is_some())
}

fn is_takeable(thought: &Thought, prey: &Animal) -> bool {
    let me = thought.me;
    let ways = thought.senses.ways();
    let pack_kg = thought.species.diet.overpowers_kg * (me.build.scale.powi(3) + (me.group_size() - 1) as f32);
    prey.is_alive()
        && !prey.is_out_of_reach()
        && pack_kg >= prey.mass_kg(thought.senses.species_of(prey)) * prey.needs.health
        && ways.is_walkable(prey.position)
        && ways.is_reachable(me.position, prey.position)
}

impl<'a> Thought<'a> {
    /// Its leader's, if that is near.
    pub fn hunt_to_join(&self) -> Option<(Chase, AnimalId)> {
        let leader = self.senses.kind.is_hunter().then(|| self.leader()).flatten()?;
        leader.mind.own_chase(leader.id).filter(|_| self.senses.distance_m(leader) < 150.0)
    }
}

impl Chase {
    /// One that is run from the start.
    pub(super) fn rushing(leader: AnimalId, tick: u64) -> Self {
        Self { leader, started_tick: tick, rush_tick: Some(tick), phase: Phase::Rush }
    }
}

pub(super) struct Hunting;

impl Behaviour for Hunting {
    fn enter(&self, thought: &mut Thought) {
        let own = Chase {
            leader: thought.me.id,
            started_tick: thought.senses.tick(),
            rush_tick: None,
            phase: Phase::Approach,
        };
        thought.mind.chase = thought.mind.other.map(|_| own);
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        let leads = thought.mind.own_chase(thought.me.id).is_some();
        if let Some((chase, prey)) = thought.hunt_to_join().filter(|_| !leads) {
            thought.mind.chase = Some(chase);
            thought.mind.other = Some(prey);
        } else if !leads {
            return Some(State::LookForFood);
        }
        let Some((mut chase, mut prey)) = thought.mind.chase.zip(thought.other().filter(|prey| prey.is_alive())) else {
            return Some(State::LookForFood);
        };
        if leads {
            if is_lost(thought, prey) {
                thought.mind.memory.food = Some(Sighting { position: prey.position, tick: thought.senses.tick() });
                thought.mind.again.food = thought.tick_in(BREATHER_SECONDS);
                return Some(thought.routine());
            }
            (chase, prey) = next_phase(thought, chase, prey);
            thought.mind.chase = Some(chase);
            thought.mind.other = Some(prey.id);
        }
        thought.look_at = Some(prey.position);
        match chase.phase {
            Phase::Approach => close_in(thought, prey),
            Phase::Test => thought.steer(Drive::Pursue(prey.mover()), thought.me.sprint_mps * 0.9),
            Phase::Rush => rush(thought, prey),
        }
        None
    }
}

fn is_lost(thought: &Thought, prey: &Animal) -> bool {
    let gap_m = thought.senses.distance_m(prey);
    let senses = &thought.species.senses;
    let is_failing = prey.needs.health < 0.6 && gap_m < 30.0;
    prey.is_out_of_reach()
        || !thought.senses.ways().is_walkable(prey.position)
        || (thought.me.needs.stamina < 0.1 && !is_failing)
        || gap_m > senses.sight_m.max(senses.scent_m) * 1.3
        || thought.seconds_in_state() > LONGEST_HUNT_SECONDS
}

fn next_phase<'a>(thought: &mut Thought<'a>, chase: Chase, prey: &'a Animal) -> (Chase, &'a Animal) {
    let me = thought.me;
    let gap_m = thought.senses.distance_m(prey);
    let rush_m = thought.species.diet.rush_m;
    match chase.phase {
        Phase::Approach if gap_m < rush_m || (prey.state() == State::Flee && gap_m < rush_m * 2.5) => {
            let is_tested = thought.species.has(Skill::Course) && (prey.group_size() > 1 || prey.family.is_suckling);
            thought.news = is_tested.then_some(Happening::TestHerd);
            let phase = if is_tested { Phase::Test } else { Phase::Rush };
            (Chase { phase, rush_tick: Some(thought.senses.tick()), ..chase }, prey)
        }
        Phase::Test if chase.rush_tick.is_none_or(|tick| thought.seconds_since(tick) > TEST_SECONDS) => {
            let catch_seconds = |other: &&Animal| {
                (thought.senses.distance_m(other) + 15.0) / (me.top_speed_mps() * 1.15 - other.top_speed_mps()).max(0.1)
            };
            let herd = thought.senses.prey(gap_m + 30.0).filter(|other| is_takeable(thought, other));
            let weakest = least(herd, catch_seconds).unwrap_or(prey);
            thought.news = Some(Happening::SingleOut { prey: weakest.id });
            (Chase { phase: Phase::Rush, ..chase }, weakest)
        }
        _ => (chase, prey),
    }
}

fn close_in(thought: &mut Thought, prey: &Animal) {
    let motion = &thought.species.motion;
    let flight_m = thought.senses.species_of(prey).senses.flight_m;
    let is_stalking = thought.senses.distance_m(prey) < flight_m * 1.15 + 5.0;
    let pace_mps = if is_stalking { (prey.speed_mps + motion.walk_mps).min(motion.trot_mps) } else { motion.trot_mps };
    if is_stalking {
        thought.action = Action::Stalk;
        thought.tell_once(Happening::Stalk);
    }
    if !thought.approach(prey.position, pace_mps) {
        thought.steer(Drive::Seek(prey.position), pace_mps);
    }
}

fn rush(thought: &mut Thought, prey: &Animal) {
    let gap_m = thought.senses.distance_m(prey);
    let now = thought.senses.tick();
    let pounces = thought.species.has(Skill::Pounce);
    let bite_m = thought.reach_m(thought.me) + thought.reach_m(prey).clamp(0.4, 1.0);
    let pace_mps = if gap_m < bite_m { prey.speed_mps + gap_m - bite_m * 0.45 } else { thought.me.sprint_mps };
    thought.steer(Drive::Pursue(prey.mover()), pace_mps);
    if gap_m < 8.0 {
        thought.think_again_within(1);
    }
    // A pounce leaves the ground further off than a bite reaches, and takes hold as it comes down.
    let (reach_m, flight_ticks) = if pounces { (bite_m * 2.5, POUNCE_TICKS / 2) } else { (bite_m, 0) };
    if gap_m < reach_m && thought.mind.mark_tick.is_none_or(|tick| now >= tick + LUNGE_TICKS + flight_ticks) {
        thought.mind.mark_tick = Some(now);
    }
    let Some(ticks) = thought.mind.mark_tick.map(|tick| now.saturating_sub(tick)) else { return };
    if pounces && ticks < POUNCE_TICKS {
        thought.begin(Action::Pounce, Happening::Pounce);
        thought.think_again_within(1);
    }
    if ticks == flight_ticks && gap_m < bite_m * 1.5 {
        thought.deed = Some(Deed::Lunge(prey.id));
    }
}
