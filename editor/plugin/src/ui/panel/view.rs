//! The View tab: how the viewport is lit, and what is laid over it.

use crate::{
    ui::{
        controls::{Dropdown, Slider},
        widgets::{column, label, spaced, wrapped},
    },
    viewport::overlay::OverlayChoice,
};
use film::TrialDay;
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, UiNode, UserInterface,
        check_box::{CheckBox, CheckBoxBuilder},
        message::UiMessage,
    },
};
use game::scene::Pin;
use std::sync::Arc;
use strum::VariantArray;
use wild::{
    catalog::Region,
    design::Overlay,
    weather::{Conditions, Weather},
};

const PIN_KINDS: [(&str, Pin); 7] = [
    ("Drinking places", Pin::DrinkingPlace),
    ("Meadows", Pin::Meadow),
    ("Groves", Pin::Grove),
    ("Spawn areas", Pin::SpawnArea),
    ("Lakes and rivers", Pin::Water),
    ("Hides", Pin::Hide),
    ("Camera paths", Pin::Camera),
];
/// After "none" and the land's own.
const TRACES_PLACE: usize = Overlay::VARIANTS.len() + 1;

pub struct ViewControls {
    pub page: Handle<UiNode>,
    hour: Slider,
    season: Slider,
    weather: Slider,
    overlay: Dropdown,
    any_pins: Handle<CheckBox>,
    pins: [Handle<CheckBox>; 7],
}

impl ViewControls {
    pub fn new(context: &mut BuildContext) -> Self {
        let clock = |hour: f32| format!("Hour: {}:{:02}", hour as u32, (hour.fract() * 60.0) as u32);
        let hour = Slider::new(context, 0.0..=24.0, 0.5, 9.0, clock);
        // The seasons are named by the region of the scene that is open.
        let season = Slider::new(context, 0.0..=3.0, 1.0, 1.0, |_| "Season".into());
        let weather = Slider::new(context, 0.0..=4.0, 1.0, 0.0, |value| format!("Sky: {}", nth::<Weather>(value)));
        let overlays = Overlay::VARIANTS.iter().map(Overlay::to_string);
        let overlay = Dropdown::new(
            context,
            "Overlay",
            ["none".into()].into_iter().chain(overlays).chain(["the day that was tried".into()]).collect(),
        );
        let mut check_box = |name: &str| {
            let name = label(context, name);
            CheckBoxBuilder::new(spaced().with_width(145.0)).with_content(name).checked(Some(true)).build(context)
        };
        let any_pins = check_box("Show pins");
        let pins = PIN_KINDS.map(|kind| check_box(kind.0));
        let boxes = wrapped(context, [any_pins].into_iter().chain(pins).map(Handle::to_base));
        let page = column(context, [hour.row, season.row, weather.row, overlay.row, boxes]);
        Self { page, hour, season, weather, overlay, any_pins, pins }
    }

    pub fn handle_message(&mut self, message: &UiMessage, ui: &UserInterface) {
        for slider in [&mut self.hour, &mut self.season, &mut self.weather] {
            slider.handle_message(message, ui);
        }
        self.overlay.handle_message(message);
    }

    pub fn conditions(&self) -> Conditions {
        Conditions::new(self.hour.value, self.year(), nth(self.weather.value))
    }

    /// The middle of the chosen quarter.
    fn year(&self) -> f32 {
        (self.season.value.round() + 0.5) / 4.0
    }

    pub fn name_season(&mut self, ui: &UserInterface, region: &Region) {
        let name = region.season_at(self.year()).name;
        self.season.name.set(ui, &format!("Season: {name}"));
    }

    pub fn overlay(&self, trial: Option<&Arc<TrialDay>>, species: Option<usize>) -> Option<OverlayChoice> {
        match self.overlay.index {
            TRACES_PLACE => trial.map(|trial| OverlayChoice::Traces(trial.clone(), species)),
            place => Some(OverlayChoice::OfLand(Overlay::VARIANTS[place.checked_sub(1)?])),
        }
    }

    pub fn show_traces(&mut self, ui: &UserInterface) {
        self.overlay.choose(ui, TRACES_PLACE);
    }

    pub fn hide_overlay(&mut self, ui: &UserInterface) {
        self.overlay.choose(ui, 0);
    }

    /// The kinds that are to be shown.
    pub fn pins(&self, ui: &UserInterface) -> Vec<Pin> {
        let is_checked = |check_box: Handle<CheckBox>| *ui[check_box].checked == Some(true);
        let wanted = PIN_KINDS.iter().zip(self.pins).filter(|it| is_checked(self.any_pins) && is_checked(it.1));
        wanted.map(|(kind, _)| kind.1).collect()
    }
}

fn nth<T: VariantArray + Copy>(place: f32) -> T {
    T::VARIANTS[(place.round() as usize).min(T::VARIANTS.len() - 1)]
}
