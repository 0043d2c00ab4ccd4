//! The behaviours that the field journal lists, and how one is told in a picture.

use crate::{
    cameras::{Playhead, middle_of},
    expedition::commission::Twist,
};
use film::{Lens, look_for, narration::Nouns};
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use wild::{
    action::Action,
    catalog::{BodyPlan, Skill, Species},
    life::{Animal, AnimalId, State},
    tracks::Figure,
};

/// An animal counts as filmed when it is this share of the picture's height.
const SMALLEST_SHARE: f32 = 0.04;
/// Sight lines are costly, so only the largest in the picture are traced.
const MOST_TRACED: usize = 6;

base::word_enum! {
    pub(crate) enum JournalBehaviour {
        Foraging,
        Drinking,
        Resting,
        Travelling,
        Watching,
        Fleeing,
        Hunting,
        Feeding,
        Pouncing,
        Howling,
        Climbing,
        Sparring,
        Courting,
        GivingBirth,
        WithMother,
        Carrying,
        Making,
        Chopping,
        Flying,
        Soaring,
        Flocking,
        Dabbling,
        Swimming,
        Leaping,
        Stotting,
        Dusting,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct JournalSighting {
    pub(crate) behaviour: JournalBehaviour,
    pub(crate) species: usize,
}

/// An animal that is in plain view.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seen {
    pub(crate) id: AnimalId,
    pub(crate) species: usize,
    /// None if it does nothing that the journal lists.
    pub(crate) behaviour: Option<JournalBehaviour>,
    pub(crate) twists: Vec<Twist>,
    /// Of the picture's height.
    pub(crate) share: f32,
}

impl Seen {
    pub(crate) fn sighting(&self) -> Option<JournalSighting> {
        Some(JournalSighting { behaviour: self.behaviour?, species: self.species })
    }
}

impl JournalBehaviour {
    pub(crate) fn name(self) -> String {
        self.to_string().replace('_', " ")
    }

    /// The page of one species, commonest first.
    pub(crate) fn of_species(species: &Species, all: &[Species]) -> impl Iterator<Item = Self> {
        let is_prey = all.iter().any(|hunter| hunter.preys_on(species));
        let is_hunter = all.iter().any(|prey| species.preys_on(prey));
        Self::VARIANTS.iter().copied().filter(move |behaviour| match behaviour {
            _ if species.plan() == BodyPlan::Fish => {
                matches!(behaviour, Self::Foraging | Self::Swimming | Self::Leaping)
            }
            Self::Flying => species.wings().is_some(),
            Self::Soaring => species.has(Skill::Soar),
            Self::Flocking => species.has(Skill::Murmur),
            Self::Dabbling | Self::Swimming => species.floats(),
            Self::Leaping => false,
            _ if species.wings().is_some() => match behaviour {
                Self::Resting => true,
                Self::Foraging => species.performs(Action::Graze) && !species.has(Skill::Spear),
                Self::Hunting => is_hunter,
                Self::Feeding => species.performs(Action::Feed) && !species.has(Skill::Spear),
                Self::WithMother => species.floats() || species.has_den(),
                _ => false,
            },
            Self::Foraging => species.diet.eats_plants(),
            Self::Travelling => species.is_social(),
            Self::Watching => is_prey,
            // A hunter so seldom comes up to the crags that a player could wait for years.
            Self::Fleeing => is_prey && !species.has(Skill::Scramble),
            Self::Hunting => is_hunter,
            Self::Feeding => species.diet.eats_meat(),
            Self::Stotting => species.has(Skill::Stot),
            Self::Dusting => species.has(Skill::Dust),
            Self::Pouncing => species.has(Skill::Pounce),
            Self::Howling => species.has(Skill::Howl),
            Self::Climbing => species.has(Skill::Climb),
            Self::Sparring => species.has(Skill::Spar),
            Self::Drinking | Self::Resting => true,
            // A sleeper's young are born in its winter den, where no lens goes.
            Self::GivingBirth => !(species.is_person() || (species.has(Skill::Hibernate) && species.has_den())),
            Self::Courting | Self::WithMother => !species.is_person(),
            Self::Carrying | Self::Making | Self::Chopping => species.is_person(),
        })
    }

    /// What the animal can be seen to do, if it is anything of note.
    pub(crate) fn of_animal(animal: &Animal, species: &Species) -> Option<Self> {
        let is_moving = animal.speed_mps > species.motion.walk_mps / 2.0;
        Some(match (animal.action, animal.state()) {
            (Action::Hide | Action::Fall, _) => return None,
            (Action::Leap, _) if species.plan() == BodyPlan::Fish => Self::Leaping,
            (Action::Stand, _) if species.plan() == BodyPlan::Fish => Self::Swimming,
            (Action::Stoop | Action::Strike, _) => Self::Hunting,
            (Action::Fly | Action::Glide, State::Flock) => Self::Flocking,
            (Action::Glide, _) if species.has(Skill::Soar) => Self::Soaring,
            (Action::Fly | Action::Glide, _) => Self::Flying,
            (Action::Dabble, _) => Self::Dabbling,
            (Action::Perch, _) => Self::Resting,
            (_, State::FollowMother) if species.wings().is_some() => Self::WithMother,
            (Action::Stand, _) if species.floats() && is_moving => Self::Swimming,
            (_, State::GiveBirth) => Self::GivingBirth,
            (Action::Spar | Action::Rear, _) => Self::Sparring,
            (Action::Carry, _) => Self::Carrying,
            (Action::Crouch, _) => Self::Making,
            (Action::Chop, _) => Self::Chopping,
            (Action::Howl, _) => Self::Howling,
            (Action::Pounce, _) => Self::Pouncing,
            (Action::Climb | Action::Leap, _) => Self::Climbing,
            (Action::Drink, _) => Self::Drinking,
            (Action::Feed, _) => Self::Feeding,
            (Action::Graze | Action::Browse, _) => Self::Foraging,
            (Action::Stot, _) => Self::Stotting,
            (Action::Dust, _) => Self::Dusting,
            (Action::Lie | Action::Sleep, _) => Self::Resting,
            (_, State::Court) => Self::Courting,
            (_, State::Hunting) if is_moving => Self::Hunting,
            (_, State::Flee) if is_moving => Self::Fleeing,
            (Action::Alert, _) => Self::Watching,
            (_, State::FollowMother) => Self::WithMother,
            (_, State::FollowLeader) if is_moving => Self::Travelling,
            _ => return None,
        })
    }
}

impl JournalSighting {
    /// Such as "red deer drinking".
    pub(crate) fn describe(self, species: &[Species]) -> String {
        format!("{} {}", Nouns(&species[self.species]).common(), self.behaviour.name())
    }
}

/// The animals in plain view, the largest first.
pub(crate) fn seen_in_frame(now: Playhead, lens: &Lens) -> Vec<Seen> {
    let valley = now.valley;
    let all = now.valley.species();
    let near = now.reel.tracks().filter(|track| track.covers(now.tick)).filter_map(|track| {
        let height_m = all[track.species].size().height_m;
        let point = track.placement(now.tick, &valley.terrain().land).above(height_m / 2.0);
        let place = lens.project(point).filter(|place| place.x.abs() < 1.5)?;
        // Of two alike, the one in the middle is the subject.
        Some((height_m / point.distance(lens.position) / (1.0 + place.length()), track))
    });
    let mut near: Vec<_> = near.collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let is_framed =
        |figure: &Figure| lens.project(middle_of(figure, valley)).is_some_and(|it| it.abs().max_element() < 1.5);
    let largest = near.into_iter().map(|(_, track)| track.figure(now.tick)).filter(is_framed).take(MOST_TRACED);
    let seen = |figure: Figure| {
        let species = &all[figure.species];
        let (share, is_visible) = look_for(&figure, species, lens, valley.scenery())?;
        let animal = valley.animal(figure.id).filter(|_| is_visible && share >= SMALLEST_SHARE)?;
        let is_listed =
            |behaviour: &JournalBehaviour| JournalBehaviour::of_species(species, all).any(|it| it == *behaviour);
        let behaviour = JournalBehaviour::of_animal(animal, species).filter(is_listed);
        Some(Seen { id: figure.id, species: figure.species, behaviour, twists: Twist::all_of(animal, valley), share })
    };
    largest.filter_map(seen).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use wild::{
        World,
        catalog::{Catalog, Settings},
        life::Valley,
    };

    use super::*;

    #[test]
    fn every_behaviour_in_the_journal_happens_in_the_open_in_the_first_year_of_some_valley() {
        for region in ["alpine", "savanna"] {
            all_happens(&Catalog::load(&built_in::data()).unwrap().in_region(region).unwrap());
        }
    }

    fn all_happens(catalog: &Catalog) {
        let settings = Settings::default();
        let all = &catalog.species;
        let listed = |species| {
            JournalBehaviour::of_species(&all[species], all)
                .map(move |behaviour| JournalSighting { behaviour, species })
        };
        let mut missing: BTreeSet<_> = (0..all.len()).flat_map(listed).collect();
        assert!(missing.len() > 50);
        for seed in 2..=4 {
            let mut valley = Valley::new(World::generate(seed, &settings, catalog), catalog, &settings).unwrap();
            while !missing.is_empty() && valley.tick().time().0 < valley.clock().ticks_per_year() {
                (0..3).for_each(|_| drop(valley.step()));
                for animal in valley.animals() {
                    if let Some(behaviour) = JournalBehaviour::of_animal(animal, &all[animal.species]) {
                        missing.remove(&JournalSighting { behaviour, species: animal.species });
                    }
                }
            }
        }
        assert_eq!(missing.iter().map(|it| it.describe(all)).collect::<Vec<_>>(), [""; 0]);
    }
}
