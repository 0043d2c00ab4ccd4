use base::word_enum;

word_enum! {
    /// Whatever stands on the ground and stays there, boulders and logs included.
    pub enum PlantKind { Spruce, Pine, Birch, Oak, Shrub, Fern, Reed, Boulder, Log }
}

/// A kind's proportions as shares of its height. Meshes, steering and the director all keep to them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Proportions {
    pub trunk_radius: f32,
    pub crown_base: f32,
    pub crown_radius: f32,
}

impl PlantKind {
    pub fn proportions(self) -> Proportions {
        let (trunk_radius, crown_base, crown_radius) = match self {
            Self::Spruce => (0.014, 0.12, 0.2),
            Self::Pine => (0.014, 0.5, 0.22),
            Self::Birch => (0.012, 0.25, 0.24),
            Self::Oak => (0.028, 0.22, 0.45),
            Self::Shrub => (0.15, 0.0, 0.7),
            Self::Fern => (0.0, 0.0, 2.0),
            Self::Reed => (0.0, 0.0, 1.5),
            Self::Log => (3.0, 0.0, 3.6),
            Self::Boulder => (0.85, 0.0, 0.9),
        };
        Proportions { trunk_radius, crown_base, crown_radius }
    }

    /// Of a full-grown one that is planted by hand.
    pub(crate) fn usual_height_m(self) -> f32 {
        match self {
            Self::Spruce => 27.0,
            Self::Pine => 24.0,
            Self::Birch | Self::Oak => 19.0,
            Self::Shrub => 2.0,
            Self::Reed => 1.5,
            Self::Fern | Self::Boulder => 1.0,
            Self::Log => 0.75,
        }
    }

    pub fn is_tree(self) -> bool {
        matches!(self, Self::Spruce | Self::Pine | Self::Birch | Self::Oak)
    }
}
