//! The menu, the list of saves, and the waits between valleys.

use std::time::Duration;

use super::SHEET_WIDTH;
use crate::files::saves::Save;
use crate::game::Game;
use crate::keys::Control;
use crate::orders::{Order, Screen};
use crate::session::Session;
use crate::theme::{AMBER, FAINT, NIGHT, WELL, aside, column, faded, filled, layer, meter, pad, pager, panel};
use crate::theme::{shortened, spread, text};
use crate::view::{Align, View};

const SAVES_ON_A_PAGE: usize = 9;

pub(super) fn view(game: &Game, session: &Session) -> View {
    let enter = Order::Open(Screen::Valley);
    let ways_in = match (game.has_entered, game.saves.is_empty()) {
        (true, _) => vec![
            ("Continue", enter),
            ("Save", Order::Control(Control::Save)),
            ("Regenerate", Order::Control(Control::Regenerate)),
        ],
        (false, true) => vec![("Start", enter)],
        (false, false) => vec![("Continue", Order::Load(0)), ("Start a new valley", enter)],
    };
    let others = [
        ("Load", Order::Open(Screen::Saves)),
        ("Field journal", Order::Open(Screen::Journal)),
        ("Settings", Order::Open(Screen::Settings)),
        ("Instructions", Order::Open(Screen::Instructions)),
        ("Quit", Order::Quit),
    ];
    let item = |(place, (words, order))| {
        let words = text(words).font_size(20.0).inset(16.0, 0.0);
        pad(if place == 0 { words.coloured(AMBER).bold() } else { words }, order, false).tall(42.0)
    };
    let items = column(2.0, ways_in.into_iter().chain(others).enumerate().map(item));
    let menu = column(36.0, [name().inset(16.0, 0.0), items]).inset(40.0, 0.0).aligned(Align::Stretch, Align::Centre);
    let seed = aside(format!("The valley of seed {}", session.valley.world().seed));
    let foot = seed.inset(56.0, 24.0).aligned(Align::Start, Align::End);
    filled(faded(NIGHT, 200), 0.0, [menu, foot])
        .wide(380.0)
        .aligned(Align::Start, Align::Stretch)
        .on_click(Order::Nothing)
}

fn name() -> View {
    column(0.0, [text("Wildreel").font_size(52.0).bold(), text("A nature film that films itself").coloured(FAINT)])
}

fn progress((stage, share): (String, f32)) -> View {
    column(10.0, [text(stage).tall(20.0), meter(share, 320.0, AMBER)])
}

/// Before there is a valley to show.
pub(super) fn opening(wait: (String, f32)) -> View {
    column(48.0, [name(), progress(wait)]).centred()
}

pub(super) fn waiting(wait: (String, f32)) -> View {
    panel(column(12.0, [progress(wait), aside("Esc cancels")])).centred()
}

pub(super) fn saves(game: &Game) -> View {
    let pages = game.saves.len().div_ceil(SAVES_ON_A_PAGE);
    let page = game.shown.page.min(pages.saturating_sub(1));
    let entry = |(place, save): (usize, &Save)| {
        let name = shortened(&film::narration::capitalised(&save.name().replace('-', " ")), 70);
        let age = text(ago(save.written.elapsed().unwrap_or_default())).coloured(FAINT);
        filled(WELL, 6.0, [spread(text(name), age).inset(16.0, 0.0)]).tall(42.0).on_click(Order::Load(place))
    };
    let entries = game.saves.iter().enumerate().skip(page * SAVES_ON_A_PAGE).take(SAVES_ON_A_PAGE).map(entry);
    let key = game.preferences.value.keys.key_name(Control::Save);
    let none =
        game.saves.is_empty().then(|| text(format!("Nothing is saved yet. {key} saves the valley.")).coloured(FAINT));
    layer([column(6.0, entries.chain(none)), foot(&game.folders.saves(), pager(page, pages))])
}

/// Names the folder that a list is of.
pub(super) fn foot(folder: &std::path::Path, pager: Option<View>) -> View {
    let folder = aside(shortened(&format!("In {}", folder.display()), 120));
    spread(folder, layer(pager)).wide(SHEET_WIDTH).tall(26.0).aligned(Align::Start, Align::End)
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 | 1 => "just now".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
