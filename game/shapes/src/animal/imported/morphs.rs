//! Finds clips whose motion is all in morph targets, which are not played.

use super::{MEASURES, RiggedModel, file::GltfFile};
use base::store::Fault;
use gltf::{
    Animation,
    accessor::{
        DataType::{F32, I8, I16, U8, U16},
        Dimensions::Scalar,
    },
    animation::{Channel, Property, util::ReadOutputs},
};
use wild::catalog::{GltfModel, Pose};

/// Less than this share of the height is rounding, and no motion.
const LEAST_MOTION: f32 = 0.001;

/// Some exporters key every weight in every clip, so a channel that holds the mesh's own weights does not count.
pub(super) fn has_morphs(file: &GltfFile, animation: &Animation) -> bool {
    let changes_shape = |channel: Channel| {
        if file.check(&channel.sampler().output(), &[Scalar], &[F32, I8, I16, U8, U16]).is_err() {
            return true;
        }
        let node = channel.target().node();
        let at_rest = node.weights().or_else(|| node.mesh()?.weights()).filter(|it| !it.is_empty()).unwrap_or(&[0.0]);
        match channel.reader(|buffer| file.buffer(buffer)).read_outputs() {
            Some(ReadOutputs::MorphTargetWeights(weights)) => {
                weights.into_f32().zip(at_rest.iter().cycle()).any(|(weight, &at_rest)| weight != at_rest)
            }
            _ => false,
        }
    };
    let is_morph = |channel: &Channel| {
        let target = channel.target();
        target.property() == Property::MorphTargetWeights && file.order.contains_key(&target.node().index())
    };
    animation.channels().filter(is_morph).any(changes_shape)
}

impl RiggedModel {
    pub(super) fn check_morphs(&self, model: &GltfModel) -> Result<(), Fault> {
        let is_frozen = |pose: &Pose| self.clips[pose].has_morphs && self.is_still(*pose, model.height_m);
        let Some((pose, name)) = model.clips.iter().find(|(pose, _)| is_frozen(pose)) else { return Ok(()) };
        let cause = format!(
            "names the clip {name:?}, which only morph targets (shape keys) animate in {}. Wildreel plays bones \
             alone: animate the clip with bones and export it again, or name another clip",
            model.file
        );
        Err(Fault::new(format!("model.clips.{pose}"), cause))
    }

    /// It watches the skin, as keys may hold still, move a node with no mesh, or only carry the model forward.
    fn is_still(&self, pose: Pose, height_m: f32) -> bool {
        let clip = &self.clips[&pose];
        let every = self.sampling_step();
        // A gait must move. For another pose it is enough that the bones leave their rest.
        let reference = if clip.stride_m > 0.0 { self.skinned(pose, 0.0, every) } else { self.skin(&[], every) };
        (0..MEASURES).all(|index| {
            let skin = self.skinned(pose, index as f32 / MEASURES as f32, every);
            skin.iter().zip(&reference).all(|(point, before)| point.distance(*before) < height_m * LEAST_MOTION)
        })
    }
}
