//! The Life tab: the animals in the viewport, and the day that was tried.

use super::PanelCommand;
use crate::{
    preview::Previews,
    ui::{
        controls::{ClickList, Dropdown, Readout, Slider, is_click, light},
        widgets::{button, button_rows, column},
    },
};
use fyrox::{
    core::pool::Handle,
    gui::{BuildContext, UiNode, UserInterface, button::Button, message::UiMessage},
};

pub struct LifeControls {
    pub page: Handle<UiNode>,
    pub stories: ClickList,
    /// Play, Stop, Go to one and Try a day.
    buttons: [Handle<Button>; 4],
    /// In doublings.
    speed: Slider,
    species: Dropdown,
    summary: Readout,
    is_lit: bool,
}

impl LifeControls {
    pub fn new(context: &mut BuildContext) -> Self {
        let buttons = [
            ("Play", "Let the animals live in the viewport, or pause them. The scene stays as it is."),
            ("Stop", "Take the animals away"),
            (
                "Go to one",
                "Move the camera to an animal near the middle of the view, by preference one that is drinking",
            ),
            ("Try a day", "Run a day in the background, and see where the animals went and what stories it held"),
        ]
        .map(|(name, tip)| button(context, name, tip));
        let speed =
            Slider::new(context, 0.0..=6.0, 1.0, 0.0, |doublings| format!("Speed: ×{}", doublings.round().exp2()));
        let species = Dropdown::new(context, "Species", vec!["all".into()]);
        let summary = Readout::paragraph(context);
        let stories = ClickList::new(context);
        let rows =
            [button_rows::<4>(context, &buttons), speed.row, species.row, summary.text.to_base(), stories.0.to_base()];
        Self { page: column(context, rows), stories, buttons, speed, species, summary, is_lit: false }
    }

    pub fn handle_message(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<PanelCommand> {
        self.speed.handle_message(message, ui);
        self.species.handle_message(message);
        let commands =
            [PanelCommand::PlayOrPause, PanelCommand::StopLife, PanelCommand::GoToAnimal, PanelCommand::TryDay];
        let clicked = self.buttons.into_iter().zip(commands).find(|it| is_click(message, it.0)).map(|it| it.1);
        clicked.or(self.stories.handle_message(message, ui).map(PanelCommand::WatchStory))
    }

    pub fn speed(&self) -> f64 {
        self.speed.value.round().exp2().into()
    }

    /// By its place in the valley; none for all.
    pub fn species(&self) -> Option<usize> {
        self.species.index.checked_sub(1)
    }

    pub fn show(&mut self, ui: &mut UserInterface, Previews { life, trial, .. }: &Previews) {
        let mut names = vec!["all".to_owned()];
        match (life, trial) {
            (Some(life), _) => names.extend(life.valley.species().iter().map(|species| species.name.clone())),
            (_, Some(trial)) => names.extend(trial.traces.species().map(str::to_owned)),
            _ => {}
        }
        self.species.offer(ui, names);
        self.summary.set(ui, &life.as_ref().map(|life| life.summary()).unwrap_or_default());
        let is_playing = life.as_ref().is_some_and(|life| life.is_playing);
        if std::mem::replace(&mut self.is_lit, is_playing) != is_playing {
            light(ui, self.buttons, is_playing.then_some(self.buttons[0]));
        }
    }
}
