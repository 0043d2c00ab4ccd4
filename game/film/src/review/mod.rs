//! Measures an episode: what each shot shows, from rendered id masks, and how its lens moves, from its poses.

use crate::{
    Episode, Moment, Shot, ShotKind,
    camera::{
        lens::ASPECT,
        rules::{self, LEAST_HEIGHT, MOST_JITTER, SHORTEST_SHOT_SECONDS, Violation},
    },
};
use base::{Progress, Result};
use serde::Serialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};
use wild::{
    action::Action,
    land::Terrain,
    life::{AnimalId, EventKind},
};

/// Fewer pixels than this are a speck, and no animal.
const LEAST_PIXELS: usize = 10;
/// The share of its samples in which a shot may lose its subject.
const MOST_LOST: f32 = 0.2;

/// Which animal each pixel of a picture shows.
pub struct Mask {
    /// Row by row, at [`Mask::SIZE`].
    pub owners: Vec<Option<AnimalId>>,
    /// The pixels that the subject would cover with nothing before it.
    pub silhouette_px: usize,
}

impl Mask {
    pub const SIZE: (u32, u32) = (320, 180);

    /// The share of the subject's silhouette that is unhidden, and of the frame's height that this takes up.
    fn measure(&self, subject: AnimalId) -> (f32, f32) {
        let rows = self.owners.chunks(Self::SIZE.0 as usize).filter(|row| row.contains(&Some(subject))).count();
        let shown_px = self.owners.iter().filter(|&&owner| owner == Some(subject)).count();
        (shown_px as f32 / self.silhouette_px.max(1) as f32, rows as f32 / Self::SIZE.1 as f32)
    }

    fn animals(&self) -> impl Iterator<Item = AnimalId> {
        let mut areas = BTreeMap::<AnimalId, usize>::new();
        self.owners.iter().flatten().for_each(|&id| *areas.entry(id).or_default() += 1);
        areas.into_iter().filter(|area| area.1 >= LEAST_PIXELS).map(|area| area.0)
    }
}

/// `docs/director.md` describes its fields.
#[derive(Serialize)]
pub struct Review {
    seconds: f64,
    mean_shot_seconds: f64,
    samples: usize,
    visible_samples: usize,
    stories: BTreeSet<String>,
    shots: Vec<ShotReview>,
}

#[derive(Serialize)]
struct ShotReview {
    number: usize,
    kind: ShotKind,
    story: String,
    at_seconds: f64,
    seconds: f64,
    species: Option<String>,
    #[serde(flatten)]
    seen: Seen,
    clearance_m: f32,
    jitter: f32,
    broken: Vec<Violation>,
}

/// What the masks of one shot show.
#[derive(Default, Serialize)]
struct Seen {
    samples: usize,
    visible_samples: usize,
    mean_unhidden: f32,
    mean_height: f32,
    /// Of the subject, while it is visible.
    actions: BTreeSet<String>,
    is_chase: bool,
    /// The most that are in the picture together.
    species_in_frame: BTreeSet<String>,
    #[serde(skip)]
    hidden_samples: usize,
}

type Masking<'a> = &'a mut dyn FnMut(Moment, AnimalId) -> Result<Mask>;

/// `mask` renders a moment's ids, with the silhouette of one animal.
pub fn review(episode: &Episode, mask: Masking, progress: &mut dyn Progress) -> Result<Review> {
    let footage = &episode.footage;
    let count = episode.shots.len();
    let terrain = Terrain::new(footage.land.clone());
    let mut shots = Vec::new();
    for (index, (at_seconds, shot)) in episode.timeline().enumerate() {
        progress.advance("Reviewing", index as u64, count as u64)?;
        let context = footage.context(&shot.story, ASPECT);
        let overrun_seconds = episode.shots.get(index + 1).and_then(|next| next.dissolve_seconds).unwrap_or(0.0);
        let poses = rules::poses(shot, context, overrun_seconds);
        let clearance_m = rules::clearance_m(&terrain, context, shot, &poses);
        let jitter = rules::jitter(&poses.iter().map(|pose| pose.lens).collect::<Vec<_>>());
        let seen = look(episode, shot, mask)?;
        let is_lost = (seen.samples - seen.visible_samples) as f32 > seen.samples as f32 * MOST_LOST;
        let is_hidden = seen.hidden_samples * 2 >= seen.samples - seen.visible_samples;
        let broken = [
            (shot.seconds < SHORTEST_SHOT_SECONDS).then_some(Violation::TooShort),
            clearance_m.is_none().then_some(Violation::LensInside),
            (jitter > MOST_JITTER).then_some(Violation::Jitter),
            is_lost.then_some(if is_hidden { Violation::SubjectHidden } else { Violation::SubjectSmall }),
            index.checked_sub(1).and_then(|before| rules::violation_at_cut(&episode.shots[before], shot, context)),
        ];
        shots.push(ShotReview {
            number: index + 1,
            kind: shot.kind,
            story: shot.story.clone(),
            at_seconds: (at_seconds * 1e3).round() / 1e3,
            seconds: shot.seconds,
            species: shot.subject.and_then(|id| Some(footage.species[context.reel.track(id)?.species].name.clone())),
            seen,
            clearance_m: clearance_m.unwrap_or(0.0),
            jitter,
            broken: broken.into_iter().flatten().collect(),
        });
    }

    Ok(Review {
        seconds: (episode.seconds() * 1e3).round() / 1e3,
        mean_shot_seconds: episode.seconds() / count as f64,
        samples: shots.iter().map(|shot| shot.seen.samples).sum(),
        visible_samples: shots.iter().map(|shot| shot.seen.visible_samples).sum(),
        stories: episode.shots.iter().filter_map(|shot| footage.takes[&shot.story].story.clone()).collect(),
        shots,
    })
}

/// Samples a shot twice a second and at both ends.
fn look(episode: &Episode, shot: &Shot, mask: Masking) -> Result<Seen> {
    let take = &episode.footage.takes[&shot.story];
    let mut seen = Seen::default();
    let subject = shot.subject.filter(|_| shot.kind != ShotKind::Pov).and_then(|id| take.reel.track(id));
    let Some(subject) = subject else { return Ok(seen) };
    let halves = (0..(shot.seconds * 2.0).ceil() as u32).map(|half| f64::from(half) / 2.0);
    for seconds in halves.chain([shot.seconds]) {
        let mask = mask(episode.moment_in(shot, seconds, ASPECT), subject.id)?;
        let tick = shot.tick_at(seconds);
        let (unhidden, height) = mask.measure(subject.id);
        seen.samples += 1;
        seen.hidden_samples += usize::from(unhidden < 0.5);
        seen.mean_unhidden += (unhidden - seen.mean_unhidden) / seen.samples as f32;
        seen.mean_height += (height - seen.mean_height) / seen.samples as f32;
        let living = mask.animals().filter_map(|id| take.reel.track(id)).filter(|it| it.action(tick) != Action::Fall);
        let species: BTreeSet<_> = living.map(|track| episode.footage.species[track.species].name.clone()).collect();
        if species.len() > seen.species_in_frame.len() {
            seen.species_in_frame = species;
        }
        if unhidden >= 0.5 && (shot.kind == ShotKind::Helicopter || height >= LEAST_HEIGHT) {
            seen.visible_samples += 1;
            seen.actions.insert(subject.action(tick).to_string());
            let is_running = subject.speed_mps(tick) > episode.footage.species[subject.species].motion.trot_mps;
            seen.is_chase |= is_running
                && take.events.iter().any(|event| {
                    matches!(event.what, EventKind::Hunt { prey, rush_tick: Some(rush), .. }
                        if (rush..=event.tick).contains(&tick.tick()) && [prey, event.id].contains(&subject.id))
                });
        }
    }
    Ok(seen)
}

impl fmt::Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "shot     at  length  kind        story           subject   visible  height  clear  jitter  broken"
        )?;
        for shot in &self.shots {
            let ShotReview { number, story, at_seconds, seconds, seen, clearance_m, jitter, .. } = shot;
            let (visible, height) = match seen.samples {
                0 => ("-".into(), "-".into()),
                samples => (format!("{}/{samples}", seen.visible_samples), format!("{:.0}%", seen.mean_height * 100.0)),
            };
            let kind = shot.kind.to_string();
            let species = shot.species.as_deref().unwrap_or("-");
            let broken: Vec<String> = shot.broken.iter().map(Violation::to_string).collect();
            write!(out, "{number:4} {at_seconds:6.1} {seconds:7.1}  {kind:11} {story:15} {species:9} {visible:>7} ")?;
            writeln!(
                out,
                "{}",
                format!("{height:>7} {clearance_m:6.2} {jitter:7.4}  {}", broken.join(", ")).trim_end()
            )?;
        }
        let faulty = self.shots.iter().filter(|shot| !shot.broken.is_empty()).count();
        write!(out, "{} shots of {:.1} s on average; ", self.shots.len(), self.mean_shot_seconds)?;
        write!(out, "the subject is visible in {} of {} samples; ", self.visible_samples, self.samples)?;
        write!(out, "{faulty} shots break a rule")
    }
}
