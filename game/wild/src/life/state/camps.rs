//! Questions about people's camps that minds and systems both ask.

use super::ValleyState;
use crate::{
    camp::{Camp, WorkSite},
    catalog::{Article, People},
    land::PlantRef,
};
use glam::Vec2;

impl ValleyState {
    /// Those whose shelter stands.
    pub(crate) fn sheltered_camps(&self) -> impl Iterator<Item = &Camp> {
        self.works.all(Article::Shelter).filter_map(|shelter| match shelter.site? {
            WorkSite::Shelter(camp) => self.works.camps.get(usize::from(camp)),
            _ => None,
        })
    }

    /// The hearth that animals keep from, if a spot lies within its reach, widened by `margin_m`.
    #[inline]
    pub(crate) fn shunned_hearth(&self, spot: Vec2, margin_m: f32) -> Option<Vec2> {
        let reach_m = self.environment.people.as_ref()?.life.camp.shunned_m + margin_m;
        let hearths = self.works.camps.iter().map(|camp| camp.hearth);
        let is_lived_in = || self.animals.iter().rev().any(|it| it.mind.person.is_some());
        hearths.into_iter().find(|hearth| hearth.distance(spot) < reach_m).filter(|_| is_lived_in())
    }
}

impl People {
    /// They leave the trees that squirrels live in.
    pub(crate) fn can_fell(&self, plant: &PlantRef) -> bool {
        let felling = &self.crafts.felling;
        plant.kind.is_tree()
            && !plant.can_be_climbed()
            && (felling.shortest_m..=felling.tallest_m).contains(&plant.height_m)
    }
}
