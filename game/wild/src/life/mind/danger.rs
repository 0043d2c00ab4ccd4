//! Noticing predators, and getting away from them.

use super::{
    Behaviour, Sighting, State,
    thought::{Drive, Thought},
};
use crate::{
    action::Action,
    catalog::Skill,
    life::{
        Animal, Happening,
        deeds::{Deed, Prompt},
        motion::CANTER,
        steering::Flock,
    },
};
use glam::Vec2;

/// How long a threat is run from after it was last noticed. It is then watched until it is forgotten.
const FEAR_SECONDS: f32 = 5.0;
/// An alarm older than this is passed on no further, so that it cannot echo round a herd.
const ALARM_SECONDS: f32 = 1.5;
const BOLT_M: f32 = 70.0;
const HERD_M: f32 = 20.0;

/// Notes the predators that it notices too near, and any alarm. True if there is one of either.
pub(super) fn is_threatened(thought: &mut Thought) -> bool {
    let senses = thought.senses;
    let flight_m = thought.species.senses.flight_m;
    if !senses.kind.has_predators || (thought.me.is_out_of_reach() && !thought.mind.state.is_afraid()) {
        return false;
    }
    let mut newest = None;
    for predator in senses.predators(flight_m + 6.0).filter(|predator| !predator.family.is_suckling) {
        thought.think_again_within(4);
        if senses.distance_m(predator) < flight_m * menace(thought, predator) && senses.notices(predator).is_some() {
            let sighting = Sighting { position: predator.position, tick: senses.tick() };
            thought.mind.memory.note_threat(sighting);
            newest = Some(sighting);
        }
    }
    let is_calm = !thought.mind.state.is_afraid();
    if let (None, Some(Prompt::Alarm(heard))) = (newest, thought.me.prompt) {
        thought.mind.memory.note_threat(heard);
        thought.news = is_calm.then_some(Happening::Alarm);
        newest = Some(heard);
    }
    let is_news = |sighting: &Sighting| is_calm && thought.seconds_since(sighting.tick) < ALARM_SECONDS;
    thought.deed = newest.filter(is_news).map(Deed::RaiseAlarm);
    newest.is_some()
}

/// The share of its flight distance at which it runs from a predator that it has noticed.
fn menace(thought: &Thought, predator: &Animal) -> f32 {
    let theirs = thought.senses.species_of(predator);
    let is_outmatched =
        theirs.diet.overpowers_kg * (predator.group_size() as f32) < thought.me.mass_kg(thought.species);
    let by_action = match predator.action {
        _ if predator.speed_mps > theirs.motion.trot_mps * CANTER => 1.0,
        Action::Lie | Action::Sleep | Action::Feed | Action::Drink | Action::Graze => 0.4,
        _ => 0.7,
    };
    by_action * if is_outmatched { 0.6 } else { 1.0 }
}

pub(super) struct Flee;

impl Behaviour for Flee {
    fn enter(&self, thought: &mut Thought) {
        if thought.senses.kind.scrambles {
            thought.mind.goal = thought.find_crag(70.0, way_out(thought));
        }
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        let Some(threat) = thought.mind.memory.latest_threat(thought.senses.tick()) else {
            return Some(thought.routine());
        };
        let me = thought.me;
        let sprint_mps = thought.me.sprint_mps;
        let burrow = thought.own_burrow().filter(|burrow| burrow.distance(me.position) < BOLT_M);
        if let Some(burrow) =
            burrow.filter(|burrow| burrow.distance(me.position) < burrow.distance(threat.position) + 2.0)
        {
            thought.tell_once(Happening::Bolt);
            return thought.go_to_ground(burrow, sprint_mps).then_some(State::Shelter);
        }
        if thought.senses.kind.scrambles && thought.is_on_crag() {
            return Some(State::Shelter);
        }
        if thought.seconds_since(threat.tick) > FEAR_SECONDS {
            thought.action = Action::Alert;
            thought.look_at = Some(threat.position);
        } else if thought.take_to_a_tree(sprint_mps) {
            return thought.mind.perch.map(|_| State::Shelter);
        } else if let Some(crag) = thought.mind.goal.filter(|crag| crag.distance(me.position) > 3.0) {
            thought.steer(Drive::Seek(crag), sprint_mps);
        } else {
            // It keeps its wind until it is pressed.
            let is_pressed = threat.position.distance(me.position) < thought.species.senses.flight_m * 0.65;
            let pace_mps = if is_pressed { sprint_mps } else { thought.species.motion.trot_mps * 1.5 };
            thought.steer(Drive::Flee(me.position - way_out(thought) - with_the_herd(thought)), pace_mps);
        }
        None
    }
}

/// Of length 1: away from every threat that it remembers, the nearest and the newest most.
fn way_out(thought: &Thought) -> Vec2 {
    let push = |threat: Sighting| {
        let away = thought.me.position - threat.position;
        away / (away.length_squared() + 1.0) / (1.0 + thought.seconds_since(threat.tick))
    };
    thought.mind.memory.threats(thought.senses.tick()).map(push).sum::<Vec2>().normalize_or(thought.me.forward)
}

/// A herd runs as one, since a straggler is what hunters look for.
fn with_the_herd(thought: &Thought) -> Vec2 {
    let mut flock = Flock::default();
    let me = thought.me;
    let animals = thought.senses.valley.animals();
    thought.senses.valley.crowd.living.visit_near(me.position, HERD_M, |(_, entry)| {
        let other = &animals[entry.index as usize];
        if other.species == me.species && other.id != me.id && other.state() == State::Flee {
            flock.add(other.position - me.position, other.mover().velocity());
        }
    });
    flock.alignment().clamp_length_max(0.4) + flock.cohesion() / HERD_M * 0.4 + flock.avoidance()
}

/// Waiting in a burrow, up a tree or on a crag until the danger has passed.
pub(super) struct Shelter;

impl Behaviour for Shelter {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let threat = thought.mind.memory.latest_threat(thought.senses.tick());
        if thought.mind.perch.is_some() {
            thought.take_to_a_tree(0.0);
        } else if thought.species.has(Skill::Burrow) {
            thought.action = Action::Hide;
            thought.keeps_apart = false;
        } else {
            thought.tell_once(Happening::Crag);
            thought.action = Action::Alert;
            thought.look_at = threat.map(|threat| threat.position);
        }
        (threat.is_none() && thought.seconds_in_state() > thought.bent("wait").between(15.0, 40.0))
            .then(|| thought.routine())
    }
}
