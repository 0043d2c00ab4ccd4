//! What lies over the valley in play.

use film::StoryKind;
use film::narration::{Nouns, capitalised};

use super::{bar, inspector, map, markers, statistics};
use crate::cameras::{FASTEST_DIRECTED_SPEED, Mode};
use crate::game::{Game, Panel};
use crate::keys::Control;
use crate::orders::{Order, Screen};
use crate::session::Session;
use crate::theme::{AMBER, GLASS, RED, chip, column, dot, faded, filled, keyed_chip, layer, meter, row, small, text};
use crate::view::{Align, View};

/// The bar and the clock leave the picture alone once the player's hands have been still this long.
const RESTING_SECONDS: f32 = 6.0;
const TOP_COLUMN_WIDTH: f32 = 420.0;
/// Under the clock.
const PANEL_TOP: f32 = 44.0;

pub(super) fn view(game: &Game, session: &Session) -> View {
    let is_photo = matches!(session.cameras.mode, Mode::Photo(..));
    let is_in_use = game.hands.idle_seconds < RESTING_SECONDS || game.hands.over.is_some() || session.is_paused;
    let is_shown = !game.shown.is_interface_hidden;
    let panel = game.shown.panel.filter(|_| is_shown && !is_photo).map(|panel| match panel {
        Panel::Statistics => statistics::view(game, session),
        Panel::Map => map::view(game, session),
    });
    let has_bar = is_shown && (is_in_use || is_photo || panel.is_some());
    let caption = caption(session).filter(|_| is_shown && panel.is_none());
    let inspector = inspector::view(game, session).filter(|_| is_shown && !is_photo);
    let pills = if is_shown { pills(game, session) } else { Vec::new() };
    let parts = [
        (is_shown && !is_photo).then(|| markers::view(game, session)),
        has_bar.then(|| clock(session)),
        recording(session),
        panel.map(|it| it.aligned(Align::Start, Align::Start).margin([16.0, PANEL_TOP, 0.0, 0.0])),
        inspector.map(|it| it.aligned(Align::End, Align::Start).margin([0.0, PANEL_TOP, 16.0, 0.0])),
        caption,
        subtitle(session).filter(|_| game.preferences.value.subtitles),
        has_bar.then(|| if is_photo { bar::photo(game) } else { bar::view(game, session) }),
        Some(top_column(pills.into_iter().chain(notices(game)).collect())),
    ];
    // Each part keeps its place in the tree, so that one's coming and going does not rebuild the others.
    layer(parts.map(layer))
}

fn clock(session: &Session) -> View {
    let clock = session.valley.clock();
    let tick = session.tick;
    let minutes = (clock.hour_at(tick) * 60.0) as u32;
    let season = session.valley.world().land.region.season_at(clock.year_at(tick)).name;
    let day = clock.day_at(tick) + 1;
    let words = format!("Day {day} · {:02}:{:02} · {}", minutes / 60, minutes % 60, capitalised(season.as_str()));
    let pause = session.is_paused.then(|| small("Paused").bold().coloured(AMBER));
    pill(row(10.0, [small(words)].into_iter().chain(pause))).aligned(Align::Start, Align::Start).inset(16.0, 12.0)
}

fn recording(session: &Session) -> Option<View> {
    let seconds = session.recorder.rolling_seconds()? as u32;
    let words = small(format!("Recording {}:{:02}", seconds / 60, seconds % 60));
    Some(pill(row(7.0, [dot(RED), words])).aligned(Align::End, Align::Start).inset(16.0, 12.0))
}

fn pill(content: View) -> View {
    filled(GLASS, 13.0, [content.inset(12.0, 0.0).centred()]).tall(26.0)
}

fn caption(session: &Session) -> Option<View> {
    let (shot, seconds) = session.cameras.cue_on_air(session.tick)?.sequence.shot_at(session.tick)?;
    let words = shot.caption.as_deref().filter(|_| (0.5..5.0).contains(&seconds))?;
    Some(
        text(words).font_size(24.0).bold().shadowed().aligned(Align::Start, Align::End).margin([56.0, 0.0, 0.0, 140.0]),
    )
}

fn subtitle(session: &Session) -> Option<View> {
    let words = text(&session.line()?.0.text).font_size(19.0).wrapped(1000.0).justified(Align::Centre);
    let card = filled(faded(GLASS, 150), 6.0, [words.inset(12.0, 4.0)]);
    Some(card.aligned(Align::Centre, Align::End).margin([0.0, 0.0, 0.0, 70.0]))
}

pub(super) fn top_column(items: Vec<View>) -> View {
    let centred = items.into_iter().map(View::centred);
    column(6.0, centred).wide(TOP_COLUMN_WIDTH).aligned(Align::Centre, Align::Start).inset(0.0, 12.0)
}

pub(super) fn notices(game: &Game) -> Vec<View> {
    let card = |notice: &crate::notices::Notice| {
        let words = text(&notice.words).font_size(13.0).wrapped(TOP_COLUMN_WIDTH - 46.0);
        let mark = notice.is_trouble.then(|| dot(RED));
        filled(GLASS, 10.0, [row(8.0, mark.into_iter().chain([words])).inset(14.0, 7.0)])
    };
    game.notices.shown.iter().map(card).collect()
}

/// What is going on that the player may want to act on.
fn pills(game: &Game, session: &Session) -> Vec<View> {
    let species = session.valley.species();
    let cameras = &session.cameras;
    let keyed = |words: &str, control| {
        let key = game.preferences.value.keys.key_name(control);
        keyed_chip(words, key, Order::Control(control)).centred()
    };
    let offer = |words: String, chips: Vec<View>| {
        let content = row(8.0, [small(crate::theme::shortened(&words, 52))].into_iter().chain(chips));
        filled(GLASS, 10.0, [content.margin([12.0, 0.0, 5.0, 0.0]).centred()]).tall(32.0).on_click(Order::Nothing)
    };
    let tip = session.tip().map(|tip| {
        let name = Nouns(&species[tip.species]).short();
        let story = match tip.kind {
            StoryKind::Hunt => format!("A {name} hunt is about to start"),
            StoryKind::Birth => format!("A {name} birth is near"),
            StoryKind::Rut => format!("Two {name} males are about to fight"),
            StoryKind::StolenKill => format!("A {name} is about to steal a kill"),
            StoryKind::MakingCamp => "A tree is about to fall".into(),
            _ => format!("A {name} is about to howl"),
        };
        let story = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { story.replacen("A ", "An ", 1) } else { story };
        offer(story, vec![keyed("Go", Control::GoToStory)])
    });
    let is_free_to_film = session.recorder.rolling_seconds().is_none() && session.running_speed() > 0.0;
    let is_at_hand = !matches!(cameras.mode, Mode::Director) || game.hands.idle_seconds < RESTING_SECONDS;
    let novelty = game.shown.novelty.filter(|_| is_free_to_film && is_at_hand).map(|sighting| {
        offer(format!("Not in your journal: {}", sighting.describe(species)), vec![keyed("Keep", Control::KeepLast)])
    });
    let keyframes = cameras.path.positions().len();
    let path = (keyframes > 1 && !matches!(cameras.mode, Mode::Path { .. })).then(|| {
        let film = chip("Film", Order::FilmPath, false).centred();
        let chips = vec![keyed("Fly", Control::FlyPath), film, keyed("Clear", Control::ClearPath)];
        offer(format!("{keyframes} keyframes, {:.0} s", cameras.path.seconds()), chips)
    });
    let render = game.filming.render.as_ref().map(|render| {
        let (stage, share) = render.stage.clone();
        let words = small(format!("Clip {}: {}", render.clip, stage.to_lowercase()));
        pill(row(10.0, [words, meter(share, 80.0, AMBER)])).on_click(Order::Open(Screen::Clips))
    });
    let excuse = match cameras.is_standing_in() {
        true if session.speed > FASTEST_DIRECTED_SPEED => Some("Too fast for that shot, so the camera follows"),
        true => Some("Following until that shot can be had"),
        false => None,
    };
    [tip, novelty, path, render, excuse.map(|words| pill(small(words)))].into_iter().flatten().collect()
}
