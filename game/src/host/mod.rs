//! Owns the engine and its window. Fyrox's `Executor` steps by the wall clock and writes into the
//! working folder, so the recorder and the game both step the engine by hand.

mod display;

pub use display::check_display;
pub(crate) use display::has_display;

use crate::{
    Quality, ValleyPass,
    draw::{
        FAR_M, PreparedLandscape, drawing_failed,
        driver::{driver, is_gpu, suited_quality},
    },
    scene::{
        ValleyNode,
        engine::{new_engine, without_panic},
    },
};
use base::{Error, Result, data::Data};
use display::VirtualDisplay;
use film::{Mask, Moment};
use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector2},
        pool::Handle,
    },
    engine::Engine,
    event::Event,
    event_loop::{ActiveEventLoop, EventLoop},
    graphics::framebuffer::ReadTarget,
    platform::pump_events::EventLoopExtPumpEvents,
    renderer::{FrameTextureKind, QualitySettings, Renderer, SceneRenderData},
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, PerspectiveProjection, Projection},
        node::Node,
    },
    window::WindowAttributes,
};
use glam::{Quat, UVec2};
use image::RgbImage;
use std::{cell::RefCell, rc::Rc, sync::Arc, time::Duration};
use wild::{catalog::Species, land::Land, life::AnimalId};

/// Opens a window and compiles the shaders, as a render would. No other window can be opened afterwards.
pub fn check_drawing(data: &Data) -> Result<()> {
    Host::open(unseen_window(), data, None).map(drop)
}

pub(crate) fn unseen_window() -> WindowAttributes {
    WindowAttributes::default().with_visible(false).with_inner_size(fyrox::dpi::PhysicalSize::new(16, 16))
}

/// The engine with a window and our pass. A process can open only one.
pub(crate) struct Host {
    pass: Rc<RefCell<ValleyPass>>,
    pub engine: Engine,
    pub quality: Quality,
    pub has_gpu: bool,
    /// The name and version of what draws.
    pub driver: String,
    events: EventLoop<()>,
    // Last, so that it outlives the window.
    _display: Option<VirtualDisplay>,
}

/// A scene with a valley and a camera, once it is in the engine.
#[derive(Clone, Copy)]
pub(crate) struct SceneHandles {
    pub scene: Handle<Scene>,
    valley: Handle<Node>,
    camera: Handle<Camera>,
}

impl Host {
    /// With no `quality`, chooses one that suits the renderer found.
    pub fn open(window: WindowAttributes, data: &Data, quality: Option<Quality>) -> Result<Self> {
        let display = VirtualDisplay::start_if_needed()?;
        let mut engine = new_engine(window)?;
        let events = without_panic(|| start_graphics(&mut engine)).and_then(|started| started).map_err(|cause| {
            Error::Failed(format!(
                "no OpenGL 3.3 window can be opened: {cause}. Check DISPLAY, or on Debian and Ubuntu: apt install \
                 libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2"
            ))
        })?;
        let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
        let driver = driver(renderer);
        let has_gpu = is_gpu(&driver);
        let quality = quality.unwrap_or(suited_quality(has_gpu));
        set_smoothing(renderer, quality)?;
        let pass = ValleyPass::install(renderer, data, quality)?;
        Ok(Self { pass, engine, quality, has_gpu, driver, events, _display: display })
    }

    pub fn suited_quality(&self) -> Quality {
        suited_quality(self.has_gpu)
    }

    /// From here on, draws as play needs, at this quality.
    pub fn play_at(&mut self, quality: Quality) -> Result<()> {
        self.quality = quality;
        set_smoothing(self.renderer(), quality)?;
        self.pass.borrow_mut().play_at(quality)
    }

    /// Spares the first frame of a land the work.
    pub fn offer(&mut self, prepared: PreparedLandscape) {
        self.pass.borrow_mut().offer(prepared);
    }

    /// Has a scene drawn into a new picture of `size`, and not into the window.
    pub fn set_render_target(&mut self, handles: SceneHandles, size: UVec2) -> Result<TextureResource> {
        let picture = TextureResource::new_render_target(size.x, size.y);
        let renderer = self.renderer();
        // The engine would make its targets during the first frame, too late for us to widen them.
        let size = Vector2::new(size.x as f32, size.y as f32);
        let targets = SceneRenderData::new(&*renderer.server, size, FrameTextureKind::Rectangle);
        renderer.scene_data_map.insert(handles.scene, targets.map_err(drawing_failed)?);
        let last = self.engine.scenes[handles.scene].rendering_options.render_target.replace(picture.clone());
        last.inspect(|last| self.renderer().texture_cache.unload(last));
        Ok(picture)
    }

    /// What was last drawn of a scene.
    pub fn read_picture(&mut self, handles: SceneHandles, size: UVec2) -> Result<RgbImage> {
        let drawn = self.renderer().scene_data_map.get(&handles.scene);
        let pixels = drawn.and_then(|drawn| drawn.scene_data.ldr_scene_framebuffer.read_pixels(ReadTarget::Color(0)));
        let picture = pixels.and_then(|pixels| {
            let top_first = pixels.as_chunks::<4>().0.chunks(size.x as usize).rev().flatten();
            RgbImage::from_raw(
                size.x,
                size.y,
                top_first.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect(),
            )
        });
        picture.ok_or_else(|| Error::Failed("the graphics driver returned no picture".into()))
    }

    /// Draws a frame in which a scene keeps its last picture.
    pub fn draw_interface(&mut self, handles: SceneHandles) -> Result<()> {
        self.engine.scenes[handles.scene].enabled.set_value_silent(false);
        let outcome = self.engine.render().map_err(drawing_failed);
        self.engine.scenes[handles.scene].enabled.set_value_silent(true);
        outcome
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.engine.graphics_context.as_initialized_mut().renderer
    }

    /// The window's events since the last call.
    pub fn poll(&mut self) -> Vec<Event<()>> {
        let mut events = Vec::new();
        pump(&mut self.events, |event, _| events.push(event));
        events
    }

    pub fn mask(
        &self,
        handles: SceneHandles,
        species: &Arc<[Species]>,
        moment: &Moment,
        outlined: AnimalId,
    ) -> Result<Mask> {
        let valley = self.engine.scenes[handles.scene].graph[handles.valley].cast::<ValleyNode>();
        let land = valley
            .and_then(|valley| valley.shown.as_ref())
            .ok_or_else(|| Error::Failed("the scene has no land".into()))?;
        self.pass.borrow_mut().mask(land, species, moment, outlined)
    }

    /// Draws one frame of `size`, which is that of the window or of the scene's render target.
    pub fn draw(&mut self, handles: SceneHandles, species: &Arc<[Species]>, moment: Moment, size: UVec2) -> Result<()> {
        let graph = &mut self.engine.scenes[handles.scene].graph;
        let lens = moment.lens;
        // The engine's camera looks down +z. It follows the lens so that the engine's own drawing lines up.
        let [x, y, z, w] = (lens.rotation * Quat::from_rotation_y(std::f32::consts::PI)).to_array();
        let camera = &mut graph[handles.camera];
        camera
            .local_transform_mut()
            .set_position(lens.position.to_array().into())
            .set_rotation(UnitQuaternion::new_normalize(Quaternion::new(w, x, y, z)));
        let fov = 2.0 * (lens.half_width() * size.y as f32 / size.x as f32).atan();
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov,
            z_near: lens.near_m(),
            z_far: FAR_M,
        }));
        if let Some(valley) = graph[handles.valley].cast_mut::<ValleyNode>() {
            valley.staged = Some((species.clone(), moment));
        }
        graph.update(Vector2::new(size.x as f32, size.y as f32), 0.0, Default::default());
        ValleyPass::widen_targets(self.renderer(), handles.scene)?;
        self.engine.render().map_err(drawing_failed)
    }
}

impl SceneHandles {
    /// Adds a scene that draws `land` and holds nothing else.
    pub fn add(engine: &mut Engine, land: Arc<Land>) -> Self {
        let (mut scene, valley) = crate::scene::of_land(land);
        let camera = CameraBuilder::new(BaseBuilder::new().with_name("Lens")).build(&mut scene.graph);
        Self { scene: engine.scenes.add(scene), valley, camera }
    }
}

/// We light and grade the picture ourselves, and smooth its edges too when we can afford to.
fn set_smoothing(renderer: &mut Renderer, quality: Quality) -> Result<()> {
    let settings = QualitySettings { fxaa: quality == Quality::Draft, ..QualitySettings::low() };
    renderer.set_quality_settings(&settings).map_err(drawing_failed)
}

fn start_graphics(engine: &mut Engine) -> std::result::Result<EventLoop<()>, String> {
    // With no sound card, ALSA prints a page of complaints that no user can act on.
    let _quiet = gag::Gag::stderr();
    let mut events = EventLoop::new().map_err(|cause| cause.to_string())?;
    let mut started = None;
    while started.is_none() {
        pump(&mut events, |event, active| {
            if matches!(event, Event::Resumed) {
                started = Some(engine.initialize_graphics_context(active));
            }
        });
    }
    started.transpose().map(|_| events).map_err(|cause| cause.to_string())
}

#[expect(deprecated, reason = "the engine does not export the handler trait that its successor needs")]
fn pump(events: &mut EventLoop<()>, handle: impl FnMut(Event<()>, &ActiveEventLoop)) {
    events.pump_events(Some(Duration::ZERO), handle);
}
