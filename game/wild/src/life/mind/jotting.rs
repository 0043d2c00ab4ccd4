//! Nine thoughts in ten change nothing in a mind but these few notes, so only they need be kept for the second half
//! of a tick.

use super::{Mind, Sighting};
use glam::Vec2;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::life) struct Jotting {
    food: Option<Sighting>,
    country: Option<Vec2>,
    look_round: u64,
}

impl Mind {
    pub(in crate::life) fn jotting(&self) -> Jotting {
        Jotting { food: self.memory.food, country: self.memory.country, look_round: self.again.look_round }
    }

    pub(in crate::life) fn jot(&mut self, jotting: Jotting) {
        Jotting { food: self.memory.food, country: self.memory.country, look_round: self.again.look_round } = jotting;
    }

    /// True only if nothing differs but the jotting.
    #[inline]
    pub(in crate::life) fn is_otherwise_like(&self, old: &Self) -> bool {
        // Naming every field makes the compiler ask about a new one.
        #[rustfmt::skip]
        let Self {
            state, perch, since_tick, other, chase, home, goal, mark_tick, has_told, pasture, route, blocked_tick,
            detour, wander_rad, memory, again, person, reins,
        } = self;
        (state, perch, since_tick, other, chase) == (&old.state, &old.perch, &old.since_tick, &old.other, &old.chase)
            && (home, goal, mark_tick, has_told) == (&old.home, &old.goal, &old.mark_tick, &old.has_told)
            && (pasture, route, blocked_tick, detour) == (&old.pasture, &old.route, &old.blocked_tick, &old.detour)
            && *wander_rad == old.wander_rad
            && super::Memory { food: old.memory.food, country: old.memory.country, ..*memory } == old.memory
            && super::Again { look_round: old.again.look_round, ..*again } == old.again
            && (person.is_none() && old.person.is_none())
            && (reins.is_none() && old.reins.is_none())
    }
}
