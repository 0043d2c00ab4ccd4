use crate::client::{Client, serve};
use proptest::prelude::*;
use serde_json::{Value, json};

#[test]
fn a_bad_call_gets_a_4xx_with_its_cause_and_changes_nothing() {
    let (server, _folder) = serve(|_| {});
    let mut client = Client::new(server.address(), 1);
    let view = client.look(1);
    let id = client.own(&view)[0].0["id"].clone();
    let after_a_good_one = |action: Value| json!([{"action": "eat", "organismId": id}, action]).to_string();
    let calls = [
        (400, "[{".into(), "not JSON: EOF while parsing an object at line 1 column 2"),
        (400, String::new(), "not JSON"),
        (400, "{}".into(), "must be an array"),
        (400, "[".repeat(5000), "recursion limit"),
        (400, after_a_good_one(json!({"action": "fly", "organismId": id})), "action 2: \"fly\" is not one of move,"),
        (400, after_a_good_one(json!(7)), "action 2: it must be an object"),
        (400, after_a_good_one(json!({"action": "eat"})), "needs organismId"),
        (400, after_a_good_one(json!({"action": "eat", "organismId": "-1"})), "organismId must be an id"),
        (400, after_a_good_one(json!({"action": "move", "organismId": id, "direction": [2, 0]})), "not [2,0]"),
        (400, after_a_good_one(json!({"action": "move", "organismId": id, "direction": [0, 0]})), "direction must be"),
        (403, after_a_good_one(json!({"action": "eat", "organismId": "1"})), "action 2: organism 1 is not"),
        (422, after_a_good_one(json!({"action": "attack", "organismId": id, "targetId": id})), "another living animal"),
        (
            422,
            after_a_good_one(json!({"action": "attack", "organismId": id, "targetId": "99999"})),
            "another living animal",
        ),
        (413, json!(vec![json!({"action": "eat", "organismId": id}); 101]).to_string(), "the limit is 100"),
        (413, format!("[{}]", " ".repeat(65_535)), "64 KiB"),
    ];
    let refused = |(status, reply): (u16, Value), wanted: u16, cause: &str| {
        assert!(status == wanted && reply["error"].as_str().unwrap().contains(cause), "{status} {reply}");
    };
    for (status, body, cause) in calls {
        refused(Client::new(server.address(), 1).call("POST /intentions", body), status, cause);
    }
    let mut newcomer = Client::new(server.address(), 2);
    refused(newcomer.call("POST /intentions?species=human", "[]"), 400, "not one of bear, deer");
    refused(
        newcomer.call("POST /intentions", after_a_good_one(json!({"action": "eat", "organismId": id}))),
        403,
        "action 1",
    );
    refused(newcomer.call("GET /intentions", ""), 405, "POST");
    refused(newcomer.call("GET /", ""), 404, "/intentions");
    newcomer.credential = "me".into();
    refused(newcomer.call("POST /intentions", "[]"), 401, "UUID");

    let (status, next) = client.call("POST /intentions", format!("\u{feff}[{}]\r\n", " ".repeat(65_000)));
    assert_eq!((status, next["age"].as_u64()), (200, view["age"].as_u64().map(|age| age + 1)));
    assert!(client.own(&next).iter().all(|(it, _)| it["order"].is_null()));
    client.act(json!(vec![json!({"action": "eat", "organismId": id}); 100]));
}

#[test]
fn any_mangled_call_is_answered_with_200_or_a_4xx() {
    let (server, _folder) = serve(|_| {});
    let view = Client::new(server.address(), 1).look(1);
    let ids: Vec<_> =
        crate::client::organisms(&view).filter(|it| it.0["species"].is_string()).map(|it| &it.0["id"]).collect();
    let good = json!([{"action": "move", "organismId": ids[0], "direction": [-1, 1]}, {"action": "attack", "organismId": ids[1], "targetId": ids[2]}]);
    let config = ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |(changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..3))| {
        let mut body = good.to_string().into_bytes();
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut body) = *byte);
        let (status, reply) = Client::new(server.address(), 1).call("POST /intentions", body);
        let is_answer = if status == 200 { reply["age"].is_number() } else { status / 100 == 4 && reply["error"].is_string() };
        prop_assert!(is_answer);
    });
}

#[test]
fn the_257th_player_is_refused() {
    let (server, _folder) = serve(|options| (options.quorum, options.animals) = (256, 1));
    let mut clients: Vec<_> = (0..256).map(|number| Client::new(server.address(), number)).collect();
    clients.iter_mut().for_each(|client| client.send("POST /intentions", "[]"));
    assert!(clients.iter_mut().all(|client| client.receive().0 == 200));
    let (status, reply) = Client::new(server.address(), 256).call("POST /intentions", "[]");
    assert!(status == 429 && reply["error"].as_str().unwrap().contains("256 players"));
}

#[test]
fn a_flood_of_calls_is_refused_and_stalled_or_vanished_clients_hold_up_nobody() {
    let (server, _folder) = serve(|options| options.lockstep = None);
    let mut stalled = [1, 2, 3].map(|number| Client::new(server.address(), number));
    stalled[0].write(b"POST /inten");
    stalled[1].write(b"POST /intentions HTTP/1.1\r\nContent-Length: 90\r\n\r\n[");
    (0..50).for_each(|_| stalled[2].send("POST /intentions", "[]"));
    Client::new(server.address(), 4).send("POST /intentions", "[]");

    let mut client = Client::new(server.address(), 5);
    let ages = [client.look(1), client.look(5)].map(|view| view["age"].as_u64().unwrap());
    assert!(ages[1] >= ages[0] + 5);
    // A refusal comes back at once, so these come far faster than any limit.
    let mut replies = (0..2000).map(|_| client.call("POST /intentions", r#"[{"action":"eat","organismId":"1"}]"#));
    assert!(
        replies.any(|(status, reply)| status == 429 && reply["error"].as_str().unwrap().contains("30 calls a second"))
    );
    Client::new(server.address(), 6).look(1);
}
