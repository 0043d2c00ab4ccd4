//! The valley's animals, living in the viewport.

use base::{Result, math::least};
use film::{Lens, Moment};
use glam::{Vec2, Vec3};
use play::JobProgress;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use wild::{
    TickTime, World,
    catalog::{Catalog, Settings},
    life::{Action, Animal, State, Valley},
    ticks_in,
    tracks::{Reel, Wear},
};

/// A frame spends no longer on the animals, and at a high speed on a slow machine they fall behind.
const LONGEST_STEPPING: Duration = Duration::from_millis(80);
/// A pose looks no further back than this.
const REMEMBERED_TICKS: u64 = 40;
/// An animal gets a body from the first share of the picture's half width, and a marker up to the second.
const SMALLEST_BODY: f32 = 0.002;
const LARGEST_MARKED: f32 = 0.02;

pub struct LifePreview {
    pub valley: Valley,
    pub is_playing: bool,
    /// The instant shown, which lies before the valley's own tick.
    tick: TickTime,
    /// One more gets its bodies in each frame, since handing all to the driver at once would hold the interface.
    species_shown: usize,
    reel: Reel,
    wear: Arc<Wear>,
}

/// A valley as a film with the default settings starts it, with the bodies of its animals ready to be drawn.
pub fn populate(world: World, catalog: &Catalog, progress: &mut JobProgress) -> Result<Valley> {
    let valley = Valley::new(world, catalog, &Settings::default())?;
    for (done, species) in (0..).zip(valley.species().iter()) {
        base::Progress::advance(progress, "Shaping the animals", done, valley.species().len() as u64)?;
        draw::cache_bodies(species);
    }
    Ok(valley)
}

impl LifePreview {
    pub fn new(valley: Valley) -> Self {
        let mut reel = Reel::default();
        reel.record(&valley, valley.animals());
        Self {
            is_playing: true,
            species_shown: 0,
            tick: valley.tick().time(),
            reel,
            wear: valley.wear().into(),
            valley,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.is_playing || self.species_shown < self.valley.species().len()
    }

    /// By so much of the valley's time.
    pub fn advance(&mut self, seconds: f64) {
        self.species_shown = self.valley.species().len().min(self.species_shown + 1);
        if !self.is_playing {
            return;
        }
        let started = Instant::now();
        let wanted = self.tick + ticks_in(seconds);
        while self.valley.tick().time() < wanted && started.elapsed() < LONGEST_STEPPING {
            self.valley.step();
            self.reel.record(&self.valley, self.valley.animals());
            if self.valley.tick().is_multiple_of(REMEMBERED_TICKS) {
                self.reel.forget_before(self.valley.tick().back(REMEMBERED_TICKS));
                self.wear = self.valley.wear().into();
            }
        }
        self.tick = wanted.min(self.valley.tick().time());
    }

    /// Each with its place and its height as a share of the picture's half width.
    fn in_view(&self, lens: Lens) -> impl Iterator<Item = (&Animal, Vec3, f32)> {
        const MARGIN_M: f32 = 10.0;
        self.valley.animals().iter().filter_map(move |animal| {
            let position = animal.placement(&self.valley.terrain().land).position;
            let local = lens.rotation.inverse() * (position - lens.position);
            let half_width_m = -local.z * lens.half_width();
            let height_m = self.valley.species()[animal.species].size().height_m;
            (local.truncate().abs().max_element() < half_width_m + MARGIN_M)
                .then(|| (animal, position, height_m / half_width_m.max(1e-3)))
        })
    }

    pub fn moment(&self, lens: Lens) -> Moment {
        let tracks = self
            .in_view(lens)
            .filter(|it| it.2 > SMALLEST_BODY && it.0.species < self.species_shown)
            .filter_map(|it| self.reel.track(it.0.id));
        Moment {
            figures: tracks.filter(|track| track.covers(self.tick)).map(|track| track.figure(self.tick)).collect(),
            wear: self.wear.clone(),
            works: self.reel.works_at(self.tick).clone(),
            seconds: self.tick.seconds(),
            ..Moment::of_land(lens, self.valley.conditions_at(self.tick))
        }
        .with_parties(&self.reel, self.valley.species(), &self.valley.terrain().land)
    }

    /// The species and the place of each that is too small to be made out.
    pub fn markers(&self, lens: Lens) -> impl Iterator<Item = (usize, Vec3)> {
        self.in_view(lens).filter(|it| it.2 < LARGEST_MARKED && it.0.is_alive()).map(|it| (it.0.species, it.1))
    }

    /// The nearest to a spot, by preference one that is drinking, with its height.
    pub fn find(&self, species: Option<usize>, near: Vec2) -> Option<(Vec3, f32)> {
        const DRINKER_BONUS_M: f32 = 150.0;
        let kinds = self.valley.species();
        let is_wanted = |it: &&Animal| species.map_or(kinds[it.species].size().height_m > 0.5, |one| one == it.species);
        let seen =
            self.valley.animals().iter().filter(|it| it.is_alive() && it.action != Action::Hide).filter(is_wanted);
        let found =
            least(seen, |it| it.position.distance(near) - DRINKER_BONUS_M * f32::from(it.state() == State::Drinking))?;
        Some((found.placement(&self.valley.terrain().land).position, kinds[found.species].size().height_m))
    }

    pub fn summary(&self) -> String {
        let clock = self.valley.clock();
        let hour = clock.hour_at(self.tick);
        let alive = || self.valley.animals().iter().filter(|animal| animal.is_alive());
        let drinking = alive().filter(|animal| animal.state() == State::Drinking).count();
        let time = format!("Day {}, {}:{:02}", clock.day_at(self.tick), hour as u32, (hour.fract() * 60.0) as u32);
        format!("{time}. {} animals, with {drinking} drinking.", alive().count())
    }
}
