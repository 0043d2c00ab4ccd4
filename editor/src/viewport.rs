use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    engine::{ApplicationLoopController, GraphicsContext},
    scene::Scene,
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};
use game::{Quality, ValleyPass, scene::ValleyNode};
use wild::catalog::Data;

const NEAR_M: f32 = 0.5;
const FAR_M: f32 = 16_000.0;
const CAMERA_SPEED_MPS: f32 = 120.0;

/// Makes the editor's viewport show valleys.
pub struct Viewport {
    /// Taken when the graphics exist and the pass is added.
    waiting_data: Option<Data>,
    /// The scene whose camera was last checked.
    checked: Handle<Scene>,
}

impl Viewport {
    pub fn new(data: Data) -> Self {
        Self { waiting_data: Some(data), checked: Handle::NONE }
    }

    /// The editor's camera is made for a room: it starts under our ground and sees 128 m.
    fn fit_camera(&mut self, editor: &mut Editor) {
        let Some(open) = editor.scenes.current_scene_controller_mut().downcast_mut::<GameScene>() else { return };
        if std::mem::replace(&mut self.checked, open.scene) == open.scene {
            return;
        }
        let graph = &mut editor.engine.scenes[open.scene].graph;
        let Some(land) = graph.linear_iter().find_map(|node| node.cast::<ValleyNode>()?.land().cloned()) else {
            return;
        };
        if editor.settings.graphics.z_far < FAR_M {
            (editor.settings.graphics.z_near, editor.settings.graphics.z_far) = (NEAR_M, FAR_M);
            editor.settings.camera.speed = CAMERA_SPEED_MPS;
        }
        let camera = &mut open.camera_controller;
        let pivot = graph[camera.pivot].local_transform_mut();
        if pivot.position().y < land.ground_m([pivot.position().x, pivot.position().z].into()) {
            let [x, z] = [0.5, 0.72].map(|share| share * land.size_m());
            pivot.set_position(Vector3::new(x, land.ground_m([x, z].into()) + 130.0, z));
            camera.set_yaw(std::f32::consts::PI);
            camera.set_pitch(0.12);
        }
    }
}

impl EditorPlugin for Viewport {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context {
            let renderer = &mut graphics.renderer;
            if let Some(data) = self.waiting_data.take() {
                // The editor's own passes draw icons and outlines, which belong over the valley.
                let overlays = renderer.render_passes().to_vec();
                renderer.clear_render_passes();
                Log::verify(ValleyPass::install(renderer, &data, Quality::Draft));
                overlays.into_iter().for_each(|overlay| renderer.add_render_pass(overlay));
            }
            Log::verify(ValleyPass::widen_targets(renderer));
        }
        self.fit_camera(editor);
    }
}
