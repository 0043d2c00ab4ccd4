use crate::client::{Client, VALLEY, options, serve, together};
use base::Progress;
use serde_json::{Value, json};
use std::fs;
use wild::{
    Tick,
    life::{RULES_VERSION, Valley},
};
use wildreel_visit::{Server, log_for, replay};

/// Some ticks of two players who give orders by the tick alone. `swaps` changes which of them calls first.
fn play(server: &Server, ticks: u64, swaps: bool) -> Value {
    let [mut one, mut two] = [1, 2].map(|number| Client::new(server.address(), number));
    let mut views = together([(&mut one, json!([])), (&mut two, json!([]))]);
    for _ in 0..ticks {
        let orders = |client: &Client, view: &Value| {
            let turn = view["age"].as_u64().unwrap() as usize / 40;
            let order = |(index, (it, _)): (usize, &(&Value, _))| {
                let action = ["move", "eat", "move", "drink"][(turn + index) % 4];
                let direction = ["N", "SE", "W"][turn % 3];
                json!({"action": action, "organismId": it["id"], "direction": direction})
            };
            client.own(view).iter().enumerate().map(order).collect()
        };
        let actions: [Value; 2] = [orders(&one, &views[0]), orders(&two, &views[1])];
        let mut calls = [(&mut one, actions[0].clone()), (&mut two, Value::clone(&actions[1]))];
        calls.rotate_left(swaps.into());
        views = together(calls);
        views.rotate_left(swaps.into());
    }
    views[0].clone()
}

#[test]
fn a_match_in_lockstep_repeats_and_its_log_replays_to_the_same_checksum() {
    let [(ending, folder), (again, _)] = [false, true].map(|swaps| {
        let (server, folder) = serve(|options| options.quorum = 2);
        play(&server, 450, swaps);
        (server.stop().unwrap(), folder)
    });
    let log = folder.path().join("match.jsonl");
    let (mut followed, replayed) = replay(&log, &mut ()).unwrap();
    assert!(ending.tick == Tick(452) && ending == again && ending == replayed);
    let mut untouched = VALLEY.clone();
    (0..ending.tick.0).for_each(|_| drop((followed.step(), untouched.step())));
    assert!(followed.checksum() == ending.checksum && untouched.checksum() != ending.checksum);

    let text = fs::read_to_string(&log).unwrap();
    for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.trim_end().into()] {
        fs::write(&log, saved).unwrap();
        assert_eq!(replay(&log, &mut ()).unwrap().1, ending);
    }
    let join_line = format!("line {}:", text.lines().position(|line| line.contains("\"join\"")).unwrap() + 1);
    let faults = [
        (text.replacen("\"order\":\"eat\"", "\"order\":\"idle\"", 1), "not as it was"),
        (text.replacen("{\"tick\":100,", "{\"tick\":99999999999,", 1), "cannot follow"),
        (text.replacen("\"join\"", "\"jion\"", 1), join_line.as_str()),
        (text.replacen("\"version\":2", "\"version\":99", 1), "version 99"),
        (text[..1000].into(), "not the log of a match"),
    ];
    for (text, cause) in faults {
        fs::write(&log, text).unwrap();
        let said = replay(&log, &mut ()).err().unwrap().to_string();
        assert!(said.contains("match.jsonl") && said.contains(cause), "{said}");
    }
}

#[test]
fn a_match_goes_on_after_a_stop_or_a_crash_and_players_keep_their_animals() {
    let (server, folder) = serve(|options| options.quorum = 2);
    let mut last = play(&server, 130, false);
    assert!(Server::start(None, options(&folder), &mut ()).err().unwrap().to_string().contains("in use"));
    server.stop().unwrap();
    let log = folder.path().join("match.jsonl");
    let checkpoint = folder.path().join("match.jsonl.save");
    let mishaps: [&dyn Fn(); 4] = [
        &|| {},
        &|| fs::write(&checkpoint, "torn").unwrap(),
        &|| fs::write(&log, fs::read_to_string(&log).unwrap() + "{\"tick\":4").unwrap(),
        &|| fs::write(&log, fs::read_to_string(&log).unwrap().trim_end()).unwrap(),
    ];
    for mishap in mishaps {
        mishap();
        let mut options = options(&folder);
        options.quorum = 2;
        let server = Server::start(None, options, &mut ()).unwrap();
        let view = play(&server, 130, false);
        let client = Client::new(server.address(), 1);
        let ids = |view: &Value| client.own(view).iter().map(|it| it.0["id"].clone()).collect::<Vec<_>>();
        assert!(
            ids(&view).len() == 3 && ids(&view) == ids(&last) && view["age"] == last["age"].as_u64().unwrap() + 132
        );
        assert_eq!(server.stop().unwrap(), replay(&log, &mut ()).unwrap().1);
        last = view;
    }
    let mut other = VALLEY.clone();
    other.step();
    assert!(
        Server::start(Some(other), options(&folder), &mut ()).err().unwrap().to_string().contains("another valley")
    );
}

#[test]
fn a_follower_has_the_history_of_the_running_match() {
    let (mut server, _folder) = serve(|options| (options.quorum, options.is_followed) = (2, true));
    let mut follower = server.follower().unwrap();
    play(&server, 200, false);
    let ending = server.stop().unwrap();
    (0..ending.tick.0).for_each(|_| drop(follower.step()));
    assert_eq!(follower.checksum(), ending.checksum);
}

#[derive(Default)]
struct Said(String);

impl Progress for Said {
    fn advance(&mut self, _: &str, _: u64, _: u64) -> base::Result<()> {
        Ok(())
    }

    fn say(&mut self, message: &str) {
        self.0 += message;
    }
}

fn with_other_rules(log: &str) -> String {
    log.replacen(&format!("\"rules\":{RULES_VERSION}"), "\"rules\":0", 1)
}

fn without_lines(log: &str, keys: &[&str]) -> String {
    log.split_inclusive('\n').filter(|line| !keys.iter().any(|key| line.contains(&format!("\"{key}\":")))).collect()
}

/// Steps both until `last_tick`.
fn assert_same_history(shown: &mut Valley, played: &mut Valley, last_tick: Tick) {
    while played.tick() < last_tick {
        assert_eq!(shown.step(), played.step());
        assert_eq!(shown.animals().len(), played.animals().len());
        for (shown, animal) in shown.animals().iter().zip(played.animals()) {
            assert_eq!(
                (shown.id, shown.species, shown.action, shown.state(), shown.build, shown.player(), shown.is_alive()),
                (
                    animal.id,
                    animal.species,
                    animal.action,
                    animal.state(),
                    animal.build,
                    animal.player(),
                    animal.is_alive()
                )
            );
            assert!(shown.position.distance(animal.position) < 0.002 && shown.forward.distance(animal.forward) < 0.002);
        }
    }
}

#[test]
fn under_other_rules_a_match_is_shown_as_it_was_and_goes_on_from_where_it_was() {
    let (server, folder) = serve(|options| options.quorum = 2);
    play(&server, 1350, false);
    let ending = server.stop().unwrap();
    let log = folder.path().join("match.jsonl");
    let mut played = replay(&log, &mut ()).unwrap().0;
    let text = with_other_rules(&fs::read_to_string(&log).unwrap());
    // With no orders, nothing but the record can give the same history.
    fs::write(&log, without_lines(&text, &["order"])).unwrap();
    fs::remove_file(folder.path().join("match.jsonl.save")).unwrap();
    let mut said = Said::default();
    let (mut shown, shown_ending) = replay(&log, &mut said).unwrap();
    assert!(said.0.contains("as its log recorded it") && shown_ending == ending, "{}", said.0);
    assert_same_history(&mut shown, &mut played, ending.tick);
    assert_eq!(shown.checksum(), ending.checksum);

    let mut options = options(&folder);
    options.quorum = 2;
    options.is_followed = true;
    let mut said = Said::default();
    let mut server = Server::start(None, options, &mut said).unwrap();
    assert!(said.0.contains("goes on under today's") && !said.0.contains("may differ"), "{}", said.0);
    let mut follower = server.follower().unwrap();
    assert_eq!(follower.checksum(), ending.checksum);
    play(&server, 150, false);
    let later = server.stop().unwrap();
    let mut shown = replay(&log, &mut ()).unwrap().0;
    (0..ending.tick.0).for_each(|_| drop(shown.step()));
    assert_same_history(&mut shown, &mut follower, later.tick);

    for (key, cause) in [("tracks", "is not Wildreel tracks"), ("checkpoint", "is not Wildreel checkpoint")] {
        fs::write(&log, text.replacen(&format!("\"{key}\":\"V0lM"), &format!("\"{key}\":\"AAAA"), 1)).unwrap();
        let line = 1 + text.lines().position(|line| line.contains(&format!("\"{key}\":"))).unwrap();
        let said = replay(&log, &mut ()).err().unwrap().to_string();
        assert!(said.contains(&format!("line {line}: {cause}")), "{said}");
    }
    fs::write(&log, without_lines(&text, &["tracks"])).unwrap();
    let mut untracked = replay(&log, &mut ()).unwrap().0;
    let is_known: Vec<bool> = (0..1201).map(|_| (untracked.step(), untracked.has_positions()).1).collect();
    assert_eq!(is_known[1198..], [false, true, false]);
}

#[test]
fn a_version_1_match_is_found_by_its_valley_and_goes_on_in_its_own_log() {
    let old = include_str!("../../../../tests/fixtures/v1/match.jsonl");
    for (rules, is_other) in [("", false), (",\"rules\":0", true)] {
        let folder = tempfile::tempdir().unwrap();
        let mut options = options(&folder);
        fs::write(&options.log, old.replacen("\"version\":1", &format!("\"version\":1{rules}"), 1)).unwrap();
        let first = replay(&options.log, &mut ()).unwrap().0;
        let log = folder.path().join(format!("valley-{}-0123abcd.jsonl", first.world().seed));
        fs::rename(&options.log, &log).unwrap();
        assert!(log_for(&first, folder.path()) == log && !log_for(&VALLEY, folder.path()).exists());

        options.log = log.clone();
        options.quorum = 2;
        let mut said = Said::default();
        let server = Server::start(Some(first), options, &mut said).unwrap();
        assert!(said.0.contains("from tick 132") && (!is_other || said.0.contains("may differ")), "{}", said.0);
        play(&server, 120, false);
        let ending = server.stop().unwrap();
        let mut said = Said::default();
        let (mut shown, replayed) = replay(&log, &mut said).unwrap();
        assert!(replayed == ending && (!is_other || said.0.contains("up to tick 132")), "{}", said.0);
        (0..ending.tick.0).for_each(|_| drop(shown.step()));
        assert_eq!(shown.checksum(), ending.checksum);
    }
}
