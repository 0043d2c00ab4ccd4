//! Users' own kinds of story.

use crate::{assert_refused, data_with, kind_of, plan, valley};
use base::store::Replace;
use std::collections::BTreeSet;
use wild::{Tick, action::Action};
use wildreel_film::{Brief, Director, Episode, EpisodeFiles, LiveDirector, Role};

const FILE: &str = "stories/sleeping.toml";
const SLEEPING: &str = include_str!("../../../../docs/examples/sleeping.toml");

fn only(story: &str, seconds: f64) -> Brief {
    let mut brief = Brief::from(seconds);
    brief.only_story = Some(story.into());
    brief
}

#[test]
fn one_file_adds_a_story_that_is_found_shot_titled_and_narrated() {
    let (folder, data) = data_with(&[(FILE, SLEEPING)]);
    let director = Director::load(&data).unwrap();
    let mut episode = director.plan(valley(2, 1024.0, 2.0), only("Sleeping", 60.0), &mut ()).unwrap();
    episode.narrate(&data, &Default::default()).unwrap();
    drop(folder);

    let elsewhere = tempfile::tempdir().unwrap();
    let path = elsewhere.path().join("episode.toml");
    EpisodeFiles::create(&path, Replace::Never).unwrap().write(&episode, "").unwrap();
    let episode = Episode::read(&path).unwrap();
    assert_eq!(episode.shots().iter().map(kind_of).collect::<BTreeSet<_>>(), ["land", "sleeping"].into());
    let main_shots: Vec<_> = episode.shots().iter().filter(|shot| shot.role == Some(Role::Animal)).collect();
    assert!(!main_shots.is_empty());
    for shot in main_shots {
        let moment = episode.moment_in(shot, shot.seconds / 2.0, 16.0 / 9.0);
        let sleeper = moment.figures.iter().find(|figure| Some(figure.id) == shot.subject).unwrap();
        assert!(sleeper.acting.share(Action::Sleep) > 0.9, "{shot:?}");
    }
    assert!(episode.title.as_ref().unwrap().starts_with("Let Sleeping "), "{:?}", episode.title);
    let script: String = episode.shots().iter().filter_map(|shot| shot.line.as_deref()).collect();
    assert!(["a risk", "is not alone", "nobody to keep"].iter().any(|words| script.contains(words)), "{script}");
}

#[test]
fn a_story_joins_an_ordinary_film_and_its_lines_stay_in_it() {
    let eager = SLEEPING.replace("worth = 2\nfactors", "worth = 100\nfactors");
    let eager = eager + "[[say]]\nrank = 10\nlines = [\"Hush.\"]\n";
    let (_folder, data) = data_with(&[(FILE, &eager)]);
    let mut episode = Director::load(&data).unwrap().plan(valley(3, 1024.0, 2.0), 200.0, &mut ()).unwrap();
    episode.narrate(&data, &Default::default()).unwrap();
    let hushed = episode.shots().iter().filter(|shot| shot.line.as_ref().is_some_and(|line| line.contains("Hush.")));
    assert_eq!(hushed.map(kind_of).collect::<Vec<_>>(), ["sleeping"]);
}

#[test]
fn a_player_is_told_of_a_new_story_in_its_own_words() {
    let (_folder, data) = data_with(&[(FILE, &SLEEPING.replace("hours = [6.5, 17.5], ", ""))]);
    let mut director = LiveDirector::new(&data).unwrap();
    let mut valley = valley(2, 1024.0, 2.0);
    let day_ticks = valley.clock().ticks_per_day();
    let is_told = (0..day_ticks).step_by(1500).any(|tick| {
        while valley.tick() < Tick(tick) {
            valley.step();
        }
        let sequence = director.direct(valley.clone(), false);
        sequence
            .upcoming_stories()
            .iter()
            .any(|tip| tip.headline(valley.species()).ends_with(" is about to fall asleep"))
    });
    assert!(is_told);
}

#[test]
fn a_mistake_is_named_by_file_and_line_with_its_fix() {
    let many_beats =
        format!("beats = [{}", SLEEPING.lines().find(|line| line.contains("\"place\"")).unwrap().repeat(29));
    for [right, wrong, advice] in [
        ["category =", "catgory =", "write `category`"],
        ["\"interlude\"", "\"interval\"", "the nearest is interlude"],
        ["actions = [\"sleep\"]", "actions = [\"slep\"]", "the nearest is sleep"],
        ["actions = [\"sleep\"]", "events = [\"hwol\"]", "the nearest is howl"],
        ["people = false", "species = [\"wolff\"]", "the nearest is wolf"],
        ["[6.5, 17.5]", "[6.5, 25]", "must be from 0 to 24"],
        ["seconds_after = 24", "seconds_after = 20", "must be at least 23"],
        ["seconds_before = 12", "seconds_before = 500", "must be from 0 to 80"],
        ["worth = 2\n", "worth = nan\n", "must be from 0.01 to 100"],
        ["worth = 2\n", "storyboard = \"nap\"\nworth = 2\n", "is not one of"],
        ["\"company\" }", "\"company\", ramp = [2, 2] }", "two different values"],
        ["A {kind}", "A {animal}", "no slot but {kind}"],
        ["name = \"neighbour\"", "name = \"sleeper\"", "is taken"],
        [", at = 17 }]", " }]", "needs `at` for neighbour"],
        [", at = 17 }]", ", at = 17, to = 3 }]", "means nothing to neighbour"],
        [", at = 17 }]", ", at = \"neighbour + 1\" }]", "\"neighbour\" is not one of"],
        ["\"neighbour|sleeper\"", "\"neighbor|sleeper\"", "the nearest is neighbour"],
        ["at = 10,", "at = \"sleeper * 2\",", "a time such as"],
        ["at = 10, ", "", "needs `at`"],
        ["[\"group\"]", "[\"pair\"]", "needs `with`"],
        ["seconds = 7", "seconds = 0", "must be from 2 to 30"],
        ["beats = [", &many_beats, "from 2 to 32 entries, not 33"],
        ["seen doing.sleep", "seen doing.nap", "is not one of"],
        ["topic =", "topik =", "write `topic`"],
    ] {
        assert_refused(FILE, SLEEPING, right, wrong, advice);
    }
    for (file, advice) in [("stories/land.toml", "choose another name"), ("stories/a-nap.toml", "digits and _")] {
        let (_folder, data) = data_with(&[(file, SLEEPING)]);
        let error = Director::load(&data).err().unwrap().to_string();
        assert!(error.contains(file) && error.contains(advice), "{error}");
    }
}

#[test]
fn a_story_is_asked_for_by_any_spelling_and_refused_if_it_cannot_be_told() {
    let director = Director::load(&built_in::data()).unwrap();
    for name in ["stolen_kill", "Stolen-Kill", "stolen kill", "LAND"] {
        director.check(&only(name, 60.0)).unwrap();
    }
    assert!(director.check(&only("hunts", 60.0)).unwrap_err().to_string().contains("the nearest is hunt"));
    let mut about_people = Brief::from(60.0);
    about_people.about = Some("Human".into());
    for brief in [only("making_camp", 60.0), about_people] {
        assert!(plan(valley(2, 768.0, 1.0), brief).unwrap_err().to_string().contains("--people 6"));
    }
}
