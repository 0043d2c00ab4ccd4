//! Keeps clips and photos, enters them in the journal, and has clips rendered.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use base::{
    Error, Result,
    store::{self, Output, Replace},
};
use film::{EpisodeFiles, narration::capitalised};
use image::RgbImage;
use wild::catalog::Species;

use super::Game;
use crate::behaviour::Sighting;
use crate::cameras::Mode;
use crate::files::journal::Clip;
use crate::files::next_number;
use crate::job::Job;
use crate::recorder::Cutting;
use crate::rendering::{QUALITIES, Render, SIZES};

const SHORTEST_CLIP_SECONDS: f64 = 0.5;
/// Each holds a copy of the footage until it is written.
const MOST_DEVELOPING: usize = 3;

#[derive(Default)]
pub(crate) struct Filming {
    pub(super) wants_photo: bool,
    /// The recording ends when the path does.
    pub(super) is_on_path: bool,
    pub(crate) render: Option<Render>,
    developing: VecDeque<Job<Developed>>,
    photos: VecDeque<Job<PathBuf>>,
    /// The highest numbers given out, whose files may not be there yet.
    last_clip: u32,
    last_photo: u32,
}

struct Developed {
    clip: Clip,
    sightings: Vec<Sighting>,
    species: Arc<[Species]>,
}

impl Game {
    /// Whether the window is to draw the moment at its best, and hand it to [`Self::keep_photo`].
    pub fn wants_photo(&self) -> bool {
        self.filming.wants_photo
    }

    pub fn keep_photo(&mut self, photo: RgbImage) {
        let filming = &mut self.filming;
        let folder = self.folders.photos();
        filming.wants_photo = false;
        filming.last_photo = next_number(&folder, "photo-").max(filming.last_photo + 1);
        let path = folder.join(format!("photo-{:04}.png", filming.last_photo));
        filming.photos.push_back(Job::start(move |_| {
            store::make_folder(&folder)?;
            Output::create(&path, Replace::Never)?.finish_as_png(&photo)?;
            Ok(path)
        }));
    }

    pub(super) fn stop_recording(&mut self) {
        self.filming.is_on_path = false;
        let stopped = self.session.as_mut().and_then(|it| it.recorder.stop(it.cameras.sight, it.tick));
        stopped.into_iter().for_each(|cutting| self.keep_clip(cutting));
    }

    pub(super) fn keep_clip(&mut self, cutting: Cutting) {
        if cutting.seconds() < SHORTEST_CLIP_SECONDS {
            return self.notices.tell("That was too short for a clip.");
        }
        if self.filming.developing.len() == MOST_DEVELOPING {
            let oldest = self.filming.developing.pop_front().and_then(Job::wait);
            oldest.into_iter().for_each(|outcome| self.enter_clip(outcome));
        }
        let Some(session) = &self.session else { return };
        let listed = self.journal.value.clips.iter().map(|clip| clip.number).filter(|&it| it < u32::MAX / 2).max();
        let number =
            next_number(&self.folders.clips(), "clip-").max(self.filming.last_clip.max(listed.unwrap_or(0)) + 1);
        self.filming.last_clip = number;
        let folder = self.folders.clips();
        let path = self.folders.clip(number);
        let species = session.valley.species().clone();
        let Cutting { rushes, sightings } = cutting;
        let rushes = session.rushes(rushes, self.preferences.value.hide_kills);
        self.filming.developing.push_back(Job::start(move |_| {
            let (episode, rating) = rushes.develop().ok_or(Error::Failed("it holds no picture".into()))?;
            store::make_folder(&folder)?;
            EpisodeFiles::create(&path, Replace::Never)?.write(&episode, "played")?;
            let about = sightings.first().map_or("The valley".into(), |it| capitalised(&it.describe(&species)));
            let seconds = (episode.seconds() * 10.0).round() / 10.0;
            Ok(Developed { clip: Clip { number, about, seconds, rating }, sightings, species })
        }));
    }

    fn enter_clip(&mut self, outcome: Result<Developed>) {
        let Developed { clip, sightings, species } = match outcome {
            Ok(developed) => developed,
            Err(error) => return self.notices.warn(format!("The clip was not kept. {error}")),
        };
        let kept = format!("Kept clip {}: {:.0} s, {} of 5 stars.", clip.number, clip.seconds, clip.rating.stars());
        let new: Vec<_> =
            self.journal.value.enter(clip, &sightings, &species).iter().map(|it| it.describe(&species)).collect();
        self.notices.tell(if new.is_empty() {
            kept
        } else {
            format!("{kept} New in the journal: {}.", new.join(", "))
        });
        let outcome = self.journal.write();
        self.report_write(outcome);
        self.list_clips();
        self.chores.refresh_soon();
    }

    pub(super) fn list_clips(&mut self) {
        let clips = self.journal.value.clips.iter().enumerate().rev();
        self.clips =
            clips.filter(|(_, clip)| self.folders.clip(clip.number).exists()).map(|(place, _)| place).collect();
    }

    pub(super) fn render(&mut self, clip: u32) {
        if self.filming.render.is_some() {
            return self.notices.tell("One clip renders at a time.");
        }
        let size = SIZES[self.render_choice.0];
        let quality = QUALITIES[self.render_choice.1];
        match Render::start(&self.program, clip, &self.folders.clip(clip), size, quality) {
            Ok(render) => self.filming.render = Some(render),
            Err(error) => self.notices.warn(format!("The render did not start. {error}")),
        }
    }

    pub(super) fn cancel_render(&mut self) {
        if let Some(render) = self.filming.render.take() {
            self.notices.tell(format!("Clip {} is kept, but its render was stopped.", render.clip));
        }
    }

    pub(super) fn tend_filming(&mut self) {
        let is_over = self.session.as_ref().is_some_and(|it| {
            it.recorder.is_full(it.now()) || self.filming.is_on_path && !matches!(it.cameras.mode, Mode::Path { .. })
        });
        if is_over {
            self.stop_recording();
        }
        if let Some(outcome) = self.filming.developing.front_mut().and_then(Job::poll) {
            self.filming.developing.pop_front();
            self.enter_clip(outcome);
        }
        if let Some(outcome) = self.filming.photos.front_mut().and_then(Job::poll) {
            self.filming.photos.pop_front();
            self.tell_written("photo", outcome);
        }
        if let Some(outcome) = self.filming.render.as_mut().and_then(Render::poll) {
            self.filming.render = None;
            self.tell_written("video", outcome);
        }
    }

    /// Waits for what would otherwise be lost. A render can be started again.
    pub(super) fn finish_filming(&mut self) {
        for outcome in std::mem::take(&mut self.filming.developing).into_iter().filter_map(Job::wait) {
            self.enter_clip(outcome);
        }
        for outcome in std::mem::take(&mut self.filming.photos).into_iter().filter_map(Job::wait) {
            self.tell_written("photo", outcome);
        }
        self.cancel_render();
    }

    fn tell_written(&mut self, what: &str, outcome: Result<PathBuf>) {
        match outcome {
            Ok(path) => self.notices.tell(format!("The {what} is {}", path.display())),
            Err(error) => self.notices.warn(format!("The {what} was not made. {error}")),
        }
    }
}
