//! Where things go in a camp: a fire, a lean-to that opens onto it, a woodpile, and a seat for everyone.

use base::math::least;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A camp has so many seats and beds, and a band so many people.
pub(crate) const PLACES: u8 = 6;
const SEAT_M: f32 = 1.7;
const BED_M: f32 = 2.85;
const BED_WIDTH_M: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camp {
    pub hearth: Vec2,
    /// Of length 1.
    pub toward_shelter: Vec2,
}

/// A spot to which things are brought. Each names its camp first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum WorkSite {
    Hearth(u8),
    Shelter(u8),
    Pile(u8),
    Seat(u8, u8),
}

impl Camp {
    /// From the hearth to the lean-to's ridge, and to where its roof meets the ground.
    pub const ROOF_FRONT_M: f32 = 2.3;
    pub const ROOF_BACK_M: f32 = 5.3;
    pub const RIDGE_HEIGHT_M: f32 = 2.15;
    pub const HALF_WIDTH_M: f32 = 2.7;

    /// The height of the lean-to's roof above a spot that it covers, once it is built.
    pub fn roof_over_m(&self, spot: Vec2) -> Option<f32> {
        let local = self.local(spot);
        let front_m = Self::ROOF_FRONT_M;
        let back_m = Self::ROOF_BACK_M;
        ((front_m..back_m).contains(&local.x) && local.y.abs() < Self::HALF_WIDTH_M)
            .then(|| Self::RIDGE_HEIGHT_M * (back_m - local.x) / (back_m - front_m))
    }

    pub(crate) fn spot(&self, site: WorkSite) -> Vec2 {
        self.on_map(match site {
            WorkSite::Hearth(_) => Vec2::ZERO,
            WorkSite::Shelter(_) => vec2(BED_M, 0.0),
            WorkSite::Pile(_) => vec2(-1.5, 4.2),
            WorkSite::Seat(_, place) => Vec2::from_angle(offset(place) * 0.85) * -SEAT_M,
        })
    }

    pub(crate) fn bed(&self, place: u8) -> Vec2 {
        self.on_map(vec2(BED_M, -offset(place) * BED_WIDTH_M))
    }

    /// Where someone stands outside the lean-to to work on it, and a spot on it that they face.
    pub(crate) fn building_spot(&self, place: u8) -> (Vec2, Vec2) {
        let middle_m = Self::ROOF_FRONT_M.midpoint(Self::ROOF_BACK_M);
        let across_m = -offset(place) * 1.2;
        let [stand, facing] = match across_m.abs() < Self::HALF_WIDTH_M {
            true => [Self::ROOF_BACK_M + 0.6, middle_m].map(|along_m| vec2(along_m, across_m)),
            false => {
                [(Self::HALF_WIDTH_M + 0.6).copysign(across_m), 0.0].map(|across_m| vec2(middle_m + 0.6, across_m))
            }
        };
        (self.on_map(stand), self.on_map(facing))
    }

    /// Where to head for `to`, so as to pass round the fire and the low part of the lean-to.
    pub(crate) fn way_round(&self, from: Vec2, to: Vec2) -> Vec2 {
        let roof =
            (vec2(BED_M + 0.4, -Self::HALF_WIDTH_M - 0.3), vec2(Self::ROOF_BACK_M + 0.3, Self::HALF_WIDTH_M + 0.3));
        let start = self.local(from);
        let end = self.local(to);
        let corners =
            [roof, (Vec2::splat(-0.65), Vec2::splat(0.65))].map(|(low, high)| corner_round(start, end, low, high));
        least(corners.into_iter().flatten(), |corner| corner.distance(start)).map_or(to, |corner| self.on_map(corner))
    }

    fn on_map(&self, local: Vec2) -> Vec2 {
        self.hearth + self.toward_shelter.rotate(local)
    }

    fn local(&self, spot: Vec2) -> Vec2 {
        let offset = spot - self.hearth;
        vec2(offset.dot(self.toward_shelter), offset.dot(self.toward_shelter.perp()))
    }
}

/// From the middle of the row.
fn offset(place: u8) -> f32 {
    f32::from(place) - f32::from(PLACES - 1) / 2.0
}

/// The corner by which to pass a rectangle, if that is in the way and holds neither end.
fn corner_round(from: Vec2, to: Vec2, low: Vec2, high: Vec2) -> Option<Vec2> {
    const ROOM_M: f32 = 0.45;
    let holds = |point: Vec2| point.cmpgt(low).all() && point.cmplt(high).all();
    let crosses = |from: Vec2, to: Vec2| {
        let [one, other] = [low, high].map(|side| (side - from) / (to - from));
        one.min(other).max_element().max(0.0) < one.max(other).min_element().min(1.0)
    };
    if holds(from) || holds(to) || !crosses(from, to) {
        return None;
    }
    let low = low - ROOM_M;
    let high = high + ROOM_M;
    let corners = [low, high, vec2(low.x, high.y), vec2(high.x, low.y)];
    let onward_m = |&corner: &Vec2| {
        let next = corners.iter().filter(|&&next| !crosses(corner, next) && !crosses(next, to));
        let by_next_m = next.map(|&next| corner.distance(next) + next.distance(to)).fold(f32::MAX, f32::min);
        from.distance(corner) + by_next_m
    };
    least(corners.into_iter().filter(|&corner| from.distance(corner) > 0.3 && !crosses(from, corner)), onward_m)
}
