//! Users' own forms of episode.

use crate::{assert_refused, data_with, kind_of, valley};
use std::collections::BTreeSet;
use wildreel_film::{Director, Episode, Role};

const FILE: &str = "forms/waterside.toml";
const WATERSIDE: &str = include_str!("../../../../docs/examples/waterside.toml");

fn planned(file: &str, seconds: f64) -> base::Result<Episode> {
    let (_folder, data) = data_with(&[(file, WATERSIDE)]);
    Director::load(&data)?.plan(valley(2, 768.0, 2.0), seconds, &mut ())
}

fn kinds(episode: &Episode) -> BTreeSet<&str> {
    episode.shots().iter().map(kind_of).collect()
}

#[test]
fn a_new_form_is_chosen_for_the_briefs_that_it_suits_and_its_slots_filter_the_stories() {
    let short = planned(FILE, 30.0).unwrap();
    assert_eq!(kinds(&short), ["drinking", "foraging"].into());
    for shot in short.shots().iter().filter(|shot| kind_of(shot) == "drinking" && shot.subject.is_some()) {
        let figures = short.moment_in(shot, 0.0, 1.0).figures;
        let subject = figures.iter().find(|figure| Some(figure.id) == shot.subject);
        assert!(subject.is_none_or(|figure| short.footage().species[figure.species].name == "deer"));
    }
    let longer = planned(FILE, 50.0).unwrap();
    let has = |role| longer.shots().iter().any(|shot| shot.role == Some(role));
    assert!([Role::Opening, Role::Climax, Role::Closing].into_iter().all(has), "{:?}", kinds(&longer));
}

#[test]
fn a_form_replaces_the_one_of_its_name_and_a_film_that_none_suits_is_refused() {
    let error = planned("forms/wildlife.toml", 50.0).unwrap_err().to_string();
    assert!(error.contains("no file of forms/ suits this film"), "{error}");
}

#[test]
fn a_mistake_is_named_by_file_and_line_with_its_fix() {
    for [right, wrong, advice] in [
        ["act_seconds =", "act_second =", "write `act_seconds`"],
        ["least_stories = 2", "least_stories = 0", "must be from 1 to 32"],
        ["most_seconds = 40", "most_seconds = -1", "must be from 0 to 3600"],
        ["most_seconds = 40", "about = [\"dear\"]", "is not one of"],
        ["[\"drinking\"]", "[\"drinkng\"]", "the nearest is drinking"],
        ["[\"feeding\"]", "[\"feding\"]", "the nearest is feeding"],
        ["[\"deer\"]", "[\"deeer\"]", "the nearest is deer"],
    ] {
        assert_refused(FILE, WATERSIDE, right, wrong, advice);
    }
}
