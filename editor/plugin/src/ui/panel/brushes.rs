//! The Shape and Cover tabs, which hold the brushes and the pens.

use super::{PanelCommand, palette::Palette};
use crate::{
    editing::{add_nodes::Drawing, strokes::Implement},
    ui::{
        controls::{Slider, is_click, light},
        widgets::{button, button_rows, column, label},
    },
};
use fyrox::{
    core::pool::Handle,
    gui::{BuildContext, UiNode, UserInterface, button::Button, message::UiMessage},
};
use wild::design::{Brush, Design, Tool};

/// What a button puts in the user's hand.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Brush(Tool),
    Pen(Drawing),
}

const SCULPTING: [(&str, &str, Tool); 8] = [
    ("Raise", "Raise the ground, or an island in a lake", Tool::Raise),
    ("Lower", "Lower the ground. A hollow fills with water.", Tool::Lower),
    ("Smooth", "Smooth the ground", Tool::Smooth),
    ("Flatten", "Level the ground to the height at which the stroke begins", Tool::Flatten),
    ("Ramp", "Drag from one end to the other for an even slope", Tool::Ramp),
    ("Cliff", "Raise a cliff along the stroke, with the high ground on its left", Tool::Cliff),
    ("Erode", "Cut gullies where rain would run", Tool::Erode),
    ("Trail", "Wear a smooth, bare way", Tool::Trail),
];
const PENS: [(&str, &str, Drawing); 3] = [
    ("River", "Drag from the source down to the mouth", Drawing::River),
    ("Lake", "Drag round its shore", Drawing::Lake),
    ("Flight", "Drag along the ground that a camera path is to fly over", Drawing::Flight),
];
/// A trail's brush is this share of the size of the others, and no narrower than the land's grid can show.
const TRAIL_SHARE: f32 = 0.1;
const LEAST_RADIUS_M: f32 = 5.0;

pub struct BrushControls {
    pub sliders: Handle<UiNode>,
    pub shape_page: Handle<UiNode>,
    pub cover_page: Handle<UiNode>,
    size: Slider,
    strength: Slider,
    softness: Slider,
    buttons: Vec<(Handle<Button>, &'static str, Choice)>,
    palette: Palette,
    chosen: (&'static str, Choice),
    lit: Option<Handle<Button>>,
}

impl BrushControls {
    pub fn new(context: &mut BuildContext) -> Self {
        let size = Slider::new(context, 10.0..=500.0, 10.0, 120.0, |width_m| format!("Size: {width_m:.0} m"));
        let strength = Slider::new(context, 0.05..=1.0, 0.05, 0.6, |share| format!("Strength: {:.0}%", share * 100.0));
        let softness = Slider::new(context, 0.0..=1.0, 0.1, 0.7, |share| format!("Soft edge: {:.0}%", share * 100.0));
        let choices = (SCULPTING.iter().map(|&(name, tip, tool)| (name, tip, Choice::Brush(tool))))
            .chain(PENS.iter().map(|&(name, tip, drawing)| (name, tip, Choice::Pen(drawing))))
            .chain([("Clear", "Take away plants, boulders and logs", Choice::Brush(Tool::Clear))]);
        let buttons: Vec<_> = choices.map(|(name, tip, choice)| (button(context, name, tip), name, choice)).collect();
        let handles: Vec<_> = buttons.iter().map(|button| button.0).collect();
        let (sculpting, rest) = handles.split_at(SCULPTING.len());
        let (pens, clear) = rest.split_at(PENS.len());
        let shaping =
            [button_rows::<4>(context, sculpting), label(context, "Draw").to_base(), button_rows::<4>(context, pens)];
        let palette = Palette::new(context);
        Self {
            sliders: column(context, [size.row, strength.row, softness.row]),
            shape_page: column(context, shaping),
            cover_page: column(context, [palette.page, clear[0].to_base()]),
            size,
            strength,
            softness,
            chosen: (buttons[0].1, buttons[0].2),
            buttons,
            palette,
            lit: None,
        }
    }

    fn all(&self) -> impl Iterator<Item = (Handle<Button>, &'static str, Choice)> {
        let swatches = self.palette.buttons.iter().map(|&(button, tool)| {
            (button, if matches!(tool, Tool::Paint(_)) { "Paint" } else { "Plant" }, Choice::Brush(tool))
        });
        self.buttons.iter().copied().chain(swatches)
    }

    pub fn handle_message(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<PanelCommand> {
        for slider in [&mut self.size, &mut self.strength, &mut self.softness] {
            slider.handle_message(message, ui);
        }
        let (_, name, choice) = self.all().find(|button| is_click(message, button.0))?;
        self.chosen = (name, choice);
        Some(PanelCommand::TakeBrush)
    }

    pub fn is_busy(&self) -> bool {
        self.palette.is_busy()
    }

    /// Shows the valley's biomes and plants, and lights the tool if it is in hand.
    pub fn show(&mut self, ui: &mut UserInterface, design: &Design, is_in_hand: bool) {
        self.palette.follow(ui, design);
        let lit = self.all().find(|button| is_in_hand && button.2 == self.chosen.1).map(|button| button.0);
        if std::mem::replace(&mut self.lit, lit) != lit {
            light(ui, self.all().map(|button| button.0), lit);
        }
    }

    pub fn implement(&self) -> Implement {
        match self.chosen {
            (_, Choice::Pen(drawing)) => Implement::Pen(drawing),
            (name, Choice::Brush(tool)) => {
                let width_m = self.size.value * if tool == Tool::Trail { TRAIL_SHARE } else { 1.0 };
                let radius_m = (width_m / 2.0).max(LEAST_RADIUS_M);
                Implement::Brush(
                    Brush { tool, radius_m, strength: self.strength.value, softness: self.softness.value },
                    name,
                )
            }
        }
    }
}
