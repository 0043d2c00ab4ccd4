//! The settings, and the keys.

use glam::Vec2;
use strum::VariantArray;

use crate::dials::Dial;
use crate::game::{Game, Typing};
use crate::keys::Control;
use crate::orders::{Order, Screen};
use crate::theme::{FAINT, aside, button, chip, column, grid, row, spread, stepper, subheading, text};
use crate::view::{Align, View};

const COLUMN_WIDTH: f32 = 436.0;

pub(super) fn view(game: &Game) -> View {
    let dials = game.dials();
    let line = |name: View, value: View| spread(name, value).tall(32.0).wide(COLUMN_WIDTH);
    let lines =
        |all: &[Dial]| all.iter().map(|&dial| line(text(dial.name()), stepper(dial, &dials))).collect::<Vec<_>>();
    let group = |name: &str, lines: Vec<View>| column(4.0, std::iter::once(subheading(name).tall(20.0)).chain(lines));

    let (digits, is_typing) = match game.hands.typing {
        Some(Typing::Seed(Some(seed))) => (format!("{seed}_"), true),
        Some(Typing::Seed(None)) => ("Type a number".into(), true),
        _ => (dials.preferences.seed.to_string(), false),
    };
    let name = if dials.preferences.is_seed_fixed { text("Fixed seed") } else { text("Fixed seed").coloured(FAINT) };
    let mut next = lines(&[Dial::Seed, Dial::AnimalDensity, Dial::FoodDensity, Dial::ObstacleDensity, Dial::People]);
    next.insert(1, line(name, chip(digits, Order::TypeSeed, is_typing).sized(Vec2::new(140.0, 26.0))));
    let left = [
        group("On regeneration", next),
        group("Life", lines(&[Dial::DeathByAge, Dial::LowEnergy, Dial::SearchRadius])),
        row(
            8.0,
            [button("Regenerate now", Order::Control(Control::Regenerate)), button("Keys", Order::Open(Screen::Keys))],
        ),
    ];
    let picture = [
        Dial::Quality,
        Dial::StateIcons,
        Dial::EnergyBars,
        Dial::TargetLines,
        Dial::Subtitles,
        Dial::HideKills,
        Dial::FullScreen,
    ];
    let right =
        [group("Picture", lines(&picture)), group("Volume", lines(&[Dial::Voice, Dial::Music, Dial::ValleySound]))];
    row(64.0, [column(24.0, left), column(24.0, right)])
}

pub(super) fn keys(game: &Game) -> View {
    let line = |&control: &Control| {
        let is_waiting = game.hands.typing == Some(Typing::KeyFor(control));
        let key = if is_waiting { "Press a key" } else { game.preferences.value.keys.key_name(control) };
        let key = chip(key, Order::Rebind(control), is_waiting).sized(Vec2::new(88.0, 26.0));
        spread(text(control.job()).font_size(14.0), key).sized(Vec2::new(285.0, 33.0))
    };
    let columns =
        Control::VARIANTS.chunks(Control::VARIANTS.len().div_ceil(3)).map(|some| column(4.0, some.iter().map(line)));
    let help = aside("Click a key, then press the new one. If it has a job already, the two swap.");
    let foot = spread(help, button("Reset all", Order::ResetKeys)).aligned(Align::Stretch, Align::Start);
    column(28.0, [grid(3, Vec2::new(40.0, 0.0), columns), foot])
}
