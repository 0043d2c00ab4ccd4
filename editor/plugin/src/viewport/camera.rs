//! Moves the editor's camera.

use crate::{open_valley::OpenValley, ui::setup};
use base::math::lift;
use fyroxed_base::{Editor, scene::GameScene};
use game::scene::to_engine;
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

/// What one update of the editor's stands for.
const STEP_SECONDS: f32 = 1.0 / 60.0;

/// The editor's camera starts under our ground.
pub fn fit(editor: &mut Editor) {
    let Some(land) = OpenValley::of(editor).map(|open| open.design.land().clone()) else { return };
    setup::suit_valleys(&mut editor.settings);
    let Some(open) = editor.scenes.current_scene_controller_mut().downcast_mut::<GameScene>() else { return };
    let camera = &mut open.camera_controller;
    let pivot = editor.engine.scenes[open.scene].graph[camera.pivot].local_transform_mut();
    if pivot.position().y < land.ground_m(Vec2::new(pivot.position().x, pivot.position().z)) {
        let middle = Vec2::splat(land.size_m() / 2.0);
        let back_m = land.size_m().min(2048.0) * 0.3;
        let spot = middle + Vec2::Y * back_m;
        let height_m = (land.surface_m(middle) + back_m * 0.45).max(land.ground_m(spot) + 60.0);
        pivot.set_position(to_engine(lift(spot, height_m)));
        camera.set_yaw(PI);
        camera.set_pitch(((height_m - land.surface_m(middle)) / back_m).atan());
    }
}

/// From above, on the bearing that the camera has.
pub fn look_at(editor: &mut Editor, target: Vec3, distance_m: f32, pitch_rad: f32) {
    let Some(open) = editor.scenes.current_scene_controller_mut().downcast_mut::<GameScene>() else { return };
    let camera = &mut open.camera_controller;
    editor.engine.scenes[open.scene].graph[camera.pivot].local_transform_mut().set_position(to_engine(target));
    camera.z_offset = -distance_m;
    camera.set_pitch(pitch_rad);
}

/// A slow machine gets one update for each frame, and would fly at a crawl. Gives the speed to put back afterwards.
pub fn make_up_for_lag(editor: &mut Editor, frame_seconds: f32) -> Option<f32> {
    let is_lagging =
        editor.scenes.current_scene_controller_ref().is_interacting() && frame_seconds > 3.0 * STEP_SECONDS;
    let speed_mps = &mut editor.settings.data_mut().camera.speed;
    is_lagging.then(|| std::mem::replace(speed_mps, *speed_mps * frame_seconds.min(0.5) / STEP_SECONDS))
}
