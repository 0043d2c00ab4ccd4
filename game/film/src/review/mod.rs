//! Measures an episode: what each shot shows, from rendered id masks, and how its lens moves, from its poses.

use crate::{
    Episode, Lens, Moment, Shot, ShotKind,
    camera::{
        bodies::{Solid, merged_with},
        lens::ASPECT,
        rules::{self, LEAST_HEIGHT, LEAST_OF_FLOCK, MOST_JITTER, SHORTEST_SHOT_SECONDS, Violation},
        viewpoint::Viewpoint,
    },
    director::depth_behind_m,
};
use base::{Progress, Result};
use glam::{UVec2, Vec2, Vec3};
use serde::Serialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};
use wild::{
    action::Action,
    land::Terrain,
    life::{AnimalId, EventKind},
    tracks::Track,
    weather::Weather,
};

/// Fewer pixels than this are a speck, and no animal.
const LEAST_PIXELS: usize = 10;
/// The share of its samples in which a shot may lose its subject.
const MOST_LOST: f32 = 0.2;
/// An animal with this many pixels is large enough for its merging with another to show.
const PLAIN_PIXELS: usize = 400;
/// A picture is too dark if this share of it has less than this luma, out of 255.
const DARK_SHARE: f32 = 0.9;
const DARK_LUMA: u8 = 76;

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

    /// The share of the frame's height that half of the subject's width takes up.
    fn half_breadth(&self, subject: AnimalId) -> f32 {
        let has_subject = |&column: &usize| {
            self.owners[column..].iter().step_by(Self::SIZE.0 as usize).any(|&it| it == Some(subject))
        };
        (0..Self::SIZE.0 as usize).filter(has_subject).count() as f32 / 2.0 / Self::SIZE.1 as f32
    }

    fn owner_at(&self, lens: &Lens, point: Vec3) -> Option<AnimalId> {
        let size = UVec2::from(Self::SIZE);
        let place = lens.project(point).filter(|_| lens.frames(point))? * Vec2::new(0.5, -0.5 * ASPECT) + 0.5;
        let pixel = (place * size.as_vec2()).as_uvec2().min(size - 1);
        self.owners[(pixel.y * size.x + pixel.x) as usize]
    }

    /// Those that have so many pixels.
    fn animals(&self, least_pixels: usize) -> impl Iterator<Item = AnimalId> {
        let mut areas = BTreeMap::<AnimalId, usize>::new();
        self.owners.iter().flatten().for_each(|&id| *areas.entry(id).or_default() += 1);
        areas.into_iter().filter(move |area| area.1 >= least_pixels).map(|area| area.0)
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
    subject: Option<AnimalId>,
    hour: f64,
    season: String,
    weather: Weather,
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
    mean_above_ground_m: f32,
    /// The share of its samples in which the subject stands on bare rock.
    mean_on_rock: f32,
    /// From the subject's back to the ground that is seen behind it.
    mean_depth_m: f32,
    /// Of the subject, while it is visible.
    actions: BTreeSet<String>,
    is_chase: bool,
    /// The most that are in the picture together.
    species_in_frame: BTreeSet<String>,
    #[serde(skip)]
    hidden_samples: usize,
    #[serde(skip)]
    merged_samples: usize,
    #[serde(skip)]
    headless_samples: usize,
}

/// What draws a review's pictures.
pub trait Viewer {
    /// Which animal each pixel of a moment shows, with the silhouette of one.
    fn mask(&self, moment: Moment, outlined: AnimalId) -> Result<Mask>;

    /// The luma of each pixel of the finished picture.
    fn luma(&self, moment: Moment) -> Result<Vec<u8>>;
}

pub fn review(episode: &Episode, viewer: &dyn Viewer, progress: &mut dyn Progress) -> Result<Review> {
    let footage = &episode.footage;
    let count = episode.shots.len();
    let terrain = Terrain::new(footage.land.clone()).into();
    let mut shots = Vec::new();
    let mut views = Vec::<Viewpoint>::new();
    for (index, (at_seconds, shot)) in episode.timeline().enumerate() {
        progress.advance("Reviewing", index as u64, count as u64)?;
        let context = footage.context(&shot.story, ASPECT);
        let overrun_seconds = episode.shots.get(index + 1).and_then(|next| next.dissolve_seconds).unwrap_or(0.0);
        let poses = rules::poses(shot, context, overrun_seconds);
        let clearance_m = rules::clearance_m(&footage.scenery(&shot.story, &terrain), context, shot, &poses);
        let jitter = rules::jitter(&poses.iter().map(|pose| pose.lens).collect::<Vec<_>>());
        let seen = look(episode, shot, viewer)?;
        let is_often = |samples: usize| samples as f32 > seen.samples as f32 * MOST_LOST;
        let is_lost = is_often(seen.samples - seen.visible_samples);
        let is_hidden = seen.hidden_samples * 2 >= seen.samples - seen.visible_samples;
        let view = Viewpoint::of(shot, context);
        // A loop must end where it began.
        let joins_loop = episode.loops && index + 1 == count;
        let is_repeat = !joins_loop && views.iter().any(|earlier| view.repeats(earlier));
        views.push(view);
        let sky = footage.takes[&shot.story].conditions;
        let sky = shot.flown(context, 0.0).map_or(sky, |(flight, seconds)| flight.conditions(seconds));
        let broken = [
            (shot.seconds < SHORTEST_SHOT_SECONDS).then_some(Violation::TooShort),
            clearance_m.is_none().then_some(Violation::LensInside),
            (jitter > MOST_JITTER).then_some(Violation::Jitter),
            is_lost.then_some(if is_hidden { Violation::SubjectHidden } else { Violation::SubjectSmall }),
            is_often(seen.merged_samples).then_some(Violation::BodiesOverlap),
            is_often(seen.headless_samples).then_some(Violation::HeadCutOff),
            (shot.subject.is_some() && is_too_dark(episode, shot, viewer)?).then_some(Violation::TooDark),
            index.checked_sub(1).and_then(|before| rules::violation_at_cut(&episode.shots[before], shot, context)),
            is_repeat.then_some(Violation::RepeatsView),
        ];
        shots.push(ShotReview {
            number: index + 1,
            kind: shot.kind,
            story: shot.story.clone(),
            at_seconds: (at_seconds * 1e3).round() / 1e3,
            seconds: shot.seconds,
            species: shot.subject.and_then(|id| Some(footage.species[context.reel.track(id)?.species].name.clone())),
            subject: shot.subject,
            hour: shot.hour,
            season: footage.land.region.season_at(sky.year).name.to_string(),
            weather: sky.weather(),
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

/// By its middle frame.
fn is_too_dark(episode: &Episode, shot: &Shot, viewer: &dyn Viewer) -> Result<bool> {
    let luma = viewer.luma(episode.moment_in(shot, shot.seconds / 2.0, ASPECT))?;
    Ok(luma.iter().filter(|&&luma| luma < DARK_LUMA).count() as f32 > luma.len() as f32 * DARK_SHARE)
}

/// Samples a shot twice a second and at both ends.
fn look(episode: &Episode, shot: &Shot, viewer: &dyn Viewer) -> Result<Seen> {
    let take = &episode.footage.takes[&shot.story];
    let mut seen = Seen::default();
    let subject = shot.subject.filter(|_| shot.kind != ShotKind::Pov).and_then(|id| take.reel.track(id));
    let Some(subject) = subject else { return Ok(seen) };
    let context = episode.footage.context(&shot.story, ASPECT);
    let halves = (0..(shot.seconds * 2.0).ceil() as u32).map(|half| f64::from(half) / 2.0);
    for seconds in halves.chain([shot.seconds]) {
        let tick = shot.tick_at(seconds);
        if shot.kind == ShotKind::Flock {
            let share = context.flock_share_in(subject, &shot.lens(context, seconds), tick);
            seen.samples += 1;
            seen.visible_samples += usize::from(share > LEAST_OF_FLOCK);
            seen.hidden_samples = seen.samples - seen.visible_samples;
            seen.mean_unhidden += (share - seen.mean_unhidden) / seen.samples as f32;
            seen.mean_above_ground_m +=
                (subject.off_ground(tick).height_m - seen.mean_above_ground_m) / seen.samples as f32;
            seen.actions.insert(subject.action(tick).to_string());
            continue;
        }
        let moment = episode.moment_in(shot, seconds, ASPECT);
        let lens = moment.lens;
        let mask = viewer.mask(moment, subject.id)?;
        let (unhidden, height) = mask.measure(subject.id);
        // A wing or a fish is long and thin.
        let height = if context.is_nimble(subject) { height.max(mask.half_breadth(subject.id)) } else { height };
        let solid = Solid::new(context, subject, tick);
        let is_carcass = |track: &Track| track.id != subject.id && track.action(tick) == Action::Fall;
        let is_behind_carcass =
            |&point: &Vec3| mask.owner_at(&lens, point).and_then(|id| take.reel.track(id)).is_some_and(is_carcass);
        let merged = merged_with(context, subject, tick);
        let is_hidden =
            unhidden < 0.5 || merged.iter().any(|it| is_carcass(it)) || solid.face.iter().all(is_behind_carcass);
        let mut plain = mask.animals(PLAIN_PIXELS).filter_map(|id| take.reel.track(id));
        let placement = context.placement(subject, tick);
        let is_on_rock = placement.height_m < 1.0 && context.land.is_rock(placement.spot());
        seen.samples += 1;
        seen.hidden_samples += usize::from(is_hidden);
        seen.merged_samples +=
            usize::from(!merged.is_empty() || plain.any(|it| !merged_with(context, it, tick).is_empty()));
        seen.headless_samples += usize::from(height > 0.0 && !solid.is_face_in(&lens));
        seen.mean_above_ground_m += (placement.height_m - seen.mean_above_ground_m) / seen.samples as f32;
        seen.mean_on_rock += (f32::from(is_on_rock) - seen.mean_on_rock) / seen.samples as f32;
        let depth_m = depth_behind_m(context.land, &lens, context.back_of(subject, tick));
        seen.mean_depth_m += (depth_m - seen.mean_depth_m) / seen.samples as f32;
        seen.mean_unhidden += (unhidden - seen.mean_unhidden) / seen.samples as f32;
        seen.mean_height += (height - seen.mean_height) / seen.samples as f32;
        let living = mask
            .animals(LEAST_PIXELS)
            .filter_map(|id| take.reel.track(id))
            .filter(|it| it.action(tick) != Action::Fall);
        let species: BTreeSet<_> = living.map(|track| episode.footage.species[track.species].name.clone()).collect();
        if species.len() > seen.species_in_frame.len() {
            seen.species_in_frame = species;
        }
        if !is_hidden && (shot.kind == ShotKind::Helicopter || height >= LEAST_HEIGHT) {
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
