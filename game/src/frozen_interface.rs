//! Shows a copy of the editor's interface round the viewport while the camera flies. With no GPU, drawing the
//! interface takes as long as drawing the valley.

use crate::engine_gl::{context_of, target_of};
use base::Result;
use draw::{Gl, RenderTarget, driver_failed};
use fyrox::{
    core::{color::Color, math::Rect, pool::Handle},
    engine::{Engine, GraphicsContext},
    graphics::error::FrameworkError,
    gui::RenderMode,
    renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext, ui_renderer::UiRenderInfo},
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::Scene,
};
use glam::{IVec2, UVec2, Vec2};
use std::{any::TypeId, cell::RefCell, rc::Rc};

pub struct FrozenInterface {
    gl: Gl,
    /// The engine keeps a frame buffer for each of these for ever, so one serves every time.
    texture: TextureResource,
    frozen: Option<Frozen>,
    /// A window that is multisampled takes no stretched copy, and its interface is then drawn as usual.
    is_refused: bool,
}

struct Frozen {
    scene: Handle<Scene>,
    copy: RenderTarget,
    window: RenderTarget,
    viewport: RenderTarget,
}

impl FrozenInterface {
    /// After all other passes, since it takes the viewport's finished picture.
    pub fn install(renderer: &mut Renderer) -> Result<Rc<RefCell<Self>>> {
        let texture = TextureResource::new_render_target(1, 1);
        let pass =
            Rc::new(RefCell::new(Self { gl: context_of(&renderer.server)?, texture, frozen: None, is_refused: false }));
        renderer.add_render_pass(pass.clone());
        Ok(pass)
    }

    /// Call this just before each frame that it is to stay frozen for. `viewport` is in pixels of the window.
    pub fn freeze(&mut self, engine: &mut Engine, scene: Handle<Scene>, viewport: Rect<f32>) -> Result<()> {
        if self.is_refused {
            self.thaw(engine);
            return Ok(());
        }
        let GraphicsContext::Initialized(graphics) = &mut engine.graphics_context else { return Ok(()) };
        let renderer = &mut graphics.renderer;
        let ui = engine.user_interfaces.first_mut();
        let size = UVec2::from(renderer.get_frame_size());
        if self.frozen.as_ref().is_none_or(|frozen| frozen.window.size() != size) {
            if self.texture.data_ref().kind().rectangle_size() != Some(size.to_array().into()) {
                renderer.ui_frame_buffers.remove(&self.texture.key());
                self.texture = TextureResource::new_render_target(size.x, size.y);
            }
            let render_target = Some(self.texture.clone());
            let info = UiRenderInfo {
                ui,
                render_target,
                clear_color: Color::BLACK,
                resource_manager: &engine.resource_manager,
            };
            renderer.render_ui(info).map_err(driver_failed)?;
            let copy = target_of(&self.gl, &renderer.ui_frame_buffers[&self.texture.key()], size);
            let window = RenderTarget::foreign(&self.gl, None, size);
            let corner = Vec2::new(viewport.x(), size.y as f32 - viewport.y() - viewport.h());
            let viewport = window.part(corner.as_uvec2(), Vec2::new(viewport.w(), viewport.h()).as_uvec2());
            self.frozen = Some(Frozen { scene, copy, window, viewport });
        }
        ui.render_mode = RenderMode::OnChanges;
        ui.need_render = false;
        Ok(())
    }

    pub fn thaw(&mut self, engine: &mut Engine) {
        self.frozen = None;
        engine.user_interfaces.first_mut().render_mode = RenderMode::EveryFrame;
    }
}

impl SceneRenderPass for FrozenInterface {
    fn on_ldr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> std::result::Result<RenderPassStatistics, FrameworkError> {
        if let Some(frozen) = self.frozen.as_ref().filter(|frozen| frozen.scene == context.scene_handle) {
            let size = IVec2::new(context.observer.viewport.w(), context.observer.viewport.h()).as_uvec2();
            let copied = self.gl.borrowed(|| {
                frozen.copy.copy_onto(&frozen.window)?;
                target_of(&self.gl, context.framebuffer, size).copy_onto(&frozen.viewport)
            });
            self.is_refused = copied.is_err();
        }
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<crate::Wildreel>()
    }
}
