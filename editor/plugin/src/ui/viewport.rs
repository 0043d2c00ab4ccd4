//! Makes the editor's viewport show the valley.

use crate::{
    open_valley::OpenValley,
    ui::{panel::ValleyPanel, setup},
};
use base::{Result, data::Data, math::lift};
use fyrox::{
    core::{color::Color, log::Log},
    engine::GraphicsContext,
    graph::SceneGraph,
    scene::debug::Line,
};
use fyroxed_base::{Editor, scene::GameScene};
use game::{
    ValleyPass, Viewing,
    scene::{CameraPathNode, LakeNode, PlaceNode, SHOWS_PINS, SpawnAreaNode, ValleyNode, props_fingerprint, to_engine},
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{
    cell::RefCell,
    f32::consts::{PI, TAU},
    rc::Rc,
    sync::{Arc, atomic::Ordering},
    time::Instant,
};
use wild::{
    Place, World,
    design::{Design, Overlay},
    land::{Grid, Land, SceneObjects},
};

/// What one update of the editor's stands for.
const STEP_SECONDS: f32 = 1.0 / 60.0;

#[derive(Default)]
pub struct Viewport {
    pass: Option<Rc<RefCell<ValleyPass>>>,
    has_failed: bool,
    /// The meshes, with their fingerprint.
    fixtures: (u64, SceneObjects),
    /// A land, and the same with the meshes on it.
    shown: Option<(Arc<Land>, Arc<Land>)>,
    overlay: Option<OverlayMap>,
    last_update: Option<Instant>,
    /// The camera's own speed, while it is raised.
    speed_mps: Option<f32>,
}

/// An overlay's map, and what it was made from.
struct OverlayMap {
    overlay: Overlay,
    land: Arc<Land>,
    places: Vec<Place>,
    map: Arc<Grid<[u8; 4]>>,
}

impl Viewport {
    /// Adds our pass once the graphics exist.
    pub fn prepare(&mut self, editor: &mut Editor, data: &Data) -> Result<()> {
        let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context else { return Ok(()) };
        let renderer = &mut graphics.renderer;
        if self.pass.is_none() && !self.has_failed {
            // The editor's own passes draw icons and outlines, which belong over the valley.
            let overlays = renderer.render_passes().to_vec();
            renderer.clear_render_passes();
            let pass = ValleyPass::install(renderer, data);
            overlays.into_iter().for_each(|overlay| renderer.add_render_pass(overlay));
            self.has_failed = pass.is_err();
            self.pass = Some(pass?);
        }
        if let Some(open) = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>() {
            Log::verify(ValleyPass::widen_targets(renderer, open.scene));
        }
        Ok(())
    }

    /// The editor's camera starts under our ground.
    pub fn fit_camera(editor: &mut Editor) {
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
    pub fn look_at(editor: &mut Editor, target: Vec3, distance_m: f32) {
        let Some(open) = editor.scenes.current_scene_controller_mut().downcast_mut::<GameScene>() else { return };
        let camera = &mut open.camera_controller;
        editor.engine.scenes[open.scene].graph[camera.pivot].local_transform_mut().set_position(to_engine(target));
        camera.z_offset = -distance_m;
        camera.set_pitch(camera.pitch().max(0.6));
    }

    /// A slow machine gets one update for each frame, and would fly at a crawl.
    pub fn scale_camera_speed(&mut self, editor: &mut Editor) {
        let seconds = self.last_update.replace(Instant::now()).map_or(0.0, |last| last.elapsed().as_secs_f32());
        if editor.scenes.current_scene_controller_ref().is_interacting() && seconds > 3.0 * STEP_SECONDS {
            let speed = &mut editor.settings.data_mut().camera.speed;
            self.speed_mps = Some(std::mem::replace(speed, *speed * seconds.min(0.5) / STEP_SECONDS));
        }
    }

    /// Shows the open valley, or `preview` in its place. Gives what is wrong with its meshes, once.
    pub fn show(
        &mut self,
        editor: &mut Editor,
        panel: &ValleyPanel,
        preview: Option<&Design>,
        brush: Option<(Vec2, f32)>,
    ) -> std::result::Result<(), String> {
        editor.settings.data_mut().camera.speed = self.speed_mps.take().unwrap_or(editor.settings.camera.speed);
        // The engine renders every tab, and the pass would build each one's scenery anew in turn.
        let nodes = editor.engine.scenes.iter_mut().flat_map(|scene| scene.graph.linear_iter_mut());
        nodes.filter_map(|node| node.cast_mut::<ValleyNode>()).for_each(|valley| valley.shown = None);
        let Some(open) = OpenValley::of(editor) else { return Ok(()) };
        let fingerprint = props_fingerprint(&open.reader);
        let mut outcome = Ok(());
        if fingerprint != self.fixtures.0 {
            let fixtures = open.reader.props().map_err(|cause| outcome = Err(cause));
            self.fixtures = (fingerprint, fixtures.unwrap_or_default());
            self.shown = None;
        }
        let bare = preview.unwrap_or(open.design).land();
        let with_props = || (bare.clone(), Arc::new(Land { fixtures: self.fixtures.1.clone(), ..Land::clone(bare) }));
        let shown = self.shown.take().filter(|kept| Arc::ptr_eq(&kept.0, bare)).unwrap_or_else(with_props);
        let land = self.shown.insert(shown).1.clone();
        let legend = self.map(&open, &land, panel.overlay(), preview.is_some());
        let lines = if panel.shows_pins { lines(&open, &land) } else { Vec::new() };
        let scene = open.scene.scene;
        let valley = open.handle;

        legend.inspect(|legend| panel.show_legend(editor.engine.user_interfaces.first_mut(), legend));
        let scene = &mut editor.engine.scenes[scene];
        lines.into_iter().for_each(|line| scene.drawing_context.add_line(line));
        SHOWS_PINS.store(panel.shows_pins, Ordering::Relaxed);
        scene.graph[valley].cast_mut::<ValleyNode>().into_iter().for_each(|node| node.shown = Some(land.clone()));
        if let Some(pass) = &self.pass {
            let Viewing { conditions, overlay, brush: ring, .. } = &mut pass.borrow_mut().viewing;
            *conditions = panel.conditions();
            *overlay = self.overlay.as_ref().map(|it| it.map.clone());
            *ring = brush;
        }
        outcome
    }

    /// Makes the overlay's map again if it is out of date, and then gives its legend.
    fn map(
        &mut self,
        open: &OpenValley,
        land: &Arc<Land>,
        wanted: Option<Overlay>,
        is_stroke: bool,
    ) -> Option<Vec<(String, [u8; 3])>> {
        let Some(overlay) = wanted else { return self.overlay.take().map(|_| Vec::new()) };
        let places: Vec<Place> = open.reader.all().filter_map(|(_, node)| open.reader.place(node).ok()).collect();
        // Only biomes are quick enough to map while a stroke is under way.
        let must_wait = is_stroke && overlay != Overlay::Biomes;
        let is_current = |it: &OverlayMap| {
            it.overlay == overlay && (must_wait || Arc::ptr_eq(&it.land, land) && it.places == places)
        };
        if self.overlay.as_ref().is_some_and(is_current) {
            return None;
        }
        let world = World { land: land.clone(), places, ..open.design.world() };
        let map = Arc::new(overlay.map(&world));
        let legend = overlay.legend(&world);
        self.overlay = Some(OverlayMap { overlay, land: world.land, places: world.places, map });
        Some(legend)
    }
}

/// The camera paths, and a ring round each selected pin.
fn lines(open: &OpenValley, land: &Land) -> Vec<Line> {
    const SEGMENTS: usize = 96;
    let reader = &open.reader;
    let mut lines = Vec::new();
    let mut trace = |point_at: &dyn Fn(f32) -> Vec3| {
        let point = |step: usize| to_engine(point_at(step as f32 / SEGMENTS as f32));
        lines.extend((0..SEGMENTS).map(|step| Line { begin: point(step), end: point(step + 1), color: Color::WHITE }));
    };
    for path in reader.all::<CameraPathNode>().filter_map(|(_, node)| reader.camera_path(node).ok()) {
        trace(&|share| path.at(share).0);
    }
    for node in open.selected.iter().filter_map(|&handle| reader.graph.try_get_node(handle).ok()) {
        let radius_m = node.cast::<PlaceNode>().map(|it| it.radius_m).or(node.cast::<LakeNode>().map(|it| it.radius_m));
        if let Some(radius_m) = radius_m.or(node.cast::<SpawnAreaNode>().map(|it| it.radius_m)) {
            trace(&|share| {
                let spot = reader.position(node).xz() + Vec2::from_angle(share * TAU) * radius_m;
                lift(spot, land.surface_m(spot) + 1.0)
            });
        }
    }
    lines
}
