//! The stock engine's empty sunlit frame, which the benchmarks' ratios are taken against.

use fyrox::{
    dpi::PhysicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event::Event,
    event_loop::EventLoop,
    graphics::framebuffer::ReadTarget,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
    },
    window::WindowAttributes,
};
use output::FrameSize;
use std::time::Instant;

pub const SIZE: FrameSize = FrameSize::new(1280, 720);

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// The median of five frames, after two that compile shaders and fill caches.
pub fn frame_ms(mut draw: impl FnMut(u32)) -> f64 {
    let timed = (0..7).map(|frame| {
        let started = Instant::now();
        draw(frame);
        started.elapsed().as_secs_f64() * 1e3
    });
    median(timed.collect::<Vec<_>>().split_off(2))
}

/// It needs a display, and a process can measure it only once.
pub fn stock_frame_ms() -> f64 {
    let window_attributes = WindowAttributes::default().with_visible(false).with_inner_size(PhysicalSize::new(16, 16));
    let mut engine =
        Executor::from_params(None, GraphicsContextParams { window_attributes, vsync: false, ..Default::default() });
    let mut scene = Scene::new();
    scene.rendering_options.render_target = Some(TextureResource::new_render_target(SIZE.width, SIZE.height));
    CameraBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
    DirectionalLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new().with_cast_shadows(true)))
        .build(&mut scene.graph);
    scene.update([SIZE.width as f32, SIZE.height as f32].into(), 0.0, Default::default());
    let scene = engine.scenes.add(scene);
    let mut measured_ms = 0.0;
    #[expect(deprecated, reason = "the engine does not export the handler trait that its successor needs")]
    let ran = EventLoop::new().unwrap().run(|event, events| {
        if matches!(event, Event::Resumed) {
            engine.initialize_graphics_context(events).unwrap();
            // Without ambient occlusion, which is the cheaper baseline.
            let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
            renderer
                .set_quality_settings(&fyrox::renderer::QualitySettings { use_ssao: false, ..Default::default() })
                .unwrap();
            measured_ms = frame_ms(|_| {
                engine.render().unwrap();
                let drawn = &engine.graphics_context.as_initialized_ref().renderer.scene_data_map[&scene];
                drawn.scene_data.ldr_scene_framebuffer.read_pixels(ReadTarget::Color(0)).unwrap();
            });
            events.exit();
        }
    });
    ran.unwrap();
    measured_ms
}
