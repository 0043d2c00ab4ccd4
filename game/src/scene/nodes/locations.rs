//! The nodes that mark a spot.

use super::{PlaceUse, SpeciesName, scene_node};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::{base::Base, node::Node},
};

/// A point of interest. Move it, and the animals that go there go elsewhere.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "c7f4a6d2-19be-4e83-b0a9-6e52d8c1f7a3")]
#[reflect(derived_type = "Node")]
pub struct PlaceNode {
    /// Animals drink at a drinking place, graze or hunt in a meadow, and rest in a grove.
    pub kind: PlaceUse,
    /// How far from its middle they spread: 1 to 500 m.
    #[reflect(display_name = "Radius (m)", min_value = 1.0, max_value = 500.0, step = 1.0, precision = 0)]
    pub radius_m: f32,
    pub base: Base,
}

/// Where some animals stand when the valley starts.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "0e9b7d35-c4a1-47f8-92d3-b81a5f6e4c70")]
#[reflect(derived_type = "Node")]
pub struct SpawnAreaNode {
    pub species: SpeciesName,
    /// How many: up to 5,000.
    #[reflect(max_value = 5000.0)]
    pub count: u32,
    /// How far from its middle they stand: 1 to 500 m.
    #[reflect(display_name = "Radius (m)", min_value = 1.0, max_value = 500.0, step = 1.0, precision = 0)]
    pub radius_m: f32,
    pub base: Base,
}

/// Digs a lake, at a level that the land round it can hold. Points that are its children give it an outline.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "6b1f0d84-92c7-4e35-a8d6-51c3e7b90f2a")]
#[reflect(derived_type = "Node")]
pub struct LakeNode {
    /// Roughly, since its shore has bays: 8 to 400 m. A lake with an outline takes no notice of it.
    #[reflect(display_name = "Radius (m)", min_value = 8.0, max_value = 400.0, step = 2.0, precision = 0)]
    pub radius_m: f32,
    pub base: Base,
}

/// Runs through the points that are its children, in the order of their names, and cuts its own bed.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "9c41e7b6-5a02-4d8f-b713-e0a6f2d85c39")]
#[reflect(derived_type = "Node")]
pub struct RiverNode {
    /// 7 to 60 m.
    #[reflect(display_name = "Width (m)", min_value = 7.0, max_value = 60.0, step = 1.0, precision = 0)]
    pub width_m: f32,
    /// In its middle: 0.3 to 4 m. Animals wade no deeper than 0.4 m.
    #[reflect(display_name = "Depth (m)", min_value = 0.3, max_value = 4.0, step = 0.1, precision = 2)]
    pub depth_m: f32,
    pub base: Base,
}

/// A spot that a river, or a lake's outline, passes through.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "47d2b09e-c6f3-4a15-8e94-3b7c1a50f6d8")]
#[reflect(derived_type = "Node")]
pub struct PointNode {
    pub base: Base,
}

/// Where the director prefers to take bush shots from.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "d49a7c13-0e58-4b62-9f71-8a2b6c5e3d07")]
#[reflect(derived_type = "Node")]
pub struct HideNode {
    pub base: Base,
}

/// A flight through the keys that are its children, in the order of their names.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "83e5b2a9-6d10-47cf-b394-f07a1c8d52e6")]
#[reflect(derived_type = "Node")]
pub struct CameraPathNode {
    /// On a Super 35 sensor: 8 to 400 mm. The shorter, the wider the view.
    #[reflect(display_name = "Focal length (mm)", min_value = 8.0, max_value = 400.0, step = 1.0, precision = 0)]
    pub focal_mm: f32,
    pub base: Base,
}

/// Where a camera path passes, and which way its lens faces there.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "2fc06e71-b8a4-49d3-85e2-9d17a4f3c6b8")]
#[reflect(derived_type = "Node")]
pub struct CameraKeyNode {
    pub base: Base,
}

scene_node!(PlaceNode);
scene_node!(SpawnAreaNode);
scene_node!(LakeNode);
scene_node!(RiverNode);
scene_node!(PointNode);
scene_node!(HideNode);
scene_node!(CameraPathNode);
scene_node!(CameraKeyNode);
