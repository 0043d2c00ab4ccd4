//! The small things on the ground: stones, ledges, sticks, tussocks, flowers and saplings.

use super::{
    decals::DecalRenderer,
    layer::{Layer, Pass, PassKind},
    scatter_squares::{RankedMesh, ScatterSquares, Search, Square},
};
use crate::{
    gpu::{BlendMode, DrawCall, Gpu, Program, ShaderCompiler},
    resources::FrameData,
};
use base::Result;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use std::cell::RefCell;

/// Finer pieces than show at this scale have no reflection, and no contact shadow.
const MIRRORED_PX_PER_M: f32 = 23.0;
const CONTACT_PX_PER_M: f32 = 63.0;
/// Only what stands at the water's edge is mirrored.
const MIRRORED_BANK_M: f32 = 0.05;
/// A shadow map shows as much as a picture of this many pixels to its texel.
const PX_PER_SHADOW_TEXEL: f32 = 0.8;
/// The longest shadow that falls into the picture from outside it.
const LONGEST_SHADOW_M: f32 = 4.0;

pub struct ScatterLayer {
    colour: Programs,
    depth: Programs,
    decals: DecalRenderer,
    squares: RefCell<ScatterSquares>,
}

struct Programs {
    soft: Program,
    solid: Program,
}

impl ScatterLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> Result<Self> {
        let programs = |defines| -> Result<Programs> {
            let soft = shaders.variant(&["surfaces", "scatter", "scatter_soft"], defines)?;
            Ok(Programs { soft, solid: shaders.variant(&["surfaces", "scatter", "scatter_solid"], defines)? })
        };
        Ok(Self {
            colour: programs(&[])?,
            depth: programs(&["SHADOW"])?,
            decals: DecalRenderer::new(gpu, shaders)?,
            squares: RefCell::default(),
        })
    }

    fn draw_meshes(&self, pass: &Pass, programs: &Programs, search: &Search) -> Result<()> {
        let mut squares = self.squares.borrow_mut().find(pass.frame, search)?;
        squares.retain(|square| {
            let is_in_background = pass.frustum.nearest_depth_m(square.low, square.high) > pass.background_from_m;
            is_in_background == (pass.kind == PassKind::Background)
        });
        // As `scatter.glsl` reads them.
        let lens = search.lens;
        let eye = lens.eye.extend(lens.focal_px() * search.detail);
        let optics = Vec4::new(lens.focus_m(), lens.blur_px(), search.most_px_per_m, search.detail);
        let draw_all = |program, mesh_of: fn(&Square) -> &Option<RankedMesh>, blend_mode: BlendMode| {
            for square in &squares {
                let Some(mesh) = mesh_of(square) else { continue };
                let triangles = mesh.triangles_at(search.px_per_m(square.low, square.high));
                let call = DrawCall::new(program, &mesh.geometry).first_triangles(triangles);
                pass.draw(call.with_a(eye).with_b(optics).blended(blend_mode));
            }
        };
        draw_all(&programs.soft, |square| &square.soft, BlendMode::Opaque);
        draw_all(&programs.solid, |square| &square.solid, pass.front_faces());
        Ok(())
    }
}

impl Layer for ScatterLayer {
    fn prepare(&mut self, frame: &FrameData) -> Result<()> {
        self.squares.get_mut().start_frame(frame);
        Ok(())
    }

    fn draw(&self, pass: &Pass) -> Result<()> {
        let lens = pass.shadows_for.unwrap_or(pass.frustum);
        let is_seen = |low, high| pass.frustum.sees_box(low, high) && !pass.is_behind_ground(low, high);
        let search =
            Search { lens, detail: pass.frame.budget.scatter_detail, most_px_per_m: f32::MAX, sees_box: &is_seen };
        match pass.kind {
            PassKind::Colour | PassKind::Background | PassKind::MaskOccluders => {
                self.draw_meshes(pass, &self.colour, &search)
            }
            PassKind::Reflection => {
                let level_m = lens.eye.y.midpoint(pass.frame.moment.lens.position.y);
                let sees_box = &|low: Vec3, high: Vec3| low.y < level_m + MIRRORED_BANK_M && is_seen(low, high);
                self.draw_meshes(pass, &self.colour, &Search { most_px_per_m: MIRRORED_PX_PER_M, sees_box, ..search })
            }
            PassKind::NearShadow => {
                let toward_light = pass.frame.light.to_light.truncate();
                let shadow = -toward_light * (1.0 / toward_light.y.max(1e-3)).min(LONGEST_SHADOW_M);
                let sees_box = &|low: Vec3, high: Vec3| {
                    is_seen(low, high) && lens.sees_box(low.min(low + shadow), high.max(high + shadow))
                };
                self.draw_meshes(
                    pass,
                    &self.depth,
                    &Search { most_px_per_m: PX_PER_SHADOW_TEXEL / pass.texel_m, sees_box, ..search },
                )
            }
            PassKind::Decals => {
                let map = pass.frame.light.tread;
                let sees_box = &|low: Vec3, high: Vec3| {
                    let middle = Vec2::new(map.x, map.y);
                    is_seen(low, high) && (middle.clamp(low.xz(), high.xz()) - middle).abs().max_element() < map.z
                };
                let search = Search { most_px_per_m: CONTACT_PX_PER_M, sees_box, ..search };
                let squares = self.squares.borrow_mut().find(pass.frame, &search)?;
                self.decals.draw(pass, squares.iter().flat_map(|square| square.contact_shadows.iter().copied()));
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
