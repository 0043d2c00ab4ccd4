use crate::{plan, valley};
use base::store::Replace;
use std::{fs, path::PathBuf, sync::LazyLock};
use tempfile::TempDir;
use wildreel_film::{Episode, EpisodeFiles};

static PLANNED: LazyLock<Episode> = LazyLock::new(|| plan(valley(2, 768.0, 2.0), 15.0).unwrap());

fn saved() -> (TempDir, PathBuf, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("l'été \"50%\".toml");
    EpisodeFiles::create(&path, Replace::Never).unwrap().write(&PLANNED, "request").unwrap();
    let text = fs::read_to_string(&path).unwrap();
    (folder, path, text)
}

#[test]
fn an_episode_reads_back_whole_also_as_windows_saves_it() {
    let (_folder, path, text) = saved();
    fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    let read = Episode::read(&path).unwrap();
    assert!(read.shots() == PLANNED.shots() && read.footage() == PLANNED.footage() && !Episode::is_edited(&path));
}

#[test]
fn only_an_unchanged_plan_for_the_same_request_is_reused_and_any_edit_shows() {
    let (_folder, path, text) = saved();
    assert!(
        Episode::read_if_planned_for(&path, "request").is_some()
            && Episode::read_if_planned_for(&path, "another").is_none()
    );
    fs::write(&path, format!("{text}# my note\n")).unwrap();
    assert!(Episode::is_edited(&path));
}

#[test]
fn a_faulty_shot_is_named_with_its_line() {
    let (_folder, path, text) = saved();
    let second = &PLANNED.shots()[1];
    let (at, _) = text.match_indices("[[shot]]").nth(1).unwrap();
    let line = text[..at].lines().count() + 1;
    for (good, bad, cause) in [
        (format!("\nseconds = {:?}", second.seconds), "\nseconds = 900", "goes outside"),
        (format!("\nseconds = {:?}", second.seconds), "\nseconds = -1", "seconds must be from 0.01"),
        (format!("story = {:?}", second.story), "story = \"dragon\"", "is not in the footage"),
        (format!("subject = {}", second.subject.unwrap().0), "subject = 99999", "animal 99999 is not in"),
    ] {
        fs::write(&path, format!("{}{}", &text[..at], text[at..].replacen(&good, bad, 1))).unwrap();
        let error = Episode::read(&path).unwrap_err().to_string();
        assert!(error.contains(&format!("line {line}, shot 2: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn damaged_or_missing_footage_is_named() {
    let (_folder, path, _) = saved();
    let footage = path.with_extension("footage");
    let bytes = fs::read(&footage).unwrap();
    for (damaged, cause) in [(&bytes[..bytes.len() - 20], "damaged or cut short"), (&[][..], "is not Wildreel footage")]
    {
        fs::write(&footage, damaged).unwrap();
        let error = Episode::read(&path).unwrap_err().to_string();
        assert!(error.contains(".footage: ") && error.contains(cause), "{error}");
    }
    fs::remove_file(footage).unwrap();
    assert!(Episode::read(&path).unwrap_err().to_string().contains(".footage: cannot be read"));
}
