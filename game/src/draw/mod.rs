//! Our own forward pass, which draws and lights the valley in the game, the recorder and the editor alike.

mod animals;
mod darkroom;
pub(crate) mod driver;
mod fires;
mod gpu;
mod grass;
mod ground;
mod guides;
mod light;
mod masks;
mod painter;
mod plants;
mod programs;
mod props;
mod quality;
mod recent_fur;
mod recent_poses;
mod scenery;
mod shadows;
mod stands;
mod traces;
mod uniforms;
mod view;
mod water;
mod works;

pub use guides::Viewing;
pub(crate) use programs::shader_sources;
pub use quality::Quality;
pub(crate) use scenery::Groundwork;
pub(crate) use view::FAR_M;

use crate::scene::ValleyNode;
use base::{Error, Result, data::Data};
use film::{Lens, Mask, Moment};
use fyrox::{
    core::{color::Color, math::Rect, pool::Handle},
    graphics::{error::FrameworkError, framebuffer::Attachment, gpu_texture::PixelKind},
    renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext, observer::ObserverPosition},
    scene::Scene,
};
use glam::{Mat4, Quat, Vec3};
use gpu::{Gpu, Target};
use painter::{Painter, Subject};
use programs::Program;
use std::{any::TypeId, cell::RefCell, rc::Rc, sync::Arc};
use wild::{catalog::Species, land::Land, life::AnimalId, tracks::Wear};

/// Draws the valley of any scene that has one.
pub struct ValleyPass {
    painter: Painter,
    no_species: Arc<[Species]>,
    no_wear: Arc<Wear>,
    pub viewing: Viewing,
}

impl ValleyPass {
    /// Compiles the shaders and adds the pass to a renderer. The engine would only log a broken shader.
    pub fn install(renderer: &mut Renderer, data: &Data, quality: Quality) -> Result<Rc<RefCell<Self>>> {
        let programs = Program::compile_all(&*renderer.server, data)?;
        let painter = Gpu::new(renderer.server.clone(), programs).and_then(|gpu| Painter::new(gpu, quality.budget()));
        let pass = Rc::new(RefCell::new(Self {
            painter: painter.map_err(drawing_failed)?,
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
        self.painter.set_budget(budget).map_err(drawing_failed)
    }

    pub(crate) fn offer(&mut self, groundwork: Groundwork) {
        self.painter.groundwork = Some(groundwork);
    }

    /// Needs no frame of the engine's.
    pub(crate) fn mask(
        &mut self,
        land: &Arc<Land>,
        species: &Arc<[Species]>,
        moment: &Moment,
        outlined: AnimalId,
    ) -> Result<Mask> {
        let subject = Subject { land, species, moment, depth_range_m: (moment.lens.near_m(), FAR_M), viewing: None };
        self.painter.mask(&subject, outlined).map_err(drawing_failed)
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
        if let Some((valley, land)) =
            valley.and_then(|valley| Some((valley, valley.shown.as_ref()?))).filter(|_| is_perspective)
        {
            let unstaged;
            let (species, moment) = match &valley.staged {
                Some((species, moment)) => (species, moment),
                None => {
                    let conditions = self.viewing.conditions;
                    let wear = self.no_wear.clone();
                    unstaged = Moment {
                        lens: lens_of(camera),
                        figures: Vec::new(),
                        conditions,
                        wear,
                        works: Arc::default(),
                        seconds: 0.0,
                    };
                    (&self.no_species, &unstaged)
                }
            };
            let picture = Target { buffer: context.framebuffer.clone(), area: context.observer.viewport };
            let depth_range_m = (camera.z_near, camera.z_far);
            let viewing = valley.staged.is_none().then_some(&self.viewing);
            self.painter.paint(&picture, &Subject { land, species, moment, depth_range_m, viewing })?;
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
    let mut lens = Lens::looking_at(position, position + rotation * Vec3::NEG_Z * 35.0, focal_mm);
    lens.rotation = rotation;
    lens
}

pub(crate) fn drawing_failed(cause: FrameworkError) -> Error {
    Error::Failed(format!("the graphics driver failed: {cause}"))
}
