//! What the valley does for people: it settles them, keeps their bodies, and carries out their work.
//! Their thinking is in `mind::people`.

mod drives;
mod founding;
mod shade;
mod sight;
mod work;

pub use drives::{Comfort, Drives};
pub(super) use founding::head_count;
pub(super) use shade::is_shaded;
pub(super) use sight::Threats;
pub(super) use work::{STINT_TICKS, Step};

use super::{Animal, Valley};
use crate::{
    action::Action,
    camp::{Camp, Site, Thing},
    catalog::{Article, People},
};
use drives::Exposure;
use std::sync::Arc;

impl Valley {
    /// A person's share of upkeep. `eaten` is a share of the meal that takes one from starving to full.
    pub(super) fn keep_up_person(&mut self, index: usize, people: &People, (seconds, days): (f32, f32), eaten: f32) {
        let me = &self.animals[index];
        let life = &people.life;
        let surroundings_c = self.exposure(me, people).temperature_c(&life.warmth);
        self.look_for_things(index, people);
        let me = &mut self.animals[index];
        let Some(drives) = me.mind.person.as_mut().map(|person| &mut person.drives) else { return };
        drives.tire(life, days * 24.0, me.action == Action::Sleep);
        me.needs.hunger = drives.hunger(life, days * 24.0, eaten);
        drives.feel(&life.warmth, seconds, surroundings_c);
    }

    fn exposure(&self, me: &Animal, people: &People) -> Exposure {
        let conditions = self.conditions_at(self.tick as f64);
        let fires = self.works.all(Article::Campfire).filter(|fire| fire.is_burning(self.tick));
        let region = &self.world().land.region;
        Exposure {
            warmest: region.climate.warmest,
            conditions,
            is_shaded: region.sun.toward(conditions.hour).y > 0.0 && is_shaded(self, people, me.position, &conditions),
            is_sheltered: self.sheltered_camps().any(|camp| camp.roof_over_m(me.position).is_some()),
            is_working: me.speed_mps > 0.0 || matches!(me.action, Action::Chop | Action::Crouch),
            fire_m: fires.map(|fire| fire.position.distance(me.position)).fold(f32::MAX, f32::min),
        }
    }

    fn look_for_things(&mut self, index: usize, people: &People) {
        let senses = self.senses(&self.animals[index]);
        let unknown = self.works.things.iter().filter(|thing| !thing.is_known && senses.me.action != Action::Sleep);
        // Ground a few metres off hides what lies flat, so the eye goes to the top of a thing.
        let height_m = |thing: &Thing| if thing.piece.article == Article::Log { 0.3 } else { 0.12 };
        let seen = unknown.filter(|thing| senses.sees(&people.life.senses, thing.position, height_m(thing)));
        for id in seen.map(|thing| thing.id).collect::<Vec<_>>() {
            Arc::make_mut(&mut self.works).thing_mut(id).into_iter().for_each(|thing| thing.is_known = true);
        }
    }

    /// Those whose shelter stands.
    fn sheltered_camps(&self) -> impl Iterator<Item = &Camp> {
        self.works.all(Article::Shelter).filter_map(|shelter| match shelter.site? {
            Site::Shelter(camp) => self.works.camps.get(usize::from(camp)),
            _ => None,
        })
    }

    /// The hearth that animals keep from, if a spot lies within its reach, widened by `margin_m`.
    #[inline]
    pub(super) fn shunned_hearth(&self, spot: glam::Vec2, margin_m: f32) -> Option<glam::Vec2> {
        let reach_m = self.stage.people.as_ref()?.life.camp.shunned_m + margin_m;
        let hearths = self.works.camps.iter().map(|camp| camp.hearth);
        let is_lived_in = || self.animals.iter().rev().any(|it| it.mind.person.is_some());
        hearths.into_iter().find(|hearth| hearth.distance(spot) < reach_m).filter(|_| is_lived_in())
    }
}
