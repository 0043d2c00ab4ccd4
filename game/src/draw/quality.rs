use wild::word_enum;

word_enum! {
    /// One renderer at three costs: for no GPU, for play on a GPU, and for offline.
    pub enum Quality { Draft, Good, Best }
}

/// What a quality buys. Sizes are in the scene's own pixels, so a larger scene gets more of every detail.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The scene is drawn this many times as wide as the picture.
    pub supersampling: f32,
    /// Moments averaged into one recorded frame, for motion blur.
    pub exposures: u32,
    pub far_shadow_side: u32,
    pub near_shadow_side: u32,
    /// How far the light may move before the far shadows are drawn again.
    pub far_shadow_step_rad: f32,
    /// The width of a cell of ground.
    pub ground_cell_px: f32,
    /// A plant larger than this is a mesh, and a smaller one a picture.
    pub plant_mesh_px: f32,
    pub grass_density: f32,
    /// The reflection is this many times narrower than the scene.
    pub mirror_shrink: u32,
}

impl Quality {
    pub(crate) fn budget(self) -> Budget {
        let good = Budget {
            supersampling: 1.5,
            exposures: 1,
            far_shadow_side: 3072,
            near_shadow_side: 2048,
            far_shadow_step_rad: 0.001,
            ground_cell_px: 12.0,
            plant_mesh_px: 200.0,
            grass_density: 1.8,
            mirror_shrink: 3,
        };
        match self {
            Self::Draft => Budget {
                supersampling: 1.0,
                far_shadow_side: 2048,
                near_shadow_side: 1024,
                far_shadow_step_rad: 0.01,
                ground_cell_px: 14.0,
                ..good
            },
            Self::Good => good,
            Self::Best => Budget {
                supersampling: 2.0,
                exposures: 6,
                far_shadow_side: 4096,
                ground_cell_px: 8.0,
                grass_density: 2.2,
                mirror_shrink: 2,
                ..good
            },
        }
    }
}
