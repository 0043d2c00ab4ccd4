//! Copies a scene's ordinary meshes into the land, so that footage and saves need none of the scene's assets.

use super::{SceneReader, nodes::to_glam};
use base::store::value::Colour;
use fyrox::{
    asset::untyped::UntypedResource,
    core::{color::Color, futures::executor::block_on},
    graph::SceneGraph,
    material::{Material, MaterialProperty},
    resource::texture::{Texture, TexturePixelKind, TextureResource},
    scene::{
        Scene,
        base::Base,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::Surface,
        },
    },
};
use glam::{Mat3, Mat4, Vec2, Vec3};
use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};
use wild::land::{Prop, PropPicture};

/// Animals walk round a mesh that has this tag, or whose ancestor has.
pub const OBSTACLE_TAG: &str = "obstacle";
/// A larger picture is shrunk to this many texels a side.
const WIDEST_PICTURE: usize = 1024;

/// Changes with anything that would change the props, and is quick.
pub fn props_fingerprint(reader: &SceneReader) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (mesh, surface) in surfaces(reader) {
        let (colour, picture) = paint(surface);
        let picture = picture.map(|picture| (picture.key(), picture.is_ok()));
        let data = surface.data_ref().state().data_ref().map(|data| data.vertex_buffer.modifications_count());
        (surface.data_ref().key(), data, colour.0, picture, is_obstacle(reader, mesh)).hash(&mut hasher);
        reader.transform(mesh).iter().for_each(|number| number.to_bits().hash(&mut hasher));
    }
    hasher.finish()
}

pub(super) fn gather(reader: &SceneReader) -> Vec<Prop> {
    let mut pictures = BTreeMap::new();
    let props = surfaces(reader).filter_map(|(mesh, surface)| {
        let mut prop = shape(surface, Mat4::from_cols_slice(reader.transform(mesh).as_slice()))?;
        let (colour, texture) = paint(surface);
        let copy = |texture: &TextureResource| picture(texture.state().data_ref()?).map(Arc::new);
        prop.picture = texture.and_then(|it| pictures.entry(it.key()).or_insert_with(|| copy(&it)).clone());
        prop.colour = colour.linear();
        prop.is_obstacle = is_obstacle(reader, mesh);
        Some(prop)
    });
    props.collect()
}

/// The pictures on a scene's meshes, once each has loaded or failed. The engine neither lists nor waits for those
/// of a material that is stored in the scene.
pub(super) fn await_pictures(scene: &Scene) -> Vec<UntypedResource> {
    let surfaces = scene.graph.linear_iter().filter_map(|node| node.cast::<Mesh>()).flat_map(Mesh::surfaces);
    let pictures: Vec<_> = surfaces.filter_map(|surface| paint(surface).1).map(TextureResource::into_untyped).collect();
    pictures.iter().filter(|picture| picture.is_loading()).for_each(|picture| _ = block_on(picture.clone()));
    pictures
}

fn surfaces<'a>(reader: &'a SceneReader) -> impl Iterator<Item = (&'a Mesh, &'a Surface)> {
    let meshes = reader.all::<Mesh>().map(|(_, mesh)| mesh).filter(|mesh| lineage(reader, mesh).all(Base::visibility));
    meshes.flat_map(|mesh| mesh.surfaces().iter().map(move |surface| (mesh, surface)))
}

/// A node and its ancestors.
fn lineage<'a>(reader: &'a SceneReader, node: &'a Base) -> impl Iterator<Item = &'a Base> {
    std::iter::successors(Some(node), |node| reader.graph.try_get_node(node.parent()).ok().map(|parent| &***parent))
}

fn is_obstacle(reader: &SceneReader, mesh: &Mesh) -> bool {
    lineage(reader, mesh).any(|node| node.tag().trim().eq_ignore_ascii_case(OBSTACLE_TAG))
}

fn shape(surface: &Surface, transform: Mat4) -> Option<Prop> {
    let state = surface.data_ref().state();
    let data = state.data_ref()?;
    let turn = Mat3::from_mat4(transform).inverse().transpose();
    let vertices = data.vertex_buffer.iter().map(|vertex| {
        let position = to_glam(vertex.read_3_f32(VertexAttributeUsage::Position).ok()?);
        let normal = vertex.read_3_f32(VertexAttributeUsage::Normal).map_or(Vec3::Y, to_glam);
        let uv = vertex.read_2_f32(VertexAttributeUsage::TexCoord0).map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, uv.y));
        Some((transform.transform_point3(position), (turn * normal).normalize_or(Vec3::Y), uv))
    });
    let triangles: Vec<[u32; 3]> = data.geometry_buffer.iter().map(|triangle| triangle.0).collect();
    let vertices = vertices.collect::<Option<_>>().filter(|_| !triangles.is_empty())?;
    Some(Prop::new(vertices, triangles))
}

/// The diffuse colour and picture, as the engine's standard shaders name them.
fn paint(surface: &Surface) -> (Colour, Option<TextureResource>) {
    let state = surface.material().state();
    let material: Option<&Material> = state.data_ref();
    let colour = match material.and_then(|it| it.property_group_ref("properties")?.property_ref("diffuseColor")) {
        Some(&MaterialProperty::Color(colour)) => colour,
        _ => Color::WHITE,
    };
    (
        Colour(u32::from_be_bytes([0, colour.r, colour.g, colour.b])),
        material.and_then(|it| it.texture("diffuseTexture")),
    )
}

/// None if it is compressed, or has more than 8 bits to a channel.
fn picture(texture: &Texture) -> Option<PropPicture> {
    use TexturePixelKind::*;
    let size = texture.kind().rectangle_size()?;
    let width = size.x as usize;
    let height = size.y as usize;
    type Widen = fn(&[u8]) -> [u8; 4];
    let (bytes, texel): (usize, Widen) = match texture.pixel_kind() {
        RGBA8 | SRGBA8 => (4, |it| [it[0], it[1], it[2], it[3]]),
        RGB8 | SRGB8 => (3, |it| [it[0], it[1], it[2], u8::MAX]),
        LuminanceAlpha8 => (2, |it| [it[0], it[0], it[0], it[1]]),
        R8 | Luminance8 => (1, |it| [it[0], it[0], it[0], u8::MAX]),
        _ => return None,
    };
    let texels = texture.data().get(..width * height * bytes)?.chunks(bytes).flat_map(texel).collect();
    let whole = image::RgbaImage::from_raw(size.x, size.y, texels).filter(|it| !it.is_empty())?;
    let [width, height] = [width, height].map(|side| side.min(WIDEST_PICTURE));
    let shrunk = image::imageops::thumbnail(&whole, width as u32, height as u32);
    Some(PropPicture { width, texels: shrunk.pixels().map(|pixel| pixel.0).collect() })
}
