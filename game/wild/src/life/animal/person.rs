//! What a person has in mind beyond what an animal has.

use super::drives::HumanDrives;
use crate::{
    TICK_SECONDS, Tick,
    camp::{Grip, WorkSite},
    catalog::{Article, Piece, Wariness},
    land::Plant,
};
use base::word_enum;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Work is done, and counted, in steps of this length.
pub(crate) const WORK_TICKS: u32 = 10;

/// They give up a goal when they have stuck this many times on the way.
const MOST_SETBACKS: u8 = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Person {
    pub drives: HumanDrives,
    pub(crate) band: u8,
    /// Which of the camp's seats and beds is theirs.
    pub(crate) place: u8,
    pub(crate) task: Task,
    /// The others leave to them what this is about.
    pub(crate) step: Option<WorkStep>,
    /// The part of a shared job that they have taken on.
    pub(crate) errand: Option<(WorkSite, Piece)>,
    pub(crate) threats: Threats,
    #[serde(rename = "headway")]
    pub(crate) stuck: StuckDetector,
    /// Spots that could not be reached, each with the tick until which it is left alone.
    pub(crate) shunned: Vec<(Vec2, Tick)>,
    /// The way that they turn while they stand.
    pub(crate) facing: Option<Vec2>,
}

impl Person {
    pub(crate) fn new(band: u8, place: u8, drives: HumanDrives) -> Self {
        Self {
            drives,
            band,
            place,
            task: Task::Stroll,
            step: None,
            errand: None,
            threats: Threats::default(),
            stuck: StuckDetector::default(),
            shunned: Vec::new(),
            facing: None,
        }
    }

    /// The leaf of the tree that is running.
    pub fn task(&self) -> Task {
        self.task
    }

    /// An index into the valley's camps.
    pub fn band(&self) -> usize {
        self.band.into()
    }

    /// Where they remember danger to be.
    pub fn threats(&self) -> impl Iterator<Item = Vec2> {
        self.threats.spots()
    }

    /// Whether they are stepping aside, having found themselves stuck.
    pub fn is_stuck(&self) -> bool {
        self.stuck.aside.is_some()
    }

    pub(crate) fn seat(&self) -> WorkSite {
        WorkSite::Seat(self.band, self.place)
    }
}

word_enum! {
    /// A leaf of their behaviour tree.
    pub enum Task {
        GoToBed, Sleep, Run, Forage, Drink, BuildShelter, SitInShelter, FindShade, MakeFire, SitByFire,
        GetAxe, GatherWood, FellTree, Stroll,
    }
}

/// One thing that a person can do next. Things are named by their ids.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum WorkStep {
    /// Look about for what nobody has seen yet.
    Search,
    Take(u32, Grip),
    /// With the load.
    Deliver(WorkSite),
    /// Take a piece of some size off a larger one.
    Split(u32, u16),
    /// Use up what has been brought.
    Begin(Article, WorkSite),
    Finish(u32),
    /// Fell a tree, or cut it up once it is down.
    Chop(Plant),
    PutDown(Grip),
}

/// Where each was noticed, and when.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Threats(Vec<(Vec2, Tick)>);

impl Threats {
    pub fn refresh(&mut self, wariness: &Wariness, now: Tick, noticed: impl Iterator<Item = Vec2>) {
        self.0.retain(|&(_, tick)| (now.ticks_since(tick) as f32) * TICK_SECONDS < wariness.threat_seconds);
        for spot in noticed {
            self.0.retain(|(old, _)| old.distance(spot) >= wariness.threat_merge_m);
            self.0.push((spot, now));
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = Vec2> {
        self.0.iter().map(|threat| threat.0)
    }
}

/// Whether they are getting anywhere.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StuckDetector {
    /// Where they were when it was last checked, and when.
    pub(crate) checked: Option<(Vec2, Tick)>,
    /// A spot to step aside to, and the tick until which they make for it.
    pub aside: Option<(Vec2, Tick)>,
    pub setbacks: u8,
}

impl StuckDetector {
    pub fn is_hopeless(&self) -> bool {
        self.setbacks >= MOST_SETBACKS
    }
}
