//! What people have done to a valley: their camps, the things that they find and make, and the trees that they fell.

mod layout;

pub use layout::Camp;
pub(crate) use layout::{PLACES, WorkSite};

use crate::{
    Tick, TickTime,
    animal_id::AnimalId,
    catalog::{Article, LARGEST_SIZE, Piece},
    land::Plant,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A tree lies on the ground this long after it gives way.
pub const FALL_SECONDS: f32 = 4.0;

/// It is empty in a valley with no people.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CampState {
    /// One for each band.
    pub camps: Vec<Camp>,
    /// In order of id.
    pub things: Vec<Item>,
    pub cuts: Vec<FelledTree>,
    last_id: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    pub id: u32,
    pub piece: Piece,
    /// Where it lies, or last lay.
    pub position: Vec2,
    /// Of length 1.
    pub along: Vec2,
    pub holder: Option<(AnimalId, Grip)>,
    /// How far it is made, from 0 to 1.
    pub done: f32,
    /// When a campfire was lit, and when it goes out.
    pub burning_ticks: Option<(Tick, Tick)>,
    /// Where it has been put for some use.
    pub(crate) site: Option<WorkSite>,
    /// Whether anyone has seen it.
    pub(crate) is_known: bool,
}

/// A person holds one of each at most.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grip {
    Tool,
    Load,
}

/// A tree that has had an axe put to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FelledTree {
    pub tree: Plant,
    /// The way that it falls.
    pub toward: Vec2,
    pub felled_tick: Option<Tick>,
    /// When it had become logs and sticks.
    pub cleared_tick: Option<Tick>,
    /// The share of the felling, or of the cutting up, that is done.
    pub(crate) worked: f32,
}

impl Item {
    /// How high a campfire burns, from 0 to 1. It catches in some seconds, and dies down over its last sixth.
    pub fn blaze(&self, tick: TickTime) -> f32 {
        self.burning_ticks.map_or(0.0, |(lit, out)| {
            let left = (out.time() - tick) / (out.time() - lit.time()).max(1.0);
            ((tick - lit.time()) / 50.0).min(left * 6.0).clamp(0.0, 1.0) as f32
        })
    }

    pub fn is_burning(&self, tick: Tick) -> bool {
        self.burning_ticks.is_some_and(|(_, out)| tick < out)
    }

    /// Whether anyone may help themselves.
    pub(crate) fn is_free(&self) -> bool {
        self.holder.is_none() && matches!(self.site, None | Some(WorkSite::Pile(_)))
    }

    /// Too large for one hand.
    pub fn is_shouldered(&self) -> bool {
        self.piece.article == Article::Log || (self.piece.article == Article::Stick && self.piece.size > 100)
    }
}

impl FelledTree {
    /// Where its trunk is worked on: at the foot while it stands, and a little way along once it lies.
    pub(crate) fn trunk(&self) -> Vec2 {
        self.tree.position + self.toward * self.felled_tick.map_or(0.0, |_| 1.2)
    }
}

impl CampState {
    pub fn is_empty(&self) -> bool {
        self.camps.is_empty()
    }

    pub fn held(&self, by: AnimalId, grip: Grip) -> Option<&Item> {
        self.things.iter().find(|thing| thing.holder == Some((by, grip)))
    }

    /// The finished ones.
    pub fn all(&self, article: Article) -> impl Iterator<Item = &Item> + Clone {
        self.things.iter().filter(move |thing| thing.piece.article == article && thing.done >= 1.0)
    }

    pub fn is_felled(&self, plant: &Plant) -> bool {
        self.cuts.iter().any(|cut| cut.felled_tick.is_some() && cut.tree == *plant)
    }

    pub(crate) fn thing(&self, id: u32) -> Option<&Item> {
        self.things.binary_search_by_key(&id, |thing| thing.id).ok().map(|index| &self.things[index])
    }

    pub(crate) fn thing_mut(&mut self, id: u32) -> Option<&mut Item> {
        self.things.binary_search_by_key(&id, |thing| thing.id).ok().map(|index| &mut self.things[index])
    }

    pub(crate) fn at(&self, site: WorkSite) -> impl Iterator<Item = &Item> + Clone {
        self.things.iter().filter(move |thing| thing.site == Some(site))
    }

    /// Lays a finished and known thing on the ground.
    pub(crate) fn add(&mut self, piece: Piece, position: Vec2, along: Vec2) -> &mut Item {
        self.last_id += 1;
        let id = self.last_id;
        let index = self.things.len();
        self.things.push(Item {
            id,
            piece,
            position,
            along,
            holder: None,
            done: 1.0,
            burning_ticks: None,
            site: None,
            is_known: true,
        });
        &mut self.things[index]
    }

    /// What a recipe's `needs` still lack at a site.
    pub(crate) fn lacking(&self, needs: impl Iterator<Item = Piece>, site: WorkSite) -> Vec<Piece> {
        let mut there: Vec<Piece> = self.at(site).filter(|it| it.done >= 1.0).map(|thing| thing.piece).collect();
        needs.filter(|need| there.iter().position(|it| it == need).map(|it| there.swap_remove(it)).is_none()).collect()
    }

    pub(crate) fn put_down(&mut self, by: AnimalId, grip: Grip, position: Vec2, along: Vec2) -> Option<&mut Item> {
        let thing = self.things.iter_mut().find(|thing| thing.holder == Some((by, grip)))?;
        thing.holder = None;
        thing.position = position;
        thing.along = along;
        Some(thing)
    }

    /// Checks works that came from a file.
    pub fn check(&self) -> Result<(), String> {
        let is_placed = |spot: Vec2, way: Vec2| spot.length() < 1e5 && (way.length() - 1.0).abs() < 0.1;
        let is_valid = |thing: &Item| {
            is_placed(thing.position, thing.along)
                && (0.0..=1.0).contains(&thing.done)
                && (1..=LARGEST_SIZE).contains(&thing.piece.size)
                && thing.id <= self.last_id
        };
        let is_whole = self.camps.iter().all(|camp| is_placed(camp.hearth, camp.toward_shelter))
            && self.last_id < u32::MAX / 2
            && self.things.is_sorted_by(|a, b| a.id < b.id)
            && self.things.iter().all(is_valid)
            && self
                .cuts
                .iter()
                .all(|it| is_placed(it.tree.position, it.toward) && (0.0..100.0).contains(&it.tree.height_m));
        is_whole.then_some(()).ok_or_else(|| "its people's camps are damaged".into())
    }
}
