//! Resolves a recipe as a tree, down to the one step that can be taken now. Nothing is kept but that step, so a
//! plan never goes stale.

use super::PersonContext;
use crate::{
    animal_id::AnimalId,
    camp::{Grip, Item, WorkSite},
    catalog::{Article, Piece},
    land::{Plant, PlantRef},
    life::animal::{Person, WorkStep},
};
use base::math::least;

/// What it is worth walking further for, to be spared a splitting.
const SPLITTING_M: f32 = 15.0;
/// The same, where a tool must first be found or made.
const SPLITTING_WITHOUT_TOOL_M: f32 = 60.0;

/// A tree is felled no nearer the hearth than its height and this.
const SAFE_M: f32 = 8.0;

pub(super) struct Planner<'a> {
    agent: &'a PersonContext<'a>,
    others: Vec<(AnimalId, &'a Person)>,
    /// The tools that are being sought, none of which can be used to get itself.
    sought: Vec<Article>,
    /// The part of a shared job that the step serves.
    pub errand: Option<(WorkSite, Piece)>,
}

impl<'a> Planner<'a> {
    pub fn new(agent: &'a PersonContext<'a>) -> Self {
        let me = agent.context.me;
        let senses = agent.context.senses;
        let others = senses.valley.kin_near(me.species, me.position, 400.0).filter(|other| other.id != me.id);
        let others = others.filter_map(|other| Some((other.id, other.person()?))).collect();
        Self { agent, others, sought: Vec::new(), errand: None }
    }

    /// How many others have a better claim. Of those who made theirs at once, the lowest id keeps it.
    fn rivals(&self, claims: impl Fn(&Person) -> bool) -> usize {
        let is_mine = claims(self.agent.before);
        self.others.iter().filter(|(id, other)| claims(other) && (!is_mine || *id < self.agent.context.me.id)).count()
    }

    /// None if others are seeing to all of it, or it cannot be done.
    pub fn make(&mut self, article: Article, site: WorkSite) -> Option<WorkStep> {
        let works = self.agent.works;
        let recipe = self.agent.people.crafts.recipes.get(&article)?;
        let begun = works.at(site).find(|thing| thing.piece.article == article && thing.done < 1.0);
        let mut lacking = if begun.is_some() { Vec::new() } else { works.lacking(recipe.needs.pieces(), site) };
        if lacking.is_empty() {
            let step = begun.map_or(WorkStep::Begin(article, site), |thing| WorkStep::Finish(thing.id));
            // Only a shelter has room for more than one pair of hands.
            let is_taken = article != Article::Shelter && self.rivals(|it| it.step == Some(step)) > 0;
            return if is_taken { None } else { self.with(recipe.tool, step) };
        }
        let is_shared = !matches!(site, WorkSite::Seat(..));
        if let Some(load) = self.agent.held(Grip::Load).filter(|load| lacking.contains(&load.piece)) {
            self.errand = is_shared.then_some((site, load.piece));
            return Some(WorkStep::Deliver(site));
        }
        let all = lacking.clone();
        lacking.dedup();
        lacking.retain(|&piece| {
            self.rivals(|it| it.errand == Some((site, piece))) < all.iter().filter(|it| **it == piece).count()
        });
        let steps: Vec<_> =
            lacking.into_iter().filter_map(|piece| Some((piece, self.fetch(piece, Grip::Load)?))).collect();
        let is_new = |piece: Piece| is_shared && self.agent.before.errand != Some((site, piece));
        let (piece, step) = steps.into_iter().min_by_key(|&(piece, step)| (step == WorkStep::Search, is_new(piece)))?;
        // One who only searches keeps nobody from fetching.
        self.errand = (is_shared && step != WorkStep::Search).then_some((site, piece));
        Some(step)
    }

    /// `step`, if the tool for it is in hand, and else a step toward that tool.
    fn with(&mut self, tool: Option<Article>, step: WorkStep) -> Option<WorkStep> {
        tool.filter(|&tool| !self.has(tool)).map_or(Some(step), |tool| self.equip(tool))
    }

    fn has(&self, tool: Article) -> bool {
        self.agent.held(Grip::Tool).is_some_and(|held| held.piece.article == tool)
    }

    pub fn equip(&mut self, tool: Article) -> Option<WorkStep> {
        if let Some(load) = self.agent.held(Grip::Load).filter(|load| load.piece.article == tool) {
            return Some(WorkStep::Take(load.id, Grip::Tool));
        }
        (!self.sought.contains(&tool)).then(|| self.sought.push(tool))?;
        let step = self.fetch(tool.into(), Grip::Tool);
        self.sought.pop();
        step
    }

    /// What lies about comes first, whole or split. Then it is made, or felled, or looked for.
    fn fetch(&mut self, piece: Piece, grip: Grip) -> Option<WorkStep> {
        let crafts = &self.agent.people.crafts;
        let seat = self.agent.person.seat();
        let tool = crafts.splitting_tool(piece.article);
        let splitting_m = if tool.is_none_or(|tool| self.has(tool)) { SPLITTING_M } else { SPLITTING_WITHOUT_TOOL_M };
        let can_split = tool.is_none_or(|tool| !self.sought.contains(&tool));
        let will_do = |it: Piece| it == piece || (it.article == piece.article && it.size > piece.size && can_split);
        let found = self.nearest(|thing| will_do(thing.piece).then(|| splitting_m * f32::from(thing.piece != piece)));
        // What is half made is finished.
        let is_under_way = self.agent.works.at(seat).any(|thing| thing.piece == piece && thing.done < 1.0);
        match found.filter(|_| !is_under_way) {
            Some(thing) if thing.piece == piece => Some(WorkStep::Take(thing.id, grip)),
            Some(thing) => self.with(tool, WorkStep::Split(thing.id, piece.size)),
            None if crafts.recipes.contains_key(&piece.article) => self.make(piece.article, seat),
            None => {
                let felled = crafts.felling.gives.pieces().any(will_do).then(|| self.fell()).flatten();
                felled.or_else(|| crafts.found.contains_key(&piece.article).then_some(WorkStep::Search))
            }
        }
    }

    /// Of the things that are free, known and unclaimed. `detour_m` says what each would cost, if it will do.
    fn nearest(&self, detour_m: impl Fn(&Item) -> Option<f32>) -> Option<&'a Item> {
        let agent = self.agent;
        let here = self.agent.context.me.position;
        let free = agent.works.things.iter().filter(|thing| thing.is_known && thing.is_free());
        let near = free.filter(|thing| thing.position.distance(agent.camp.hearth) < 1.5 * agent.context.range().1);
        let costed = near.filter_map(|thing| {
            let cost_m = thing.position.distance(here) + detour_m(thing)?;
            let is_after =
                |it: &Person| matches!(it.step, Some(WorkStep::Take(id, _) | WorkStep::Split(id, _)) if id == thing.id);
            let is_open = self.rivals(is_after) == 0 && !agent.is_shunned(thing.position);
            is_open.then(|| (thing, cost_m * if is_after(agent.before) { 0.5 } else { 1.0 }))
        });
        least(costed, |found| found.1).map(|found| found.0)
    }

    /// Brings a log that lies about to the pile.
    pub fn gather(&mut self, pile: WorkSite) -> Option<WorkStep> {
        let crafts = &self.agent.people.crafts;
        if self.agent.held(Grip::Load).is_some_and(|load| load.piece.article == Article::Log) {
            return Some(WorkStep::Deliver(pile));
        }
        let log = self.nearest(|thing| (thing.piece.article == Article::Log && thing.site.is_none()).then_some(0.0))?;
        if log.piece.size <= crafts.most_carried_kg {
            return Some(WorkStep::Take(log.id, Grip::Load));
        }
        self.with(crafts.splitting_tool(Article::Log), WorkStep::Split(log.id, crafts.most_carried_kg))
    }

    /// A band fells one tree at a time, and finishes one that it has begun.
    pub fn fell(&mut self) -> Option<WorkStep> {
        let agent = self.agent;
        let band = self.agent.person.band;
        let hearth = agent.camp.hearth;
        let here = agent.context.me.position;
        let senses = agent.context.senses;
        let reach_m = 1.5 * agent.context.range().1;
        let is_felling = |it: &Person| it.band == band && matches!(it.step, Some(WorkStep::Chop(_)));
        if self.rivals(is_felling) > 0 {
            return None;
        }
        let is_open = |tree: &Plant| {
            (tree.height_m + SAFE_M..reach_m).contains(&tree.position.distance(hearth))
                && !agent.is_shunned(tree.position)
                && agent.works.cuts.iter().all(|cut| cut.tree != *tree || cut.cleared_tick.is_none())
                && self.rivals(|it| it.step == Some(WorkStep::Chop(*tree))) == 0
        };
        let kept = if let Some(WorkStep::Chop(tree)) = agent.before.step { Some(tree) } else { None };
        let begun = agent.works.cuts.iter().map(|cut| cut.tree).filter(|tree| tree.position.distance(hearth) < reach_m);
        let mut known = kept.into_iter().chain(begun).filter(|tree| !agent.is_shunned(self.working_spot(tree)));
        if let Some(tree) = known.find(is_open) {
            return self.with(Some(agent.people.crafts.felling.tool), WorkStep::Chop(tree));
        }
        let tool = agent.people.crafts.felling.tool;
        if !self.has(tool) {
            return self.equip(tool);
        }
        let trees = senses.terrain().plants_near(hearth, reach_m).filter(|plant| agent.people.can_fell(plant));
        let trees = trees.filter(|tree| {
            is_open(tree) && !agent.works.is_felled(tree) && !senses.flora().woods().is_dead(tree.position)
        });
        let trees = trees.filter(|tree| senses.walkability().is_good_goal(here, tree.position));
        // A thin trunk is less work, and low boughs are in the way of an axe.
        let toil_m = |tree: &PlantRef| 60.0 * tree.trunk_radius_m() + 70.0 * f32::from(tree.kind.is_conical());
        least(trees, |tree| tree.position.distance(hearth) + toil_m(tree)).map(|tree| WorkStep::Chop(*tree))
    }

    fn working_spot(&self, tree: &Plant) -> glam::Vec2 {
        self.agent.works.cuts.iter().find(|cut| cut.tree == *tree).map_or(tree.position, |cut| cut.trunk())
    }
}
