use crate::catalog::Pose;
use base::word_enum;

word_enum! {
    /// What a body is seen to do. Its gait follows from its speed. One that hides is underground.
    pub enum Action { Stand, Alert, Graze, Drink, Stalk, Pounce, Feed, Lie, Sleep, Howl, Spar, Climb, Fall, Hide, Carry, Chop, Crouch }
}

impl Action {
    pub(crate) fn is_resting(self) -> bool {
        matches!(self, Self::Lie | Self::Sleep | Self::Hide)
    }
}

impl From<Action> for Pose {
    fn from(action: Action) -> Self {
        match action {
            Action::Stand => Self::Stand,
            Action::Alert => Self::Alert,
            Action::Graze => Self::Graze,
            Action::Drink => Self::Drink,
            Action::Stalk | Action::Hide => Self::Stalk,
            Action::Pounce => Self::Pounce,
            Action::Feed => Self::Feed,
            Action::Lie => Self::Lie,
            Action::Sleep => Self::Sleep,
            Action::Howl => Self::Howl,
            Action::Spar => Self::Spar,
            Action::Climb => Self::Climb,
            Action::Fall => Self::Fall,
            Action::Carry => Self::Carry,
            Action::Chop => Self::Chop,
            Action::Crouch => Self::Crouch,
        }
    }
}

/// How long a pounce lasts.
pub(crate) const POUNCE_TICKS: u64 = 10;
