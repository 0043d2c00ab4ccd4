//! The jobs that run beside play: making, skipping and saving valleys.

use super::{Game, SidePanel};
use crate::{
    background::job::{Job, JobStatus},
    cameras::CameraPose,
    files::{preferences::ValleyRules, saves},
    session::{PlaySession, loading::random_seed},
    statistics::{
        food_totals::FoodTotals,
        maps::{self, Bitmap, MapLayer},
        population::PopulationHistory,
    },
    ui::commands::Screen,
};
use base::{Progress, Result};
use glam::Vec2;
use std::path::PathBuf;
use wild::{Tick, life::Valley};

const AUTOSAVE_SECONDS: f64 = 120.0;
/// A valley that was only glanced at is not worth an autosave's slot.
const GLANCE_SECONDS: f64 = 20.0;
const REFRESH_SECONDS: f64 = 1.0;
const FOOD_MAP_TICKS: u64 = 600;
const DAWN_BEFORE_SUNRISE_MINUTES: f32 = 3.0;

#[derive(Default)]
pub(crate) struct BackgroundJobs {
    loading: Option<PendingSession>,
    skipping: Option<Job<(Valley, PopulationHistory)>>,
    saving: Option<Job<PathBuf>>,
    food_map: Option<Job<Bitmap>>,
    food_map_tick: Option<Tick>,
    until_refresh_seconds: f64,
    logged_camera: &'static str,
    /// The voice has failed once, and is not tried again.
    pub(super) is_voiceless: bool,
}

struct PendingSession {
    job: Job<PlaySession>,
    /// The save that is being loaded; none for a new valley.
    save: Option<PathBuf>,
    enters: bool,
}

#[derive(Clone, Copy)]
pub(super) enum SkipTarget {
    Dawn,
    Season,
}

impl BackgroundJobs {
    /// Whether the player has to wait.
    pub(crate) fn is_blocking(&self) -> bool {
        self.loading.is_some() || self.skipping.is_some()
    }

    /// What is waited for, and the share of it that is done.
    pub(crate) fn wait(&self) -> Option<JobStatus> {
        self.loading.as_ref().map(|loading| loading.job.status()).or(self.skipping.as_ref().map(Job::status))
    }

    pub(super) fn refresh_soon(&mut self) {
        self.until_refresh_seconds = 0.0;
    }
}

impl Game {
    pub(super) fn generate(&mut self, seed: Option<u64>, enters: bool) {
        self.leave_valley();
        let preferences = &self.preferences.value;
        let seed = seed.or(preferences.is_seed_fixed.then_some(preferences.seed)).unwrap_or_else(random_seed);
        let job = self.loader.generate(seed, self.rules.over(&self.loader.spec.settings), self.director_options());
        self.jobs.loading = Some(PendingSession { job, save: None, enters });
    }

    pub(super) fn load(&mut self, place: usize) {
        let Some(path) = self.saves.get(place).map(|save| save.path.clone()) else { return };
        // To load a valley's own autosave is to go back to it, so it must not be written over first.
        if let Some(session) = &mut self.session {
            session.autosave_slot.take_if(|slot| *slot == path);
        }
        self.finish_saving();
        let job = self.loader.load(path.clone(), self.director_options());
        self.jobs.loading = Some(PendingSession { job, save: Some(path), enters: true });
    }

    pub(super) fn skip(&mut self, skip: SkipTarget) {
        self.stop_recording();
        let Some(session) = &self.session else { return };
        let mut valley = Valley::clone(&session.valley);
        let mut population = session.population.clone();
        let clock = valley.clock();
        let first_tick = valley.tick();
        let region = valley.world().land.region.clone();
        let season = |tick: Tick| region.season_at(clock.year_at(tick.time())).name;
        let dawn_hour = ((region.sun.sunrise_hour() * 60.0).round() - DAWN_BEFORE_SUNRISE_MINUTES) / 60.0;
        let is_dawn = |tick: Tick| (clock.hour_at(tick.time() - 1.0)..clock.hour_at(tick.time())).contains(&dawn_hour);
        let (last_tick, stage) = match skip {
            SkipTarget::Dawn => {
                (Tick::each_of(first_tick + 1..Tick::NEVER).find(|&tick| is_dawn(tick)), "Waiting for dawn".to_owned())
            }
            SkipTarget::Season => {
                // A region of one season has no turn.
                let turn = Tick::each_of(first_tick..first_tick + clock.ticks_per_year() as u64 + 1)
                    .find(|&tick| season(tick) != season(first_tick));
                (turn, turn.map(|tick| format!("Waiting for {}", season(tick))).unwrap_or_default())
            }
        };
        let ticks = last_tick.unwrap_or(first_tick) - first_tick;
        self.jobs.skipping = Some(Job::start(move |progress| {
            for done in 0..ticks {
                progress.advance(&stage, done, ticks)?;
                let events = valley.step();
                population.count(&valley, &events);
            }
            Ok((valley, population))
        }));
    }

    /// There is nothing to go back to before the first valley.
    pub(super) fn give_up_waiting(&mut self) {
        if self.session.is_some() {
            self.jobs.loading = None;
            self.jobs.skipping = None;
        }
    }

    pub(super) fn save(&mut self) {
        self.finish_saving();
        let Some(session) = &self.session else { return };
        let folder = self.folders.saves();
        let valley = Valley::clone(&session.valley);
        let extras = session.extras();
        self.jobs.saving = Some(Job::start(move |_| saves::write_new(&folder, &valley, &extras)));
    }

    fn autosave(&mut self) {
        self.finish_saving();
        // A match is kept in its own log.
        let Some(session) = self.session.as_mut().filter(|session| !session.is_match()) else { return };
        let folder = self.folders.saves();
        let valley = Valley::clone(&session.valley);
        let extras = session.extras();
        let slot = session.autosave_slot.clone();
        session.unsaved_seconds = 0.0;
        self.jobs.saving = Some(Job::start(move |_| saves::autosave(&folder, slot.as_deref(), &valley, &extras)));
    }

    fn finish_saving(&mut self) {
        if let Some(outcome) = self.jobs.saving.take().and_then(Job::wait) {
            self.tell_saved(outcome);
        }
    }

    fn tell_saved(&mut self, outcome: Result<PathBuf>) {
        match (outcome, &mut self.session) {
            (Ok(path), Some(session)) if saves::is_autosave(&path) => {
                self.notices.note(format!("Autosaved {}", path.display()));
                session.autosave_slot = Some(path);
            }
            (Ok(path), _) => self.notices.tell(format!("Saved {}", path.file_name().unwrap_or_default().display())),
            (Err(error), _) => self.notices.warn(format!("The valley was not saved. {error}")),
        }
        self.saves = saves::list(&self.folders.saves());
    }

    /// Keeps the clip being recorded, and the valley if it has been played in.
    fn leave_valley(&mut self) {
        self.stop_recording();
        let is_played =
            |it: &PlaySession| it.unsaved_seconds > if it.autosave_slot.is_some() { 0.0 } else { GLANCE_SECONDS };
        if self.session.as_ref().is_some_and(is_played) {
            self.autosave();
        }
    }

    pub(super) fn quit(&mut self) {
        self.leave_valley();
        self.finish_saving();
        self.finish_clip_jobs();
        self.is_over = true;
    }

    pub(super) fn poll_jobs(&mut self, seconds: f64) -> Result<()> {
        if let Some(outcome) = Job::collect(&mut self.jobs.saving) {
            self.tell_saved(outcome);
        }
        if let Some(outcome) = self.jobs.loading.as_mut().and_then(|loading| loading.job.poll())
            && let Some(loading) = self.jobs.loading.take()
        {
            match outcome {
                Ok(session) => self.enter_session(session, loading),
                Err(error) if self.session.is_none() => return Err(error),
                Err(error) if loading.save.is_some() => {
                    self.notices.warn(format!("The save did not open, and is kept. {error}"))
                }
                Err(error) => self.notices.warn(error),
            }
        }
        match (Job::collect(&mut self.jobs.skipping), &mut self.session) {
            (Some(Ok((valley, population))), Some(session)) => {
                session.jump(valley, population);
                self.notices.note(format!("Skipped to tick {}.", session.valley.tick()));
            }
            (Some(Err(error)), _) => self.notices.warn(error),
            _ => {}
        }
        if self.session.as_ref().is_some_and(|it| it.unsaved_seconds > AUTOSAVE_SECONDS && !it.is_match()) {
            self.autosave();
        }
        self.poll_clip_jobs();
        self.note_camera();
        self.jobs.until_refresh_seconds -= seconds;
        if self.jobs.until_refresh_seconds <= 0.0 {
            self.jobs.until_refresh_seconds = REFRESH_SECONDS;
            self.refresh_panels();
        }
        Ok(())
    }

    fn enter_session(&mut self, mut session: PlaySession, loading: PendingSession) {
        let valley = session.valley.clone();
        if let Some(path) = loading.save {
            self.leave_valley();
            let ValleyRules { death_by_age, hunger_threshold, search_radius_m, .. } =
                ValleyRules::of(&valley.settings());
            self.rules = ValleyRules { death_by_age, hunger_threshold, search_radius_m, ..self.rules };
            session.autosave_slot = Some(path).filter(|path| saves::is_autosave(path));
        } else if self.session.is_some() {
            let size_m = valley.terrain().land.size_m();
            session.cameras.fly_from(CameraPose::over(Vec2::splat(size_m / 2.0), valley.terrain(), size_m * 0.12));
        }
        // An autosave still under way is the last valley's.
        self.finish_saving();
        self.notices.note(format!("The valley of seed {} is at tick {}.", valley.world().seed, valley.tick()));
        self.jobs.food_map = None;
        self.jobs.food_map_tick = Some(valley.tick());
        self.ui.plotted_species =
            (0..valley.species().len()).max_by_key(|&it| session.population.samples[0].counts[it]).unwrap_or(0);
        self.session = Some(session);
        self.jobs.refresh_soon();
        self.open(if loading.enters { Screen::Valley } else { Screen::Menu });
    }

    pub(super) fn note_camera(&mut self) {
        let Some(name) = self.session.as_ref().map(|session| session.cameras.name()) else { return };
        if std::mem::replace(&mut self.jobs.logged_camera, name) != name {
            self.notices.note(format!("{name}."));
        }
    }

    /// What is too costly to work out in every frame.
    fn refresh_panels(&mut self) {
        let Some(session) = &mut self.session else { return };
        let valley = &session.valley;
        let jobs = &mut self.jobs;
        let is_new = |it: &crate::recording::behaviour::JournalSighting| {
            self.journal.value.stars(&valley.species()[it.species], it.behaviour).is_none()
        };
        self.ui.new_sighting = session.recorder.seen_in_last(6.0).into_iter().find(is_new);
        if self.ui.panel == Some(SidePanel::Statistics) {
            self.ui.food_totals = FoodTotals::of(valley);
        }
        if let Some(Ok(map_layer)) = Job::collect(&mut jobs.food_map) {
            session.maps.food = map_layer;
        }
        let is_stale = jobs.food_map_tick.is_none_or(|tick| valley.tick() > tick + FOOD_MAP_TICKS);
        if (self.ui.panel, self.ui.map_layer) == (Some(SidePanel::Map), MapLayer::Food) && is_stale {
            let valley = Valley::clone(valley);
            jobs.food_map_tick = Some(valley.tick());
            jobs.food_map = Some(Job::start(move |_| Ok(maps::food(&valley))));
        }
    }
}
