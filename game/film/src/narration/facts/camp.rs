//! What a person is making, and what their camp has so far.

use super::{
    CastPart, Circumstance, Excerpt, SECOND_TICKS, ShotFacts, Trait,
    animal::{MOSTLY, share_doing},
    those_that_hold,
};
use crate::Lens;
use base::math::lift;
use wild::{
    TickTime,
    action::Action,
    camp::{Grip, Item},
    catalog::Article,
    life::EventKind,
};

/// A fire or a shelter this near is part of the scene.
const CAMP_M: f32 = 8.0;
const SEEN_M: f32 = 45.0;
/// What was made is news for this long.
const NEWS_TICKS: f64 = 16.0 * SECOND_TICKS;

pub(super) fn describe(facts: &mut ShotFacts, excerpt: Excerpt, lens: &Lens) {
    let Some(track) = facts.shot.subject.and_then(|id| excerpt.take.reel.track(id)) else {
        let from = excerpt.ticks.from;
        let works = excerpt.take.reel.works_at(excerpt.ticks.from);
        let is_shown = |thing: &Item| {
            let point = lift(thing.position, excerpt.land.ground_m(thing.position) + 1.0);
            lens.frames(point) && point.distance(lens.position) < SEEN_M
        };
        return facts.note([
            (Circumstance::Fire, works.all(Article::Campfire).any(|fire| is_shown(fire) && fire.blaze(from) > 0.3)),
            (Circumstance::Shelter, works.all(Article::Shelter).any(is_shown)),
        ]);
    };
    if !excerpt.species[track.species].is_person() {
        return;
    }
    let from = excerpt.ticks.from;
    let middle = excerpt.middle_tick();
    let has = |tick: TickTime, article: Article, reach_m: f32, holds: &dyn Fn(&Item) -> bool| {
        let mut things = excerpt.take.reel.works_at(tick).things.iter().filter(|it| it.piece.article == article);
        things.any(|thing| thing.position.distance(track.position(tick)) < reach_m && holds(thing))
    };
    let does = |action| share_doing(track, action, excerpt.ticks) > MOSTLY;
    let makes = |article, reach_m| {
        does(Action::Crouch) && [from, middle].iter().all(|&tick| has(tick, article, reach_m, &|it| it.done < 1.0))
    };
    let just = |is_wanted: &dyn Fn(EventKind) -> bool| {
        let mut own = excerpt.take.events.iter().filter(|event| event.id == track.id && is_wanted(event.what));
        own.any(|event| (0.0..NEWS_TICKS).contains(&(from - event.tick.time())))
    };
    let tool = excerpt.take.reel.works_at(middle).held(track.id, Grip::Tool);
    let traits = those_that_hold([
        (Trait::Person, true),
        (Trait::Chopping, does(Action::Chop)),
        (Trait::Carrying, does(Action::Carry)),
        (Trait::Knapping, makes(Article::SharpStone, 0.8)),
        (Trait::Hafting, makes(Article::Axe, 0.8)),
        (Trait::Kindling, makes(Article::Campfire, 1.5)),
        (Trait::Building, makes(Article::Shelter, 4.5)),
        (Trait::HasAxe, tool.is_some_and(|tool| tool.piece.article == Article::Axe)),
        (Trait::MadeAxe, just(&|what| what == EventKind::Craft { thing: Article::Axe })),
        (Trait::Felled, just(&|what| matches!(what, EventKind::Fell { .. }))),
        (Trait::Built, just(&|what| matches!(what, EventKind::Build { .. }))),
        (Trait::LitFire, just(&|what| what == EventKind::LightFire)),
    ]);
    if let Some(actor) = facts.cast.get_mut(&CastPart::Subject) {
        actor.traits.extend(traits);
    }
    facts.note([
        (Circumstance::Fire, has(from, Article::Campfire, CAMP_M, &|fire| fire.blaze(from) > 0.3)),
        (Circumstance::Shelter, has(from, Article::Shelter, CAMP_M, &|shelter| shelter.done >= 1.0)),
    ]);
}
