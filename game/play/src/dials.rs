//! The values that the player turns up and down.

use strum::VariantArray;

use crate::cameras::Optics;
use crate::files::preferences::{Preferences, QualityChoice, Rules};
use crate::rendering::{QUALITIES, SIZES};

const DENSITIES: [f32; 10] = [0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0];
const BANDS: [f32; 7] = [0.0, 1.0, 3.0, 6.0, 12.0, 18.0, 30.0];
const HUNGERS: [f32; 9] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const RADII_M: [f32; 9] = [10.0, 25.0, 50.0, 100.0, 200.0, 300.0, 500.0, 1000.0, 2000.0];
const VOLUMES: [f32; 11] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
const FOCALS_MM: [f32; 13] = [10.0, 14.0, 20.0, 28.0, 35.0, 50.0, 70.0, 100.0, 135.0, 200.0, 300.0, 500.0, 800.0];
const F_NUMBERS: [f32; 9] = [1.4, 2.0, 2.8, 4.0, 5.6, 8.0, 11.0, 16.0, 22.0];
const FOCUS_STEP: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dial {
    Seed,
    AnimalDensity,
    FoodDensity,
    ObstacleDensity,
    People,
    DeathByAge,
    LowEnergy,
    SearchRadius,
    StateIcons,
    EnergyBars,
    TargetLines,
    Quality,
    FullScreen,
    Voice,
    Music,
    ValleySound,
    Subtitles,
    HideKills,
    FocalLength,
    Focus,
    Aperture,
    RenderSize,
    RenderQuality,
}

/// All that dials can change.
#[derive(Clone, PartialEq)]
pub(crate) struct Dials {
    pub(crate) preferences: Preferences,
    /// Those in force, which a settings file or a save may have set.
    pub(crate) rules: Rules,
    pub(crate) optics: Option<Optics>,
    /// Places in [`SIZES`] and [`QUALITIES`].
    pub(crate) render: (usize, usize),
}

impl Dial {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Seed => "Seed",
            Self::AnimalDensity => "Animals",
            Self::FoodDensity => "Food",
            Self::ObstacleDensity => "Obstacles",
            Self::People => "People",
            Self::DeathByAge => "Death by old age",
            Self::LowEnergy => "Energy is low below",
            Self::SearchRadius => "Search radius",
            Self::StateIcons => "State icons",
            Self::EnergyBars => "Energy bars",
            Self::TargetLines => "Lines to targets",
            Self::Quality | Self::RenderQuality => "Quality",
            Self::FullScreen => "Full screen",
            Self::Voice => "Narrator",
            Self::Music => "Music",
            Self::ValleySound => "The valley",
            Self::Subtitles => "Subtitles",
            Self::HideKills => "Hide kills",
            Self::FocalLength => "Focal length",
            Self::Focus => "Focus",
            Self::Aperture => "Aperture",
            Self::RenderSize => "Size",
        }
    }
}

impl Dials {
    pub(crate) fn reading(&self, dial: Dial) -> String {
        let Self { preferences, rules, .. } = self;
        let switch = |is_on: bool| if is_on { "On" } else { "Off" }.to_owned();
        let percent = |share: f32| format!("{:.0}%", share * 100.0);
        let lens = |read: fn(Optics) -> String| self.optics.map(read).unwrap_or_default();
        match dial {
            Dial::Seed => if preferences.is_seed_fixed { "Fixed" } else { "Random" }.into(),
            Dial::AnimalDensity => percent(rules.animal_density),
            Dial::FoodDensity => percent(rules.food_density),
            Dial::ObstacleDensity => percent(rules.obstacle_density),
            Dial::People => rules.people.filter(|&count| count > 0).map_or("None".into(), |count| count.to_string()),
            Dial::DeathByAge => switch(rules.death_by_age),
            Dial::LowEnergy => percent(1.0 - rules.hunger_threshold),
            Dial::SearchRadius => format!("{:.0} m", rules.search_radius_m),
            Dial::StateIcons => switch(preferences.state_icons),
            Dial::EnergyBars => switch(preferences.energy_bars),
            Dial::TargetLines => switch(preferences.target_lines),
            Dial::Quality => film::narration::capitalised(&preferences.quality.to_string()),
            Dial::FullScreen => switch(preferences.full_screen),
            Dial::Voice => percent(preferences.voice_volume),
            Dial::Music => percent(preferences.music_volume),
            Dial::ValleySound => percent(preferences.valley_volume),
            Dial::Subtitles => switch(preferences.subtitles),
            Dial::HideKills => switch(preferences.hide_kills),
            Dial::FocalLength => lens(|it| format!("{:.0} mm", it.focal_mm)),
            Dial::Focus => lens(|it| format!("{:.*} m", usize::from(it.focus_m < 20.0), it.focus_m)),
            Dial::Aperture => lens(|it| format!("f/{}", (it.f_number * 10.0).round() / 10.0)),
            Dial::RenderSize => SIZES[self.render.0].into(),
            Dial::RenderQuality => film::narration::capitalised(QUALITIES[self.render.1]),
        }
    }

    pub(crate) fn turn(&mut self, dial: Dial, way: i8) {
        let Self { preferences, rules, optics, render } = self;
        // A rule is stored as soon as it is touched; one that only a file or a save has set is not.
        let mut rule = |value: fn(&mut Rules) -> &mut f32, steps: &[f32], way| {
            step(value(rules), steps, way);
            *value(&mut preferences.valley) = *value(rules);
        };
        let place = |place: usize, count: usize| place.saturating_add_signed(way.into()).min(count - 1);
        match (dial, optics) {
            (Dial::Seed, _) => preferences.is_seed_fixed ^= true,
            (Dial::AnimalDensity, _) => rule(|it| &mut it.animal_density, &DENSITIES[1..], way),
            (Dial::FoodDensity, _) => rule(|it| &mut it.food_density, &DENSITIES, way),
            (Dial::ObstacleDensity, _) => rule(|it| &mut it.obstacle_density, &DENSITIES, way),
            (Dial::LowEnergy, _) => rule(|it| &mut it.hunger_threshold, &HUNGERS, -way),
            (Dial::SearchRadius, _) => rule(|it| &mut it.search_radius_m, &RADII_M, way),
            (Dial::People, _) => {
                let mut count = rules.people.unwrap_or(0) as f32;
                step(&mut count, &BANDS, way);
                // With none chosen, a scene's own people stay.
                rules.people = Some(count as u32).filter(|&count| count > 0);
                preferences.valley.people = rules.people;
            }
            (Dial::DeathByAge, _) => {
                rules.death_by_age ^= true;
                preferences.valley.death_by_age = rules.death_by_age;
            }
            (Dial::StateIcons, _) => preferences.state_icons ^= true,
            (Dial::EnergyBars, _) => preferences.energy_bars ^= true,
            (Dial::TargetLines, _) => preferences.target_lines ^= true,
            (Dial::Quality, _) => {
                let choices = QualityChoice::VARIANTS;
                preferences.quality = choices[place(preferences.quality as usize, choices.len())];
            }
            (Dial::FullScreen, _) => preferences.full_screen ^= true,
            (Dial::Voice, _) => step(&mut preferences.voice_volume, &VOLUMES, way),
            (Dial::Music, _) => step(&mut preferences.music_volume, &VOLUMES, way),
            (Dial::ValleySound, _) => step(&mut preferences.valley_volume, &VOLUMES, way),
            (Dial::Subtitles, _) => preferences.subtitles ^= true,
            (Dial::HideKills, _) => preferences.hide_kills ^= true,
            (Dial::FocalLength, Some(optics)) => step(&mut optics.focal_mm, &FOCALS_MM, way),
            (Dial::Aperture, Some(optics)) => step(&mut optics.f_number, &F_NUMBERS, way),
            (Dial::Focus, Some(optics)) => optics.focus_at(optics.focus_m * FOCUS_STEP.powi(way.into())),
            (Dial::FocalLength | Dial::Aperture | Dial::Focus, None) => {}
            (Dial::RenderSize, _) => render.0 = place(render.0, SIZES.len()),
            (Dial::RenderQuality, _) => render.1 = place(render.1, QUALITIES.len()),
        }
    }
}

/// To the next of `steps` above or below, if there is one.
fn step(value: &mut f32, steps: &[f32], way: i8) {
    let next = match way {
        1.. => steps.iter().find(|&&step| step > *value + 1e-3),
        _ => steps.iter().rfind(|&&step| step < *value - 1e-3),
    };
    *value = next.copied().unwrap_or(*value);
}
