use super::{Action, ClipMode};
use base::{
    store::{is_not_one_of, word::spells},
    word_schema,
};
use serde::{Deserialize, Serialize, Serializer};
use std::{cmp::Ordering, fmt, str::FromStr};
use strum::VariantArray;

/// What a portrait or an animation clip shows: an action, or a way of travelling with none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Pose {
    Acting(Action),
    Walk,
    Trot,
    Gallop,
    Swim,
}

word_schema!(Pose);

impl Pose {
    pub const STAND: Self = Self::Acting(Action::Stand);

    /// A body that only travels is otherwise standing.
    pub fn action(self) -> Action {
        if let Self::Acting(action) = self { action } else { Action::Stand }
    }

    pub fn playback(self) -> ClipMode {
        if let Self::Acting(action) = self { action.spec().playback } else { ClipMode::Travelling }
    }

    /// Every pose at the start of a longer array, and their number.
    const fn listed() -> ([Self; Action::VARIANTS.len() + 4], usize) {
        use Action::{Alert, Climb, Drink, Graze};
        // The clips of an exported model keep their numbers, so these keep their places.
        let first = [
            Self::STAND,
            Self::Walk,
            Self::Trot,
            Self::Gallop,
            Self::Acting(Graze),
            Self::Acting(Drink),
            Self::Acting(Alert),
        ];
        let mut poses = [Self::Swim; Action::VARIANTS.len() + 4];
        poses.split_at_mut(first.len()).0.copy_from_slice(&first);
        let mut count = first.len();
        let mut index = Drink as usize + 1;
        while index < Action::VARIANTS.len() {
            let action = Action::VARIANTS[index];
            if action.spec().shown_as.is_none() {
                poses[count] = Self::Acting(action);
                // Swimming comes after climbing.
                count += if matches!(action, Climb) { 2 } else { 1 };
            }
            index += 1;
        }
        (poses, count)
    }
}

impl VariantArray for Pose {
    const VARIANTS: &[Self] = Self::listed().0.split_at(Self::listed().1).0;
}

impl From<Action> for Pose {
    fn from(action: Action) -> Self {
        Self::Acting(action.spec().shown_as.unwrap_or(action))
    }
}

impl Ord for Pose {
    fn cmp(&self, other: &Self) -> Ordering {
        let place = |pose: &Self| Self::VARIANTS.iter().position(|listed| listed == pose);
        place(self).cmp(&place(other))
    }
}

impl PartialOrd for Pose {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Pose {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Acting(action) => action.fmt(output),
            Self::Walk => output.pad("walk"),
            Self::Trot => output.pad("trot"),
            Self::Gallop => output.pad("gallop"),
            Self::Swim => output.pad("swim"),
        }
    }
}

impl FromStr for Pose {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = Self::VARIANTS.iter().find(|pose| spells(word.trim(), &pose.to_string().replace('_', "")));
        found
            .copied()
            .ok_or_else(|| format!("{word:?} {}", is_not_one_of(word, Self::VARIANTS.iter().map(Self::to_string))))
    }
}

impl TryFrom<String> for Pose {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        word.parse()
    }
}

impl Serialize for Pose {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}
