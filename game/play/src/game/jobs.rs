//! The jobs that run beside play: making, loading and saving valleys.

use super::{Game, SidePanel, errands::Errand};
use crate::{
    background::job::{Job, JobStatus},
    cameras::CameraPose,
    expedition::forecast::Forecast,
    files::{
        preferences::ValleyRules,
        saves::{self, SaveExtras},
    },
    recording::recorder::sightings,
    session::{PlaySession, loading::random_seed},
    statistics::{
        food_totals::FoodTotals,
        maps::{self, Bitmap, MapLayer},
    },
    ui::commands::{Screen, UiCommand},
};
use base::{Result, store::Name};
use glam::Vec2;
use std::path::PathBuf;
use wild::{Tick, life::Valley};

const AUTOSAVE_SECONDS: f64 = 120.0;
/// A valley that was only glanced at is not worth an autosave's slot.
const GLANCE_SECONDS: f64 = 20.0;
const REFRESH_SECONDS: f64 = 1.0;
const FOOD_MAP_TICKS: u64 = 600;

#[derive(Default)]
pub(crate) struct BackgroundJobs {
    loading: Option<PendingSession>,
    pub(super) errand: Option<Job<Errand>>,
    pub(super) forecast: Option<Job<Forecast>>,
    pub(super) left: Option<LeftValley>,
    saving: Option<Job<PathBuf>>,
    food_map: Option<Job<Bitmap>>,
    food_map_tick: Option<Tick>,
    until_refresh_seconds: f64,
    logged_camera: &'static str,
    pub(super) was_at_viewpoint: bool,
    /// The voice has failed once, and is not tried again.
    pub(super) is_voiceless: bool,
}

struct PendingSession {
    job: Job<PlaySession>,
    origin: Origin,
    arrival: Arrival,
}

enum Origin {
    New,
    Save(PathBuf),
    /// The valley that was left, with its autosave.
    Left(Option<PathBuf>),
}

/// Where the player is once a valley is ready.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    Menu,
    Valley,
    Expedition,
}

/// The valley that the last new one replaced, kept so that there is a way back.
pub(super) struct LeftValley {
    pub(super) valley: Valley,
    extras: SaveExtras,
    autosave_slot: Option<PathBuf>,
}

impl BackgroundJobs {
    /// Whether the player has to wait.
    pub(crate) fn is_blocking(&self) -> bool {
        self.loading.is_some() || self.errand.is_some()
    }

    /// What is waited for, and the share of it that is done.
    pub(crate) fn wait(&self) -> Option<JobStatus> {
        self.loading.as_ref().map(|loading| loading.job.status()).or(self.errand.as_ref().map(Job::status))
    }

    pub(super) fn refresh_soon(&mut self) {
        self.until_refresh_seconds = 0.0;
    }
}

impl Game {
    /// With no `region`, in the one that the game was started in.
    pub(super) fn generate(&mut self, seed: Option<u64>, region: Option<Name>, arrival: Arrival) {
        self.leave_valley();
        if self.is_save_behind_menu() {
            self.take_rules_of_life(self.own_rules());
        }
        let preferences = &self.preferences.value;
        let seed = seed.or(preferences.is_seed_fixed.then_some(preferences.seed)).unwrap_or_else(random_seed);
        let job =
            self.loader.generate(seed, region, self.rules.over(&self.loader.spec.settings), self.director_options());
        self.jobs.loading = Some(PendingSession { job, origin: Origin::New, arrival });
    }

    pub(super) fn load(&mut self, path: PathBuf, arrival: Arrival) {
        // To load a valley's own autosave is to go back to it, so it must not be written over first.
        if let Some(session) = &mut self.session {
            session.autosave_slot.take_if(|slot| *slot == path);
        }
        self.finish_saving();
        let job = self.loader.load(path.clone(), self.director_options());
        self.jobs.loading = Some(PendingSession { job, origin: Origin::Save(path), arrival });
    }

    pub(super) fn go_back_to_valley(&mut self) {
        let Some(LeftValley { valley, extras, autosave_slot }) = &self.jobs.left else { return };
        let job = self.loader.reopen(valley.clone(), extras.clone(), self.director_options());
        self.jobs.loading =
            Some(PendingSession { job, origin: Origin::Left(autosave_slot.clone()), arrival: Arrival::Valley });
    }

    fn take_rules_of_life(&mut self, rules: ValleyRules) {
        let ValleyRules { death_by_age, hunger_threshold, search_radius_m, .. } = rules;
        self.rules = ValleyRules { death_by_age, hunger_threshold, search_radius_m, ..self.rules };
    }

    /// There is nothing to go back to before the first valley.
    pub(super) fn give_up_waiting(&mut self) {
        if self.session.is_some() {
            self.jobs.loading = None;
            self.jobs.errand = None;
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

    pub(super) fn autosave(&mut self) {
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
        self.finish_writing_clips();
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
                Err(error) if matches!(loading.origin, Origin::Save(_)) => {
                    self.notices.warn(format!("The save did not open, and is kept. {error}"));
                    if self.session.is_none() {
                        self.generate(None, None, Arrival::Menu);
                    }
                }
                Err(error) if self.session.is_none() => return Err(error),
                Err(error) => self.notices.warn(error),
            }
        }
        self.poll_errand();
        self.poll_field();
        self.poll_posters();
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
        let is_new = matches!(loading.origin, Origin::New);
        session.is_from_save = !is_new;
        session.autosave_slot = match loading.origin {
            Origin::New => None,
            Origin::Save(path) => Some(path).filter(|path| saves::is_autosave(path)),
            Origin::Left(slot) => slot,
        };
        if !is_new {
            self.leave_valley();
            self.take_rules_of_life(ValleyRules::of(&valley.settings()));
        } else if self.has_entered {
            let size_m = valley.terrain().land.size_m();
            session.cameras.fly_from(CameraPose::over(Vec2::splat(size_m / 2.0), valley.terrain(), size_m * 0.12));
        }
        // An autosave still under way is the last valley's.
        self.finish_saving();
        let seed = valley.world().seed;
        valley.too_small_for().filter(|_| is_new).into_iter().for_each(|warning| self.notices.tell(warning));
        self.notices.note(format!("The valley of seed {seed} is at tick {}.", valley.tick()));
        self.jobs.left = self.session.take().filter(|_| is_new && self.has_entered).map(|old| LeftValley {
            valley: Valley::clone(&old.valley),
            extras: old.extras(),
            autosave_slot: old.autosave_slot,
        });
        if self.jobs.left.is_some() && loading.arrival == Arrival::Valley {
            self.notices.offer(format!("A new valley, of seed {seed}."), "Go back", UiCommand::GoBackToValley);
        }
        self.jobs.forecast = None;
        self.ui.panel.take_if(|_| session.expedition.is_some());
        self.jobs.food_map = None;
        self.jobs.food_map_tick = Some(valley.tick());
        self.ui.plotted_species =
            (0..valley.species().len()).max_by_key(|&it| session.population.samples[0].counts[it]).unwrap_or(0);
        self.session = Some(session);
        self.jobs.refresh_soon();
        match loading.arrival {
            Arrival::Menu => self.open(Screen::Menu),
            Arrival::Valley => self.open(Screen::Valley),
            Arrival::Expedition => self.set_out(),
        }
    }

    pub(super) fn note_camera(&mut self) {
        let Some(name) = self.session.as_ref().map(|session| session.cameras.name()) else { return };
        if std::mem::replace(&mut self.jobs.logged_camera, name) != name {
            self.notices.note(format!("{name}."));
        }
    }

    /// What is too costly to work out in every frame.
    fn refresh_panels(&mut self) {
        self.place_card();
        let Some(session) = &mut self.session else { return };
        let valley = &session.valley;
        let jobs = &mut self.jobs;
        let is_new = |it: &crate::recording::behaviour::JournalSighting| {
            self.journal.value.stars(&valley.species()[it.species], it.behaviour).is_none()
        };
        self.ui.new_sighting = sightings(session.recorder.looks_in_last(6.0)).into_iter().find(is_new);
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
