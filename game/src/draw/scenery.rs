use super::{
    gpu::{Drawn, Gpu},
    ground::Ground,
    stands::Stands,
    water::Water,
};
use glam::Vec3;
use shapes::ground::{self, height_range_m, shadow_depths};
use std::sync::Arc;
use wild::land::Land;

/// All that is built once for a land.
pub struct Scenery {
    pub land: Arc<Land>,
    /// The valley's, then the backdrop's.
    pub grounds: [Ground; 2],
    pub stands: [Stands; 2],
    pub water: Water,
    /// The lowest and highest ground of the valley.
    pub height_range_m: (f32, f32),
    shaded_for: Option<Vec3>,
}

impl Scenery {
    pub fn new(gpu: &Gpu, land: Arc<Land>) -> Drawn<Self> {
        let (valley, (backdrop, far_trees)) = rayon::join(|| ground::valley(&land), || ground::backdrop(&land));
        Ok(Self {
            stands: [Stands::new(&land.plants, &valley), Stands::new(&far_trees, &backdrop)],
            grounds: [Ground::new(gpu, valley)?, Ground::new(gpu, backdrop)?],
            water: Water::new(gpu, &land)?,
            height_range_m: height_range_m(&land.heights_m),
            shaded_for: None,
            land,
        })
    }

    /// Casts the mountains' shadows, unless the light is where it was.
    pub fn shade(&mut self, gpu: &Gpu, toward_light: Vec3) -> Drawn {
        if self.shaded_for.replace(toward_light) == Some(toward_light) {
            return Ok(());
        }
        let [valley, backdrop] = &mut self.grounds;
        let far_depths_m = shadow_depths(&backdrop.sheet, toward_light, |_| -1e4);
        let far_top_m = |point| {
            let on_sheet = point - backdrop.sheet.origin;
            backdrop.sheet.heights_m.sample(on_sheet) + far_depths_m.sample(on_sheet) - 6.0
        };
        valley.set_shade(gpu, &shadow_depths(&valley.sheet, toward_light, far_top_m))?;
        backdrop.set_shade(gpu, &far_depths_m)
    }
}
