use super::Valley;
use crate::catalog::Settings;

/// The settings that may change while a valley runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rules {
    pub search_radius_m: f32,
    pub hunger_threshold: f32,
    pub death_by_age: bool,
}

impl From<&Settings> for Rules {
    fn from(&Settings { search_radius_m, hunger_threshold, death_by_age, .. }: &Settings) -> Self {
        Self { search_radius_m, hunger_threshold, death_by_age }
    }
}

impl Valley {
    /// As they now stand.
    pub fn settings(&self) -> Settings {
        let mut settings = self.stage.settings.clone();
        Rules {
            search_radius_m: settings.search_radius_m,
            hunger_threshold: settings.hunger_threshold,
            death_by_age: settings.death_by_age,
        } = self.rules;
        settings
    }

    /// Takes up the search radius, the hunger threshold and death by age of `settings`, from this tick on.
    pub fn amend(&mut self, settings: &Settings) {
        self.rules = settings.into();
    }
}
