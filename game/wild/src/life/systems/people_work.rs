//! Carries out what people do with things. Like all interactions, these are resolved in order of id.

use crate::{
    TICK_SECONDS,
    camp::{FelledTree, Grip, WorkSite},
    catalog::{Article, People},
    land::Plant,
    life::{
        animal::{WORK_TICKS, WorkStep},
        event::{EventKind, EventLog},
        state::ValleyState,
    },
};
use base::math::least;
use glam::Vec2;
use std::sync::Arc;

const WORK_SECONDS: f32 = WORK_TICKS as f32 * TICK_SECONDS;

impl ValleyState {
    /// Another may have got there first, and then nothing comes of it.
    pub(crate) fn work(&mut self, index: usize, step: WorkStep, log: &mut EventLog) {
        let Some(people) = self.environment.people.clone() else { return };
        let event = match step {
            WorkStep::Search => None,
            WorkStep::Take(id, grip) => self.take(index, id, grip).and(None),
            WorkStep::PutDown(grip) => self.let_go(index, grip).and(None),
            WorkStep::Deliver(site) => self.deliver(index, site).and(None),
            WorkStep::Split(id, size) => self.split(index, &people, id, size).and(None),
            WorkStep::Begin(article, site) => self.begin(index, &people, article, site).and(None),
            WorkStep::Finish(id) => self.finish(index, &people, id),
            WorkStep::Chop(tree) => self.chop(index, &people, tree),
        };
        event.into_iter().for_each(|what| log.record(&self.animals[index], what));
    }

    /// What a person held or had laid by is anyone's once they are dead.
    pub(crate) fn drop_belongings(&mut self, index: usize) {
        let Some(seat) = self.animals[index].person().map(|person| person.seat()) else { return };
        [Grip::Tool, Grip::Load].into_iter().for_each(|grip| _ = self.let_go(index, grip));
        let things = &mut Arc::make_mut(&mut self.works).things;
        things.retain(|thing| thing.site != Some(seat) || thing.done >= 1.0);
        things.iter_mut().for_each(|thing| _ = thing.site.take_if(|site| *site == seat));
    }

    fn let_go(&mut self, index: usize, grip: Grip) -> Option<()> {
        let me = &self.animals[index];
        let beside = me.position + me.forward.perp() * if grip == Grip::Tool { 0.35 } else { -0.45 };
        Arc::make_mut(&mut self.works).put_down(me.id, grip, beside, me.forward).map(drop)
    }

    fn take(&mut self, index: usize, id: u32, grip: Grip) -> Option<()> {
        let me = self.animals[index].id;
        self.works.thing(id).filter(|thing| thing.is_free() || thing.holder.is_some_and(|it| it.0 == me))?;
        self.let_go(index, grip);
        let thing = Arc::make_mut(&mut self.works).thing_mut(id)?;
        thing.holder = Some((me, grip));
        thing.site = None;
        Some(())
    }

    fn deliver(&mut self, index: usize, site: WorkSite) -> Option<()> {
        let me = &self.animals[index];
        let camp = *self.works.camps.get(me.person()?.band())?;
        let count = self.works.at(site).count();
        let spot = camp.spot(site);
        let row = (count % 8) as f32;
        let (position, along) = match site {
            WorkSite::Hearth(_) => (spot + Vec2::from_angle(row * 1.3) * 0.2, Vec2::from_angle(row * 1.3)),
            WorkSite::Seat(..) => {
                (spot.move_towards(camp.hearth, 0.5 + 0.1 * row), (camp.hearth - spot).normalize().perp())
            }
            WorkSite::Shelter(_) => (spot + camp.toward_shelter * (0.6 + 0.16 * row), camp.toward_shelter.perp()),
            WorkSite::Pile(_) => (spot + camp.toward_shelter * (row - 2.0) * 0.27, camp.toward_shelter.perp()),
        };
        Arc::make_mut(&mut self.works).put_down(me.id, Grip::Load, position, along)?.site = Some(site);
        Some(())
    }

    fn split(&mut self, index: usize, people: &People, id: u32, size: u16) -> Option<()> {
        let whole = *self.works.thing(id).filter(|thing| thing.is_free() && thing.piece.size > size)?;
        let works = Arc::make_mut(&mut self.works);
        works.thing_mut(id)?.piece.size = size;
        for (row, piece) in (0u8..).zip(people.crafts.rest_of(whole.piece, size)) {
            let position = whole.position + whole.along.perp() * f32::from(row % 4) * 0.2;
            works.add(piece, position, whole.along).site = whole.site;
        }
        self.take(index, id, Grip::Load)
    }

    fn begin(&mut self, index: usize, people: &People, article: Article, site: WorkSite) -> Option<()> {
        let me = &self.animals[index];
        let needs = &people.crafts.recipes.get(&article)?.needs;
        let camp = *self.works.camps.get(me.person()?.band())?;
        let is_begun = self.works.at(site).any(|thing| thing.piece.article == article && thing.done < 1.0);
        (self.works.lacking(needs.pieces(), site).is_empty() && !is_begun).then_some(())?;
        let works = Arc::make_mut(&mut self.works);
        // The ashes of the last fire go too.
        for used in needs.pieces().chain(article.is_fixed().then(|| article.into())) {
            let found = works.things.iter().position(|thing| thing.site == Some(site) && thing.piece == used);
            found.into_iter().for_each(|index| _ = works.things.remove(index));
        }
        let (position, along) = if article.is_fixed() {
            works.things.iter_mut().for_each(|spare| _ = spare.site.take_if(|own| *own == site));
            (camp.hearth, camp.toward_shelter)
        } else {
            (me.position + me.forward * 0.45, me.forward.perp())
        };
        let made = works.add(article.into(), position, along);
        made.done = 0.0;
        made.site = Some(site);
        Some(())
    }

    fn finish(&mut self, index: usize, people: &People, id: u32) -> Option<EventKind> {
        let out_tick = self.tick + self.environment.ticks_in_days(people.crafts.burn_hours / 24.0);
        let thing = Arc::make_mut(&mut self.works).thing_mut(id).filter(|thing| thing.done < 1.0)?;
        let article = thing.piece.article;
        advance(&mut thing.done, people.crafts.recipes.get(&article)?.seconds)?;
        Some(match article {
            Article::Shelter => EventKind::Build { thing: article },
            Article::Campfire => {
                thing.burning_ticks = Some((self.tick, out_tick));
                EventKind::LightFire
            }
            _ => {
                thing.site = None;
                self.take(index, id, Grip::Load);
                EventKind::Craft { thing: article }
            }
        })
    }

    fn chop(&mut self, index: usize, people: &People, tree: Plant) -> Option<EventKind> {
        let felling = &people.crafts.felling;
        let environment = &self.environment;
        let works = Arc::make_mut(&mut self.works);
        if works.cuts.iter().all(|cut| cut.tree != tree) {
            let away = (tree.position - self.animals[index].position).normalize_or(Vec2::X);
            let directions =
                [0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5].map(|turn_rad| Vec2::from_angle(turn_rad).rotate(away));
            let hindrance = |way: &Vec2| {
                let line = [0.3, 0.6, 0.9].map(|share| tree.position + *way * tree.height_m * share);
                line.iter().map(|&spot| environment.terrain.obstacles_near(spot, 0.0).count() as f32).sum::<f32>()
            };
            let toward = least(directions, hindrance)?;
            works.cuts.push(FelledTree { tree, toward, felled_tick: None, cleared_tick: None, worked: 0.0 });
        }
        let cut = works.cuts.iter_mut().find(|cut| cut.tree == tree && cut.cleared_tick.is_none())?;
        if cut.felled_tick.is_none() {
            advance(&mut cut.worked, felling.seconds)?;
            cut.felled_tick = Some(self.tick);
            cut.worked = 0.0;
            self.flora.fell(&tree);
            return Some(EventKind::Fell { tree: tree.kind });
        }
        advance(&mut cut.worked, felling.cutting_seconds)?;
        cut.cleared_tick = Some(self.tick);
        let toward = cut.toward;
        let here = self.animals[index].position;
        for (number, piece) in felling.gives.pieces().enumerate() {
            let rng = environment.rng.purpose("lopping").key(self.tick).index(number);
            let spot = tree.position + toward * (1.5 + 0.6 * number as f32) + toward.perp() * rng.between(-0.5, 0.5);
            let spot =
                if environment.walkability(environment.people_species).is_good_goal(here, spot) { spot } else { here };
            works.add(piece, spot, Vec2::from_angle(rng.index(1).between(-0.6, 0.6)).rotate(toward));
        }
        None
    }
}

/// Adds one step of work to the share of a job of `seconds` that is done. Gives something once it is all done.
fn advance(done: &mut f32, seconds: f32) -> Option<()> {
    *done += WORK_SECONDS / seconds;
    // The shares of a whole number of stints may add up to a little under 1.
    (*done > 0.9999).then(|| *done = 1.0)
}
