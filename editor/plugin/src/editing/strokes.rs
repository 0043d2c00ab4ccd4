//! Turns the mouse in the viewport into strokes, and has the land follow them in the background.

use super::{
    add_nodes::Drawing,
    brush_mode::{BrushMode, MODE, PointerEvent},
};
use crate::open_valley::OpenValley;
use base::Result;
use fyrox::core::algebra::Vector2;
use fyroxed_base::Editor;
use glam::{Vec2, Vec3Swizzles};
use play::{Job, JobStatus};
use std::{
    collections::VecDeque,
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};
use wild::{
    catalog::Catalog,
    design::{Brush, Design, Tool},
};

/// Dabs lie this share of the radius apart.
const SPACING: f32 = 0.25;
const LINE_SPACING_M: f32 = 4.0;
/// A brush that is held still dabs this often.
const HOLD: Duration = Duration::from_millis(200);

/// What is in the user's hand.
#[derive(Clone, Copy, PartialEq)]
pub enum Implement {
    /// With its name.
    Brush(Brush, &'static str),
    Pen(Drawing),
}

/// What a stroke has left.
pub enum StrokeOutcome {
    Land(Result<Box<Design>>, &'static str),
    Line(Drawing, Vec<Vec2>),
}

pub struct Strokes {
    events: (Sender<PointerEvent>, Receiver<PointerEvent>),
    pixel: Option<Vector2<f32>>,
    /// The first is being worked on, and only the last can still be under way.
    queue: VecDeque<Stroke>,
}

struct Stroke {
    implement: Implement,
    spots: Vec<Vec2>,
    /// When the last was added, unless the pointer has left the land since.
    dabbed_at: Option<Instant>,
    has_ended: bool,
    /// After the first `done` spots, or those of the job before.
    design: Option<Design>,
    done: usize,
    /// With whether it finishes the stroke.
    job: Option<(Job<Design>, bool)>,
}

impl Strokes {
    pub fn new() -> Self {
        Self { events: channel(), pixel: None, queue: VecDeque::new() }
    }

    /// Adds the brush to the tools of the open scene, unless it is there.
    pub fn offer(&mut self, editor: &mut Editor) {
        self.queue.clear();
        if OpenValley::of(editor).is_some() {
            let modes = &mut editor.scenes.current_scene_entry_mut().interaction_modes;
            if modes.get(&MODE).is_none() {
                modes.add(BrushMode(self.events.0.clone()));
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether the land has yet to catch up with a stroke that has ended.
    pub fn is_behind(&self) -> bool {
        self.queue.front().is_some_and(|stroke| stroke.has_ended)
    }

    pub fn status(&self) -> Option<JobStatus> {
        self.is_behind().then(|| JobStatus { stage: "Letting the land settle".into(), share: 0.5 })
    }

    pub fn cancel(&mut self) -> bool {
        self.queue.drain(..).count() > 0
    }

    /// The design as the stroke has left it so far.
    pub fn preview(&self) -> Option<&Design> {
        self.queue.front()?.design.as_ref()
    }

    /// What a pen has drawn so far.
    pub fn line(&self) -> &[Vec2] {
        self.queue.back().filter(|it| matches!(it.implement, Implement::Pen(_))).map_or(&[], |stroke| &stroke.spots)
    }

    /// The spot under the pointer.
    pub fn centre(&self, open: &OpenValley) -> Option<Vec2> {
        open.ground_at(self.pixel?).map(Vec3Swizzles::xz)
    }

    pub fn read_pointer(&mut self, open: &OpenValley, implement: Implement) {
        while let Ok(event) = self.events.1.try_recv() {
            match event {
                PointerEvent::Down(pixel) => {
                    self.pixel = Some(pixel);
                    self.queue.iter_mut().for_each(|stroke| stroke.has_ended = true);
                    self.queue.push_back(Stroke::new(implement));
                }
                PointerEvent::Move(pixel) => self.pixel = Some(pixel),
                PointerEvent::Up => self.queue.iter_mut().for_each(|stroke| stroke.has_ended = true),
                PointerEvent::Away => self.pixel = None,
            }
            let pixel = self.pixel;
            if let Some(stroke) = self.queue.back_mut().filter(|stroke| !stroke.has_ended) {
                stroke.move_to(pixel.and_then(|pixel| open.ground_at(pixel)).map(Vec3Swizzles::xz));
            }
        }
        self.queue.back_mut().into_iter().for_each(Stroke::hold);
    }

    /// Gives what the first stroke has left, once it has ended and the land has followed it.
    pub fn follow(&mut self, open: &OpenValley, catalog: &Catalog) -> Option<StrokeOutcome> {
        self.queue.retain(|stroke| !stroke.has_ended || !stroke.spots.is_empty());
        let stroke = self.queue.front_mut()?;
        let outcome = match stroke.implement {
            Implement::Brush(brush, name) => {
                StrokeOutcome::Land(stroke.work(brush, open.design, catalog)?.map(Box::new), name)
            }
            Implement::Pen(drawing) => stroke.has_ended.then(|| StrokeOutcome::Line(drawing, stroke.spots.clone()))?,
        };
        self.queue.pop_front();
        Some(outcome)
    }
}

impl Stroke {
    fn new(implement: Implement) -> Self {
        Self { implement, spots: Vec::new(), dabbed_at: None, has_ended: false, design: None, done: 0, job: None }
    }

    /// With no `centre` the pointer is off the land.
    fn move_to(&mut self, centre: Option<Vec2>) {
        let spacing_m = match self.implement {
            Implement::Brush(brush, _) => brush.radius_m * SPACING,
            Implement::Pen(_) => LINE_SPACING_M,
        };
        let Some(centre) = centre else {
            self.dabbed_at = None;
            return;
        };
        loop {
            let next = match self.spots.last().filter(|_| self.dabbed_at.is_some()) {
                None => centre,
                Some(last) if last.distance(centre) >= spacing_m => last.move_towards(centre, spacing_m),
                Some(_) => return,
            };
            self.dabbed_at = Some(Instant::now());
            self.spots.push(next);
        }
    }

    fn hold(&mut self) {
        let is_working = !self.has_ended && matches!(self.implement, Implement::Brush(..));
        if is_working && self.dabbed_at.is_some_and(|since| since.elapsed() > HOLD) {
            self.dabbed_at = Some(Instant::now());
            self.spots.extend(self.spots.last().copied());
        }
    }

    /// Gives the finished design, when there is one.
    fn work(&mut self, brush: Brush, before: &Design, catalog: &Catalog) -> Option<Result<Design>> {
        if let Some((job, is_last)) = &mut self.job {
            match job.poll()? {
                Ok(design) if !*is_last => self.design = Some(design),
                outcome => return Some(outcome),
            }
            self.job = None;
        }
        if self.done < self.spots.len() || self.has_ended {
            let done = std::mem::replace(&mut self.done, self.spots.len());
            // A ramp runs from end to end, and so is laid anew as the end moves.
            let so_far = self.design.as_ref().filter(|_| brush.tool != Tool::Ramp);
            let (start, done) = so_far.map_or((before.clone(), 0), |design| (design.clone(), done));
            let spots = self.spots.clone();
            let catalog = self.has_ended.then(|| catalog.clone());
            let job = crate::worker::start(move |_| {
                let design = start.dabbed(&brush, &spots, done);
                Ok(match catalog {
                    Some(catalog) => design.with_water_settled().restocked(&catalog),
                    None => design,
                })
            });
            self.job = Some((job, self.has_ended));
        }
        None
    }
}
