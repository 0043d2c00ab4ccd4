//! Opens a glTF, and reads its nodes and animations.

use super::{
    RiggedModel,
    clip::{AnimationClip, Channel, Joint, as_turn},
    file::{GltfFile, Read},
    material::{EXTENSIONS, MaterialSupport},
    morphs::has_morphs,
    surface::Surfaces,
};
use base::store::Fault;
use glam::{Affine3A, Vec3, Vec4};
use gltf::{
    Animation, Gltf, Node,
    accessor::{DataType, Dimensions},
    animation::{Interpolation, Property, util::ReadOutputs},
};
use std::collections::BTreeMap;
use wild::catalog::GltfModel;

const MOST_NODES: usize = 2000;

pub(super) fn read(model: &GltfModel, support: MaterialSupport) -> Result<RiggedModel, Fault> {
    let in_file = |cause: String| Fault::new("model.file", format!("{} {cause}", model.file));
    let gltf = parse(model.bytes()).map_err(in_file)?;
    let nodes = scene_nodes(&gltf).map_err(in_file)?;
    let order = nodes.iter().enumerate().map(|(place, (_, node))| (node.index(), place)).collect();
    let file = GltfFile::new(model, &gltf, order).map_err(in_file)?;
    let mut surfaces = Surfaces::new(support);
    nodes.iter().try_for_each(|(_, node)| surfaces.add(&file, node)).map_err(in_file)?;
    if surfaces.parts.is_empty() {
        return Err(in_file("has no triangles in its scene, or only transparent ones".into()));
    }
    let mut clips = BTreeMap::new();
    for (&pose, name) in &model.clips {
        let animation =
            find_animation(&gltf, name).map_err(|cause| Fault::new(format!("model.clips.{pose}"), cause))?;
        clips.insert(pose, clip(&file, &animation).map_err(in_file)?);
    }
    let at_rest = |(parent, node): &(Option<usize>, Node)| {
        let (offset, turn, scale) = node.transform().decomposed();
        (*parent, Joint { offset: offset.into(), turn: as_turn(turn.into()), scale: scale.into() })
    };
    let nodes = nodes.iter().map(at_rest).collect();
    Ok(RiggedModel { parts: surfaces.parts, nodes, bones: surfaces.bones, clips, fit: Affine3A::IDENTITY })
}

fn parse(bytes: &[u8]) -> Read<Gltf> {
    let unreadable = |cause: gltf::Error| format!("is not a glTF 2.0 that Wildreel can read: {cause}");
    // The parser trusts a binary's stated length, and its checks trust the index of each position accessor.
    let stated_length =
        bytes.strip_prefix(b"glTF").and_then(|rest| Some(u32::from_le_bytes(*rest.get(4..)?.first_chunk()?)));
    if stated_length.is_some_and(|length| !(20..=bytes.len()).contains(&(length as usize))) {
        return Err("is cut short or damaged".into());
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(unreadable)?;
    let mut root = document.into_json();
    root.extensions_required.retain(|name| !EXTENSIONS.contains(&name.as_str()));
    let mut attributes =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    let is_sourceless =
        |image: &gltf::json::Image| image.buffer_view.map_or(image.uri.is_none(), |_| image.mime_type.is_none());
    if attributes.any(|index| index.value() >= root.accessors.len()) || root.images.iter().any(is_sourceless) {
        return Err("refers to data that it does not have".into());
    }
    let is_known = |channel: &gltf::json::animation::Channel| {
        channel.target.node.value() < root.nodes.len()
            && channel.target.path != gltf::json::validation::Checked::Invalid
    };
    if !root.animations.iter().flat_map(|animation| &animation.channels).all(is_known) {
        return Err("animates something other than the place of a node".into());
    }
    Ok(Gltf { document: gltf::Document::from_json(root).map_err(unreadable)?, blob })
}

/// Each with the place of its parent, which comes before it.
fn scene_nodes(gltf: &Gltf) -> Read<Vec<(Option<usize>, Node<'_>)>> {
    let scene = gltf.default_scene().or_else(|| gltf.scenes().next()).ok_or("has no scene")?;
    let mut nodes: Vec<_> = scene.nodes().map(|node| (None, node)).collect();
    let mut place = 0;
    while let Some((_, node)) = nodes.get(place).cloned() {
        nodes.extend(node.children().map(|child| (Some(place), child)));
        if nodes.len() > MOST_NODES {
            return Err(format!("has more than the limit of {MOST_NODES} nodes, or a node inside itself"));
        }
        place += 1;
    }
    Ok(nodes)
}

fn find_animation<'a>(gltf: &'a Gltf, wanted: &str) -> Read<Animation<'a>> {
    let name = |animation: &Animation| animation.name().map_or(animation.index().to_string(), str::to_owned);
    let exact = gltf.animations().find(|animation| name(animation) == wanted);
    exact
        .or_else(|| gltf.animations().find(|animation| name(animation).eq_ignore_ascii_case(wanted.trim())))
        .ok_or_else(|| {
            let known: Vec<String> = gltf.animations().map(|animation| name(&animation)).collect();
            format!(
                "names the clip {wanted:?}, and the model has {}",
                if known.is_empty() { "none".into() } else { known.join(", ") }
            )
        })
}

fn clip(file: &GltfFile, animation: &Animation) -> Read<AnimationClip> {
    let mut channels = Vec::new();
    for channel in animation.channels().filter(|channel| channel.target().property() != Property::MorphTargetWeights) {
        let sampler = channel.sampler();
        let property = channel.target().property();
        let Some(&node) = file.order.get(&channel.target().node().index()) else { continue };
        file.check(&sampler.input(), &[Dimensions::Scalar], &[DataType::F32])?;
        match property {
            Property::Rotation => {
                file.check(&sampler.output(), &[Dimensions::Vec4], &[DataType::F32, DataType::I16, DataType::I8])
            }
            _ => file.check(&sampler.output(), &[Dimensions::Vec3], &[DataType::F32]),
        }?;
        let reader = channel.reader(|buffer| file.buffer(buffer));
        let values: Vec<Vec4> = match reader.read_outputs() {
            Some(ReadOutputs::Translations(values) | ReadOutputs::Scales(values)) => {
                values.map(|value| Vec3::from(value).extend(0.0)).collect()
            }
            Some(ReadOutputs::Rotations(values)) => values.into_f32().map(Vec4::from).collect(),
            _ => Vec::new(),
        };
        // A spline's keys have a tangent to either side, and are played as straight lines.
        let per_key = if sampler.interpolation() == Interpolation::CubicSpline { 3 } else { 1 };
        let keys: Vec<_> = reader
            .read_inputs()
            .into_iter()
            .flatten()
            .zip(values.into_iter().skip(per_key / 2).step_by(per_key))
            .collect();
        if keys.is_empty() || !keys.iter().all(|key| key.0.is_finite() && key.1.is_finite()) {
            return Err(format!("has damaged keys in animation {}", animation.index()));
        }
        channels.push(Channel { node, property, is_stepped: sampler.interpolation() == Interpolation::Step, keys });
    }
    let times = || channels.iter().flat_map(|channel| &channel.keys).map(|key| key.0);
    let start_seconds = times().reduce(f32::min).unwrap_or(0.0);
    let seconds = (times().fold(start_seconds, f32::max) - start_seconds).max(0.01);
    Ok(AnimationClip {
        channels,
        start_seconds,
        seconds,
        drift_m: 0.0,
        stride_m: 0.0,
        has_morphs: has_morphs(file, animation),
    })
}
