//! The buttons along the bottom.

use glam::Vec2;

use crate::dials::Dial;
use crate::game::{Game, Panel};
use crate::keys::Control;
use crate::orders::Order;
use crate::session::Session;
use crate::theme::{AMBER, GLASS, INK, RULE, aside, button, column, filled, layer, pad, row, stepper, text};
use crate::view::{Align, View};

pub(super) fn view(game: &Game, session: &Session) -> View {
    let labelled = |words: &str, key: &str, width: f32, order, is_on| {
        let lines = [text(words).font_size(13.0).centred(), aside(key).font_size(11.0).centred()];
        pad(column(1.0, lines).centred(), order, is_on).sized(Vec2::new(width, 42.0))
    };
    let key = |words: &str, control, width, is_on| {
        labelled(words, game.preferences.value.keys.key_name(control), width, Order::Control(control), is_on)
    };
    let rule = || filled(RULE, 0.0, []).sized(Vec2::new(1.0, 26.0)).inset(5.0, 0.0).centred();
    let speed = text(format!("{}×", session.speed)).bold().coloured(if session.speed == 1.0 { INK } else { AMBER });
    let is_rolling = session.recorder.rolling_seconds().is_some();
    strip(row(
        2.0,
        [
            key(if session.is_paused { "Resume" } else { "Pause" }, Control::Pause, 68.0, session.is_paused),
            key("Slower", Control::Slower, 60.0, false),
            layer([speed.centred()]).wide(46.0),
            key("Faster", Control::Faster, 60.0, false),
            key("Dawn", Control::SkipToDawn, 58.0, false),
            key("Season", Control::SkipToSeason, 64.0, false),
            key("Regenerate", Control::Regenerate, 86.0, false),
            rule(),
            key(session.cameras.name(), Control::NextCamera, 96.0, false),
            key("Map", Control::Map, 56.0, game.shown.panel == Some(Panel::Map)),
            key("Statistics", Control::Statistics, 76.0, game.shown.panel == Some(Panel::Statistics)),
            rule(),
            key(if is_rolling { "Stop" } else { "Record" }, Control::Record, 64.0, is_rolling),
            key("Last 30 s", Control::KeepLast, 74.0, false),
            key("Photo", Control::Photo, 58.0, false),
            key("Keyframe", Control::AddKeyframe, 74.0, false),
            key("Journal", Control::Journal, 66.0, false),
            rule(),
            labelled("Menu", "Esc", 58.0, Order::Back, false),
        ],
    ))
}

pub(super) fn photo(game: &Game) -> View {
    let dials = game.dials();
    let dial = |dial: Dial| row(8.0, [text(dial.name()).font_size(13.0), stepper(dial, &dials).centred()]);
    let help = column(1.0, [aside("Click to focus"), aside("Wheel to zoom")]).centred();
    let buttons = [button("Take photo", Order::TakePhoto).centred(), button("Leave", Order::Back).centred()];
    let parts = [dial(Dial::FocalLength), dial(Dial::Focus), dial(Dial::Aperture), help, row(6.0, buttons)];
    strip(row(24.0, parts).tall(42.0).inset(8.0, 0.0))
}

fn strip(content: View) -> View {
    let strip = filled(GLASS, 10.0, [layer([content]).inset(6.0, 4.0)]).on_click(Order::Nothing);
    strip.aligned(Align::Centre, Align::End).inset(0.0, 12.0)
}
