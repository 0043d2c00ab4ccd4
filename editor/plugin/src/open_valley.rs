//! The valley in the scene that is being edited.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::Engine,
    graph::SceneGraph,
    renderer::observer::ObserverPosition,
    scene::node::Node,
};
use fyroxed_base::{Editor, scene::GameScene};
use game::scene::{SceneReader, to_glam};
use glam::{Vec3, Vec3Swizzles};
use wild::{design::Design, land::Land};

pub const NO_VALLEY: &str = "This scene has no valley. Make one with Wildreel > New valley.";

pub struct OpenValley<'a> {
    pub scene: &'a GameScene,
    pub reader: SceneReader<'a>,
    pub handle: Handle<Node>,
    pub design: &'a Design,
    pub selected: &'a [Handle<Node>],
}

impl<'a> OpenValley<'a> {
    pub fn of(editor: &'a Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let selected = entry.selection.as_graph().map_or(&[][..], |selection| selection.nodes());
        Some(Self { selected, ..Self::in_scene(entry.controller.downcast_ref()?, &editor.engine)? })
    }

    /// With nothing selected.
    pub fn in_scene(scene: &'a GameScene, engine: &'a Engine) -> Option<Self> {
        let reader = SceneReader::new(&engine.scenes[scene.scene].graph, scene.scene_content_root);
        let (handle, _, design) = reader.valley().ok()?;
        Some(Self { scene, reader, handle, design, selected: &[] })
    }

    pub fn land(&self) -> &Land {
        self.design.land()
    }

    pub fn selected_nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.selected.iter().filter_map(|&handle| self.reader.graph.try_get_node(handle).ok())
    }

    /// That of the editor's camera.
    pub fn lens(&self) -> film::Lens {
        game::lens_of_camera(&ObserverPosition::from_camera(&self.reader.graph[self.scene.camera_controller.camera]))
    }

    /// The land or water in the middle of the viewport.
    pub fn ground_ahead(&self) -> Option<Vec3> {
        self.ground_at(self.scene.camera_controller.screen_size / 2.0)
    }

    /// The land or water that is seen at a pixel of the viewport.
    pub fn ground_at(&self, pixel: Vector2<f32>) -> Option<Vec3> {
        let camera = &self.scene.camera_controller;
        let land = self.land();
        let ray = self.reader.graph[camera.camera].make_ray(pixel, camera.screen_size);
        let from = to_glam(ray.origin);
        let along = to_glam(ray.dir).normalize_or_zero();
        let distances_m = std::iter::successors(Some(0.0f32), |metres| Some(metres + (metres * 0.002).max(0.25)));
        let mut points = distances_m.take_while(|&metres| metres < 2e4).map(|metres| from + along * metres);
        let spot = points.find(|point| land.contains(point.xz(), 0.0) && point.y <= land.surface_m(point.xz()))?;
        Some(spot.with_y(land.surface_m(spot.xz())))
    }

    /// The child of the scene's root that has this name, or else the root.
    pub fn folder(&self, name: &str) -> Handle<Node> {
        let graph = self.reader.graph;
        let root = self.scene.scene_content_root;
        graph[root].children().iter().copied().find(|&child| graph[child].name() == name).unwrap_or(root)
    }
}
