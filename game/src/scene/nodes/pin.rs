//! The pins by which our nodes are seen and picked in the editor.

use super::{CameraKeyNode, HideNode, LakeNode, PlaceNode, PointNode, RiverNode, SpawnAreaNode};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graphics::ElementRange,
    material::{
        Material, MaterialResource,
        shader::{Shader, ShaderResource},
    },
    renderer::bundle::{RenderContext, SurfaceInstanceData},
    scene::{
        base::Base,
        mesh::{
            RenderPath,
            surface::{SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};
use glam::Vec3;
use std::{
    any::Any,
    f32::consts::{FRAC_PI_2, PI},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
};
use wild::PlaceKind;

/// Above the tallest trees. From nearer than the second a pin is smaller, and keeps its size on screen.
const HEIGHT_M: f32 = 30.0;
const FULL_SIZE_FROM_M: f32 = 600.0;
const RADIUS_M: f32 = 3.0;
const COLOURS: [[u8; 3]; 8] = [
    [60, 170, 255],
    [255, 215, 40],
    [50, 210, 80],
    [255, 80, 40],
    [20, 50, 255],
    [210, 70, 255],
    [255, 255, 255],
    [0, 240, 230],
];

#[derive(Clone, Copy, PartialEq)]
pub enum Pin {
    DrinkingPlace,
    Meadow,
    Grove,
    SpawnArea,
    /// A lake or a river.
    Water,
    Hide,
    /// A cone that opens the way that the lens faces.
    Camera,
    Point,
}

/// The editor resets its camera's render mask before each frame, so no mask can hide a pin.
fn shown() -> MutexGuard<'static, Vec<Handle<Node>>> {
    static SHOWN: Mutex<Vec<Handle<Node>>> = Mutex::new(Vec::new());
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn to_glam(vector: Vector3<f32>) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub fn to_engine(vector: Vec3) -> Vector3<f32> {
    vector.to_array().into()
}

impl Pin {
    /// `node` is one of our own types, and not the engine's wrapper of it.
    pub fn of(node: &dyn Any) -> Option<Self> {
        if let Some(place) = node.downcast_ref::<PlaceNode>() {
            return Some(match place.kind.as_ref().parse() {
                Ok(PlaceKind::DrinkingPlace) => Self::DrinkingPlace,
                Ok(PlaceKind::Grove) => Self::Grove,
                _ => Self::Meadow,
            });
        }
        let kinds = [
            (node.is::<SpawnAreaNode>(), Self::SpawnArea),
            (node.is::<LakeNode>() || node.is::<RiverNode>(), Self::Water),
            (node.is::<HideNode>(), Self::Hide),
            (node.is::<CameraKeyNode>(), Self::Camera),
            (node.is::<PointNode>(), Self::Point),
        ];
        kinds.into_iter().find(|kind| kind.0).map(|kind| kind.1)
    }

    /// From now on, only these nodes' pins are drawn and can be picked.
    pub fn show_only(nodes: Vec<Handle<Node>>) {
        *shown() = nodes;
    }

    /// As it is drawn for an eye so far off.
    pub fn height_m(self, distance_m: f32) -> f32 {
        self.bounds().max.y * Self::scale(distance_m)
    }

    fn scale(distance_m: f32) -> f32 {
        (distance_m / FULL_SIZE_FROM_M).min(1.0)
    }

    pub(super) fn bounds(self) -> AxisAlignedBoundingBox {
        let high = if self == Self::Camera {
            Vec3::new(RADIUS_M, RADIUS_M, 3.0 * RADIUS_M)
        } else {
            Vec3::new(RADIUS_M, HEIGHT_M, RADIUS_M)
        };
        let low = if self == Self::Camera { -high.with_z(0.0) } else { -high.with_y(0.0) };
        AxisAlignedBoundingBox::from_min_max(to_engine(low), to_engine(high))
    }

    pub(super) fn draw(self, node: &Base, context: &mut RenderContext) {
        static CONES: LazyLock<[SurfaceResource; 2]> = LazyLock::new(|| {
            [(PI, HEIGHT_M), (-FRAC_PI_2, 3.0 * RADIUS_M)].map(|(pitch_rad, length_m)| {
                let on_its_tip = Matrix4::new_translation(&(Vector3::y() * -length_m));
                let pose = Matrix4::from_euler_angles(pitch_rad, 0.0, 0.0) * on_its_tip;
                SurfaceResource::new_embedded(SurfaceData::make_cone(10, RADIUS_M, length_m, &pose))
            })
        });
        static PAINTS: LazyLock<[MaterialResource; 8]> = LazyLock::new(|| {
            // The standard forward shader writes no depth, so the valley would be drawn over it.
            let shader = Shader::from_string(include_str!("pin.shader")).expect("the pin's shader is well formed");
            let shader = ShaderResource::new_embedded(shader);
            COLOURS.map(|[red, green, blue]| {
                let mut paint = Material::from_shader(shader.clone());
                paint.set_property("diffuseColor", Color::opaque(red, green, blue));
                MaterialResource::new_embedded(paint)
            })
        });
        let is_wanted = shown().contains(&node.handle()) && !context.render_pass_name.ends_with("Shadow");
        let distance_m = node.global_position().metric_distance(&context.observer_position.translation);
        // A new key of a camera path lies at the eye.
        if is_wanted && distance_m > 1.0 && node.global_visibility() && node.is_globally_enabled() {
            let instance = SurfaceInstanceData {
                world_transform: node.global_transform() * Matrix4::new_scaling(Self::scale(distance_m)),
                bone_matrices: Vec::new(),
                blend_shapes_weights: Vec::new(),
                element_range: ElementRange::Full,
                node_handle: node.handle(),
            };
            let cone = &CONES[usize::from(self == Self::Camera)];
            context.storage.push(cone, &PAINTS[self as usize], RenderPath::Forward, 0, instance);
        }
    }
}
