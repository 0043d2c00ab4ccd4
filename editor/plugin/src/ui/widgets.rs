//! Short ways to build the few kinds of widget that we use.

use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
        button::{Button, ButtonBuilder},
        dropdown_list::{DropdownList, DropdownListBuilder},
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        scroll_bar::{ScrollBar, ScrollBarBuilder},
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder},
        utils::{make_dropdown_list_option, make_simple_tooltip},
        widget::WidgetBuilder,
        window::{WindowAlignment, WindowMessage},
        wrap_panel::WrapPanelBuilder,
    },
};
use std::ops::RangeInclusive;

const ROW_HEIGHT: f32 = 22.0;

pub fn spaced() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(2.0))
}

pub fn label(context: &mut BuildContext, text: &str) -> Handle<Text> {
    TextBuilder::new(spaced()).with_text(text).with_vertical_text_alignment(VerticalAlignment::Center).build(context)
}

pub fn paragraph(context: &mut BuildContext, text: &str) -> Handle<Text> {
    TextBuilder::new(spaced()).with_text(text).with_wrap(WrapMode::Word).build(context)
}

pub fn button(context: &mut BuildContext, text: &str, tip: &str) -> Handle<Button> {
    let tip = make_simple_tooltip(context, tip);
    ButtonBuilder::new(spaced().with_height(ROW_HEIGHT).with_tooltip(tip)).with_text(text).build(context)
}

pub fn slider(context: &mut BuildContext, range: RangeInclusive<f32>, step: f32, value: f32) -> Handle<ScrollBar> {
    let bar = ScrollBarBuilder::new(spaced().with_height(ROW_HEIGHT - 4.0)).with_orientation(Orientation::Horizontal);
    bar.with_min(*range.start()).with_max(*range.end()).with_step(step).with_value(value).build(context)
}

pub fn options(context: &mut BuildContext, names: &[String]) -> Vec<Handle<UiNode>> {
    names.iter().map(|name| make_dropdown_list_option(context, &name.replace('_', " "))).collect()
}

pub fn dropdown(context: &mut BuildContext, names: &[String], chosen: Option<usize>) -> Handle<DropdownList> {
    let list = DropdownListBuilder::new(spaced().with_height(ROW_HEIGHT)).with_items(options(context, names));
    list.with_opt_selected(chosen).with_close_on_selection(true).build(context)
}

/// Side by side, in `columns`.
pub fn row<const N: usize>(
    context: &mut BuildContext,
    columns: [Column; N],
    cells: [Handle<UiNode>; N],
) -> Handle<UiNode> {
    for (column, &cell) in cells.iter().enumerate() {
        context[cell].set_column(column);
    }
    let grid = GridBuilder::new(WidgetBuilder::new().with_children(cells));
    grid.add_row(Row::auto()).add_columns(columns.into()).build(context).to_base()
}

/// Buttons of one width, so many to a row.
pub fn button_rows<const N: usize>(context: &mut BuildContext, buttons: &[Handle<Button>]) -> Handle<UiNode> {
    let rows = buttons.chunks(N).map(|some| {
        let cells = std::array::from_fn(|place| {
            some.get(place).map_or_else(|| label(context, "").to_base(), |it| it.to_base())
        });
        row::<N>(context, [Column::stretch(); N], cells)
    });
    let rows: Vec<_> = rows.collect();
    column(context, rows)
}

pub fn wrapped(context: &mut BuildContext, items: impl IntoIterator<Item = Handle<UiNode>>) -> Handle<UiNode> {
    WrapPanelBuilder::new(WidgetBuilder::new().with_children(items))
        .with_orientation(Orientation::Horizontal)
        .build(context)
        .to_base()
}

/// A control after its name.
pub fn named(context: &mut BuildContext, name: Handle<Text>, control: Handle<UiNode>) -> Handle<UiNode> {
    row(context, [Column::strict(104.0), Column::stretch()], [name.to_base(), control])
}

pub fn column(context: &mut BuildContext, rows: impl IntoIterator<Item = Handle<UiNode>>) -> Handle<UiNode> {
    let widget = spaced().with_vertical_alignment(VerticalAlignment::Top).with_children(rows);
    StackPanelBuilder::new(widget).build(context).to_base()
}

pub fn show_dialog(ui: &UserInterface, window: Handle<UiNode>) {
    ui.send(window, WindowMessage::Open { alignment: WindowAlignment::Center, modal: true, focus_content: true });
}
