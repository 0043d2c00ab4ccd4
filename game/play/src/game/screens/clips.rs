//! The journal's list of clips, from which they are rendered.

use super::menu::foot;
use crate::{
    background::job::JobStatus,
    controls::bindings::Control,
    files::journal::JournalClip,
    game::Game,
    ui::{
        commands::UiCommand,
        element::Element,
        settings::GameSetting,
        theme::{
            AMBER, FAINT, GREEN, INSET_FILL, button, column, faint_text, filled, layer, meter, pager, row, shortened,
            small, space_between, stars, stepper, text,
        },
    },
};

const CLIPS_ON_A_PAGE: usize = 7;

pub(super) fn view(game: &Game) -> Element {
    let setting_values = game.setting_values();
    let pages = game.clips.len().div_ceil(CLIPS_ON_A_PAGE);
    let page = game.ui.page.min(pages.saturating_sub(1));
    let choices = [GameSetting::RenderSize, GameSetting::RenderQuality]
        .map(|setting| row(10.0, [text(setting.name()), stepper(setting, &setting_values)]));
    let head = space_between(text("A clip renders smooth, however the game ran.").coloured(FAINT), row(24.0, choices))
        .tall(34.0);
    let places = game.clips.iter().skip(page * CLIPS_ON_A_PAGE).take(CLIPS_ON_A_PAGE);
    let entries = places.map(|&place| entry(game, &game.journal.value.clips[place]));
    let key = game.preferences.value.keys.key_name(Control::Record);
    let none = game.clips.is_empty().then(|| text(format!("No clips yet. {key} records one, from any camera.")));
    layer([column(6.0, [head].into_iter().chain(entries).chain(none)), foot(&game.folders.clips(), pager(page, pages))])
}

fn entry(game: &Game, clip: &JournalClip) -> Element {
    let about = [text(shortened(&clip.about, 32)), faint_text(format!("Clip {} · {:.0} s", clip.number, clip.seconds))];
    let rating = &clip.rating;
    let measures = [
        ("Subject", rating.subject),
        ("Action", rating.action),
        ("Framing", rating.framing),
        ("Light", rating.light),
        ("Steady", rating.steadiness),
    ];
    let measures = row(10.0, measures.map(|(name, share)| column(5.0, [faint_text(name), meter(share, 52.0, GREEN)])));
    let action = match game.clip_jobs.render.as_ref().filter(|render| render.clip == clip.number) {
        Some(render) => {
            let JobStatus { stage, share } = render.status.clone();
            let progress = [small(format!("{stage} {:.0}%", share * 100.0)), meter(share, 110.0, AMBER)];
            row(12.0, [column(5.0, progress).centred(), button("Cancel", UiCommand::CancelRender)])
        }
        None => button("Render", UiCommand::Render(clip.number)),
    };
    let facts = row(20.0, [column(1.0, about).wide(250.0), stars(rating.stars()), measures.centred()]);
    filled(INSET_FILL, 8.0, [space_between(facts, action).inset(14.0, 0.0)]).tall(54.0)
}
