//! Widgets that remember their value, and that are sent a message only when it changes.

use super::widgets::{dropdown, label, named, options, paragraph, slider, spaced};
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, UiNode, UserInterface,
        border::BorderBuilder,
        button::{Button, ButtonMessage},
        decorator::{DecoratorBuilder, DecoratorMessage},
        dropdown_list::{DropdownList, DropdownListMessage},
        list_view::{ListView, ListViewBuilder, ListViewMessage},
        message::UiMessage,
        scroll_bar::{ScrollBar, ScrollBarMessage},
        text::{Text, TextMessage},
        widget::WidgetBuilder,
    },
};
use std::ops::RangeInclusive;

pub fn is_click(message: &UiMessage, button: Handle<Button>) -> bool {
    matches!(message.data_from(button), Some(ButtonMessage::Click))
}

/// Lights one of some buttons, or none.
pub fn light(ui: &UserInterface, buttons: impl IntoIterator<Item = Handle<Button>>, lit: Option<Handle<Button>>) {
    for button in buttons {
        ui.send(*ui[button].decorator, DecoratorMessage::Select(Some(button) == lit));
    }
}

pub struct Readout {
    pub text: Handle<Text>,
    words: String,
}

impl Readout {
    pub fn paragraph(context: &mut BuildContext) -> Self {
        Self { text: paragraph(context, ""), words: String::new() }
    }

    pub fn set(&mut self, ui: &UserInterface, words: &str) {
        if self.words != words {
            self.words = words.into();
            ui.send(self.text, TextMessage::Text(words.into()));
        }
    }
}

pub struct Slider {
    pub row: Handle<UiNode>,
    pub value: f32,
    pub name: Readout,
    bar: Handle<ScrollBar>,
    describe: fn(f32) -> String,
}

impl Slider {
    pub fn new(
        context: &mut BuildContext,
        range: RangeInclusive<f32>,
        step: f32,
        value: f32,
        describe: fn(f32) -> String,
    ) -> Self {
        let bar = slider(context, range, step, value);
        let name = Readout { text: label(context, &describe(value)), words: describe(value) };
        Self { row: named(context, name.text, bar.to_base()), value, name, bar, describe }
    }

    /// Gives whether the user has moved it.
    pub fn handle_message(&mut self, message: &UiMessage, ui: &UserInterface) -> bool {
        let Some(&ScrollBarMessage::Value(value)) = message.data_from(self.bar) else { return false };
        self.name.set(ui, &(self.describe)(value));
        std::mem::replace(&mut self.value, value) != value
    }

    pub fn set(&mut self, ui: &UserInterface, value: f32) {
        if std::mem::replace(&mut self.value, value) != value {
            ui.send(self.bar, ScrollBarMessage::Value(value));
        }
    }
}

pub struct Dropdown {
    pub row: Handle<UiNode>,
    pub index: usize,
    list: Handle<DropdownList>,
    names: Vec<String>,
}

impl Dropdown {
    pub fn new(context: &mut BuildContext, name: &str, names: Vec<String>) -> Self {
        let list = dropdown(context, &names, Some(0));
        let name = label(context, name);
        Self { row: named(context, name, list.to_base()), index: 0, list, names }
    }

    pub fn handle_message(&mut self, message: &UiMessage) {
        if let Some(&DropdownListMessage::Selection(Some(index))) = message.data_from(self.list) {
            self.index = index;
        }
    }

    pub fn choose(&mut self, ui: &UserInterface, index: usize) {
        self.index = index;
        ui.send(self.list, DropdownListMessage::Selection(Some(index)));
    }

    /// Call this in every frame.
    pub fn offer(&mut self, ui: &mut UserInterface, names: Vec<String>) {
        if names != self.names {
            let items = options(&mut ui.build_ctx(), &names);
            ui.send_many(self.list, [DropdownListMessage::Selection(None), DropdownListMessage::Items(items)]);
            self.index = 0;
            self.names = names;
        } else if ui[self.list].selection.is_none() {
            // A list forgets its selection a little after it is given new items.
            self.choose(ui, self.index);
        }
    }
}

/// Lines of text to click on.
pub struct ClickList(pub Handle<ListView>);

impl ClickList {
    pub fn new(context: &mut BuildContext) -> Self {
        Self(ListViewBuilder::new(spaced()).build(context))
    }

    pub fn show<'a>(&self, ui: &mut UserInterface, lines: impl Iterator<Item = &'a str>) {
        let item = |words: &str| {
            eprintln!("{words}");
            let context = &mut ui.build_ctx();
            let text = paragraph(context, words);
            DecoratorBuilder::new(BorderBuilder::new(WidgetBuilder::new().with_child(text))).build(context).to_base()
        };
        let items = lines.map(item).collect();
        ui.send_many(self.0, [ListViewMessage::Selection(Vec::new()), ListViewMessage::Items(items)]);
    }

    /// The line that was clicked. It can then be clicked again.
    pub fn handle_message(&self, message: &UiMessage, ui: &UserInterface) -> Option<usize> {
        let ListViewMessage::Selection(chosen) = message.data_from(self.0)? else { return None };
        chosen.first().copied().inspect(|_| ui.send(self.0, ListViewMessage::Selection(Vec::new())))
    }
}
