//! The buttons along the bottom.

use crate::{
    controls::bindings::Control,
    game::{Game, SidePanel},
    session::PlaySession,
    ui::{
        commands::UiCommand,
        element::{Align, Element},
        settings::GameSetting,
        theme::{
            AMBER, DIVIDER, FOREGROUND, PANEL_FILL, button, clickable, column, faint_text, filled, layer, row, stepper,
            text,
        },
    },
};
use glam::Vec2;

pub(super) fn view(game: &Game, session: &PlaySession) -> Element {
    let labelled = |words: &str, key: &str, width: f32, command, is_on| {
        let lines = [text(words).font_size(13.0).centred(), faint_text(key).font_size(11.0).centred()];
        clickable(column(1.0, lines).centred(), command, is_on).sized(Vec2::new(width, 42.0))
    };
    let key = |words: &str, control, width, is_on| {
        labelled(words, game.preferences.value.keys.key_name(control), width, UiCommand::Control(control), is_on)
    };
    let rule = || filled(DIVIDER, 0.0, []).sized(Vec2::new(1.0, 26.0)).inset(5.0, 0.0).centred();
    let speed =
        text(format!("{}×", session.speed)).bold().coloured(if session.speed == 1.0 { FOREGROUND } else { AMBER });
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
            key("Map", Control::Map, 56.0, game.ui.panel == Some(SidePanel::Map)),
            key("Statistics", Control::Statistics, 76.0, game.ui.panel == Some(SidePanel::Statistics)),
            rule(),
            key(if is_rolling { "Stop" } else { "Record" }, Control::Record, 64.0, is_rolling),
            key("Last 30 s", Control::KeepLast, 74.0, false),
            key("Photo", Control::Photo, 58.0, false),
            key("Keyframe", Control::AddKeyframe, 74.0, false),
            key("Journal", Control::Journal, 66.0, false),
            rule(),
            labelled("Menu", "Esc", 58.0, UiCommand::Back, false),
        ],
    ))
}

pub(super) fn photo(game: &Game) -> Element {
    let setting_values = game.setting_values();
    let setting = |setting: GameSetting| {
        row(8.0, [text(setting.name()).font_size(13.0), stepper(setting, &setting_values).centred()])
    };
    let help = column(1.0, [faint_text("Click to focus"), faint_text("Wheel to zoom")]).centred();
    let buttons = [button("Take photo", UiCommand::TakePhoto).centred(), button("Leave", UiCommand::Back).centred()];
    let parts = [
        setting(GameSetting::FocalLength),
        setting(GameSetting::Focus),
        setting(GameSetting::Aperture),
        help,
        row(6.0, buttons),
    ];
    strip(row(24.0, parts).tall(42.0).inset(8.0, 0.0))
}

fn strip(content: Element) -> Element {
    let strip = filled(PANEL_FILL, 10.0, [layer([content]).inset(6.0, 4.0)]).on_click(UiCommand::Nothing);
    strip.aligned(Align::Centre, Align::End).inset(0.0, 12.0)
}
