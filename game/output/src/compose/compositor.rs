//! Makes frames from their specs, drawing only the shot frames that the cache lacks.

use crate::{
    Camera, Finish, FrameRate, FrameSize,
    cache::{CacheSection, RenderCache},
    compose::{
        camera::instants,
        chart::ChartOverlay,
        fonts::Fonts,
        layout::{FrameLayout, FrameSpec, ShotFrame},
        text::{TextOverlay, TextStyle},
    },
    encode::keyed_png,
};
use base::{Error, Progress, Result, store};
use film::{Episode, Moment};
use image::RgbImage;
use std::{collections::BTreeMap, fs, ops::Range, path::Path};

/// How many of a film's frames had to be drawn, and how many came from earlier work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameCounts {
    pub drawn: u64,
    pub reused: u64,
}

pub(crate) struct Picture {
    pub pixels: RgbImage,
    /// Whether any of it was missing from the cache.
    pub was_drawn: bool,
}

pub(crate) struct Compositor<'a> {
    pub cache: RenderCache,
    pub rate: FrameRate,
    pub driver: String,
    /// The fingerprint of the episode's.
    pub footage: String,
    /// Shared by every cut of one footage at one size, quality and rate.
    pub label: String,
    /// A folder of finished frames, which are taken in place of any drawing.
    pub source_frames: Option<&'a Path>,
    episode: &'a Episode,
    camera: &'a dyn Camera,
    /// The part of the cache key that every frame of the film shares.
    base_key: String,
    overlays: BTreeMap<(TextStyle, String), TextOverlay>,
    /// By story.
    charts: BTreeMap<String, ChartOverlay>,
}

impl<'a> Compositor<'a> {
    pub fn new(episode: &'a Episode, camera: &'a dyn Camera, rate: FrameRate, cache: RenderCache) -> Result<Self> {
        let footage = episode.footage_fingerprint();
        let FrameSize { width, height } = camera.size();
        let quality = camera.quality();
        Ok(Self {
            cache,
            rate,
            driver: camera.driver(),
            label: format!("{width}x{height} at {quality} quality and {rate} fps, of footage {footage}"),
            base_key: format!("{footage} {width} {height} {quality} {}", camera.fingerprint()?),
            footage,
            source_frames: None,
            episode,
            camera,
            overlays: BTreeMap::new(),
            charts: BTreeMap::new(),
        })
    }

    pub fn size(&self) -> FrameSize {
        self.camera.size()
    }

    /// Sets the title, the captions, the charts and the subtitles, ready for the specs that name them.
    pub fn prepare_text(&mut self, layout: &FrameLayout, font: &[u8], progress: &mut dyn Progress) -> Result<()> {
        let mut fonts = Fonts::new(font)?;
        for (story, chart) in layout.spans.iter().filter_map(|span| Some((&span.shot.story, span.chart?))) {
            let overlay = ChartOverlay::new(chart, &mut fonts, self.camera.size(), progress);
            self.charts.extend(overlay.map(|overlay| (story.clone(), overlay)));
        }
        let title = layout.title.map(|title| (TextStyle::Title, title));
        let captions = layout.spans.iter().filter_map(|span| Some((TextStyle::Caption, span.caption?)));
        let subtitles = layout.cues.iter().map(|cue| (TextStyle::Subtitle, cue.text.as_str()));
        for (style, text) in title.into_iter().chain(captions).chain(subtitles) {
            self.overlays.entry((style, text.to_owned())).or_insert_with(|| {
                let (font, shown) = fonts.choose(text, progress);
                TextOverlay::new(font, &shown, style, self.camera.size())
            });
        }
        Ok(())
    }

    /// Changes with anything but the driver that would change the frame's pixels.
    pub fn key(&self, frame_spec: &FrameSpec) -> String {
        let shot_frame_key = |shot_frame| self.shot_frame_key(shot_frame, &self.moments(shot_frame));
        let outgoing = frame_spec.outgoing.map(|(shot_frame, share)| (shot_frame_key(shot_frame), share));
        let overlays: Vec<_> = frame_spec
            .overlays
            .iter()
            .map(|&(style, text, opacity)| (&self.overlay(style, text).fingerprint, opacity))
            .collect();
        let parts = format!(
            "{} {outgoing:?} {overlays:?} {:?} {}",
            shot_frame_key(frame_spec.shot_frame),
            frame_spec.chart,
            frame_spec.brightness
        );
        store::fingerprint(parts.as_bytes())
    }

    /// Changes with any edit of the episode, and with all else that would change a video of these frames.
    pub fn cut_key(&self, frames: &Range<u64>, finish: &Finish) -> String {
        let title = &self.episode.title;
        let shots = self.episode.shots();
        let loops = self.episode.loops;
        store::fingerprint(
            format!("{} {} {frames:?} {finish:?} {title:?} {loops} {shots:?}", self.base_key, self.rate).as_bytes(),
        )
    }

    pub fn concurrency(&self) -> usize {
        self.camera.concurrency()
    }

    /// That of the shot which is dissolving away in a frame, if it is needed.
    pub fn outgoing(&self, frame_spec: &FrameSpec) -> Result<Option<Picture>> {
        let is_finished = self.source_frames.zip(frame_spec.number).is_some();
        frame_spec.outgoing.filter(|_| !is_finished).map(|(shot_frame, _)| self.shot_frame(shot_frame)).transpose()
    }

    /// `outgoing` is what [`Self::outgoing`] gives for this frame.
    pub fn compose(&self, frame_spec: &FrameSpec, outgoing: Option<Picture>) -> Result<Picture> {
        if let Some((folder, frame)) = self.source_frames.zip(frame_spec.number) {
            let path = folder.join(keyed_png::name_of(frame));
            let finished = keyed_png::read(&path, &self.key(frame_spec), self.size());
            return finished
                .map(|pixels| Picture { pixels, was_drawn: false })
                .ok_or_else(|| Error::file(&path, "is damaged; delete it, and have it drawn again"));
        }
        let Picture { pixels: mut picture, mut was_drawn } = self.shot_frame(frame_spec.shot_frame)?;
        if let Some(((_, share), outgoing)) = frame_spec.outgoing.zip(outgoing) {
            was_drawn |= outgoing.was_drawn;
            for (level, &other) in picture.iter_mut().zip(outgoing.pixels.iter()) {
                *level = (f32::from(*level) * (1.0 - share) + f32::from(other) * share).round() as u8;
            }
        }
        if let Some(((opacity, drawn), chart)) =
            frame_spec.chart.zip(self.charts.get(&frame_spec.shot_frame.shot.story))
        {
            chart.draw_over(&mut picture, opacity, drawn);
        }
        for &(style, text, opacity) in &frame_spec.overlays {
            self.overlay(style, text).draw_over(&mut picture, opacity);
        }
        if frame_spec.brightness < 1.0 {
            picture.iter_mut().for_each(|level| *level = (f32::from(*level) * frame_spec.brightness).round() as u8);
        }
        Ok(Picture { pixels: picture, was_drawn })
    }

    fn overlay(&self, style: TextStyle, text: &str) -> &TextOverlay {
        &self.overlays[&(style, text.to_owned())]
    }

    fn moments(&self, shot_frame: ShotFrame) -> Vec<Moment> {
        let moment = |seconds| self.episode.moment_in(shot_frame.shot, seconds, self.size().aspect());
        instants(self.camera, self.rate, shot_frame.frame).map(moment).collect()
    }

    fn shot_frame_key(&self, shot_frame: ShotFrame, moments: &[Moment]) -> String {
        let described = moments.iter().map(
            |Moment { lens, figures, specks: _, conditions, bygones: _, wear: _, works: _, clearing, seconds }| {
                // The footage, the story and the time decide the ground's wear, people's works and each animal's pose and trail.
                let cast: Vec<_> = figures.iter().map(|figure| figure.id.0).collect();
                format!("{lens:?} {cast:?} {conditions:?} {clearing:?} {seconds}")
            },
        );
        store::fingerprint(
            format!("{} {:?} {}", self.base_key, shot_frame.shot.story, described.collect::<String>()).as_bytes(),
        )
    }

    fn shot_frame(&self, shot_frame: ShotFrame) -> Result<Picture> {
        let moments = self.moments(shot_frame);
        let key = self.shot_frame_key(shot_frame, &moments);
        let name = format!("{}.png", store::fingerprint(format!("{key} {}", self.driver).as_bytes()));
        let kept =
            self.cache.find(CacheSection::ShotFrames, &name).and_then(|path| keyed_png::read(&path, &key, self.size()));
        if let Some(pixels) = kept {
            return Ok(Picture { pixels, was_drawn: false });
        }
        let picture = self.camera.expose(moments)?;
        let draft = self.cache.new_draft();
        // A cached frame only saves time, so the film goes on if there is no room for it.
        let written = keyed_png::encode(&picture, &key).and_then(|bytes| fs::write(&draft, bytes));
        if written.and_then(|()| self.cache.keep(&draft, CacheSection::ShotFrames, &name)).is_err() {
            let _ = fs::remove_file(draft);
        }
        Ok(Picture { pixels: picture, was_drawn: true })
    }
}
