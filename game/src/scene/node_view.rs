//! The view through a scene's node, or onto it.

use super::{
    SceneReader,
    file::{SceneContext, open},
    nodes::*,
};
use base::{Error, Result, store};
use film::{Lens, Standpoint, View};
use fyrox::{
    graph::SceneGraph,
    scene::{node::Node, pivot::Pivot},
};
use glam::{Vec3, Vec3Swizzles};
use std::{collections::BTreeSet, path::Path};
use strum::VariantArray;

/// Of the one node that has this name, in any letter case.
pub fn lens_of_node(path: &Path, name: &str, standpoint: Standpoint) -> Result<Lens> {
    let scene = open(path, &SceneContext::beside(path)?)?.0;
    let reader = SceneReader::new(&scene.graph, scene.graph.get_root());
    let has_place = |node: &&Node| {
        node.cast::<ValleyNode>().is_none() && node.cast::<BiomeNode>().is_none() && node.cast::<Pivot>().is_none()
    };
    let placed: Vec<&Node> = reader.nodes().filter(has_place).collect();
    let is_named = |node: &&&Node| node.name().trim().to_lowercase() == name.trim().to_lowercase();
    let lens = match placed.iter().filter(is_named).collect::<Vec<_>>()[..] {
        [node] => lens_of(&reader, node, standpoint),
        [] => {
            let names: BTreeSet<&str> = placed.iter().map(|node| node.name()).collect();
            let names =
                View::VARIANTS.iter().map(View::to_string).chain(names.into_iter().map(|name| format!("{name:?}")));
            Err(format!("the view {name:?} {}", store::is_not_one_of(name, names)))
        }
        ref alike => Err(format!("{} nodes are called {name:?}; rename the one that you mean", alike.len())),
    };
    lens.map_err(|cause| Error::file(path, cause))
}

/// The error is a cause.
pub fn lens_of(reader: &SceneReader, node: &Node, standpoint: Standpoint) -> std::result::Result<Lens, String> {
    let land = reader.valley()?.2.land();
    let position = reader.position(node);
    let outline_m = reader.points(node).into_iter().map(|point| point.distance(position.xz())).reduce(f32::max);
    let owner = reader.graph.try_get_node(node.parent()).ok().and_then(|parent| parent.cast::<CameraPathNode>());
    let lens = if let Some(path) = node.cast::<CameraPathNode>() {
        let path = reader.camera_path(path)?;
        standpoint.lens_through(land, path.keys[0].0, path.keys[0].1, path.focal_mm)
    } else if let Some(path) = owner.filter(|_| node.cast::<CameraKeyNode>().is_some()) {
        let forward = to_glam(reader.transform(node).column(2).xyz()).normalize_or(Vec3::Z);
        standpoint.lens_through(land, position, forward, path.focal_mm)
    } else if node.cast::<HideNode>().is_some() {
        standpoint.lens_at(land, position.xz())
    } else {
        let radii_m = [
            outline_m,
            node.cast::<LakeNode>().map(|lake| lake.radius_m),
            node.cast::<PlaceNode>().map(|place| place.radius_m),
            node.cast::<SpawnAreaNode>().map(|area| area.radius_m),
        ];
        standpoint.lens_onto(land, position.xz(), radii_m.into_iter().flatten().next().unwrap_or(0.0))
    };
    lens.is_valid().then_some(lens).ok_or_else(|| format!("the node {:?} is too far from the land", node.name()))
}
