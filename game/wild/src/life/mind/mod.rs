//! The state machine. Each state has an `enter`, a `think` and an `exit`.

mod climbing;
mod courting;
mod danger;
mod feeding;
mod foraging;
mod homing;
mod hunting;
mod jotting;
mod memory;
mod obeying;
mod parenting;
mod people;
mod resting;
mod rivalry;
mod routine;
mod social;
mod thought;
mod travel;
mod watering;

pub(super) use homing::Home;
pub(super) use hunting::Chase;
pub(super) use jotting::Jotting;
pub(super) use memory::Sighting;
pub(super) use obeying::Obedience;
pub(super) use people::Reason;
pub use people::{BRANCHES, Branch, Person, Task};

use super::{AnimalId, Happening, Senses, deeds::Deed, motion::WayAhead, upkeep::Meal, visitors::Reins};
use crate::{action::Action, catalog::Species, placement::Perch};
use base::word_enum;
use foraging::Pasture;
use glam::Vec2;
use memory::Memory;
use serde::{Deserialize, Serialize};
use thought::Thought;
use travel::Route;

word_enum! {
    #[derive(Default)]
    pub enum State {
        #[default]
        Wander,
        LookForFood, LookForWater, Hunting, Consuming, Drinking, LookForGroup, FollowLeader, Flee, Die,
        Rest, Shelter, Den, FollowMother, Court, Spar, GiveBirth, Defend, Yield, Work,
    }
}

/// Decides what an animal does next. It must be pure: play and the batch both call it, and must agree.
pub trait Brain: Send + Sync {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision;
}

/// What an animal carries from one thought to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mind {
    pub(super) state: State,
    pub(super) perch: Option<Perch>,
    pub(super) since_tick: u64,
    /// The prey, carcass, mate or rival that the state is about.
    pub(super) other: Option<AnimalId>,
    pub(super) chase: Option<Chase>,
    pub(super) home: Option<Home>,
    /// The spot that the state is about.
    goal: Option<Vec2>,
    /// When the state reached its second stage, or last lunged.
    mark_tick: Option<u64>,
    /// Whether the state has had its event.
    has_told: bool,
    pasture: Option<Pasture>,
    /// It outlasts the state, so that the next can reuse it.
    route: Option<Route>,
    /// Since when it has been trying in vain to move.
    blocked_tick: Option<u64>,
    /// A way out of a dead end, and the tick until which it is followed.
    detour: Option<(Vec2, u64)>,
    wander_rad: f32,
    memory: Memory,
    again: Again,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) person: Option<Box<Person>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) reins: Option<Box<Reins>>,
}

/// A wish that could not be met is put out of mind until its tick here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Again {
    food: u64,
    water: u64,
    company: u64,
    mate: u64,
    home: u64,
    path: u64,
    /// For whatever is worth breaking off for.
    look_round: u64,
}

impl Mind {
    pub(super) fn entering(state: State, tick: u64) -> Self {
        Self { state, since_tick: tick, ..Self::default() }
    }

    pub(super) fn of_newborn(&self, tick: u64) -> Self {
        let reins = self.reins.as_ref().map(|reins| Reins::slack(reins.player));
        Self { home: self.home, reins, ..Self::entering(State::Rest, tick) }
    }

    /// The prey, carcass, mate or rival that its state is about.
    pub fn other(&self) -> Option<AnimalId> {
        self.other
    }

    /// The spot that it is making for.
    pub fn destination(&self) -> Option<Vec2> {
        let route = self.route.as_ref().filter(|route| route.is_from(self.since_tick));
        route.and_then(Route::end).or(self.goal).filter(|_| !self.state.is_settled())
    }

    pub(super) fn has_route(&self) -> bool {
        self.route.is_some()
    }

    pub(super) fn is_due_to_look_round(&self, tick: u64) -> bool {
        tick >= self.again.look_round
    }

    pub(super) fn warm_route(&self) {
        if let Some(Route { waypoints, next, .. }) = &self.route {
            for index in [0, *next, waypoints.len().saturating_sub(1)] {
                prefetch_index::prefetch_index(&**waypoints, index);
            }
        }
    }

    /// The hunt that the animal `me` leads, and its prey.
    pub(super) fn own_chase(&self, me: AnimalId) -> Option<(Chase, AnimalId)> {
        self.chase.filter(|chase| chase.leader == me).zip(self.other)
    }
}

/// The outcome of one thought, for the valley to carry out.
#[derive(Clone, Debug)]
pub struct Decision {
    pub acceleration_mps2: Vec2,
    pub action: Action,
    pub gaze_rad: f32,
    pub(super) id: AnimalId,
    /// The body keeps to it this long, unless another animal breaks in.
    pub(super) hold_ticks: u32,
    pub(super) mind: Mind,
    pub(super) meal: Option<Meal>,
    pub(super) deed: Option<Deed>,
    pub(super) news: Option<Happening>,
    pub(super) way_ahead: WayAhead,
    pub(super) has_searched: bool,
}

impl Decision {
    /// To coast for one tick, looking ahead, with an unchanged mind.
    pub fn new(mind: Mind) -> Self {
        Self {
            acceleration_mps2: Vec2::ZERO,
            action: Action::Stand,
            gaze_rad: 0.0,
            id: AnimalId::default(),
            hold_ticks: 1,
            mind,
            meal: None,
            deed: None,
            news: None,
            way_ahead: WayAhead::default(),
            has_searched: false,
        }
    }

    /// With another action, and without the eating or other deed that went with the first.
    pub fn instead(self, action: Action) -> Self {
        Self { action, meal: None, deed: None, ..self }
    }
}

trait Behaviour {
    fn enter(&self, _thought: &mut Thought) {}
    /// Switches steering on until the next thought, or names the state to go to.
    fn think(&self, thought: &mut Thought) -> Option<State>;
    fn exit(&self, _thought: &mut Thought) {}
}

impl State {
    fn behaviour(self) -> &'static dyn Behaviour {
        match self {
            Self::Wander | Self::Work => &resting::Wander,
            Self::Rest | Self::Die => &resting::Rest,
            Self::Den => &resting::Den,
            Self::LookForFood => &feeding::LookForFood,
            Self::Consuming => &feeding::Consuming,
            Self::Hunting => &hunting::Hunting,
            Self::LookForWater => &watering::LookForWater,
            Self::Drinking => &watering::Drinking,
            Self::LookForGroup => &social::LookForGroup,
            Self::FollowLeader => &social::FollowLeader,
            Self::Flee => &danger::Flee,
            Self::Shelter => &danger::Shelter,
            Self::FollowMother => &parenting::FollowMother,
            Self::GiveBirth => &parenting::GiveBirth,
            Self::Court => &courting::Court,
            Self::Spar => &rivalry::Spar,
            Self::Defend => &rivalry::Defend,
            Self::Yield => &rivalry::Yield,
        }
    }

    pub(super) fn is_afraid(self) -> bool {
        matches!(self, Self::Flee | Self::Shelter)
    }

    /// Whether it is staying about one spot, so that those who follow it can settle too.
    fn is_settled(self) -> bool {
        use State::*;
        matches!(self, Rest | Consuming | Drinking | Shelter | Den | Court | Spar | GiveBirth)
    }
}

/// The brain that every species has unless it is given another.
pub struct Instinct;

impl Brain for Instinct {
    fn think(&self, _: &Species, mind: &Mind, senses: &Senses) -> Decision {
        let mut thought = Thought::new(mind.clone(), *senses);
        let next = routine::interruption(&mut thought).or_else(|| mind.state.behaviour().think(&mut thought));
        if let Some(next) = next.filter(|&next| next != mind.state) {
            mind.state.behaviour().exit(&mut thought);
            thought.restart(next);
            next.behaviour().enter(&mut thought);
            // Thinking at once leaves no tick unsteered. A further change waits for the next thought.
            next.behaviour().think(&mut thought);
        }
        thought.leave_dead_end();
        climbing::keep_hold(&mut thought);
        thought.decide()
    }
}
