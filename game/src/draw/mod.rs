//! Our own forward renderer, which draws and lights the valley in the game, the recorder and the editor alike.
//!
//! Each folder uses only those before it: [`gpu`] wraps the graphics server, [`resources`] holds what several layers
//! share, [`layers`] has one file for each thing that is drawn, and [`passes`] puts a frame together from them.

pub(crate) mod driver;
mod frustum;
mod gpu;
mod layers;
mod passes;
mod quality;
mod resources;
mod viewing;

pub(crate) use frustum::FAR_M;
pub(crate) use gpu::{drawing_failed, shader_sources};
pub use quality::Quality;
pub(crate) use resources::PreparedLandscape;
pub use viewing::Viewing;

use crate::scene::ValleyNode;
use base::{Result, data::Data};
use film::{Lens, Mask, Moment};
use frustum::ClipRange;
use fyrox::{
    core::{color::Color, math::Rect, pool::Handle},
    graphics::{error::FrameworkError, framebuffer::Attachment, gpu_texture::PixelKind},
    renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext, observer::ObserverPosition},
    scene::Scene,
};
use glam::{Mat4, Quat, Vec3};
use gpu::RenderTarget;
use passes::FrameRenderer;
use resources::FrameRequest;
use std::{any::TypeId, cell::RefCell, rc::Rc, sync::Arc};
use wild::{catalog::Species, land::Land, life::AnimalId, tracks::Wear};

/// An engine's camera has no focus, so shadows are at their finest this far ahead of it.
const CAMERA_FOCUS_M: f32 = 35.0;

/// Draws the valley of any scene that has one.
pub struct ValleyPass {
    renderer: FrameRenderer,
    no_species: Arc<[Species]>,
    no_wear: Arc<Wear>,
    pub viewing: Viewing,
}

impl ValleyPass {
    /// Compiles the shaders and adds the pass to a renderer. The engine would only log a broken shader.
    pub fn install(renderer: &mut Renderer, data: &Data, quality: Quality) -> Result<Rc<RefCell<Self>>> {
        let pass = Rc::new(RefCell::new(Self {
            renderer: FrameRenderer::new(renderer.server.clone(), data, quality.budget())?,
            no_species: Arc::new([]),
            no_wear: Arc::default(),
            viewing: Viewing::default(),
        }));
        renderer.add_render_pass(pass.clone());
        Ok(pass)
    }

    /// As [`Self::install`], for a camera that a person moves, at a quality that suits the renderer.
    pub fn install_live(renderer: &mut Renderer, data: &Data) -> Result<Rc<RefCell<Self>>> {
        let quality = driver::suited_quality(driver::is_gpu(&driver::driver(renderer)));
        let pass = Self::install(renderer, data, quality)?;
        pass.borrow_mut().play_at(quality)?;
        Ok(pass)
    }

    pub(crate) fn play_at(&mut self, quality: Quality) -> Result<()> {
        let mut budget = quality.budget();
        budget.is_live = true;
        Ok(self.renderer.set_budget(budget)?)
    }

    pub(crate) fn offer(&mut self, prepared: PreparedLandscape) {
        self.renderer.offer(prepared);
    }

    /// Needs no frame of the engine's.
    pub(crate) fn mask(
        &mut self,
        land: &Arc<Land>,
        species: &Arc<[Species]>,
        moment: &Moment,
        outlined: AnimalId,
    ) -> Result<Mask> {
        let clip = ClipRange { near_m: moment.lens.near_m(), far_m: FAR_M };
        Ok(self.renderer.mask(&FrameRequest { land, species, moment, clip, viewing: None }, outlined)?)
    }

    /// Swaps the engine's 10-bit targets, which clip and band, for floating-point ones. The engine makes new
    /// ones for each scene and size, so call this before every frame.
    pub fn widen_targets(renderer: &mut Renderer, scene: Handle<Scene>) -> Result<()> {
        if let Some(scene) = renderer.scene_data_map.get_mut(&scene) {
            let data = &mut scene.scene_data;
            if data.hdr_scene_frame_texture().pixel_kind() != PixelKind::RGBA16F {
                let width = data.gbuffer.width as usize;
                let height = data.gbuffer.height as usize;
                let colour = renderer
                    .server
                    .create_2d_render_target("WildreelHdr", PixelKind::RGBA16F, width, height)
                    .map_err(drawing_failed)?;
                let depth = data
                    .hdr_scene_framebuffer
                    .depth_attachment()
                    .map(|depth| Attachment::depth_stencil(depth.texture.clone()));
                data.hdr_scene_framebuffer = renderer
                    .server
                    .create_frame_buffer(depth, vec![Attachment::color(colour)])
                    .map_err(drawing_failed)?;
                let area = Rect::new(0, 0, width as i32, height as i32);
                data.hdr_scene_framebuffer.clear(area, Some(Color::TRANSPARENT), None, None);
            }
        }
        Ok(())
    }
}

impl SceneRenderPass for ValleyPass {
    fn on_hdr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> std::result::Result<RenderPassStatistics, FrameworkError> {
        let camera = &context.observer.position;
        let valley = context.scene.graph.linear_iter().find_map(|node| node.cast::<ValleyNode>());
        let is_perspective = camera.projection_matrix[(3, 3)] == 0.0;
        let Some(valley) = valley.filter(|_| is_perspective) else { return Ok(Default::default()) };
        let Some(land) = &valley.shown else { return Ok(Default::default()) };
        let target = RenderTarget { buffer: context.framebuffer.clone(), viewport: context.observer.viewport };
        let clip = ClipRange { near_m: camera.z_near, far_m: camera.z_far };
        if let Some((species, moment)) = &valley.staged {
            self.renderer.render(&target, &FrameRequest { land, species, moment, clip, viewing: None })?;
        } else {
            let moment = &Moment {
                lens: lens_of(camera),
                figures: Vec::new(),
                conditions: self.viewing.conditions,
                wear: self.no_wear.clone(),
                works: Arc::default(),
                seconds: 0.0,
            };
            let viewing = Some(&self.viewing);
            self.renderer.render(&target, &FrameRequest { land, species: &self.no_species, moment, clip, viewing })?;
        }
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<crate::Wildreel>()
    }
}

/// The lens of a camera of the engine's, such as the editor's.
fn lens_of(camera: &ObserverPosition) -> Lens {
    let position = Vec3::from_slice(camera.translation.as_slice());
    let rotation = Quat::from_mat4(&Mat4::from_cols_slice(camera.view_matrix.as_slice())).inverse().normalize();
    let focal_mm = Lens::focal_to_fit_mm(2.0, camera.projection_matrix[(0, 0)]);
    let mut lens = Lens::looking_at(position, position + rotation * Vec3::NEG_Z * CAMERA_FOCUS_M, focal_mm);
    lens.rotation = rotation;
    lens
}
