//! What a person has put on the land: meshes, hides and camera paths.

use base::math::{lift, share_along};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MOST_PROPS: usize = 1000;
const MOST_TRIANGLES: usize = 1_000_000;
const FURTHEST_M: f32 = 50_000.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneObjects {
    pub props: Arc<[Prop]>,
    /// Where the director prefers to take bush shots from.
    pub hides: Vec<Vec2>,
    pub camera_paths: Vec<CameraPath>,
}

/// A flight through keys, each a position and the way that the lens faces there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CameraPath {
    pub keys: Vec<(Vec3, Vec3)>,
    pub focal_mm: f32,
}

/// A position, a normal and a place on the picture.
pub type PropVertex = (Vec3, Vec3, Vec2);

/// One surface of a scene's mesh, where it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub vertices: Vec<PropVertex>,
    pub triangles: Vec<[u32; 3]>,
    /// Reflectance, which multiplies the picture's.
    pub colour: Vec3,
    pub picture: Option<Arc<PropPicture>>,
    /// Whether animals must walk round it.
    pub is_obstacle: bool,
    /// The convex hull of its shadow under a sun overhead, and the box round it.
    outline: Vec<Vec2>,
    low: Vec3,
    high: Vec3,
}

/// In sRGB with alpha, in rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PropPicture {
    pub width: usize,
    pub texels: Vec<[u8; 4]>,
}

impl SceneObjects {
    /// The error is a cause, for the caller to put after the file's name.
    pub fn check(&self) -> Result<(), String> {
        let triangles: usize = self.props.iter().map(|prop| prop.triangles.len()).sum();
        if self.props.len() > MOST_PROPS || triangles > MOST_TRIANGLES {
            return Err(format!(
                "its meshes have {} surfaces and {triangles} triangles, and the limits are {MOST_PROPS} and {MOST_TRIANGLES}",
                self.props.len()
            ));
        }
        if !self.props.iter().all(Prop::is_valid) {
            return Err("one of its meshes is damaged, or more than 50 km away".into());
        }
        self.camera_paths.iter().try_for_each(CameraPath::check)
    }

    /// Whether a spot is within `margin_m` of an obstacle.
    #[inline]
    pub(crate) fn blocks(&self, point: Vec2, margin_m: f32) -> bool {
        self.props.iter().any(|prop| prop.is_obstacle && prop.covers(point, margin_m))
    }
}

impl CameraPath {
    pub fn check(&self) -> Result<(), String> {
        if !(2..=64).contains(&self.keys.len()) {
            return Err(format!("a camera path needs 2 to 64 keys, not {}", self.keys.len()));
        }
        let is_valid = |(position, facing): &(Vec3, Vec3)| position.length() < FURTHEST_M && facing.is_normalized();
        let is_whole = self.keys.iter().all(is_valid) && (8.0..=400.0).contains(&self.focal_mm);
        is_whole.then_some(()).ok_or_else(|| "a camera path needs keys within 50 km, and a lens of 8 to 400 mm".into())
    }

    /// The position and the facing at a share of the way, on a Catmull-Rom spline through the keys.
    pub fn at(&self, share: f32) -> (Vec3, Vec3) {
        let last = self.keys.len() - 1;
        let along = share.clamp(0.0, 1.0) * last as f32;
        let leg = (along as usize).min(last - 1);
        let along = along - leg as f32;
        let ease = base::math::smoothstep(0.0, 1.0, along);
        let spline = |part: fn(&(Vec3, Vec3)) -> Vec3| {
            let slope = |key: usize| {
                let before = key.saturating_sub(1);
                let after = (key + 1).min(last);
                (part(&self.keys[after]) - part(&self.keys[before])) / (after - before) as f32
            };
            let bend = (slope(leg) * (1.0 - along) - slope(leg + 1) * along) * along * (1.0 - along);
            part(&self.keys[leg]).lerp(part(&self.keys[leg + 1]), ease) + bend
        };
        (spline(|key| key.0), spline(|key| key.1).normalize_or(Vec3::X))
    }
}

impl Prop {
    /// White, and no obstacle.
    pub fn new(vertices: Vec<PropVertex>, triangles: Vec<[u32; 3]>) -> Self {
        let positions = || vertices.iter().map(|vertex| vertex.0);
        Self {
            outline: convex_hull(positions().map(Vec3::xz).collect()),
            low: positions().fold(Vec3::MAX, Vec3::min),
            high: positions().fold(Vec3::MIN, Vec3::max),
            vertices,
            triangles,
            colour: Vec3::ONE,
            picture: None,
            is_obstacle: false,
        }
    }

    /// The lowest and the highest corner of the box round it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.low, self.high)
    }

    /// Whether a point is within `margin_m` of the upright prism round it.
    pub fn touches(&self, point: Vec3, margin_m: f32) -> bool {
        (self.low.y - margin_m..=self.high.y + margin_m).contains(&point.y) && self.covers(point.xz(), margin_m)
    }

    fn covers(&self, point: Vec2, margin_m: f32) -> bool {
        let edges = || self.outline.iter().copied().zip(self.outline.iter().copied().cycle().skip(1));
        let is_near = |(from, to): (Vec2, Vec2)| {
            from.lerp(to, share_along(lift(from, 0.0), lift(to, 0.0), lift(point, 0.0))).distance(point) <= margin_m
        };
        point.cmpge(self.low.xz() - margin_m).all()
            && point.cmple(self.high.xz() + margin_m).all()
            && (edges().all(|(from, to)| (to - from).perp_dot(point - from) > 0.0) || edges().any(is_near))
    }

    fn is_valid(&self) -> bool {
        let is_whole = |picture: &Arc<PropPicture>| {
            let PropPicture { width, texels } = &**picture;
            (1..=4096).contains(width) && (1..=4096).contains(&(texels.len() / width)) && texels.len() % width == 0
        };
        !self.triangles.is_empty()
            && self.vertices.iter().all(|vertex| vertex.0.length() < FURTHEST_M)
            && self.triangles.as_flattened().iter().all(|&index| (index as usize) < self.vertices.len())
            && self.picture.as_ref().is_none_or(is_whole)
    }
}

/// Andrew's monotone chain.
fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., before, last] if (last - before).perp_dot(point - before) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}
