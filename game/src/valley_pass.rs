//! Our renderer as a pass of the engine's, which is how the editor shows a valley among its gizmos.

use crate::engine_gl::{context_of, target_of};
use base::{Result, data::Data};
use draw::{ClipRange, FrameRenderer, FrameRequest, Gl, PreparedLandscape, Quality, Setting, Viewing, driver_failed};
use film::{ASPECT, Lens, Moment};
use fyrox::{
    core::{color::Color, math::Rect, pool::Handle},
    graphics::{error::FrameworkError, framebuffer::Attachment, gpu_texture::PixelKind},
    renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext, observer::ObserverPosition},
    scene::Scene,
};
use glam::{IVec2, Mat4, Quat, Vec2, Vec3};
use std::{any::TypeId, cell::RefCell, rc::Rc};

/// An engine's camera has no focus, so shadows are at their finest this far ahead of it.
const CAMERA_FOCUS_M: f32 = 35.0;

pub struct ValleyPass {
    gl: Gl,
    renderer: FrameRenderer,
    pub picture: Option<ViewportPicture>,
}

/// What the pass draws.
pub struct ViewportPicture {
    pub scene: Handle<Scene>,
    pub setting: Setting,
    pub moment: Moment,
    pub viewing: Viewing,
    /// Whether it is a film's frame through the moment's lens, which hides the gizmos. If not, the camera is the engine's.
    pub is_shot: bool,
}

impl ValleyPass {
    /// Compiles the shaders and adds the pass to the engine's renderer, at a quality that suits the driver.
    pub fn install(engine_renderer: &mut Renderer, data: &Data) -> Result<Rc<RefCell<Self>>> {
        let gl = context_of(&engine_renderer.server)?;
        let quality = Quality::suited_to(&gl.driver());
        let mut renderer = gl.borrowed(|| FrameRenderer::new(&gl, data, quality))?;
        gl.borrowed(|| renderer.play_at(quality))?;
        let pass = Rc::new(RefCell::new(Self { gl, renderer, picture: None }));
        engine_renderer.add_render_pass(pass.clone());
        Ok(pass)
    }

    pub fn has_gpu(&self) -> bool {
        self.gl.driver().is_gpu()
    }

    /// Spares the first frame of a land the work.
    pub fn offer(&mut self, prepared: PreparedLandscape) {
        self.renderer.offer(prepared);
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
                    .map_err(driver_failed)?;
                let depth = data
                    .hdr_scene_framebuffer
                    .depth_attachment()
                    .map(|depth| Attachment::depth_stencil(depth.texture.clone()));
                data.hdr_scene_framebuffer = renderer
                    .server
                    .create_frame_buffer(depth, vec![Attachment::color(colour)])
                    .map_err(driver_failed)?;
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
        let is_perspective = camera.projection_matrix[(3, 3)] == 0.0;
        let picture = self.picture.as_mut().filter(|picture| is_perspective && picture.scene == context.scene_handle);
        let Some(ViewportPicture { setting, moment, viewing, is_shot, .. }) = picture else {
            return Ok(Default::default());
        };
        let viewport = context.observer.viewport;
        let corner = IVec2::new(viewport.x(), viewport.y()).as_uvec2();
        let size = IVec2::new(viewport.w(), viewport.h()).as_uvec2();
        let (frame_size, clip) = if *is_shot {
            context.framebuffer.clear(viewport, Some(Color::BLACK), Some(1.0), None);
            let width = (size.x as f32).min(size.y as f32 * ASPECT);
            (Vec2::new(width, width / ASPECT).max(Vec2::ONE).as_uvec2().min(size), ClipRange::of(&moment.lens))
        } else {
            moment.lens = lens_of_camera(camera);
            (size, ClipRange { near_m: camera.z_near, far_m: camera.z_far })
        };
        let target = target_of(&self.gl, context.framebuffer, size).part(corner + (size - frame_size) / 2, frame_size);
        let request = FrameRequest { setting, moment, clip, viewing: Some(viewing) };
        let drawn = self.gl.borrowed(|| self.renderer.render(&target, &request));
        drawn.map(|()| RenderPassStatistics::default()).map_err(|cause| FrameworkError::Custom(cause.to_string()))
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<crate::Wildreel>()
    }
}

/// The lens of a camera of the engine's, such as the editor's.
pub fn lens_of_camera(camera: &ObserverPosition) -> Lens {
    let position = Vec3::from_slice(camera.translation.as_slice());
    let rotation = Quat::from_mat4(&Mat4::from_cols_slice(camera.view_matrix.as_slice())).inverse().normalize();
    let focal_mm = Lens::focal_to_fit_mm(2.0, camera.projection_matrix[(0, 0)]);
    let mut lens = Lens::looking_at(position, position + rotation * Vec3::NEG_Z * CAMERA_FOCUS_M, focal_mm);
    lens.rotation = rotation;
    lens
}
