//! Keeps clips and photos, enters them in the journal, and has clips rendered.

use super::Game;
use crate::{
    background::{
        clip_render::{ClipRender, QUALITIES, SIZES},
        job::Job,
    },
    cameras::CameraMode,
    files::{journal::JournalClip, next_number},
    recording::{behaviour::JournalSighting, recorder::RecordedClip},
};
use base::{
    Error, Result,
    store::{self, Output, Replace},
};
use film::{EpisodeFiles, narration::capitalised};
use image::RgbImage;
use std::{collections::VecDeque, path::PathBuf, sync::Arc};
use wild::catalog::Species;

const SHORTEST_CLIP_SECONDS: f64 = 0.5;
/// Each holds a copy of the footage until it is written.
const MOST_WRITING: usize = 3;

#[derive(Default)]
pub(crate) struct ClipJobs {
    pub(super) wants_photo: bool,
    /// The recording ends when the path does.
    pub(super) is_on_path: bool,
    pub(crate) render: Option<ClipRender>,
    writing: VecDeque<Job<WrittenClip>>,
    photos: VecDeque<Job<PathBuf>>,
    /// The highest numbers given out, whose files may not be there yet.
    last_clip: u32,
    last_photo: u32,
}

struct WrittenClip {
    clip: JournalClip,
    sightings: Vec<JournalSighting>,
    species: Arc<[Species]>,
}

impl Game {
    /// Whether the window is to draw the moment at its best, and hand it to [`Self::keep_photo`].
    pub fn wants_photo(&self) -> bool {
        self.clip_jobs.wants_photo
    }

    pub fn keep_photo(&mut self, photo: RgbImage) {
        let clip_jobs = &mut self.clip_jobs;
        let folder = self.folders.photos();
        clip_jobs.wants_photo = false;
        clip_jobs.last_photo = next_number(&folder, "photo-").max(clip_jobs.last_photo + 1);
        let path = folder.join(format!("photo-{:04}.png", clip_jobs.last_photo));
        clip_jobs.photos.push_back(Job::start(move |_| {
            store::make_folder(&folder)?;
            Output::create(&path, Replace::Never)?.finish_as_png(&photo)?;
            Ok(path)
        }));
    }

    pub(super) fn stop_recording(&mut self) {
        self.clip_jobs.is_on_path = false;
        let stopped = self.session.as_mut().and_then(|it| it.recorder.stop(it.cameras.view, it.tick));
        stopped.into_iter().for_each(|recorded| self.keep_clip(recorded));
    }

    pub(super) fn keep_clip(&mut self, recorded: RecordedClip) {
        if recorded.seconds() < SHORTEST_CLIP_SECONDS {
            return self.notices.tell("That was too short for a clip.");
        }
        if self.clip_jobs.writing.len() == MOST_WRITING {
            let oldest = self.clip_jobs.writing.pop_front().and_then(Job::wait);
            oldest.into_iter().for_each(|outcome| self.enter_clip(outcome));
        }
        let Some(session) = &self.session else { return };
        let listed = self.journal.value.clips.iter().map(|clip| clip.number).filter(|&it| it < u32::MAX / 2).max();
        let number =
            next_number(&self.folders.clips(), "clip-").max(self.clip_jobs.last_clip.max(listed.unwrap_or(0)) + 1);
        self.clip_jobs.last_clip = number;
        let folder = self.folders.clips();
        let path = self.folders.clip(number);
        let species = session.valley.species().clone();
        let RecordedClip { frames, sightings } = recorded;
        let frames = session.frames(frames, self.preferences.value.hide_kills);
        self.clip_jobs.writing.push_back(Job::start(move |_| {
            let (episode, rating) = frames.into_episode().ok_or(Error::Failed("it holds no picture".into()))?;
            store::make_folder(&folder)?;
            EpisodeFiles::create(&path, Replace::Never)?.write(&episode, "played")?;
            let about = sightings.first().map_or("The valley".into(), |it| capitalised(&it.describe(&species)));
            let seconds = (episode.seconds() * 10.0).round() / 10.0;
            Ok(WrittenClip { clip: JournalClip { number, about, seconds, rating }, sightings, species })
        }));
    }

    fn enter_clip(&mut self, outcome: Result<WrittenClip>) {
        let WrittenClip { clip, sightings, species } = match outcome {
            Ok(written) => written,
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
        self.jobs.refresh_soon();
    }

    pub(super) fn list_clips(&mut self) {
        let clips = self.journal.value.clips.iter().enumerate().rev();
        self.clips =
            clips.filter(|(_, clip)| self.folders.clip(clip.number).exists()).map(|(place, _)| place).collect();
    }

    pub(super) fn render(&mut self, clip: u32) {
        if self.clip_jobs.render.is_some() {
            return self.notices.tell("One clip renders at a time.");
        }
        let size = SIZES[self.render_choice.size];
        let quality = QUALITIES[self.render_choice.quality];
        match ClipRender::start(&self.program, clip, &self.folders.clip(clip), size, quality) {
            Ok(render) => self.clip_jobs.render = Some(render),
            Err(error) => self.notices.warn(format!("The render did not start. {error}")),
        }
    }

    pub(super) fn cancel_render(&mut self) {
        if let Some(render) = self.clip_jobs.render.take() {
            self.notices.tell(format!("Clip {} is kept, but its render was stopped.", render.clip));
        }
    }

    pub(super) fn poll_clip_jobs(&mut self) {
        let is_over = self.session.as_ref().is_some_and(|it| {
            it.recorder.is_full(it.now())
                || self.clip_jobs.is_on_path && !matches!(it.cameras.mode, CameraMode::Path { .. })
        });
        if is_over {
            self.stop_recording();
        }
        if let Some(outcome) = self.clip_jobs.writing.front_mut().and_then(Job::poll) {
            self.clip_jobs.writing.pop_front();
            self.enter_clip(outcome);
        }
        if let Some(outcome) = self.clip_jobs.photos.front_mut().and_then(Job::poll) {
            self.clip_jobs.photos.pop_front();
            self.tell_written("photo", outcome);
        }
        if let Some(outcome) = self.clip_jobs.render.as_mut().and_then(ClipRender::poll) {
            self.clip_jobs.render = None;
            self.tell_written("video", outcome);
        }
    }

    /// Waits for what would otherwise be lost. A render can be started again.
    pub(super) fn finish_clip_jobs(&mut self) {
        for outcome in std::mem::take(&mut self.clip_jobs.writing).into_iter().filter_map(Job::wait) {
            self.enter_clip(outcome);
        }
        for outcome in std::mem::take(&mut self.clip_jobs.photos).into_iter().filter_map(Job::wait) {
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
