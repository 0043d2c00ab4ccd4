//! What an animal does when no need presses.

use super::{
    Behaviour, State,
    thought::{Drive, Thought},
};
use crate::{PlaceKind, action::Action, catalog::Skill, life::Happening};
use base::math::least;
use glam::Vec2;

const GROVE_REACH_SECONDS: f32 = 100.0;
const SITE_M: f32 = 4.0;

/// Going to a resting place, or strolling for a while if it has none near.
pub(super) struct Wander;

impl Behaviour for Wander {
    fn enter(&self, thought: &mut Thought) {
        let is_stroll = thought.me.state() == State::Rest && thought.bent("stroll").chance(0.6);
        thought.mind.goal = if is_stroll { None } else { resting_place(thought) };
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        let me = thought.me;
        let walk_mps = thought.species.motion.walk_mps;
        let next = thought.routine();
        let is_under_way = match thought.mind.goal {
            _ if next != State::Wander => return Some(next),
            Some(goal) if goal.distance(me.position) > 40.0 => thought.approach(goal, thought.travel_pace_mps()),
            Some(goal) => goal.distance(me.position) > SITE_M / 2.0 && thought.approach(goal, walk_mps),
            None => {
                thought.steer(Drive::Wander, walk_mps * 0.8);
                let ahead = me.position + me.forward * 6.0;
                thought.seconds_in_state() < thought.bent("length").between(10.0, 30.0)
                    && (thought.seconds_in_state() < 4.0
                        || thought.senses.appeal(ahead) > 0.5 * thought.senses.appeal(me.position))
            }
        };
        (!is_under_way).then_some(State::Rest)
    }
}

fn resting_place(thought: &Thought) -> Option<Vec2> {
    let me = thought.me;
    let senses = thought.senses;
    let reach_m = thought.species.motion.walk_mps * GROVE_REACH_SECONDS;
    let dice = senses.dice("rest");
    // A hunter lies up by what is left of its kill.
    if senses.kind.is_hunter() && senses.around(10.0).any(|other| other.meat_kg > thought.species.needs.meal_kg) {
        return Some(me.position - me.forward * 8.0).filter(|&spot| senses.ways().is_good_goal(me.position, spot));
    }
    let is_called_home = |centre: Vec2| {
        let is_tied = thought.range().1 < reach_m * 2.0 || me.family.is_breeding(senses.tick());
        (is_tied || centre.distance(me.position) > thought.range().1) && senses.ways().is_reachable(me.position, centre)
    };
    if let Some(home) = thought.mind.home.filter(|home| is_called_home(home.centre)) {
        return Some(home.centre);
    }
    let crag = senses.kind.scrambles.then(|| thought.find_crag(reach_m * 0.6, Vec2::ZERO)).flatten();
    let crag = crag.filter(|&crag| senses.appeal(crag) > 0.1);
    crag.or_else(|| {
        let groves = senses.valley.stage.places_near(PlaceKind::Grove, me.position, reach_m).zip(0..);
        let spots = groves.map(|((grove, _), index)| grove.centre + dice.index(index).in_disc() * grove.radius_m * 0.5);
        // One that has strayed from its own country makes its way back.
        let country = thought.mind.memory.country.unwrap_or(me.position);
        let is_astray = !senses.valley.is_in_own_biome(me);
        let others =
            (0..if is_astray { 12 } else { 0 }).map(|index| country + dice.index(index).in_disc() * reach_m * 0.6);
        let good = spots
            .chain(others)
            .filter(|&spot| senses.ways().is_good_goal(me.position, spot) && senses.appeal(spot) > 0.1);
        least(good, |spot| spot.distance(me.position))
    })
}

pub(super) struct Rest;

impl Behaviour for Rest {
    fn enter(&self, thought: &mut Thought) {
        let position = thought.me.position;
        if let Some(home) = thought.mind.home.as_mut().filter(|home| home.centre.distance(position) < SITE_M) {
            home.is_dug = true;
        }
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        let me = thought.me;
        let motion = &thought.species.motion;
        let seconds = thought.seconds_in_state();
        let guide = thought.mother().or_else(|| thought.leader());
        if thought.is_newborn() {
            thought.take_first_breaths();
            return None;
        }
        let stays_in = me.action == Action::Hide
            || !thought.is_active_hour()
            || guide.is_some_and(|guide| guide.action == Action::Hide);
        let burrow = thought.own_burrow().filter(|hole| {
            stays_in && hole.distance(me.position) < 12.0 && (seconds < 30.0 || me.action == Action::Hide)
        });
        if let Some(hole) = burrow {
            thought.go_to_ground(hole, motion.trot_mps);
        } else if thought.take_to_a_tree(motion.trot_mps) {
            if thought.is_aloft() {
                thought.tell_once(Happening::TreeRest);
            }
        } else if wants_to_howl(thought) {
            thought.begin(Action::Howl, Happening::Howl);
        } else if seconds > thought.bent("linger").between(3.0, 14.0)
            && guide.is_none_or(|guide| guide.state() != State::Drinking)
        {
            lie_down(thought);
        }
        Some(thought.routine())
    }
}

/// A leader howls in its active hours, and its pack joins in.
fn wants_to_howl(thought: &Thought) -> bool {
    if !thought.species.has(Skill::Howl) || thought.me.family.is_suckling {
        return false;
    }
    match thought.leader() {
        Some(leader) => leader.action == Action::Howl && thought.whim("chorus", 5).chance(0.75),
        None => thought.is_active_hour() && thought.whim("howl", 14).chance(0.12),
    }
}

fn lie_down(thought: &mut Thought) {
    let me = thought.me;
    let drowsiness = if thought.is_active_hour() { 0.2 } else { 0.75 };
    let is_sleepy =
        me.action.is_resting() && thought.seconds_in_state() > 25.0 && thought.whim("doze", 30).chance(drowsiness);
    thought.action = if is_sleepy { Action::Sleep } else { Action::Lie };
    if !me.action.is_resting() && !me.family.is_suckling {
        if !thought.species.diet.is_forager() && me.needs.hunger < 0.25 && me.leader().is_none() {
            thought.tell_once(Happening::RestFed);
        } else if thought.senses.kind.scrambles && thought.is_on_crag() {
            thought.tell_once(Happening::Crag);
        }
    }
}

/// Going home, and sleeping there until spring.
pub(super) struct Den;

impl Behaviour for Den {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let Some(home) = thought.mind.home.filter(|_| thought.is_denning_season()) else {
            return Some(thought.routine());
        };
        let me = thought.me;
        let gap_m = home.centre.distance(thought.me.position);
        let pace_mps = if gap_m > 20.0 { thought.species.motion.trot_mps } else { thought.species.motion.walk_mps };
        // Where it cannot get home, it digs in.
        let is_in = thought.mind.has_told || gap_m < 0.6 || !thought.approach(home.centre, pace_mps);
        if is_in {
            thought.mind.home =
                Some(super::Home { centre: if gap_m < 0.6 { home.centre } else { me.position }, is_dug: true });
            thought.steer(Drive::Stop, 0.0);
            thought.tell_once(Happening::Den);
            thought.action = if thought.seconds_since_mark() > 6.0 { Action::Sleep } else { Action::Lie };
        }
        thought.keeps_apart = gap_m > 5.0;
        None
    }
}
