use crate::client::{Client, VALLEY, options, serve, together};
use serde_json::{Value, json};
use std::fs;
use wildreel_visit::{Server, replay};

/// Some ticks of two players who give orders by the tick alone. `swaps` changes which of them calls first.
fn play(server: &Server, ticks: u64, swaps: bool) -> Value {
    let [mut one, mut two] = [1, 2].map(|number| Client::new(server.address(), number));
    let mut views = together([(&mut one, json!([])), (&mut two, json!([]))]);
    for _ in 0..ticks {
        let orders = |client: &Client, view: &Value| {
            let turn = view["age"].as_u64().unwrap() as usize / 40;
            let order = |(index, (it, _)): (usize, &(&Value, _))| {
                let (action, direction) =
                    (["move", "eat", "move", "drink"][(turn + index) % 4], ["N", "SE", "W"][turn % 3]);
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
    assert!(ending.tick == 452 && ending == again && ending == replayed);
    let mut untouched = VALLEY.clone();
    (0..ending.tick).for_each(|_| drop((followed.step(), untouched.step())));
    assert!(followed.checksum() == ending.checksum && untouched.checksum() != ending.checksum);

    let text = fs::read_to_string(&log).unwrap();
    for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.trim_end().into()] {
        fs::write(&log, saved).unwrap();
        assert_eq!(replay(&log, &mut ()).unwrap().1, ending);
    }
    let faults = [
        (text.replacen("\"order\":\"eat\"", "\"order\":\"idle\"", 1), "not as it was"),
        (text.replacen("{\"tick\":100,", "{\"tick\":99999999999,", 1), "cannot follow"),
        (text.replacen("\"join\"", "\"jion\"", 1), "line 2"),
        (text.replacen("\"version\":1", "\"version\":2", 1), "version 2"),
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
    let (log, checkpoint) = (folder.path().join("match.jsonl"), folder.path().join("match.jsonl.save"));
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
        let (view, client) = (play(&server, 130, false), Client::new(server.address(), 1));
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
    (0..ending.tick).for_each(|_| drop(follower.step()));
    assert_eq!(follower.checksum(), ending.checksum);
}
