//! What the nodes of a scene say. Every error is a cause, for the caller to put after the file's name.

use super::nodes::*;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::Base,
        graph::Graph,
        node::{Node, NodeTrait},
    },
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;
use wild::{
    Place, SpawnArea,
    design::{Design, Lake, LandSpec, River},
    land::CameraPath,
};

/// The nodes under a root, in the order of their handles. Disabled ones are left out.
pub struct SceneReader<'a> {
    pub graph: &'a Graph,
    nodes: Vec<(Handle<Node>, &'a Node)>,
}

impl<'a> SceneReader<'a> {
    pub fn new(graph: &'a Graph, root: Handle<Node>) -> Self {
        let mut nodes = Vec::new();
        let mut pending = vec![root];
        while let Some(handle) = pending.pop() {
            if let Some(node) = graph.try_get_node(handle).ok().filter(|node| node.is_enabled()) {
                nodes.push((handle, node));
                pending.extend(node.children().iter().rev());
            }
        }
        // Undoing a deletion puts a node back last among its siblings, but under its old handle.
        nodes.sort_by_key(|(handle, _)| handle.index());
        Self { graph, nodes }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.nodes.iter().map(|&(_, node)| node)
    }

    pub fn all<T: NodeTrait>(&self) -> impl Iterator<Item = (Handle<Node>, &'a T)> {
        self.nodes.iter().filter_map(|&(handle, node)| Some((handle, node.cast::<T>()?)))
    }

    pub fn valley(&self) -> Result<(Handle<Node>, &'a ValleyNode, &'a Design), String> {
        let valleys: Vec<_> =
            self.all::<ValleyNode>().filter_map(|(handle, node)| Some((handle, node, node.design()?))).collect();
        match valleys[..] {
            [valley] => Ok(valley),
            _ => Err(format!(
                "must hold one Wildreel valley, and holds {}; `wildreel world -o NAME.rgs` makes a scene",
                valleys.len()
            )),
        }
    }

    /// Each biome by its number. A copy of a node gets a number of its own.
    pub fn biomes(&self) -> BTreeMap<u64, (Handle<Node>, &'a BiomeNode)> {
        let known = self.valley().ok().map(|valley| &valley.2.spec().biomes);
        let mut nodes: Vec<_> = self.all::<BiomeNode>().collect();
        // Of two with one number, the one with the name that it had keeps the paint.
        nodes.sort_by_key(|(_, node)| {
            known.and_then(|known| known.get(&node.number)).is_none_or(|it| it.name != node.name())
        });
        let mut biomes = BTreeMap::new();
        for (handle, node) in nodes {
            let fresh = (u64::from(handle.generation()) << 32) + u64::from(handle.index());
            biomes.insert(if biomes.contains_key(&node.number) { fresh } else { node.number }, (handle, node));
        }
        biomes
    }

    /// Not yet checked.
    pub fn spec(&self) -> Result<LandSpec, String> {
        let (_, valley, design) = self.valley()?;
        let biomes = self.biomes().into_iter().map(|(number, (_, node))| Ok((number, node.biome(design.land())?)));
        let lakes = self.all::<LakeNode>().map(|(_, lake)| Lake {
            centre: self.position(lake).xz(),
            radius_m: lake.radius_m,
            outline: self.points(lake),
        });
        let rivers = self.all::<RiverNode>().map(|(_, river)| River {
            points: self.points(river),
            width_m: river.width_m,
            depth_m: river.depth_m,
        });
        let biomes = biomes.collect::<Result<_, String>>()?;
        Ok(LandSpec::new((&valley.generator).into(), biomes, lakes.collect(), rivers.collect()))
    }

    /// The children of one type, in the order of their names, where "Key 10" follows "Key 9".
    pub fn in_order<T: NodeTrait>(&self, parent: &Base) -> Vec<&'a Node> {
        let children = parent.children().iter().map(|&child| &self.graph[child]);
        let mut children: Vec<&Node> = children.filter(|it| it.cast::<T>().is_some() && it.is_enabled()).collect();
        children.sort_by_key(|child| (child.name().len(), child.name(), child.handle().index()));
        children
    }

    /// Of a river, or of a lake's outline.
    pub fn points(&self, water: &Base) -> Vec<Vec2> {
        self.in_order::<PointNode>(water).into_iter().map(|point| self.position(point).xz()).collect()
    }

    /// Where a node is now. The engine's own answer is that of its last update.
    pub fn position(&self, node: &Base) -> Vec3 {
        to_glam(self.transform(node).column(3).xyz())
    }

    pub fn transform(&self, node: &Base) -> fyrox::core::algebra::Matrix4<f32> {
        let own = node.local_transform().matrix();
        self.graph.try_get_node(node.parent()).map_or(own, |parent| self.transform(parent) * own)
    }

    pub fn place(&self, node: &PlaceNode) -> Result<Place, String> {
        let kind = node.kind.as_ref().parse().map_err(|cause| format!("in the node {:?}, {cause}", node.name()))?;
        Ok(Place { kind, centre: self.position(node).xz(), radius_m: node.radius_m })
    }

    pub fn spawn_area(&self, node: &SpawnAreaNode) -> SpawnArea {
        let species = node.species.as_ref().into();
        let centre = self.position(node).xz();
        SpawnArea { species, count: node.count, centre, radius_m: node.radius_m }
    }

    pub fn camera_path(&self, node: &CameraPathNode) -> Result<CameraPath, String> {
        let keys = self.in_order::<CameraKeyNode>(node);
        let pose =
            |key: &&Node| (self.position(key), to_glam(self.transform(key).column(2).xyz()).normalize_or(Vec3::Z));
        let path = CameraPath { keys: keys.iter().map(pose).collect(), focal_mm: node.focal_mm };
        path.check().map(|()| path).map_err(|cause| format!("in the node {:?}, {cause}", node.name()))
    }

    /// The node that keeps the scene from being a world, and why.
    pub fn fault(&self, design: &Design) -> Option<(Handle<Node>, String)> {
        let circle = |node: &Base, radius_m: f32| {
            let Vec2 { x, y: z } = self.position(node).xz();
            if !design.land().contains(Vec2::new(x, z), 0.0) {
                Some(format!("the node {:?} is off the land, at x {x} and z {z}", node.name()))
            } else {
                let is_wrong = !(1.0..=500.0).contains(&radius_m);
                is_wrong.then(|| {
                    format!("the radius of the node {:?} must be from 1 to 500 m, not {radius_m}", node.name())
                })
            }
        };
        let places =
            self.all::<PlaceNode>().map(|(handle, it)| (handle, circle(it, it.radius_m).or(self.place(it).err())));
        let areas = self.all::<SpawnAreaNode>().map(|(handle, it)| (handle, circle(it, it.radius_m)));
        let hides = self.all::<HideNode>().map(|(handle, it)| (handle, circle(it, 1.0)));
        let paths = self.all::<CameraPathNode>().map(|(handle, it)| (handle, self.camera_path(it).err()));
        places.chain(areas).chain(hides).chain(paths).find_map(|(handle, fault)| Some((handle, fault?)))
    }

    /// Whether the generator's settings, a biome, a lake or a river differ from what the stored land was made with.
    pub fn is_ahead_of_land(&self) -> bool {
        self.valley().and_then(|(_, _, design)| Ok(self.spec()? != *design.spec())).unwrap_or(false)
    }
}
