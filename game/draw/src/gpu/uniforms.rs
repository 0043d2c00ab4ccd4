//! What every shader can read. The GLSL declarations are written from these lists.

use super::textures::TextureSlot;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use strum::VariantArray;

/// One row about an animal, and three to each bone.
const ANIMAL_ROWS: usize = 1 + 3 * shapes::animal::MOST_BONES;
/// Three to each model.
const PLANT_ROWS: usize = 3 * shapes::plants::MOST_MODELS;
const TABLE_ROWS: usize = if ANIMAL_ROWS > PLANT_ROWS { ANIMAL_ROWS } else { PLANT_ROWS };
pub(super) const TABLE_BINDING: usize = 3;
/// The table is the largest block.
pub(super) const TABLE_BYTES: usize = TABLE_ROWS * size_of::<Vec4>();
const _: () = assert!(TABLE_BYTES <= 16_384, "OpenGL 3.3 promises no larger uniform block");

/// A uniform block, laid out as GLSL's `std140` has it.
pub trait UniformBlock: Pod {
    const BINDING: usize;
    fn definition() -> BlockDefinition;
}

pub struct BlockDefinition {
    /// What shaders call it.
    name: &'static str,
    /// In GLSL.
    fields: String,
}

impl BlockDefinition {
    /// What OpenGL calls it.
    pub(super) fn interface(&self) -> String {
        format!("{}Block", self.name)
    }
}

trait Uniform {
    const GLSL: &str;
}

impl Uniform for Vec4 {
    const GLSL: &str = "vec4";
}

impl Uniform for Mat4 {
    const GLSL: &str = "mat4";
}

macro_rules! block {
    ($(#[$doc:meta])* $name:ident is $glsl:literal at $binding:literal { $($(#[$about:meta])* $field:ident: $kind:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name { $($(#[$about])* pub $field: $kind,)+ }

        impl UniformBlock for $name {
            const BINDING: usize = $binding;

            fn definition() -> BlockDefinition {
                let fields = [$(format!("{} {}; ", <$kind>::GLSL, camel_case(stringify!($field)))),+].concat();
                BlockDefinition { name: $glsl, fields }
            }
        }
    };
}

block! {
    /// The light and the view. Matrices take points relative to the eye, which keeps a long lens steady.
    FrameUniforms is "frame" at 0 {
        view_projection: Mat4,
        near_shadow: Mat4,
        far_shadow: Mat4,
        /// The sides of the far and near shadow maps in texels, and a near texel and half the near map's depth in metres.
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
        /// Spring, autumn, the snowline's height and the dew.
        season: Vec4,
        /// Overcast, rain and snowfall, and a number that gives each land its own clouds.
        weather: Vec4,
        /// The share of the haze that is dust, the shimmer of hot air, how far clouds tower, and the drought.
        heat: Vec4,
        /// The distance in focus, the blur at infinity in pixels, and the near and far planes.
        optics: Vec4,
        /// Its width and height in pixels.
        target: Vec4,
        /// The middle of the decal map and how far it reaches, and the height of snowdrifts.
        tread: Vec4,
        /// The campfire nearest the focus, and how bright it is.
        fire: Vec4,
    }
}

block! {
    /// Where the bound ground textures lie.
    SheetUniforms is "sheet" at 1 {
        /// The north-west corner, the size and the spacing of heights, in metres.
        extent: Vec4,
        /// Of the heights and of the maps, in texels.
        sides: Vec4,
    }
}

block! {
    /// Values that each shader names for itself.
    DrawUniforms is "draw" at 2 {
        a: Vec4,
        b: Vec4,
    }
}

/// Rows that each shader names for itself. A draw sets only as many as it needs, so they have no struct.
fn table() -> BlockDefinition {
    BlockDefinition { name: "table", fields: format!("vec4 rows[{TABLE_ROWS}];") }
}

block! {
    /// From the land's region file, whose keys docs/regions.md describes.
    RegionUniforms is "region" at 4 {
        /// The wind's x and z, and the height of the clouds' base.
        climate: Vec4,
        /// With the dip of the beds.
        first_rock: Vec4,
        second_rock: Vec4,
        stained_tint: Vec4,
        fresh_tint: Vec4,
        soil: Vec4,
        bounce: Vec4,
        dry_grass: Vec4,
        straw_tint: Vec4,
        first_flower: Vec4,
        second_flower: Vec4,
        third_flower: Vec4,
        shallow_water: Vec4,
        deep_water: Vec4,
        /// The moss, how far soil shows, how far grass withers, and the murk of water.
        nature: Vec4,
    }
}

block! {
    ImpostorUniforms is "impostorAtlas" at 5 {
        /// Its columns and rows.
        tiles: Vec4,
    }
}

/// In order of binding.
pub(super) fn blocks() -> Vec<BlockDefinition> {
    vec![
        FrameUniforms::definition(),
        SheetUniforms::definition(),
        DrawUniforms::definition(),
        table(),
        RegionUniforms::definition(),
        ImpostorUniforms::definition(),
    ]
}

/// The GLSL that declares every texture and block.
pub(super) fn declarations() -> String {
    let textures = TextureSlot::VARIANTS.iter().map(|slot| format!("uniform {} {slot};\n", slot.glsl_type()));
    let declare =
        |it: BlockDefinition| format!("layout(std140) uniform {} {{ {} }} {};\n", it.interface(), it.fields, it.name);
    textures.chain(blocks().into_iter().map(declare)).collect()
}

fn camel_case(snake: &str) -> String {
    let mut words = snake.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
