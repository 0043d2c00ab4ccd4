//! The cameras, and which of them has the picture.

mod escort;
mod free;
mod path;
mod planner;
mod pose;

use base::math::lift;
use film::{Lens, LiveSequence, ShotKind, Sight};
use glam::{Vec2, Vec3};
use wild::{
    life::{AnimalId, Valley},
    tracks::{Figure, Reel},
};

use escort::Escort;
use free::Free;
pub(crate) use free::Optics;
pub(crate) use path::{MOST_KEYFRAMES, Path};
pub(crate) use planner::{Cue, Planner};
pub(crate) use pose::Pose;
use pose::WIDE_FOCAL_MM;

/// Any faster, and planned shots would flicker past.
pub(crate) const FASTEST_DIRECTED_SPEED: f64 = 2.0;
/// Marks the takes of the player's cameras, which the director's never reach.
const OWN_TAKE: u64 = 1 << 63;

/// What the player's hands ask of a camera.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steering {
    /// Right, up and ahead, each from -1 to 1.
    pub(crate) thrust: Vec3,
    /// To the right, and up.
    pub(crate) turn_rad_per_s: Vec2,
}

/// The valley at one instant.
#[derive(Clone, Copy)]
pub(crate) struct Now<'a> {
    pub(crate) valley: &'a Valley,
    pub(crate) reel: &'a Reel,
    pub(crate) tick: f64,
    /// 0 when paused.
    pub(crate) speed: f64,
}

pub(crate) enum Mode {
    Director,
    Free(Free),
    Photo(Free, Optics),
    Escort(Escort),
    /// The escort stands in wherever no such shot can be had.
    Shot {
        kind: ShotKind,
        planner: Planner,
        escort: Escort,
    },
    Path {
        seconds: f32,
    },
}

pub(crate) struct Cameras {
    pub(crate) mode: Mode,
    pub(crate) sight: Sight,
    /// It plans on under every camera, since it also tells of stories elsewhere.
    pub(crate) director: Planner,
    pub(crate) path: Path,
    cuts: u64,
    /// How long the valley has been circled for want of a directed shot.
    overview_seconds: f32,
}

impl Now<'_> {
    pub(crate) fn figure(&self, id: AnimalId) -> Option<Figure> {
        self.reel.track(id).filter(|track| track.covers(self.tick)).map(|track| track.figure(self.tick))
    }
}

impl Cameras {
    pub(crate) fn new(director: Planner, pose: Option<Pose>, now: Now) -> Self {
        let mode = pose.map_or(Mode::Director, |pose| Mode::Free(Free::at(pose)));
        let sight = own_sight(overview(now.valley, 0.0), 0);
        let mut cameras = Self { mode, sight, director, path: Path::default(), cuts: 0, overview_seconds: 0.0 };
        cameras.go(&Steering::default(), now, 0.0);
        cameras
    }

    pub(crate) fn name(&self) -> &'static str {
        match &self.mode {
            Mode::Director => "Director",
            Mode::Free(_) => "Free camera",
            Mode::Photo(..) => "Photo mode",
            Mode::Escort(escort) if escort.is_circling => "Orbit",
            Mode::Escort(_) => "Follow",
            Mode::Shot { kind: ShotKind::Helicopter, .. } => "Helicopter",
            Mode::Shot { kind: ShotKind::Pov, .. } => "Its own eyes",
            Mode::Shot { .. } => "Bush",
            Mode::Path { .. } => "Keyframes",
        }
    }

    /// The animal that the camera is tied to.
    pub(crate) fn animal(&self) -> Option<AnimalId> {
        match &self.mode {
            Mode::Escort(escort) | Mode::Shot { escort, .. } => Some(escort.animal),
            _ => None,
        }
    }

    pub(crate) fn cut_to(&mut self, mode: Mode) {
        self.mode = mode;
        self.cuts = self.cuts + 1;
    }

    pub(crate) fn fly_from(&mut self, pose: Pose) {
        self.cut_to(Mode::Free(Free::at(pose)));
        self.sight = own_sight(pose.lens(WIDE_FOCAL_MM), self.cuts);
    }

    /// Hands the picture to the player from where it is.
    pub(crate) fn set_free(&mut self) {
        self.fly_from(Pose::of(&self.sight.lens));
    }

    pub(crate) fn start_photo(&mut self) {
        let lens = self.sight.lens;
        self.cut_to(Mode::Photo(Free::at(Pose::of(&lens)), Optics::of(&lens)));
    }

    pub(crate) fn escort(&mut self, figure: &Figure, is_circling: bool, valley: &Valley) {
        match &mut self.mode {
            Mode::Escort(escort) if escort.animal == figure.id => escort.is_circling = is_circling,
            _ => self.cut_to(Mode::Escort(Escort::new(figure, is_circling, &self.sight.lens, valley))),
        }
    }

    pub(crate) fn shoot(&mut self, figure: &Figure, kind: ShotKind, valley: &Valley) {
        let escort = Escort::new(figure, false, &self.sight.lens, valley);
        self.cut_to(Mode::Shot { kind, planner: Planner::default(), escort });
    }

    /// The valley's future has changed, so what was planned of it is void.
    pub(crate) fn replan(&mut self) {
        self.director = Planner::default();
        if let Mode::Shot { planner, .. } = &mut self.mode {
            *planner = Planner::default();
        }
    }

    pub(crate) fn plan_shot(&mut self, now: Now) -> base::Result<()> {
        let Mode::Shot { kind, planner, escort } = &mut self.mode else { return Ok(()) };
        let animal = escort.animal;
        let kind = *kind;
        let plan = move |valley, _: &mut _| Cue::new(LiveSequence::of_animal(valley, animal, kind), false, &mut ());
        planner.keep_ahead(now.valley, now.tick, plan)
    }

    /// Whether a shot was asked for that cannot be had just now.
    pub(crate) fn is_standing_in(&self) -> bool {
        matches!(self.mode, Mode::Shot { .. }) && self.sight.take & OWN_TAKE != 0
    }

    /// The director's sequence, while it has the picture.
    pub(crate) fn cue_on_air(&self, tick: f64) -> Option<&Cue> {
        self.director.cue(tick).filter(|_| matches!(self.mode, Mode::Director) && self.sight.take & OWN_TAKE == 0)
    }

    pub(crate) fn wheel(&mut self, notches: f32) {
        match &mut self.mode {
            Mode::Free(free) => free.change_pace(notches),
            Mode::Photo(_, optics) => optics.zoom(notches),
            Mode::Escort(escort) => escort.zoom(notches),
            Mode::Director | Mode::Shot { .. } | Mode::Path { .. } => {}
        }
    }

    /// Moves the camera on by `seconds` of the player's time. One that has nothing left to show is set free.
    pub(crate) fn go(&mut self, steering: &Steering, now: Now, seconds: f32) {
        match self.next_sight(steering, now, seconds) {
            Some(sight) => self.sight = sight,
            None => self.set_free(),
        }
    }

    fn next_sight(&mut self, steering: &Steering, now: Now, seconds: f32) -> Option<Sight> {
        let terrain = now.valley.terrain();
        let speed = now.speed as f32;
        let running_seconds = if speed > 0.0 { seconds } else { 0.0 };
        let planned = |planner: &Planner| {
            planner.cue(now.tick).filter(|_| now.speed <= FASTEST_DIRECTED_SPEED)?.sequence.sight(now.tick)
        };
        let lens = match &mut self.mode {
            Mode::Director => match planned(&self.director) {
                Some(sight) => return Some(sight),
                None => {
                    self.overview_seconds += running_seconds;
                    overview(now.valley, self.overview_seconds)
                }
            },
            Mode::Free(free) => {
                free.fly(steering, WIDE_FOCAL_MM, terrain, seconds);
                free.pose.lens(WIDE_FOCAL_MM)
            }
            Mode::Photo(free, optics) => {
                free.fly(steering, optics.focal_mm, terrain, seconds);
                optics.lens(free.pose)
            }
            Mode::Escort(escort) => escort.go(&now.figure(escort.animal)?, steering, now.valley, seconds, speed),
            Mode::Shot { planner, escort, .. } => {
                let stand_in = escort.go(&now.figure(escort.animal)?, steering, now.valley, seconds, speed);
                return planned(planner).or(Some(own_sight(stand_in, self.cuts)));
            }
            Mode::Path { seconds: flown } => {
                *flown += running_seconds;
                self.path.lens(*flown, terrain)?
            }
        };
        Some(own_sight(lens, self.cuts))
    }
}

fn own_sight(lens: Lens, cuts: u64) -> Sight {
    Sight { lens, take: OWN_TAKE | cuts, is_hand_held: false, through: None }
}

/// A slow circle high over the valley.
fn overview(valley: &Valley, seconds: f32) -> Lens {
    let land = &valley.terrain().land;
    let middle = Vec2::splat(land.size_m() / 2.0);
    let radius_m = land.size_m() * 0.2;
    let at = |angle_rad: f32| middle + Vec2::from_angle(angle_rad) * radius_m;
    let highest_m = (0..24u8).map(|step| land.surface_m(at(f32::from(step) * 0.262))).fold(f32::MIN, f32::max);
    let position = pose::held(lift(at(1.6 + seconds * 0.02), highest_m + 50.0), valley.terrain());
    let target_m = land.surface_m(middle).max(position.y - radius_m * 0.3);
    Lens::looking_at(position, lift(middle, target_m), WIDE_FOCAL_MM)
}

/// The middle of an animal's body, up a tree too.
pub(crate) fn middle_of(figure: &Figure, valley: &Valley) -> Vec3 {
    let climb = figure.perch.map(|perch| (perch.foot, perch.climbed_m(figure.position))).filter(|climb| climb.1 > 0.0);
    let (spot, up_m) = climb.unwrap_or((figure.position, 0.0));
    let hip_m = valley.species()[figure.species].size().hip_m * figure.build.scale;
    lift(spot, valley.terrain().land.ground_m(spot) + up_m + hip_m * 0.85)
}

/// The share of a gap that closes in `seconds`, if most of it closes in `lag_seconds`.
fn closing(seconds: f32, lag_seconds: f32) -> f32 {
    1.0 - (-seconds / lag_seconds).exp()
}
