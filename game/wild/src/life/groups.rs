//! Herds and packs. A group is known by its leader.

use super::{Animal, AnimalId, Happening, event::Journal, roster::Roster};
use crate::catalog::Species;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Membership {
    pub leader: AnimalId,
    /// Its place in the formation; the leader's is 0.
    pub rank: u32,
    pub size: u32,
    /// The member whose rank is next before its own; itself for the leader.
    pub(super) ahead: AnimalId,
}

/// A wish to change group. The valley grants those that it can, in order of id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GroupChange {
    Found,
    Join(AnimalId),
    Leave,
}

impl Membership {
    /// Its place, ahead of and to the right of the leader: three loose files behind.
    pub(super) fn offset_m(&self, spacing_m: f32) -> Vec2 {
        let rank = self.rank as f32;
        let file = [0.0, 0.8, -0.8][self.rank as usize % 3] + 0.25 * libm::sinf(rank * 2.4);
        Vec2::new(-0.6 - 0.5 * rank, file) * spacing_m
    }
}

pub(super) fn has_room(leader: &Animal, species: &Species) -> bool {
    leader.group.is_some_and(|group| group.leader == leader.id && (group.size as f32) < species.group.most_members)
}

pub(super) fn change(
    animals: &mut Roster,
    index: usize,
    change: GroupChange,
    species: &Species,
    journal: &mut Journal,
) {
    let (leader, what) = match change {
        GroupChange::Found => (Some(animals[index].id), Happening::FoundGroup),
        GroupChange::Leave => (None, Happening::LeaveGroup),
        GroupChange::Join(leader) => {
            // Someone with a lower id may have taken the last place, or joined this animal, in this tick.
            let is_open = animals
                .binary_search_by_key(&leader, |animal| animal.id)
                .is_ok_and(|at| has_room(&animals[at], species));
            if !is_open || animals[index].group_size() > 1 {
                return;
            }
            (Some(leader), Happening::JoinGroup { leader })
        }
    };
    let joined = leader.map(|leader| Membership { leader, rank: u32::MAX, size: 1, ahead: leader });
    let left = animals.replace_group(index, joined);
    for group in [left, joined].into_iter().flatten() {
        close_ranks(animals, group.leader);
    }
    journal.record(&animals[index], what);
}

/// Drops a group's dead, passes it to its first-ranking member, and renumbers the rest in order.
pub(super) fn close_ranks(animals: &mut Roster, leader: AnimalId) {
    let mut members = Vec::new();
    for index in animals.members(leader) {
        if let Some(group) = animals.replace_group(index, None).filter(|_| animals[index].is_alive()) {
            members.push((group.rank, index));
        }
    }
    members.sort_unstable();
    let Some(leader) = members.first().map(|first| animals[first.1].id) else { return };
    let size = members.len() as u32;
    let mut ahead = leader;
    for (rank, (_, index)) in (0..).zip(members) {
        animals.replace_group(index, Some(Membership { leader, rank, size, ahead }));
        ahead = animals[index].id;
    }
}
