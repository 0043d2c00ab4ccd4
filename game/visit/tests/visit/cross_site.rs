//! Calls that a web page makes through a browser. Only the headers name other hosts; every socket is on loopback.

use crate::client::{Client, serve};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use std::fs;
use wildreel_visit::{HostName, Server};

fn caller(server: &Server, number: u32, site: &str) -> Client {
    let mut client = Client::new(server.address(), number);
    client.site = site.lines().map(|line| format!("{line}\r\n")).collect();
    client
}

fn short_name() -> String {
    gethostname::gethostname().to_string_lossy().split('.').next().unwrap().to_owned()
}

#[test]
fn a_foreign_host_or_origin_is_refused_and_changes_nothing() {
    let (server, folder) = serve(|options| options.allowed_hosts = vec!["valley.example".parse().unwrap()]);
    let mut player = Client::new(server.address(), 1);
    let view = player.look(1);
    let order = json!([{"action": "eat", "organismId": player.own(&view)[0].0["id"]}]).to_string();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let stored = || (read("match.jsonl").matches("\"command\":").count(), read("match.jsonl.players"));
    let before = stored();
    let calls = [
        ("Host: rebound.example:8080", "--allow-host rebound.example if"),
        ("Host: rebound.example:8080\nOrigin: http://rebound.example:8080", "the Host \"rebound.example\""),
        ("Host: sub.valley.example", "the Host"),
        ("Host: localhost\nHost: rebound.example", "the Host"),
        ("Host: localhost:80@rebound.example", "the Host"),
        ("Host: [rebound.example]", "the Host"),
        ("Host: r\u{e9}bound", "IP address"),
        ("Host: localhost:8080\nOrigin: https://page.example", "the Origin \"https://page.example\""),
        ("Host: localhost:8080\nOrigin: null", "the Origin \"null\""),
        ("Host: localhost:8080\nOrigin: http://localhost:3000", "the Origin"),
        ("Host: localhost:8080\nOrigin: http://localhost", "the Origin"),
        ("Host: localhost\nOrigin: https://localhost", "the Origin"),
        ("Host: 127.0.0.1:8080\nOrigin: http://192.0.2.7:8080", "the Origin"),
        ("Host: localhost\nOrigin: http://localhost\nOrigin: null", "the Origin"),
        ("Origin: http://localhost", "the Origin"),
    ];
    for (site, cause) in calls {
        let replies = [
            caller(&server, 1, site).call("POST /intentions", &order),
            caller(&server, 2, site).call("POST /intentions", "[]"),
            caller(&server, 2, site).call("OPTIONS /intentions", ""),
            caller(&server, 2, site).call("GET /openapi.json", ""),
            caller(&server, 2, site).call("GET /", ""),
        ];
        for (status, reply) in replies {
            assert!(status == 403 && reply["error"].as_str().unwrap().contains(cause), "{site}: {status} {reply}");
        }
    }
    assert_eq!(caller(&server, 1, "Host: localhost").call("POST http://rebound.example/intentions", &order).0, 403);

    let next = player.look(1);
    assert_eq!(next["age"].as_u64(), view["age"].as_u64().map(|age| age + 1));
    assert!(player.own(&next).iter().all(|(it, _)| it["order"].is_null()));
    assert!(before.0 > 0 && stored() == before);
}

#[test]
fn a_class_reaches_it_by_any_address_or_own_name_on_any_port() {
    let (server, _folder) = serve(|options| options.allowed_hosts = vec!["Valley.Example.".parse().unwrap()]);
    let own = [short_name(), format!("{}.local", short_name()), gethostname::gethostname().into_string().unwrap()];
    let others = ["localhost", "app.localhost", "192.0.2.7", "[::1]", "[fe80::1%25eth0]", "valley.example."];
    for host in own.iter().map(String::as_str).chain(others) {
        for authority in [host.to_owned(), format!("{host}:9000"), format!("{}:80", host.to_uppercase())] {
            caller(&server, 1, &format!("Host: {authority}")).look(1);
            caller(&server, 1, &format!("Host: {authority}\nOrigin: http://{authority}")).look(1);
        }
    }
    caller(&server, 1, "").look(1);
}

#[test]
fn a_name_that_only_begins_or_ends_like_an_own_one_is_foreign() {
    let (server, _folder) = serve(|options| options.allowed_hosts = vec!["valley.example".parse().unwrap()]);
    let own = vec![short_name(), "localhost".into(), "127.0.0.1".into(), "valley.example".into()];
    let config =
        ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    proptest!(config, |(own in prop::sample::select(own), word in "[a-z]{1,8}", port: u16)| {
        for host in [format!("{own}.{word}.invalid"), format!("{word}{own}"), format!("{own}{word}")] {
            prop_assert_eq!(caller(&server, 1, &format!("Host: {host}:{port}")).call("POST /intentions", "[]").0, 403);
        }
    });
}

#[test]
fn an_allowed_host_is_a_bare_name() {
    for text in ["", "http://valley.example", "valley.example:8080", "*.example", "a..example", "a.example,b.example"] {
        assert!(text.parse::<HostName>().unwrap_err().contains("such as valley.example.org"), "{text}");
    }
}
