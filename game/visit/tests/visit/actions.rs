use crate::client::{Client, VALLEY, organisms, position, serve, together};
use glam::IVec2;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn need(client: &Client, view: &Value, name: &str) -> f64 {
    client.own(view)[0].0["needs"][name].as_f64().unwrap()
}

/// Gives the first animal an action, and waits until it is idle again.
fn carry_out(client: &mut Client, mut action: Value) -> Value {
    let view = client.look(1);
    action["organismId"] = client.own(&view)[0].0["id"].clone();
    client.act(json!([action]));
    (0..600).map(|_| client.look(1)).find(|view| organisms(view).any(|(it, _)| it["order"] == "idle")).unwrap()
}

#[test]
fn a_new_player_gets_animals_and_sees_their_cells_and_the_neighbours_and_no_more() {
    let (server, _folder) = serve(|_| {});
    let mut client = Client::new(server.address(), 1);
    let first = client.look(1);
    let view = client.look(1);
    let own = client.own(&view);
    assert_eq!((own.len(), view["age"].as_u64().unwrap() - first["age"].as_u64().unwrap()), (3, 1));
    let round = own
        .iter()
        .flat_map(|(_, cell)| (0..9).map(|it| (position(cell) + IVec2::new(it % 3 - 1, it / 3 - 1)).to_array()));
    let cells = view["cells"].as_array().unwrap();
    assert_eq!(
        cells.iter().map(|cell| position(cell).to_array()).collect::<Vec<_>>(),
        Vec::from_iter(round.collect::<BTreeSet<_>>())
    );
    for (animal, cell) in own {
        assert!(animal["species"] == "deer" && animal["health"] == 100 && animal["genes"]["eating"].is_number());
        let spot = glam::vec2(position(cell).x as f32 * 8.0, 512.0 - position(cell).y as f32 * 8.0);
        assert!((cell["elevation"].as_f64().unwrap() as f32 - VALLEY.world().land.ground_m(spot)).abs() < 0.01);
    }
    let (status, description) = client.call("GET /openapi.json", "");
    let described = |name: &str, value: &Value| {
        let schema = &description["components"]["schemas"][name]["properties"];
        assert!(
            value.as_object().unwrap().keys().collect::<BTreeSet<_>>() == schema.as_object().unwrap().keys().collect(),
            "{name}"
        );
    };
    assert!(status == 200 && description["paths"]["/intentions"]["post"].is_object());
    for (name, value) in [("View", &view), ("Cell", &cells[0]), ("Organism", client.own(&view)[0].0)] {
        described(name, value);
    }
}

#[test]
fn a_move_walks_to_the_neighbouring_cell_by_compass_or_by_pair_in_any_letter_case() {
    let (server, _folder) = serve(|options| options.animals = 1);
    let mut client = Client::new(server.address(), 1);
    let mut view = carry_out(&mut client, json!({"action": "Idle"}));
    let moves = [("MOVE", json!("NW"), [-1, 1]), ("move", json!([1, 0]), [1, 0]), ("Move", json!("s"), [0, -1])];
    for (name, direction, step) in moves {
        let from = position(client.own(&view)[0].1);
        let age = view["age"].as_u64().unwrap();
        view = carry_out(&mut client, json!({"action": name, "direction": direction}));
        assert_eq!(position(client.own(&view)[0].1) - from, IVec2::from(step));
        assert!((20..150).contains(&(view["age"].as_u64().unwrap() - age)));
    }
}

#[test]
fn eating_uses_up_food_drinking_needs_water_and_idling_does_neither() {
    let (server, _folder) = serve(|options| options.animals = 1);
    let mut client = Client::new(server.address(), 1);
    let start = carry_out(&mut client, json!({"action": "idle"}));
    let idled = client.look(200);
    assert!(["hunger", "thirst"].iter().all(|name| need(&client, &idled, name) > need(&client, &start, name) + 0.1));
    assert_eq!(position(client.own(&idled)[0].1), position(client.own(&start)[0].1));
    client.act(json!([{"action": "eat", "organismId": client.own(&idled)[0].0["id"]}]));
    let mut view = client.look(60);
    let food = |client: &Client, view: &Value| client.own(view)[0].1["food"].as_f64().unwrap();
    assert!(
        need(&client, &view, "hunger") < need(&client, &idled, "hunger")
            && food(&client, &view) < food(&client, &idled)
    );

    let land = &VALLEY.world().land;
    for _ in 0..12 {
        let here = position(client.own(&view)[0].1);
        let thirst = need(&client, &view, "thirst");
        let is_at_water = client.own(&view)[0].1["water"] == 2;
        view = carry_out(&mut client, json!({"action": "drink"}));
        if need(&client, &view, "thirst") < 0.05 {
            assert!(VALLEY.terrain().nearest_bank(VALLEY.middle_of_cell(here), 18.0).is_some());
            return;
        }
        assert!(!is_at_water && need(&client, &view, "thirst") >= thirst);
        let bank = VALLEY.terrain().nearest_bank(VALLEY.middle_of_cell(here), land.size_m() / 4.0).unwrap();
        view = carry_out(
            &mut client,
            json!({"action": "move", "direction": (VALLEY.cell_at(bank.position) - here).signum()}),
        );
    }
    panic!("it never drank");
}

#[test]
fn an_attack_wounds_and_kills_and_the_carcass_feeds_a_hunter() {
    let (server, _folder) = serve(|_| {});
    let mut client = Client::new(server.address(), 1);
    let view = client.call("POST /intentions?species=Wolf", "[]").1;
    let ids: Vec<Value> = client.own(&view).iter().map(|(it, _)| it["id"].clone()).collect();
    let attack = json!({"action": "attack", "organismId": ids[0], "targetId": ids[1]});
    client.act(json!([attack, {"action": "idle", "organismId": ids[1]}, {"action": "idle", "organismId": ids[2]}]));
    let health =
        |view: &Value| organisms(view).find(|(it, _)| it["id"] == ids[1]).map(|(it, _)| it["health"].as_u64().unwrap());
    let views: Vec<Value> = (0..200).map(|_| client.look(1)).collect();
    assert!(views.iter().any(|view| health(view).is_some_and(|health| health < 80)) && health(&views[199]).is_none());
    assert!(views[199]["cells"].as_array().unwrap().iter().any(|cell| cell["meat"].as_f64().unwrap() > 5.0));
    client.act(json!([{"action": "eat", "organismId": ids[0]}]));
    let fed = client.look(80);
    assert!(need(&client, &fed, "hunger") < need(&client, &views[199], "hunger"));
}

#[test]
fn others_appear_under_an_alias_the_wild_under_none_and_neither_takes_orders() {
    let (server, folder) = serve(|options| (options.quorum, options.animals) = (30, 6));
    let mut clients: [Client; 30] = std::array::from_fn(|number| Client::new(server.address(), number as u32));
    let mut strangers = Vec::new();
    let mut wild = Vec::new();
    for _ in 0..30 {
        let views = together(clients.each_mut().map(|client| (client, json!([]))));
        for (number, view) in views.iter().enumerate() {
            assert_eq!(view.to_string().matches("c0de").count(), clients[number].own(view).len());
            for (other, _) in organisms(view).filter(|(it, _)| it["playerId"] != *clients[number].credential) {
                let is_aliased = views.iter().any(|theirs| theirs["alias"] == other["playerId"] && theirs != view);
                assert_eq!(other.as_object().unwrap().len(), 2 + usize::from(is_aliased), "{other}");
                if is_aliased { &mut strangers } else { &mut wild }.push((number, other["id"].clone()));
            }
        }
    }
    for (number, id) in [strangers[0].clone(), wild[0].clone(), (0, json!("999999"))] {
        let (status, reply) =
            clients[number].call("POST /intentions", json!([{"action": "idle", "organismId": id}]).to_string());
        assert!(status == 403 && reply["error"].as_str().unwrap().contains("not a living animal of yours"), "{reply}");
    }
    server.stop().unwrap();
    let log = std::fs::read_to_string(folder.path().join("match.jsonl")).unwrap();
    assert!(!log.contains("-00000000c0de") && !log.contains("\"order\""));
}

#[test]
fn a_silent_players_animals_go_back_to_their_instincts_and_then_to_the_wild() {
    let (server, _folder) =
        serve(|options| (options.quorum, options.lockstep) = (2, Some(std::time::Duration::from_millis(300))));
    let mut silent = Client::new(server.address(), 1);
    let mut other = Client::new(server.address(), 2);
    let [view, _] = together([(&mut silent, json!([])), (&mut other, json!([]))]);
    let id = silent.own(&view)[0].0["id"].clone();
    silent.act(json!([{"action": "idle", "organismId": id}]));
    let mut order_after = |ticks: u32| {
        other.look(ticks);
        let view = silent.look(1);
        silent.own(&view).iter().find(|(it, _)| it["id"] == id).map(|(it, _)| it["order"].clone())
    };
    assert_eq!([order_after(290), order_after(310), order_after(1210)], [Some(json!("idle")), Some(Value::Null), None]);
}
