//! What every shader can read. The engine writes the GLSL declarations from these lists.

use bytemuck::{Pod, Zeroable};
use fyrox::graphics::gpu_program::{
    SamplerFallback, SamplerKind, ShaderProperty, ShaderResourceDefinition, ShaderResourceKind,
};
use glam::{Mat4, Vec4};
use strum::VariantArray;

/// Enough for one row about an animal and three to each bone, and for three rows to each plant model.
pub const TABLE_ROWS: usize = (1 + 3 * shapes::animal::MOST_BONES).next_power_of_two();

/// A uniform block, laid out as GLSL's `std140` has it.
pub trait Block: Pod {
    const BINDING: usize;
    fn definition() -> ShaderResourceDefinition;
}

trait Field {
    fn property(name: &str) -> ShaderProperty;
}

impl Field for Vec4 {
    fn property(name: &str) -> ShaderProperty {
        ShaderProperty::new_vector4(name)
    }
}

impl Field for Mat4 {
    fn property(name: &str) -> ShaderProperty {
        ShaderProperty::new_matrix4(name)
    }
}

impl Field for [Vec4; TABLE_ROWS] {
    fn property(name: &str) -> ShaderProperty {
        ShaderProperty::new_vec4_f32_array(name, TABLE_ROWS)
    }
}

macro_rules! block {
    ($(#[$doc:meta])* $name:ident is $glsl:literal at $binding:literal { $($(#[$about:meta])* $field:ident: $kind:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name { $($(#[$about])* pub $field: $kind,)+ }

        impl Block for $name {
            const BINDING: usize = $binding;

            fn definition() -> ShaderResourceDefinition {
                let fields = vec![$(<$kind>::property(&camel_case(stringify!($field)))),+];
                ShaderResourceDefinition { name: $glsl.into(), kind: ShaderResourceKind::PropertyGroup(fields), binding: $binding }
            }
        }
    };
}

block! {
    /// The light and the view. Matrices take points relative to the eye, which keeps a long lens steady.
    Frame is "frame" at 0 {
        view_projection: Mat4,
        near_shadow: Mat4,
        far_shadow: Mat4,
        /// The sides of the far and near shadow maps in texels, and a near texel in metres.
        shadow_sides: Vec4,
        /// With the focal length in pixels.
        eye: Vec4,
        /// With half the picture's width at a distance of 1.
        right: Vec4,
        /// With half its height.
        up: Vec4,
        /// With the time in seconds.
        forward: Vec4,
        /// With how far it is night.
        to_light: Vec4,
        direct: Vec4,
        ambient: Vec4,
        on_clouds: Vec4,
        /// Haze per metre; mist per metre, the height of its base, and the height over which it thins.
        air: Vec4,
        /// Spring, autumn and the snowline's height.
        season: Vec4,
        /// Overcast, rain and snowfall, and a number that gives each land its own clouds.
        weather: Vec4,
        /// The distance in focus, the blur at infinity in pixels, and the near and far planes.
        optics: Vec4,
        /// Its width and height in pixels.
        target: Vec4,
        /// The middle of the tread map, and how far it reaches.
        tread: Vec4,
        /// The campfire nearest the focus, and how bright it is.
        fire: Vec4,
    }
}

block! {
    /// Where the bound ground textures lie.
    SheetPlace is "sheet" at 1 {
        /// The north-west corner, the size and the spacing of heights, in metres.
        extent: Vec4,
        /// Of the heights and of the maps, in texels.
        sides: Vec4,
    }
}

block! {
    /// Values that each shader names for itself.
    Draw is "draw" at 2 {
        a: Vec4,
        b: Vec4,
    }
}

block! {
    Table is "table" at 3 {
        rows: [Vec4; TABLE_ROWS],
    }
}

impl Table {
    pub fn of(rows: impl IntoIterator<Item = Vec4>) -> Self {
        let mut table = Self::zeroed();
        table.rows.iter_mut().zip(rows).for_each(|(place, row)| *place = row);
        table
    }
}

/// The textures, by the names that shaders know them by.
#[derive(Clone, Copy, strum_macros::Display, strum_macros::VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Slot {
    Heights,
    GroundColour,
    GroundForm,
    LandShade,
    SkyDome,
    Noise,
    ShadowMap,
    Leaves,
    ImpostorWood,
    ImpostorForm,
    Mirror,
    Scene,
    SceneDepth,
    Source,
    Veil,
    Pelt,
    Tread,
    Grazing,
}

pub fn resources() -> Vec<ShaderResourceDefinition> {
    let textures = Slot::VARIANTS.iter().map(|&slot| ShaderResourceDefinition {
        name: slot.to_string().into(),
        kind: ShaderResourceKind::Texture { kind: SamplerKind::Sampler2D, fallback: SamplerFallback::Black },
        binding: slot as usize,
    });
    textures.chain([Frame::definition(), SheetPlace::definition(), Draw::definition(), Table::definition()]).collect()
}

fn camel_case(snake: &str) -> String {
    let mut words = snake.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
