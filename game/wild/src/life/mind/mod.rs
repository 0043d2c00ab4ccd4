//! The state machine. Each state is a file's worth of `enter`, `think` and `exit`.

mod climbing;
mod danger;
mod feeding;
mod hunting;
mod resting;
mod social;
mod thought;
mod travel;
mod watering;

use super::{Action, AnimalId, Perch, Senses, groups::GroupChange};
use crate::{Place, catalog::Species, word_enum};
use glam::Vec2;
use serde::Serialize;
use thought::Thought;
use travel::Route;

word_enum! {
    #[derive(Default)]
    pub enum State {
        #[default]
        Wander,
        LookForFood, LookForWater, Hunting, Consuming, Drinking, LookForGroup, FollowLeader, Flee, Die,
    }
}

/// Decides what an animal does next. It must be pure: play and the batch both call it, and must agree.
pub trait Brain: Send + Sync {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision;
}

/// What an animal carries from one tick's thought to the next.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Mind {
    pub(super) state: State,
    pub(super) since_tick: u64,
    /// The prey, carcass or leader that the state is about.
    pub(super) other: Option<AnimalId>,
    place: Option<Place>,
    route: Option<Route>,
    pub(super) perch: Option<Perch>,
    pounce_tick: Option<u64>,
    /// How long it has been trying in vain to move.
    blocked_ticks: u32,
    /// A way out of a dead end, and the tick until which it is followed.
    detour: Option<(Vec2, u64)>,
    wander_rad: f32,
    /// Where danger was last seen, and when.
    threat: Option<(Vec2, u64)>,
    /// A need that could not be met is put out of mind until these ticks.
    food_again_tick: u64,
    water_again_tick: u64,
    company_again_tick: u64,
}

impl Mind {
    pub(super) fn is_afraid(&self) -> bool {
        self.threat.is_some()
    }
}

/// The outcome of one tick's thought, for the valley to carry out.
#[derive(Clone, Debug)]
pub struct Decision {
    pub acceleration_mps2: Vec2,
    pub action: Action,
    pub gaze_rad: f32,
    pub(super) mind: Mind,
    pub(super) bite: Option<AnimalId>,
    pub(super) group_change: Option<GroupChange>,
}

impl Decision {
    /// To coast, looking ahead, with an unchanged mind.
    pub fn new(mind: Mind) -> Self {
        Self {
            acceleration_mps2: Vec2::ZERO,
            action: Action::Stand,
            gaze_rad: 0.0,
            mind,
            bite: None,
            group_change: None,
        }
    }
}

trait Behaviour {
    fn enter(&self, _thought: &mut Thought) {}
    /// Switches steering on for this tick, or names the state to go to.
    fn think(&self, thought: &mut Thought) -> Option<State>;
    fn exit(&self, _thought: &mut Thought) {}
}

impl State {
    fn behaviour(self) -> &'static dyn Behaviour {
        match self {
            Self::Wander => &resting::Wander,
            Self::LookForFood => &feeding::LookForFood,
            Self::Consuming => &feeding::Consuming,
            Self::Hunting => &hunting::Hunting,
            Self::LookForWater => &watering::LookForWater,
            Self::Drinking => &watering::Drinking,
            Self::LookForGroup => &social::LookForGroup,
            Self::FollowLeader => &social::FollowLeader,
            Self::Flee => &danger::Flee,
            Self::Die => &danger::Die,
        }
    }
}

/// The brain that every species has unless it is given another.
pub(super) struct Instinct;

impl Brain for Instinct {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision {
        let mut thought = Thought::new(species, mind.clone(), *senses);
        let next = danger::emergency(&mut thought).or_else(|| mind.state.behaviour().think(&mut thought));
        if let Some(next) = next.filter(|&next| next != mind.state) {
            mind.state.behaviour().exit(&mut thought);
            thought.restart(next);
            next.behaviour().enter(&mut thought);
            // Thinking at once leaves no tick unsteered. A further change waits for the next tick.
            next.behaviour().think(&mut thought);
        }
        thought.leave_dead_end();
        climbing::keep_hold(&mut thought);
        thought.decide()
    }
}
