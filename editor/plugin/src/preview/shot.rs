//! The film's own frame in the viewport: through a hide, a key or a camera path, or of a story.

use crate::{editing::add_nodes::selected_path, open_valley::OpenValley};
use film::{Lens, LiveSequence, OPENING_FLIGHT_SECONDS, Standpoint};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use game::scene::{CameraKeyNode, CameraPathNode, HideNode};
use glam::Vec3Swizzles;
use wild::land::CameraPath;

pub struct ShotPreview {
    pub source: ShotSource,
    /// Of the way along a path or through a story, or of a whole turn from north in a hide.
    pub share: f32,
    pub is_running: bool,
}

pub enum ShotSource {
    Hide(Handle<Node>),
    Path(Handle<Node>),
    /// With its title.
    Story(Box<LiveSequence>, String),
}

/// As the film flies it at its opening.
pub fn speed_mps(path: &CameraPath, share: f32) -> f32 {
    const STEP: f32 = 0.005;
    let from = share.min(1.0 - STEP);
    path.at(from).0.distance(path.at(from + STEP).0) / (STEP * OPENING_FLIGHT_SECONDS as f32)
}

impl ShotPreview {
    pub fn of_selection(open: &OpenValley) -> Result<Self, String> {
        if let Some(hide) = open.selected_nodes().find(|node| node.cast::<HideNode>().is_some()) {
            return Ok(Self { source: ShotSource::Hide(hide.handle()), share: 0.0, is_running: false });
        }
        let mut paths = open.reader.all::<CameraPathNode>().map(|path| path.0);
        let path = selected_path(open).or(paths.next().filter(|_| paths.next().is_none()));
        let path = path.ok_or("Select a hide, a camera path or one of its keys first.")?;
        let keys = open.reader.in_order::<CameraKeyNode>(&open.reader.graph[path]);
        let place = keys.iter().position(|key| open.selected.contains(&key.handle())).unwrap_or(0);
        let share = place as f32 / (keys.len().max(2) - 1) as f32;
        Ok(Self { source: ShotSource::Path(path), share, is_running: false })
    }

    /// From where it is, or from the start if it has ended.
    pub fn run_or_pause(&mut self) {
        self.is_running ^= true;
        self.share %= 1.0;
    }

    pub fn advance(&mut self, seconds: f64) {
        const TURN_SECONDS: f64 = 24.0;
        let whole_seconds = match &self.source {
            ShotSource::Hide(_) => TURN_SECONDS,
            ShotSource::Path(_) => OPENING_FLIGHT_SECONDS,
            ShotSource::Story(sequence, _) => sequence.episode().seconds(),
        };
        if self.is_running {
            self.share = (self.share + (seconds / whole_seconds) as f32).min(1.0);
            self.is_running = self.share < 1.0;
        }
    }

    /// How far into a story it is.
    pub fn story_seconds(&self, sequence: &LiveSequence) -> f64 {
        sequence.episode().seconds() * f64::from(self.share).min(0.9999)
    }

    /// With words about it. None if its node has gone.
    pub fn lens(&self, open: &OpenValley) -> Option<(Lens, String)> {
        let graph = open.reader.graph;
        let (lens, words) = match &self.source {
            ShotSource::Hide(handle) => {
                let hide = graph.try_get_node(*handle).ok()?;
                let toward_deg = self.share * 360.0;
                let standpoint = Standpoint { toward_deg: Some(toward_deg), height_m: None };
                let lens = game::scene::lens_of(&open.reader, hide, standpoint).ok()?;
                (lens, format!("{}, toward {toward_deg:.0}°", hide.name()))
            }
            ShotSource::Path(handle) => {
                let node = graph.try_get_node(*handle).ok()?.cast::<CameraPathNode>()?;
                let path = open.reader.camera_path(node).ok()?;
                let seconds = f64::from(self.share) * OPENING_FLIGHT_SECONDS;
                let words = format!("{} at {seconds:.1} s, {:.0} m/s", node.name(), speed_mps(&path, self.share));
                (Lens::on_path(&path, self.share, open.land()), words)
            }
            ShotSource::Story(sequence, title) => {
                let seconds = self.story_seconds(sequence);
                (sequence.episode().moment(seconds, 0.0).lens, format!("{title}, at {seconds:.0} s"))
            }
        };
        let above_m = lens.position.y - open.land().surface_m(lens.position.xz());
        Some((lens, format!("{words}. A {:.0} mm lens, {above_m:.0} m above the ground.", lens.focal_mm)))
    }
}
