//! The settings that may change while a valley runs.

use super::ValleyState;
use crate::catalog::Settings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LiveSettings {
    pub search_radius_m: f32,
    pub hunger_threshold: f32,
    pub death_by_age: bool,
}

impl From<&Settings> for LiveSettings {
    fn from(&Settings { search_radius_m, hunger_threshold, death_by_age, .. }: &Settings) -> Self {
        Self { search_radius_m, hunger_threshold, death_by_age }
    }
}

impl ValleyState {
    /// As they now stand.
    pub fn settings(&self) -> Settings {
        let mut settings = self.environment.settings.clone();
        settings.search_radius_m = self.live_settings.search_radius_m;
        settings.hunger_threshold = self.live_settings.hunger_threshold;
        settings.death_by_age = self.live_settings.death_by_age;
        settings
    }

    /// Takes up the search radius, the hunger threshold and death by age of `settings`, from this tick on.
    pub fn update_settings(&mut self, settings: &Settings) {
        self.live_settings = settings.into();
    }
}
