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

use glam::Vec2;

use crate::game::Game;
use crate::orders::{Order, Screen};
use crate::theme::{self, GLASS, NIGHT, RED, button, column, filled, layer, shortened, small, spread, text};
use crate::view::{Align, View};

const SHEET: Vec2 = Vec2::new(1000.0, 600.0);
/// What a sheet leaves to its content.
const SHEET_WIDTH: f32 = SHEET.x - 64.0;

impl Game {
    pub fn view(&self) -> View {
        view(self)
    }
}

fn view(game: &Game) -> View {
    let mut view = match (&game.session, game.chores.wait(), game.screen) {
        (None, wait, _) => filled(NIGHT, 0.0, [menu::opening(wait.unwrap_or_default())]),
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
    let pointed = game.hands.focus.or(game.hands.over.map(|hit| hit.action.0));
    if let Some(order) = pointed.filter(|&order| order != Order::Nothing) {
        theme::light(&mut view, order);
    }
    view
}

fn title(words: &str) -> View {
    text(words).font_size(26.0).bold()
}

/// A page in the middle of the screen, with the latest notice under it.
fn sheet(game: &Game, title: View, content: View) -> View {
    let head = spread(title, button("Back", Order::Back)).tall(40.0).aligned(Align::Stretch, Align::Start);
    let page = layer([head, content.margin([0.0, 56.0, 0.0, 0.0])]).inset(32.0, 24.0);
    let sheet = filled(theme::faded(NIGHT, 238), 14.0, [page]).sized(SHEET).on_click(Order::Nothing);
    let notice = game.notices.shown.last().map(|notice| {
        let words = small(shortened(&notice.words, 320)).wrapped(SHEET_WIDTH).inset(32.0, 8.0);
        filled(GLASS, 8.0, [if notice.is_trouble { words.coloured(RED) } else { words }])
    });
    let with_notice = layer([column(6.0, std::iter::once(sheet).chain(notice))]).tall(SHEET.y + 60.0);
    layer([with_notice.margin([0.0, 40.0, 0.0, 0.0]).centred()])
}
