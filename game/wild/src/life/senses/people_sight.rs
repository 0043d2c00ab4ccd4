//! What a person notices. Their range is short, so single trunks count.

use super::{Sense, Senses};
use crate::{action::Action, catalog::Wariness, life::animal::Animal};
use base::math::{lift, share_along};
use glam::{Vec2, Vec3, Vec3Swizzles};

impl Senses<'_> {
    /// As [`Senses::notices`], for a person.
    pub(crate) fn perceives(&self, wariness: &Wariness, other: &Animal) -> Option<Sense> {
        let lowered = if matches!(other.action, Action::Lie | Action::Sleep | Action::Fall) { 0.4 } else { 1.0 };
        let back_m = self.traits_of(other).size.hip_m * other.build.scale * lowered;
        if other.action == Action::Hide {
            None
        } else if self.distance_m(other) < self.species.senses.hearing_m {
            Some(Sense::Hearing)
        } else {
            (self.me.action != Action::Sleep && self.sees(wariness, self.feet_of(other) + Vec3::Y * back_m))
                .then_some(Sense::Sight)
        }
    }

    /// Whether a person can see a point.
    pub(crate) fn sees(&self, wariness: &Wariness, target: Vec3) -> bool {
        let spot = target.xz();
        let here = self.me.position;
        let terrain = self.terrain();
        let gap_m = here.distance(spot);
        if gap_m > self.species.senses.sight_m
            || (spot - here).dot(self.me.forward) < gap_m * self.traits.cos_half_field
        {
            return false;
        }
        let ground_m = |spot: Vec2| terrain.land.ground_m(spot);
        let eye_m = self.feet_of(self.me).y + wariness.eye_m;
        let line_m = |share: f32| eye_m + (target.y - eye_m) * share;
        let mut shares = (1..gap_m as u32).map(|metre| metre as f32 / gap_m);
        shares.all(|share| ground_m(here.lerp(spot, share)) < line_m(share))
            && !terrain.plants_near(here.midpoint(spot), gap_m / 2.0 + 2.5).any(|plant| {
                let share = share_along(lift(here, 0.0), lift(spot, 0.0), lift(plant.position, 0.0));
                (0.02..0.98).contains(&share)
                    && here.lerp(spot, share).distance(plant.position) < plant.trunk_radius_m()
                    && line_m(share) < ground_m(plant.position) + plant.height_m
                    && !self.valley.works.is_felled(&plant)
            })
    }
}
