//! The pins by which our nodes are seen and picked in the editor.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        math::aabb::AxisAlignedBoundingBox,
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
    },
};
use glam::Vec3;
use std::{
    f32::consts::{FRAC_PI_2, PI},
    sync::{
        LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

/// The editor resets its camera's render mask before each frame, so no mask can hide them.
pub static SHOWS_PINS: AtomicBool = AtomicBool::new(true);
/// Above the tallest trees.
const HEIGHT_M: f32 = 30.0;
const RADIUS_M: f32 = 3.0;
const COLOURS: [[u8; 3]; 7] =
    [[60, 170, 255], [255, 215, 40], [50, 210, 80], [255, 80, 40], [20, 50, 255], [210, 70, 255], [255, 255, 255]];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pin {
    DrinkingPlace,
    Meadow,
    Grove,
    SpawnArea,
    Lake,
    Hide,
    /// A cone that opens the way that the lens faces.
    Camera,
}

pub fn to_glam(vector: Vector3<f32>) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub fn to_engine(vector: Vec3) -> Vector3<f32> {
    vector.to_array().into()
}

impl Pin {
    pub fn bounds(self) -> AxisAlignedBoundingBox {
        let high = if self == Self::Camera {
            Vec3::new(RADIUS_M, RADIUS_M, 3.0 * RADIUS_M)
        } else {
            Vec3::new(RADIUS_M, HEIGHT_M, RADIUS_M)
        };
        let low = if self == Self::Camera { -high.with_z(0.0) } else { -high.with_y(0.0) };
        AxisAlignedBoundingBox::from_min_max(to_engine(low), to_engine(high))
    }

    pub fn draw(self, node: &Base, context: &mut RenderContext) {
        static CONES: LazyLock<[SurfaceResource; 2]> = LazyLock::new(|| {
            [(PI, HEIGHT_M), (-FRAC_PI_2, 3.0 * RADIUS_M)].map(|(pitch_rad, length_m)| {
                let on_its_tip = Matrix4::new_translation(&(Vector3::y() * -length_m));
                let pose = Matrix4::from_euler_angles(pitch_rad, 0.0, 0.0) * on_its_tip;
                SurfaceResource::new_embedded(SurfaceData::make_cone(10, RADIUS_M, length_m, &pose))
            })
        });
        static PAINTS: LazyLock<[MaterialResource; 7]> = LazyLock::new(|| {
            // The standard forward shader writes no depth, so the valley would be drawn over it.
            let shader = Shader::from_string(include_str!("pin.shader")).expect("the pin's shader is well formed");
            let shader = ShaderResource::new_embedded(shader);
            COLOURS.map(|[red, green, blue]| {
                let mut paint = Material::from_shader(shader.clone());
                paint.set_property("diffuseColor", Color::opaque(red, green, blue));
                MaterialResource::new_embedded(paint)
            })
        });
        let is_wanted = SHOWS_PINS.load(Ordering::Relaxed) && !context.render_pass_name.ends_with("Shadow");
        // A new key of a camera path lies at the eye, and would fill the view.
        let is_apart = node.global_position().metric_distance(&context.observer_position.translation) > 3.0 * RADIUS_M;
        if is_wanted && is_apart && node.global_visibility() && node.is_globally_enabled() {
            let instance = SurfaceInstanceData {
                world_transform: node.global_transform(),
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
