//! What is on the screen, built afresh from the game's state for each frame.

mod bar;
mod clips;
mod hud;
mod icons;
mod inspector;
mod instructions;
mod journal;
mod map;
mod markers;
mod menu;
mod person;
mod settings;
mod state_chart;
mod statistics;

use crate::{
    game::Game,
    ui::{
        commands::{Screen, UiCommand},
        element::{Align, Element},
        theme::{
            self, BACKGROUND, PANEL_FILL, RED, button, column, filled, layer, shortened, small, space_between, text,
        },
    },
};
use glam::Vec2;

const SHEET: Vec2 = Vec2::new(1000.0, 600.0);
/// What a sheet leaves to its content.
const SHEET_WIDTH: f32 = SHEET.x - 64.0;

impl Game {
    pub fn view(&self) -> Element {
        view(self)
    }
}

fn view(game: &Game) -> Element {
    let mut view = match (&game.session, game.jobs.wait(), game.screen) {
        (None, wait, _) => filled(BACKGROUND, 0.0, [menu::opening(wait.unwrap_or_default())]),
        (Some(_), Some(wait), _) => layer([menu::waiting(wait)]),
        (Some(session), None, Screen::Valley) => hud::view(game, session),
        (Some(session), None, Screen::Menu) => layer([menu::view(game, session), hud::top_column(hud::notices(game))]),
        (Some(_), None, Screen::Instructions) => sheet(game, title("Instructions"), instructions::view(game)),
        (Some(_), None, Screen::Settings) => sheet(game, title("Settings"), settings::view(game)),
        (Some(_), None, Screen::Keys) => sheet(game, title("Keys"), settings::keys(game)),
        (Some(_), None, Screen::Saves) => sheet(game, title("Load"), menu::saves(game)),
        (Some(session), None, Screen::Journal) => sheet(game, journal::tabs(game), journal::view(game, session)),
        (Some(_), None, Screen::Clips) => sheet(game, journal::tabs(game), clips::view(game)),
    };
    let pointed = game.input_state.focus.or(game.input_state.over.map(|hit| hit.action.0));
    if let Some(command) = pointed.filter(|&command| command != UiCommand::Nothing) {
        theme::highlight(&mut view, command);
    }
    view
}

fn title(words: &str) -> Element {
    text(words).font_size(26.0).bold()
}

/// A page in the middle of the screen, with the latest notice under it.
fn sheet(game: &Game, title: Element, content: Element) -> Element {
    let head = space_between(title, button("Back", UiCommand::Back)).tall(40.0).aligned(Align::Stretch, Align::Start);
    let page = layer([head, content.margin([0.0, 56.0, 0.0, 0.0])]).inset(32.0, 24.0);
    let sheet = filled(theme::faded(BACKGROUND, 238), 14.0, [page]).sized(SHEET).on_click(UiCommand::Nothing);
    let notice = game.notices.shown.last().map(|notice| {
        let words = small(shortened(&notice.words, 320)).wrapped(SHEET_WIDTH).inset(32.0, 8.0);
        filled(PANEL_FILL, 8.0, [if notice.is_error { words.coloured(RED) } else { words }])
    });
    let with_notice = layer([column(6.0, std::iter::once(sheet).chain(notice))]).tall(SHEET.y + 60.0);
    layer([with_notice.margin([0.0, 40.0, 0.0, 0.0]).centred()])
}
