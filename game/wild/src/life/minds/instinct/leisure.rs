//! What some species do with their rest: lie up in shade, watch from a mound, or bathe in dust.

use crate::{
    action::Action,
    catalog::Skill,
    life::{event::EventKind, thinking::ThinkContext},
};
use base::math::least;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The sine of the sun's height from which shade is worth seeking.
const HOT_FROM: f32 = 0.4;
const LEAST_CROWN_M: f32 = 3.0;
/// A mound stands this far above the ground that is so far round it.
const MOUND_RISE_M: f32 = 0.6;
const MOUND_M: f32 = 6.0;
const SCANNING_SECONDS: f32 = 50.0;
const DUSTING_SECONDS: [f32; 2] = [4.0, 38.0];

impl ThinkContext<'_> {
    fn sun(&self) -> Vec3 {
        self.senses.terrain().land.region.sun.toward(self.senses.flora().sky().hour)
    }

    fn is_on_mound(&self, spot: Vec2) -> bool {
        self.senses.terrain().land.heights_m.prominence(spot, MOUND_M) * MOUND_M > MOUND_RISE_M
    }

    /// A mound in its active hours, or else the shadow of a tree on a hot day, if it has the skill.
    pub fn favourite_spot(&self, reach_m: f32) -> Option<Vec2> {
        let here = self.me.position;
        let terrain = self.senses.terrain();
        let is_open = |&spot: &Vec2| self.senses.walkability().is_good_goal(here, spot);
        if self.species.has(Skill::Scan) && self.is_active_hour() {
            let heights_m = &terrain.land.heights_m;
            let spots = heights_m.indices_around(here, reach_m).map(|index| heights_m.position(index));
            return least(spots.filter(|&spot| self.is_on_mound(spot)).filter(is_open), |spot| spot.distance(here));
        }
        let sun = self.species.has(Skill::Shade).then(|| self.sun()).filter(|sun| sun.y > HOT_FROM)?;
        let trees = terrain.plants_near(here, reach_m * 1.5).filter(|it| self.is_shady(it));
        let shadows =
            trees.map(|tree| tree.position - sun.xz() / sun.y * tree.height_m * 0.7 + Vec2::Y * tree.trunk_radius_m());
        least(shadows.filter(is_open), |spot| spot.distance(here))
    }

    fn is_shady(&self, plant: &crate::land::PlantRef) -> bool {
        plant.kind.is_tree()
            && plant.crown_radius_m() > LEAST_CROWN_M
            && !self.senses.flora().woods().is_dead(plant.position)
    }

    /// True while it is busy with one of these, and does not lie down.
    pub fn pass_the_time(&mut self) -> bool {
        let me = self.me;
        let seconds = self.seconds_in_state();
        if self.species.has(Skill::Scan)
            && seconds < SCANNING_SECONDS
            && !me.family.is_suckling
            && self.is_on_mound(me.position)
        {
            self.action = Action::Alert;
            self.report_once(EventKind::Scan);
            return true;
        }
        if self.species.has(Skill::Shade) && me.action.is_resting() && self.sun().y > HOT_FROM {
            let mut trees = self.senses.terrain().plants_near(me.position, 10.0);
            if !self.mind.has_reported && trees.any(|it| self.is_shady(&it)) {
                self.report_once(EventKind::Shade);
            }
        }
        let dusts = self.species.has(Skill::Dust)
            && (DUSTING_SECONDS[0]..DUSTING_SECONDS[1]).contains(&seconds)
            && self.state_rng("dust").chance(0.5)
            && self.sun().y > 0.15
            && self.senses.terrain().land.water_depth_m(me.position) < -0.05;
        if dusts {
            self.action = Action::Dust;
        }
        dusts
    }
}
