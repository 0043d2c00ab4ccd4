use crate::gpu::Driver;
use base::word_enum;
use glam::UVec2;

word_enum! {
    /// One renderer at four costs: to judge a cut by, for no GPU, for play on a GPU, and for offline.
    pub enum Quality { Rough, Draft, Good, Best }
}

/// What a quality buys. Sizes are in the scene's own pixels, so a larger scene gets more of every detail.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The scene is drawn this many times as wide as the picture.
    supersampling: f32,
    /// The most that a small picture's scene is enlarged beyond that.
    most_boost: f32,
    /// Whether edges are smoothed after the grade, for want of supersampling.
    pub has_fxaa: bool,
    /// Moments averaged into one recorded frame, for motion blur.
    pub exposures: u32,
    pub far_shadow_side: u32,
    pub near_shadow_side: u32,
    /// How far the light may move before the far shadows are drawn again.
    pub far_shadow_step_rad: f32,
    /// The width of a cell of ground.
    pub ground_cell_px: f32,
    /// A plant larger than this is a mesh, and a smaller one an impostor.
    pub plant_mesh_px: f32,
    pub grass_density: f32,
    /// Small things are drawn as if the scene had this many times its pixels along a side.
    pub scatter_detail: f32,
    /// The reflection is this many times narrower than the scene.
    pub reflection_divisor: u32,
    /// Frames are wanted now, and may depend on those before them.
    pub is_live: bool,
}

impl Budget {
    /// The size that the scene is drawn at for a picture. A small recorded picture gets up to half as much again,
    /// since grass and leaves are finer than its pixels.
    pub fn scene_size(&self, picture: UVec2) -> UVec2 {
        const SMALL_BELOW_PX: f32 = 540.0;
        const WIDEST_SCENE_PX: f32 = 8192.0;
        let most_boost = if self.is_live { 1.0 } else { self.most_boost };
        let scale = self.supersampling * (SMALL_BELOW_PX / picture.min_element() as f32).clamp(1.0, most_boost);
        (picture.as_vec2() * scale.min(WIDEST_SCENE_PX / picture.max_element() as f32)).as_uvec2()
    }
}

impl Quality {
    pub fn suited_to(driver: &Driver) -> Self {
        if driver.is_gpu() { Self::Good } else { Self::Draft }
    }

    /// How many instants are averaged into a recorded frame.
    pub fn exposures(self) -> u32 {
        self.budget().exposures
    }

    /// For a camera that a person moves. With no GPU the frame rate comes before the smallest things on the ground,
    /// and before far shadows that keep up with a sun that crosses the sky in minutes.
    pub(crate) fn live_budget(self) -> Budget {
        let live = Budget { is_live: true, ..self.budget() };
        match self {
            Self::Rough | Self::Draft => {
                Budget { scatter_detail: 0.45, grass_density: 1.0, far_shadow_step_rad: 0.04, ..live }
            }
            Self::Good | Self::Best => live,
        }
    }

    pub(crate) fn budget(self) -> Budget {
        let good = Budget {
            supersampling: 1.5,
            most_boost: 1.5,
            has_fxaa: false,
            exposures: 1,
            far_shadow_side: 3072,
            near_shadow_side: 2048,
            far_shadow_step_rad: 0.001,
            ground_cell_px: 9.0,
            plant_mesh_px: 200.0,
            grass_density: 1.3,
            scatter_detail: 1.0,
            reflection_divisor: 3,
            is_live: false,
        };
        let draft = Budget {
            supersampling: 1.0,
            has_fxaa: true,
            ground_cell_px: 12.0,
            far_shadow_side: 2048,
            near_shadow_side: 1024,
            far_shadow_step_rad: 0.01,
            ..good
        };
        match self {
            Self::Rough => Budget {
                most_boost: 1.0,
                far_shadow_side: 1024,
                near_shadow_side: 512,
                grass_density: 1.0,
                scatter_detail: 0.4,
                ..draft
            },
            Self::Draft => draft,
            Self::Good => good,
            Self::Best => Budget {
                supersampling: 2.0,
                exposures: 6,
                far_shadow_side: 4096,
                ground_cell_px: 8.0,
                grass_density: 1.8,
                reflection_divisor: 2,
                ..good
            },
        }
    }
}
