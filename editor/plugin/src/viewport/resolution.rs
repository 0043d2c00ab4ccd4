//! Has the engine draw the viewport smaller while it moves.

use fyrox::{
    core::pool::Handle,
    engine::GraphicsContext,
    renderer::SceneRenderData,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::Scene,
};
use fyroxed_base::Editor;
use glam::UVec2;
use play::DynamicResolution;

const FEWEST_LINES: u32 = 216;

#[derive(Default)]
pub struct Resolution {
    dynamic: DynamicResolution,
    /// What the viewport is drawn into in this frame, if not the editor's own target.
    small: Option<TextureResource>,
    /// The editor's own target, while ours is in its place. It must be back before the editor looks at it.
    lent: Option<(Handle<Scene>, TextureResource)>,
    /// The engine's buffers for the size that is not in use, which take long to make.
    spare: Option<(Handle<Scene>, SceneRenderData)>,
    shown: Option<TextureResource>,
}

impl Resolution {
    pub fn new(has_gpu: bool) -> Self {
        Self {
            dynamic: if has_gpu { Default::default() } else { DynamicResolution::starting_small() },
            ..Self::default()
        }
    }

    /// Call this before the editor's update, with how long the last frame took if the picture is in motion.
    pub fn choose(&mut self, editor: &mut Editor, scene: Handle<Scene>, moving_seconds: Option<f64>) {
        self.give_back(editor);
        let Some(full) = editor.engine.scenes[scene].rendering_options.render_target.clone() else { return };
        let wanted = moving_seconds.map(|seconds| self.dynamic.size(Some(seconds), size_of(&full), FEWEST_LINES));
        let wanted = wanted.filter(|size| size.cmplt(size_of(&full)).all());
        if wanted.is_some() != self.small.is_some()
            && let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context
        {
            let buffers = &mut graphics.renderer.scene_data_map;
            let put_by = buffers.remove(&scene).map(|data| (scene, data));
            buffers.extend(std::mem::replace(&mut self.spare, put_by).filter(|spare| spare.0 == scene));
        }
        let kept = self.small.take().filter(|small| Some(size_of(small)) == wanted);
        self.small = wanted.map(|size| kept.unwrap_or_else(|| TextureResource::new_render_target(size.x, size.y)));
        let target = Some(self.small.clone().unwrap_or(full));
        if std::mem::replace(&mut self.shown, target.clone()) != target {
            editor.scene_viewer.set_render_target(editor.engine.user_interfaces.first(), target);
        }
    }

    /// Call this after the editor's update. Gives whether the picture is smaller than the viewport.
    pub fn apply(&mut self, editor: &mut Editor, scene: Handle<Scene>) -> bool {
        let Some(small) = self.small.clone() else { return false };
        let own = editor.engine.scenes[scene].rendering_options.render_target.replace(small);
        self.lent = own.map(|own| (scene, own));
        true
    }

    pub fn give_back(&mut self, editor: &mut Editor) {
        if let Some((scene, own)) = self.lent.take()
            && let Ok(scene) = editor.engine.scenes.try_get_mut(scene)
        {
            scene.rendering_options.render_target = Some(own);
        }
    }

    /// For when the editor has put another scene's target on show.
    pub fn forget_scene(&mut self) {
        self.small = None;
        self.spare = None;
        self.shown = None;
    }
}

fn size_of(target: &TextureResource) -> UVec2 {
    target.data_ref().kind().rectangle_size().map_or(UVec2::ONE, |size| UVec2::new(size.x, size.y))
}
