//! Two shadow maps in one texture: a near one round what is in focus, drawn in each frame, and a far one over the
//! valley, kept until the light moves. Near trees cast from so high that their shadows are soft, so they have a
//! coarser map of their own. The mountains' shadows are no pass, but a texture of the landscape's.

use crate::{
    frustum::Frustum,
    gpu::{Gpu, PixelKind, RenderTarget, TextureSlot, uniforms::FrameUniforms},
    layers::{Layers, Pass, PassKind},
    quality::Budget,
    resources::{FrameData, Landscape},
};
use base::{Result, math::lift};
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

/// The far map covers a square of ground that reaches this far from its middle.
const FAR_REACH_M: f32 = 1300.0;
/// On a larger land its middle follows a point this far ahead of the lens, in steps.
const FAR_AHEAD_M: f32 = 600.0;
const FAR_STEP_M: f32 = 512.0;
/// It may reach this far past the land's edge, where the backdrop has trees.
const FAR_OVERHANG_M: f32 = 200.0;
/// It has room for trees on the summit.
const TALLEST_TREE_M: f32 = 40.0;
/// The longest shadow that falls into the near map.
const NEAR_DEPTH_M: f32 = 400.0;
/// What has a smaller radius casts no shadow in that map.
const FAR_SMALLEST_TEXELS: f32 = 1.5;
const NEAR_SMALLEST_TEXELS: f32 = 2.0;
/// A shadow needs less detail than the body that casts it.
const ANIMAL_PX_PER_TEXEL: f32 = 0.5;
/// The canopy's map has the first of these many texels to the second of the near map's.
const CANOPY_TEXELS: [u32; 2] = [3, 8];

pub struct ShadowMaps {
    far: RenderTarget,
    near: RenderTarget,
    canopy: RenderTarget,
    far_drawn_for: Option<FarMapKey>,
}

#[derive(PartialEq)]
struct FarMapKey {
    to_clip: Mat4,
    centre: Vec3,
    static_revision: u64,
}

/// Where the two maps lie in one frame. That depends on no earlier frame.
pub struct Cascades {
    far: Cascade,
    near: Cascade,
}

struct Cascade {
    frustum: Frustum,
    side: f32,
    texel_m: f32,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, budget: &Budget) -> Result<Self> {
        let far_side = budget.far_shadow_side;
        let near_side = budget.near_shadow_side;
        let both = gpu.render_target(UVec2::new(far_side + near_side, far_side), &[], true)?;
        gpu.bind_depth(TextureSlot::ShadowMap, &both);
        let part = |left: u32, side: u32| both.part(UVec2::X * left, UVec2::splat(side));
        let canopy_side = near_side * CANOPY_TEXELS[0] / CANOPY_TEXELS[1];
        let canopy = gpu.render_target(UVec2::splat(canopy_side), &[PixelKind::Rgba16F], false)?;
        gpu.bind(TextureSlot::CanopyShadow, canopy.colour(0));
        Ok(Self { far: part(0, far_side), near: part(far_side, near_side), canopy, far_drawn_for: None })
    }

    pub fn draw(&mut self, layers: &Layers, frame: &FrameData, cascades: &Cascades, lens: &Frustum) -> Result<()> {
        let Cascades { far, near } = cascades;
        let key =
            FarMapKey { to_clip: far.frustum.to_clip, centre: far.frustum.eye, static_revision: frame.static_revision };
        if self.far_drawn_for.as_ref() != Some(&key) {
            // These outlast the frame, so they are cast at one fixed instant of the wind.
            let timeless = FrameUniforms { forward: Vec4::ZERO, weather: Vec4::ZERO, ..frame.light };
            let pass = Pass::new(PassKind::FarShadow, frame, &self.far, &far.frustum);
            self.draw_map(
                layers,
                &Pass { texel_m: far.texel_m, smallest_caster_m: far.texel_m * FAR_SMALLEST_TEXELS, ..pass },
                &timeless,
            )?;
            self.far_drawn_for = Some(key);
        }
        let animals = &frame.animals.visible_at_scale(&near.frustum, |_| ANIMAL_PX_PER_TEXEL / near.texel_m)?;
        let pass = Pass {
            animals,
            shadows_for: Some(lens),
            texel_m: near.texel_m,
            smallest_caster_m: near.texel_m * NEAR_SMALLEST_TEXELS,
            ..Pass::new(PassKind::NearShadow, frame, &self.near, &near.frustum)
        };
        self.draw_map(layers, &pass, &frame.light)?;
        self.draw_map(layers, &Pass { kind: PassKind::CanopyShadow, target: &self.canopy, ..pass }, &frame.light)
    }

    fn draw_map(&self, layers: &Layers, pass: &Pass, light: &FrameUniforms) -> Result<()> {
        let gpu = pass.frame.gpu;
        gpu.set(&pass.frustum.uniforms(light));
        pass.target.clear();
        layers.draw(pass)
    }
}

impl Cascades {
    pub fn new(frame: &FrameData) -> Self {
        Self { far: Cascade::far(frame), near: Cascade::near(frame) }
    }

    /// Sets the uniforms for drawing what `frustum` sees in these shadows.
    pub fn set_uniforms(&self, frame: &FrameData, frustum: &Frustum) {
        frame.gpu.set(&FrameUniforms {
            near_shadow: self.near.frustum.clip_from(frustum.eye),
            far_shadow: self.far.frustum.clip_from(frustum.eye),
            shadow_sides: Vec4::new(self.far.side, self.near.side, self.near.texel_m, NEAR_DEPTH_M),
            ..frustum.uniforms(&frame.light)
        });
    }
}

impl Cascade {
    /// Its place and its light both move in steps, so that it can be kept between them.
    fn far(frame: &FrameData) -> Self {
        let lens = &frame.moment.lens;
        let Landscape { floor_m, summit_m, .. } = *frame.landscape;
        let middle_m = frame.land.size_m() / 2.0;
        let slack = Vec2::splat((middle_m - FAR_REACH_M + FAR_OVERHANG_M).max(0.0));
        let ahead = lens.position.xz() + lens.forward().xz() * FAR_AHEAD_M;
        let from_middle = ((ahead - middle_m) / FAR_STEP_M).round() * FAR_STEP_M;
        let centre = lift(middle_m + from_middle.clamp(-slack, slack), floor_m.midpoint(summit_m));
        let axes = light_axes((frame.light.to_light.truncate() / frame.budget.far_shadow_step_rad).round());
        let half_m =
            axes.transpose().abs() * Vec3::new(FAR_REACH_M, (summit_m - floor_m) / 2.0 + TALLEST_TREE_M, FAR_REACH_M);
        let side = frame.budget.far_shadow_side as f32;
        Self { frustum: Frustum::from_light(centre, axes, half_m), side, texel_m: 2.0 * half_m.x / side }
    }

    /// It moves by whole texels of both its maps, so that its edges do not crawl.
    fn near(frame: &FrameData) -> Self {
        let lens = &frame.moment.lens;
        let axes = light_axes(frame.light.to_light.truncate());
        let side = frame.budget.near_shadow_side as f32;
        let texel_m = 2.0 * lens.field_m / side;
        let focus = lens.position + lens.forward() * lens.focus_m;
        let step_m = f64::from(texel_m) * f64::from(CANOPY_TEXELS[1]);
        let steps = (axes.transpose().as_dmat3() * focus.as_dvec3() / step_m).round();
        let centre = (axes.as_dmat3() * steps * step_m).as_vec3();
        let half_m = Vec3::new(lens.field_m, lens.field_m, NEAR_DEPTH_M);
        Self { frustum: Frustum::from_light(centre, axes, half_m), side, texel_m }
    }
}

fn light_axes(toward_light: Vec3) -> Mat3 {
    let back = toward_light.normalize_or(Vec3::Y);
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    Mat3::from_cols(right, back.cross(right), back)
}
