//! The Wildreel panel: its tabs, and under them what the editor is doing and has to say.

mod brushes;
mod life;
mod palette;
mod shot;
mod view;

use crate::{
    ui::{
        controls::{ClickList, Readout, is_click, light},
        widgets::{button, button_rows, column, row, spaced, wrapped},
    },
    viewport::overlay::Legend,
};
use brushes::BrushControls;
use fyrox::{
    core::{color::Color, log::Log, pool::Handle},
    gui::{
        BuildContext, UiNode, UserInterface,
        brush::Brush as Ink,
        button::Button,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage},
        scroll_viewer::ScrollViewerBuilder,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{WindowBuilder, WindowTitle},
    },
};
use life::LifeControls;
use play::JobStatus;
use shot::ShotControls;
use view::ViewControls;

/// Of its window, by which layouts know it.
pub const NAME: &str = "Wildreel";
const TABS: [(&str, &str); 6] = [
    ("View", "Light, pins and overlays"),
    ("Shape", "Sculpt the ground, and draw water"),
    ("Cover", "Paint biomes, and plant"),
    ("Life", "Watch the animals, and try a day"),
    ("Shot", "Look through a hide or a camera path"),
    ("Check", "What would spoil a film"),
];
const CHECK_TAB: usize = 5;

/// What the user has asked for in the panel.
pub enum PanelCommand {
    TakeBrush,
    PlayOrPause,
    StopLife,
    GoToAnimal,
    TryDay,
    WatchStory(usize),
    LookThrough,
    RunOrPauseShot,
    Scrub(f32),
    LeaveShot,
    Check,
    GoToProblem(usize),
    Cancel,
}

pub struct ValleyPanel {
    pub view: ViewControls,
    pub brushes: BrushControls,
    pub life: LifeControls,
    pub shot: ShotControls,
    pub problems: ClickList,
    check: Handle<Button>,
    tabs: [Handle<Button>; 6],
    /// The parts that each tab shows.
    pages: [Vec<Handle<UiNode>>; 6],
    legend: (Handle<UiNode>, Legend),
    work: WorkBar,
    status: Readout,
}

struct WorkBar {
    whole: Handle<UiNode>,
    stage: Readout,
    bar: Handle<ProgressBar>,
    cancel: Handle<Button>,
    percent: Option<u8>,
}

impl ValleyPanel {
    pub fn new(ui: &mut UserInterface) -> Self {
        let context = &mut ui.build_ctx();
        let view = ViewControls::new(context);
        let brushes = BrushControls::new(context);
        let life = LifeControls::new(context);
        let shot = ShotControls::new(context);
        let problems = ClickList::new(context);
        let check = button(context, "Check the valley", "Click an entry to go to its node");
        let check_page = column(context, [check.to_base(), problems.0.to_base()]);
        let parts =
            [view.page, brushes.sliders, brushes.shape_page, brushes.cover_page, life.page, shot.page, check_page];
        let panel = Self {
            pages: [&[0][..], &[1, 2], &[1, 3], &[4], &[5], &[6]]
                .map(|page| page.iter().map(|&it| parts[it]).collect()),
            view,
            brushes,
            life,
            shot,
            problems,
            check,
            tabs: TABS.map(|(name, tip)| button(context, name, tip)),
            legend: (wrapped(context, []), Legend::new()),
            work: WorkBar::new(context),
            status: Readout::paragraph(context),
        };
        let page = column(context, parts);
        let rows = [
            button_rows::<6>(context, &panel.tabs),
            ScrollViewerBuilder::new(WidgetBuilder::new()).with_content(page).build(context).to_base(),
            column(context, [panel.legend.0, panel.status.text.to_base(), panel.work.whole]),
        ];
        rows.iter().enumerate().for_each(|(place, &row)| _ = context[row].set_row(place));
        let content = GridBuilder::new(WidgetBuilder::new().with_children(rows)).add_column(Column::stretch());
        let content = content.add_rows(vec![Row::auto(), Row::stretch(), Row::auto()]).build(context);
        let window = WindowBuilder::new(WidgetBuilder::new().with_name(NAME)).with_title(WindowTitle::text(NAME));
        window.can_close(false).can_minimize(false).with_content(content).build(context);
        panel.open_tab(ui, 0);
        panel
    }

    fn open_tab(&self, ui: &UserInterface, tab: usize) {
        light(ui, self.tabs, Some(self.tabs[tab]));
        for part in self.pages.iter().flatten() {
            ui.send(*part, WidgetMessage::Visibility(self.pages[tab].contains(part)));
        }
    }

    pub fn show_problems<'a>(&self, ui: &mut UserInterface, problems: impl Iterator<Item = &'a str>) {
        self.problems.show(ui, problems);
        self.open_tab(ui, CHECK_TAB);
    }

    pub fn handle_message(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<PanelCommand> {
        self.tabs.iter().position(|&tab| is_click(message, tab)).into_iter().for_each(|tab| self.open_tab(ui, tab));
        self.view.handle_message(message, ui);
        let commands = [
            self.brushes.handle_message(message, ui),
            self.life.handle_message(message, ui),
            self.shot.handle_message(message, ui),
            self.problems.handle_message(message, ui).map(PanelCommand::GoToProblem),
            is_click(message, self.check).then_some(PanelCommand::Check),
            is_click(message, self.work.cancel).then_some(PanelCommand::Cancel),
        ];
        commands.into_iter().flatten().next()
    }

    pub fn show_legend(&mut self, ui: &mut UserInterface, legend: Legend) {
        if legend != self.legend.1 {
            let entry = |(name, tint): &(String, [u8; 3])| {
                // Lighter, so that it can be read on the dark panel.
                let [red, green, blue] = tint.map(|level| 51 + level / 5 * 4);
                let widget = spaced().with_foreground(Ink::Solid(Color::opaque(red, green, blue)).into());
                TextBuilder::new(widget).with_text(format!("• {name} ")).build(&mut ui.build_ctx()).to_base()
            };
            let entries = legend.iter().map(entry).collect();
            ui.send(self.legend.0, WidgetMessage::ReplaceChildren(entries));
            self.legend.1 = legend;
        }
    }

    /// What is under way in the background, if anything.
    pub fn show_work(&mut self, ui: &UserInterface, status: Option<JobStatus>) {
        let percent = status.as_ref().map(|status| (status.share * 100.0) as u8);
        if std::mem::replace(&mut self.work.percent, percent) != percent {
            ui.send(self.work.whole, WidgetMessage::Visibility(percent.is_some()));
            ui.send(self.work.bar, ProgressBarMessage::Progress(f32::from(percent.unwrap_or(0)) / 100.0));
        }
        status.inspect(|status| self.work.stage.set(ui, &status.stage));
    }

    /// In the panel, the editor's log and standard error.
    pub fn say(&mut self, ui: &UserInterface, words: &str) {
        eprintln!("{words}");
        Log::info(words);
        self.status.set(ui, words);
    }
}

impl WorkBar {
    fn new(context: &mut BuildContext) -> Self {
        let stage = Readout::paragraph(context);
        let bar = ProgressBarBuilder::new(spaced().with_height(8.0)).build(context);
        let cancel = button(context, "Cancel", "Stop this, and leave all as it was");
        let progress = column(context, [stage.text.to_base(), bar.to_base()]);
        let whole = row(context, [Column::stretch(), Column::strict(70.0)], [progress, cancel.to_base()]);
        context[whole].set_visibility(false);
        Self { whole, stage, bar, cancel, percent: None }
    }
}
