//! The Shot tab: the view through a hide, a camera path or a story.

use super::PanelCommand;
use crate::ui::{
    controls::{Readout, Slider, is_click},
    widgets::{button, button_rows, column},
};
use fyrox::{
    core::pool::Handle,
    gui::{BuildContext, UiNode, UserInterface, button::Button, message::UiMessage},
};

const HINT: &str =
    "Select a hide, a camera path or a key. A path is drawn green where it is slow, and red from 60 m/s.";

pub struct ShotControls {
    pub page: Handle<UiNode>,
    /// Look through, Fly and Leave.
    buttons: [Handle<Button>; 3],
    scrubber: Slider,
    readout: Readout,
}

impl ShotControls {
    pub fn new(context: &mut BuildContext) -> Self {
        let buttons = [
            ("Look through", "Show the film's frame from the selected hide, key or camera path"),
            ("Fly", "Fly the path as the film would, pan from the hide, or play the story. Press again to pause."),
            ("Leave", "Go back to the editor's camera"),
        ]
        .map(|(name, tip)| button(context, name, tip));
        let scrubber = Slider::new(context, 0.0..=1.0, 0.02, 0.0, |share| format!("Scrub: {:.0}%", share * 100.0));
        let readout = Readout::paragraph(context);
        let rows = [button_rows::<3>(context, &buttons), scrubber.row, readout.text.to_base()];
        Self { page: column(context, rows), buttons, scrubber, readout }
    }

    pub fn handle_message(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<PanelCommand> {
        let scrubbed = self.scrubber.handle_message(message, ui).then_some(PanelCommand::Scrub(self.scrubber.value));
        let commands = [PanelCommand::LookThrough, PanelCommand::RunOrPauseShot, PanelCommand::LeaveShot];
        self.buttons.into_iter().zip(commands).find(|it| is_click(message, it.0)).map(|it| it.1).or(scrubbed)
    }

    /// How far along the shot is, and words about it.
    pub fn show(&mut self, ui: &UserInterface, shot: Option<(f32, &str)>) {
        let (share, words) = shot.unwrap_or((0.0, HINT));
        self.scrubber.set(ui, share);
        self.readout.set(ui, words);
    }
}
