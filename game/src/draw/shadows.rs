//! Two shadow maps of plants and animals in one texture: a near one round what is in focus, drawn each
//! frame, and a far one over the valley, kept until the light moves. Mountains shade through [`Scenery`].

use super::{
    gpu::{Drawn, Gpu, Target},
    quality::Budget,
    scenery::Scenery,
    uniforms::{Frame, Slot},
    view::View,
};
use base::math::lift;
use film::Lens;
use fyrox::core::math::Rect;
use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

/// The far map covers a square of ground that reaches this far from its middle.
const FAR_REACH_M: f32 = 1300.0;
/// On a larger land it follows the lens in steps of this.
const FAR_STEP_M: f32 = 512.0;
/// The longest shadow that falls into the near map.
const NEAR_DEPTH_M: f32 = 400.0;

pub struct ShadowMaps {
    pub far: Target,
    pub near: Target,
    far_step_rad: f32,
}

/// The light's views for one frame.
pub struct ShadowViews {
    pub far: View,
    pub near: View,
    pub far_texel_m: f32,
    pub near_texel_m: f32,
    sides: Vec2,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, budget: &Budget) -> Drawn<Self> {
        let far_side = budget.far_shadow_side;
        let near_side = budget.near_shadow_side;
        let both = gpu.target(UVec2::new(far_side + near_side, far_side), &[], true)?;
        both.bind_depth(gpu, Slot::ShadowMap);
        let part =
            |left: u32, side: u32| Target { area: Rect::new(left as i32, 0, side as i32, side as i32), ..both.clone() };
        Ok(Self { far: part(0, far_side), near: part(far_side, near_side), far_step_rad: budget.far_shadow_step_rad })
    }

    /// Depends on nothing but its arguments, so that a frame is the same whatever was drawn before it.
    pub fn views(&self, scenery: &Scenery, lens: &Lens, toward_light: Vec3) -> ShadowViews {
        let sides = Vec2::new(self.far.size().x as f32, self.near.size().x as f32);
        let size_m = scenery.land.size_m();
        let (floor_m, summit_m) = scenery.height_range_m;
        let slack_m = (size_m / 2.0 - FAR_REACH_M + 200.0).max(0.0);
        let wander =
            ((lens.position.xz() + lens.forward().xz() * 600.0 - size_m / 2.0) / FAR_STEP_M).round() * FAR_STEP_M;
        let far_centre =
            lift(size_m / 2.0 + wander.clamp(Vec2::splat(-slack_m), Vec2::splat(slack_m)), floor_m.midpoint(summit_m));
        let far_axes = light_axes((toward_light / self.far_step_rad).round());
        let half_m =
            far_axes.transpose().abs() * Vec3::new(FAR_REACH_M, (summit_m - floor_m) / 2.0 + 40.0, FAR_REACH_M);

        // The near map moves by whole texels, so that its edges do not crawl.
        let near_axes = light_axes(toward_light);
        let near_texel_m = 2.0 * lens.field_m / sides.y;
        let focus = lens.position + lens.forward() * lens.focus_m;
        let texels = (near_axes.transpose().as_dmat3() * focus.as_dvec3() / f64::from(near_texel_m)).round();
        let near_centre = (near_axes.as_dmat3() * texels * f64::from(near_texel_m)).as_vec3();
        ShadowViews {
            far: View::from_light(far_centre, far_axes, half_m),
            near: View::from_light(near_centre, near_axes, Vec3::new(lens.field_m, lens.field_m, NEAR_DEPTH_M)),
            far_texel_m: 2.0 * half_m.x / sides.x,
            near_texel_m,
            sides,
        }
    }
}

impl ShadowViews {
    /// The uniforms for drawing `view` in this light.
    pub fn frame(&self, light: &Frame, view: &View) -> Frame {
        Frame {
            near_shadow: self.near.clip_from(view.eye),
            far_shadow: self.far.clip_from(view.eye),
            shadow_sides: Vec4::new(self.sides.x, self.sides.y, self.near_texel_m, 0.0),
            ..view.frame(light)
        }
    }
}

fn light_axes(toward_light: Vec3) -> Mat3 {
    let back = toward_light.normalize_or(Vec3::Y);
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    Mat3::from_cols(right, back.cross(right), back)
}
