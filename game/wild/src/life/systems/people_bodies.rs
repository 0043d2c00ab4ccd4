//! People's sleep, hunger and warmth, and the things that they notice on the ground.

use crate::{
    action::Action,
    camp::Item,
    catalog::{Article, People},
    life::{
        animal::{Animal, Exertion, HeatExposure},
        senses::is_shaded,
        state::ValleyState,
    },
};
use base::math::lift;
use std::sync::Arc;

impl ValleyState {
    /// What a person's metabolism has beyond an animal's.
    pub(crate) fn metabolise_person(&mut self, index: usize, people: &People, spent: &Exertion) {
        let &Exertion { seconds, days, eaten, .. } = spent;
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

    fn exposure(&self, me: &Animal, people: &People) -> HeatExposure {
        let conditions = self.conditions_at(self.tick.time());
        let fires = self.works.all(Article::Campfire).filter(|fire| fire.is_burning(self.tick));
        let region = &self.world().land.region;
        HeatExposure {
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
        let height_m = |thing: &Item| if thing.piece.article == Article::Log { 0.3 } else { 0.12 };
        let top = |thing: &Item| lift(thing.position, self.terrain().land.ground_m(thing.position) + height_m(thing));
        let seen = unknown.filter(|thing| senses.sees(&people.life.senses, top(thing)));
        for id in seen.map(|thing| thing.id).collect::<Vec<_>>() {
            Arc::make_mut(&mut self.works).thing_mut(id).into_iter().for_each(|thing| thing.is_known = true);
        }
    }
}
