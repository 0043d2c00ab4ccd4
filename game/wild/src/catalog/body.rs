//! The shape and colours of a species, standing square.
//! Points are `[forward, up, out]` in metres from the ground under its middle; the left mirrors the right.

use crate::{
    store::value::{Colour, point, positive, within},
    word_enum,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const MOST_PIECES: usize = 200;

word_enum! {
    /// A bone of the four-legged body plan. Those from `Ear` on come in pairs.
    pub enum Bone {
        Pelvis, Chest, LowerNeck, UpperNeck, Head, TailBase, TailTip,
        Ear, UpperArm, Forearm, ForeCannon, ForeFoot, Thigh, Shank, HindCannon, HindFoot,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Body {
    pub spine: Spine,
    pub fore_leg: Leg,
    pub hind_leg: Leg,
    /// Blended into one skin.
    pub masses: Vec<Mass>,
    pub eye: Eye,
    pub ear: Ear,
    /// Worn by males.
    #[serde(default)]
    pub antlers: Vec<Tine>,
}

/// The joints along the middle of the body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spine {
    #[serde(deserialize_with = "point::<_, 5>")]
    pub tail_middle: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub tail_root: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub waist: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub neck_root: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub neck_middle: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub poll: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub nose: Vec3,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Leg {
    /// Shoulder or hip.
    #[serde(deserialize_with = "point::<_, 5>")]
    pub root: Vec3,
    /// Elbow or stifle.
    #[serde(deserialize_with = "point::<_, 5>")]
    pub knee: Vec3,
    /// Wrist or hock.
    #[serde(deserialize_with = "point::<_, 5>")]
    pub ankle: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub fetlock: Vec3,
}

/// A rounded cone of flesh that moves with one bone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mass {
    pub bone: Bone,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub from: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub to: Vec3,
    pub radii_m: [Radius; 2],
    /// Its thickness across the body, as a share of its radius.
    #[serde(deserialize_with = "positive::<_, 3>")]
    pub width: f32,
    /// How far it melts into the masses before it.
    #[serde(deserialize_with = "positive::<_, 1>")]
    pub blend_m: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Radius(#[serde(deserialize_with = "positive::<_, 2>")] pub f32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Eye {
    #[serde(deserialize_with = "point::<_, 5>")]
    pub at: Vec3,
    pub radius_m: Radius,
    pub colour: Colour,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ear {
    #[serde(deserialize_with = "point::<_, 5>")]
    pub from: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub to: Vec3,
    pub radius_m: Radius,
    /// How far up the ear is widest: 0 is a triangle, 0.5 a leaf.
    #[serde(deserialize_with = "within::<_, 0, 1>")]
    pub widest: f32,
    pub outside: Colour,
    pub inside: Colour,
}

/// A curved, tapering rod of antler.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tine {
    #[serde(deserialize_with = "point::<_, 5>")]
    pub from: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub through: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub to: Vec3,
    pub radius_m: Radius,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Coat {
    pub back: Colour,
    pub flank: Colour,
    pub belly: Colour,
    /// How much single hairs differ in shade.
    #[serde(deserialize_with = "within::<_, 0, 1>")]
    pub grizzle: f32,
    /// Painted in order.
    #[serde(default)]
    pub markings: Vec<Marking>,
}

/// Colours the skin near a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Marking {
    #[serde(deserialize_with = "point::<_, 5>")]
    pub from: Vec3,
    #[serde(deserialize_with = "point::<_, 5>")]
    pub to: Vec3,
    pub radius_m: Radius,
    /// The share of the radius over which it fades.
    #[serde(deserialize_with = "positive::<_, 1>")]
    pub fade: f32,
    pub colour: Colour,
}

impl Body {
    /// From the middle of the body to the nose.
    pub fn reach_m(&self) -> f32 {
        self.spine.nose.x
    }

    /// To the top of the head, antlers aside.
    pub fn height_m(&self) -> f32 {
        self.spine.poll.y.max(self.spine.waist.y)
    }

    pub(super) fn check(&self, coat: &Coat) -> Result<(), String> {
        if self.masses.is_empty() || self.masses.len() + self.antlers.len() + coat.markings.len() > MOST_PIECES {
            return Err(format!(
                "[body] needs at least one mass, and at most {MOST_PIECES} masses, tines and markings"
            ));
        }
        for (name, leg) in [("fore_leg", &self.fore_leg), ("hind_leg", &self.hind_leg)] {
            if ![0.0, leg.fetlock.y, leg.ankle.y, leg.knee.y, leg.root.y].is_sorted_by(|low, high| low + 0.001 < *high)
            {
                return Err(format!("[body.{name}] root, knee, ankle and fetlock must descend, and stay above 0"));
            }
        }
        let Spine { tail_root, waist, neck_root, neck_middle, poll, nose, .. } = &self.spine;
        if nose.x <= 0.0 || ![tail_root, waist, neck_root, neck_middle, poll, nose].is_sorted_by(|a, b| a.x < b.x) {
            return Err(
                "[body.spine] the joints from tail_root to nose must each lie further forward, the nose past 0".into(),
            );
        }
        Ok(())
    }
}
