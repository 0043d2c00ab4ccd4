//! The meshes and colour textures of a glTF.

use super::{
    file::{GltfFile, Read},
    material::{Alpha, Material, MaterialSupport},
};
use crate::{
    Mesh, Texture, Wrap,
    animal::{AnimalVertex, MOST_BONES},
};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf::{
    Node, Primitive, Semantic,
    accessor::{
        DataType::{F32, U8, U16, U32},
        Dimensions::{Mat4 as Matrix, Scalar, Vec2 as Two, Vec3 as Three, Vec4 as Four},
    },
    texture::WrappingMode,
};
use std::io::Cursor;

const MOST_TRIANGLES: usize = 300_000;
const MOST_PARTS: usize = 32;
const WIDEST_TEXTURE_PX: u32 = 8192;
/// Larger textures are shrunk to this.
const KEPT_TEXTURE_PX: u32 = 2048;

/// The triangles of one material.
pub struct MeshPart {
    pub mesh: Mesh<AnimalVertex>,
    /// In sRGB, with linear alpha. A material that has none gets one white texel.
    pub texture: Texture,
    /// Along u and along v.
    pub wrap: [Wrap; 2],
    /// Whether what is under its alpha cutoff is blended over the scene, and not left out.
    pub is_blended: bool,
}

pub(super) struct Surfaces {
    support: MaterialSupport,
    pub parts: Vec<MeshPart>,
    pub bones: Vec<(usize, Affine3A)>,
}

impl Surfaces {
    pub fn new(support: MaterialSupport) -> Self {
        Self { support, parts: Vec::new(), bones: Vec::new() }
    }

    pub fn add(&mut self, file: &GltfFile, node: &Node) -> Read<()> {
        let Some(mesh) = node.mesh() else { return Ok(()) };
        let slots = self.bind(file, node)?;
        for primitive in mesh.primitives().filter(|primitive| primitive.mode() == gltf::mesh::Mode::Triangles) {
            self.parts.extend(part(file, &primitive, &slots, self.support)?);
            if self.parts.len() > MOST_PARTS
                || self.parts.iter().map(|part| part.mesh.triangles.len()).sum::<usize>() > MOST_TRIANGLES
            {
                return Err(format!("has more than the limit of {MOST_TRIANGLES} triangles or {MOST_PARTS} parts"));
            }
        }
        Ok(())
    }

    /// Where each joint of a node's skin is among the bones. A mesh with no skin moves with its own node.
    fn bind(&mut self, file: &GltfFile, node: &Node) -> Read<Vec<usize>> {
        let mut joints = vec![(node.index(), Affine3A::IDENTITY)];
        if let Some(skin) = node.skin() {
            skin.inverse_bind_matrices().map_or(Ok(()), |accessor| file.check(&accessor, &[Matrix], &[F32]))?;
            let matrices = skin.reader(|buffer| file.buffer(buffer)).read_inverse_bind_matrices().into_iter().flatten();
            let unbinds = matrices.map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array_2d(&matrix)));
            joints = skin
                .joints()
                .map(|joint| joint.index())
                .zip(unbinds.chain(std::iter::repeat(Affine3A::IDENTITY)))
                .collect();
        }
        let slot = |(joint, unbind): (usize, Affine3A)| {
            let bone = (*file.order.get(&joint).ok_or("has a joint that is not in its scene")?, unbind);
            let slot = self.bones.iter().position(|known| *known == bone).unwrap_or_else(|| {
                self.bones.push(bone);
                self.bones.len() - 1
            });
            (slot < MOST_BONES).then_some(slot).ok_or(format!("has more than the limit of {MOST_BONES} joints"))
        };
        joints.into_iter().map(slot).collect()
    }
}

/// None if nothing of it can be seen, so that it neither casts a shadow nor counts toward the height.
fn part(file: &GltfFile, primitive: &Primitive, slots: &[usize], support: MaterialSupport) -> Read<Option<MeshPart>> {
    let material = Material::read(&primitive.material(), support)?;
    let mesh = triangles(file, primitive, &material, slots, support)?;
    let mut texture = Texture { width: 1, height: 1, texels: vec![[255; 4]] };
    let mut wrap = [Wrap::Repeat; 2];
    if let Some(used) = &material.texture {
        let missing = || format!("has a material that refers to texture {}, which it does not have", used.index);
        let used = file.gltf.textures().nth(used.index).ok_or_else(missing)?;
        texture = decode(file, &used.source(), material.alpha)?;
        wrap = [used.sampler().wrap_s(), used.sampler().wrap_t()].map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
        });
    }
    let texture_alpha = f32::from(texture.texels.iter().map(|texel| texel[3]).max().unwrap_or(0)) / 255.0;
    let most_alpha = texture_alpha * mesh.vertices.iter().map(AnimalVertex::alpha).fold(0.0, f32::max);
    let is_visible = match material.alpha {
        Alpha::Opaque | Alpha::OfTexture => true,
        Alpha::Mask { cutoff } => most_alpha >= cutoff,
        Alpha::Blend => most_alpha > 0.0,
    };
    let part = MeshPart { mesh, texture, wrap, is_blended: material.alpha == Alpha::Blend };
    Ok(Some(part).filter(|part| is_visible && !part.mesh.triangles.is_empty()))
}

fn triangles(
    file: &GltfFile,
    primitive: &Primitive,
    material: &Material,
    slots: &[usize],
    support: MaterialSupport,
) -> Read<Mesh<AnimalVertex>> {
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions | Semantic::Normals => file.check(&accessor, &[Three], &[F32]),
            Semantic::Joints(_) => file.check(&accessor, &[Four], &[U8, U16]),
            Semantic::Weights(_) => file.check(&accessor, &[Four], &[U8, U16, F32]),
            Semantic::TexCoords(_) => file.check(&accessor, &[Two], &[U8, U16, F32]),
            Semantic::Colors(_) => file.check(&accessor, &[Three, Four], &[U8, U16, F32]),
            _ => Ok(()),
        }?;
    }
    primitive.indices().map_or(Ok(()), |accessor| file.check(&accessor, &[Scalar], &[U8, U16, U32]))?;
    let reader = primitive.reader(|buffer| file.buffer(buffer));
    let first_slot = *slots.first().ok_or("has a skin with no joints")? as f32;
    let mut plain = AnimalVertex {
        openness: 0.9,
        bones: [first_slot; 4],
        weights: [1.0, 0.0, 0.0, 0.0],
        ..AnimalVertex::default()
    };
    let paint = |vertex: &mut AnimalVertex, own: Vec4| {
        let colour = material.colour * own;
        let has_alpha = matches!(material.alpha, Alpha::Mask { .. } | Alpha::Blend);
        vertex.colour = colour.truncate();
        vertex.set_alpha(if has_alpha { colour.w } else { 1.0 }, material.alpha.cutoff());
    };
    paint(&mut plain, Vec4::ONE);
    let mut vertices: Vec<_> =
        reader.read_positions().into_iter().flatten().map(|at| AnimalVertex { position: at.into(), ..plain }).collect();
    fill(&mut vertices, reader.read_normals(), |vertex, normal| vertex.normal = normal.into());
    if let Some(used) = &material.texture {
        let uvs = reader.read_tex_coords(used.uv_set).map(|uvs| uvs.into_f32());
        // With no coordinates at all, a texture is one flat colour.
        if uvs.is_none() && used.uv_set > 0 && matches!(support, MaterialSupport::Full) {
            return Err(format!("has a texture that is placed by TEXCOORD_{}, which its mesh lacks", used.uv_set));
        }
        fill(&mut vertices, uvs, |vertex, uv| vertex.uv = uv.into());
        vertices.iter_mut().for_each(|vertex| vertex.uv = used.uv_transform.transform_point2(vertex.uv));
    }
    let colours = reader.read_colors(0).map(|colours| colours.into_rgba_f32());
    fill(&mut vertices, colours, |vertex, own| paint(vertex, own.into()));
    let pulls = reader
        .read_joints(0)
        .zip(reader.read_weights(0))
        .map(|(joints, weights)| joints.into_u16().zip(weights.into_f32()));
    fill(&mut vertices, pulls, |vertex, (joints, weights)| {
        let total: f32 = weights.iter().sum();
        vertex.bones = joints.map(|joint| slots.get(usize::from(joint)).map_or(first_slot, |&slot| slot as f32));
        vertex.weights = if total > 0.0 { weights.map(|weight| weight / total) } else { vertex.weights };
    });
    let indices: Vec<u32> = reader
        .read_indices()
        .map_or_else(|| (0..vertices.len() as u32).collect(), |indices| indices.into_u32().collect());
    if indices.iter().any(|&index| index as usize >= vertices.len()) {
        return Err("has a triangle with a corner that is not among its vertices".into());
    }
    let mut mesh = Mesh { vertices, triangles: indices.as_chunks().0.to_vec() };
    if primitive.get(&Semantic::Normals).is_none() {
        // The format asks for flat faces, which would look like a toy beside the rest.
        smooth_normals(&mut mesh);
    }
    Ok(mesh)
}

fn fill<T>(vertices: &mut [AnimalVertex], values: Option<impl Iterator<Item = T>>, set: impl Fn(&mut AnimalVertex, T)) {
    vertices.iter_mut().zip(values.into_iter().flatten()).for_each(|(vertex, value)| set(vertex, value));
}

fn smooth_normals(mesh: &mut Mesh<AnimalVertex>) {
    let key = |position: Vec3| position.to_array().map(f32::to_bits);
    let mut sums = std::collections::HashMap::<_, Vec3>::new();
    for triangle in &mesh.triangles {
        let corners @ [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].position);
        corners.into_iter().for_each(|corner| *sums.entry(key(corner)).or_default() += (b - a).cross(c - a));
    }
    for vertex in &mut mesh.vertices {
        vertex.normal = sums.get(&key(vertex.position)).map_or(Vec3::Y, |sum| sum.normalize_or(Vec3::Y));
    }
}

fn decode(file: &GltfFile, source: &gltf::Image, alpha: Alpha) -> Read<Texture> {
    let bytes = match source.source() {
        gltf::image::Source::View { view, .. } => file.view(&view)?.into(),
        gltf::image::Source::Uri { uri, .. } => file.fetch(uri)?,
    };
    let fault = |cause: String| {
        format!(
            "has an image, number {}, that is not a PNG or JPEG up to {WIDEST_TEXTURE_PX} pixels wide: {cause}",
            source.index()
        )
    };
    let mut reader =
        image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|cause| fault(cause.to_string()))?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(WIDEST_TEXTURE_PX);
    limits.max_image_height = Some(WIDEST_TEXTURE_PX);
    reader.limits(limits);
    let picture = reader.decode().map_err(|cause| fault(cause.to_string()))?;
    let is_large = picture.width().max(picture.height()) > KEPT_TEXTURE_PX;
    let picture = if is_large { picture.thumbnail(KEPT_TEXTURE_PX, KEPT_TEXTURE_PX) } else { picture }.into_rgba8();
    let is_opaque = alpha == Alpha::Opaque;
    let texels = picture
        .pixels()
        .map(|&image::Rgba([red, green, blue, alpha])| [red, green, blue, if is_opaque { 255 } else { alpha }]);
    Ok(Texture { width: picture.width() as usize, height: picture.height() as usize, texels: texels.collect() })
}
