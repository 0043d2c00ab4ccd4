//! Lays an episode out on whole frames, and says what each frame is made of.

use crate::{Finish, FrameRate, compose::text::TextStyle};
use film::{Chart, Episode, Shot, narration::Cue};
use std::ops::Range;

/// The first frame is left clean and bright, since it is the film's poster.
const TITLE_SECONDS: Range<f64> = 0.5..5.5;
const TITLE_FADE_SECONDS: f64 = 0.9;
const CAPTION_DELAY_SECONDS: f64 = 0.4;
const CAPTION_SECONDS: f64 = 4.5;
const CAPTION_FADE_SECONDS: f64 = 0.4;
/// A shorter time-lapse is one year of many, and has its caption from its first frame to its last.
const SHORTEST_FADED_CAPTION_SECONDS: f64 = 1.25;
const CHART_FADE_SECONDS: f64 = 0.6;
/// When a chart's lines grow, in seconds of its shot.
const CHART_DRAWING_SECONDS: [f32; 2] = [0.8, 4.5];
const FADE_OUT_SECONDS: f64 = 0.75;
/// A shorter film is a sample, and ends on a cut.
const SHORTEST_FADED_SECONDS: f64 = 10.0;

/// A shot that lasts a frame or more.
pub(crate) struct ShotSpan<'a> {
    pub shot: &'a Shot,
    /// Its place in the episode file, from 1.
    pub number: usize,
    pub frames: Range<u64>,
    /// For this many of its first frames, the span before shows through.
    pub dissolve_frames: u64,
    pub caption: Option<&'a str>,
    pub chart: Option<&'a Chart>,
}

/// A shot's bare picture. Frames count from the shot's own start, so it is the same wherever the shot is put.
#[derive(Clone, Copy)]
pub(crate) struct ShotFrame<'a> {
    pub shot: &'a Shot,
    pub frame: u64,
}

/// One frame.
pub(crate) struct FrameSpec<'a> {
    /// Its place in the film, from 0. A clip's frames have none.
    pub number: Option<u64>,
    pub shot_frame: ShotFrame<'a>,
    /// The shot that is dissolving away, and its share.
    pub outgoing: Option<(ShotFrame<'a>, f32)>,
    /// Words, and how opaque they are.
    pub overlays: Vec<(TextStyle, &'a str, f32)>,
    /// How opaque its shot's chart is, and the share of its lines that is drawn.
    pub chart: Option<(f32, f32)>,
    pub brightness: f32,
}

pub(crate) struct FrameLayout<'a> {
    pub rate: FrameRate,
    /// At least one, and end to end.
    pub spans: Vec<ShotSpan<'a>>,
    pub title: Option<&'a str>,
    /// Those that are burnt into the picture.
    pub cues: &'a [Cue],
    loops: bool,
}

impl ShotSpan<'_> {
    pub fn count(&self) -> u64 {
        self.frames.end - self.frames.start
    }
}

impl<'a> FrameSpec<'a> {
    pub fn bare(shot_frame: ShotFrame<'a>) -> Self {
        Self { number: None, shot_frame, outgoing: None, overlays: Vec::new(), chart: None, brightness: 1.0 }
    }
}

impl<'a> FrameLayout<'a> {
    /// Each cut goes to the frame nearest to it, so the picture never drifts from the sound.
    pub fn new(episode: &'a Episode, rate: FrameRate) -> Self {
        let mut spans: Vec<ShotSpan> = Vec::new();
        for (number, (start_seconds, shot)) in (1..).zip(episode.timeline()) {
            let start = spans.last().map_or(0, |before| before.frames.end);
            let end = rate.frames_in(start_seconds + shot.seconds).max(u64::from(number == episode.shots().len()));
            if end > start {
                let dissolve_seconds = shot.dissolve_seconds.filter(|_| start > 0).unwrap_or(0.0);
                let dissolve_frames = rate.frames_in(dissolve_seconds).min(end - start);
                spans.push(ShotSpan {
                    shot,
                    number,
                    frames: start..end,
                    dissolve_frames,
                    caption: words(&shot.caption),
                    chart: episode.footage().chart(&shot.story),
                });
            }
        }
        Self { rate, spans, title: words(&episode.title), cues: &[], loops: episode.loops }
    }

    /// With the words that `finish` asks for.
    pub fn finished(mut self, finish: &Finish, cues: &'a [Cue]) -> Self {
        self.title.take_if(|_| finish.no_titles);
        self.spans.iter_mut().for_each(|span| _ = span.caption.take_if(|_| finish.no_titles));
        Self { cues: if finish.burns_subtitles { cues } else { &[] }, ..self }
    }

    pub fn count(&self) -> u64 {
        self.spans.last().map_or(0, |last| last.frames.end)
    }

    pub fn frame_spec(&self, frame: u64) -> FrameSpec<'a> {
        let index = self.spans.partition_point(|span| span.frames.end <= frame);
        let span = &self.spans[index];
        let into_shot = frame - span.frames.start;
        let outgoing = (into_shot < span.dissolve_frames).then(|| {
            let before = &self.spans[index - 1];
            let share = 1.0 - (into_shot as f32 + 0.5) / span.dissolve_frames as f32;
            (ShotFrame { shot: before.shot, frame: before.count() + into_shot }, share)
        });
        let title = self.title.map(|title| (TextStyle::Title, title, self.title_opacity(frame)));
        let caption = span.caption.map(|text| (TextStyle::Caption, text, self.caption_opacity(span, into_shot)));
        let cue = self.cues.iter().find(|cue| cue.seconds.contains(&self.rate.seconds_at(frame)));
        let subtitle = cue.map(|cue| (TextStyle::Subtitle, cue.text.as_str(), 1.0));
        FrameSpec {
            number: Some(frame),
            shot_frame: ShotFrame { shot: span.shot, frame: into_shot },
            outgoing,
            overlays: title.into_iter().chain(caption).chain(subtitle).filter(|(.., opacity)| *opacity > 0.0).collect(),
            chart: span.chart.map(|_| {
                let seconds = self.rate.seconds_at(into_shot);
                let [from, to] = CHART_DRAWING_SECONDS;
                (
                    fade_in_out(seconds, 0.0..span.shot.seconds, CHART_FADE_SECONDS),
                    base::math::smoothstep(from, to, seconds as f32),
                )
            }),
            brightness: self.brightness(frame),
        }
    }

    fn title_opacity(&self, frame: u64) -> f32 {
        let end_seconds = TITLE_SECONDS.end.min(self.rate.seconds_at(self.count()));
        let start_seconds = TITLE_SECONDS.start.min(end_seconds / 8.0);
        fade_in_out(self.rate.seconds_at(frame), start_seconds..end_seconds, TITLE_FADE_SECONDS)
    }

    fn caption_opacity(&self, span: &ShotSpan, into_shot: u64) -> f32 {
        if span.shot.seconds < SHORTEST_FADED_CAPTION_SECONDS && span.shot.kind == film::ShotKind::TimeLapse {
            return 1.0;
        }
        let wait_seconds = CAPTION_DELAY_SECONDS.max(self.rate.seconds_at(span.dissolve_frames));
        let start_seconds = wait_seconds.min(span.shot.seconds / 4.0);
        let end_seconds = (start_seconds + CAPTION_SECONDS).min(span.shot.seconds);
        fade_in_out(self.rate.seconds_at(into_shot), start_seconds..end_seconds, CAPTION_FADE_SECONDS)
    }

    fn brightness(&self, frame: u64) -> f32 {
        if self.loops || self.rate.seconds_at(self.count() + 1) <= SHORTEST_FADED_SECONDS {
            return 1.0;
        }
        (self.rate.seconds_at(self.count() - frame) / FADE_OUT_SECONDS).min(1.0) as f32
    }
}

fn words(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// Eases from 0 to 1 and back within `shown`.
fn fade_in_out(seconds: f64, shown: Range<f64>, fade_seconds: f64) -> f32 {
    let fade_seconds = fade_seconds.min((shown.end - shown.start) / 3.0);
    base::math::smoothstep(0.0, 1.0, ((seconds - shown.start).min(shown.end - seconds) / fade_seconds) as f32)
}
