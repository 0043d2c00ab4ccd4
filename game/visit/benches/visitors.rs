//! 200 players on loopback, each making 10 calls a second, in the default valley. The last line printed is JSON.

#[path = "../tests/visit/client.rs"]
#[expect(dead_code, reason = "only the tests need all of it")]
mod client;

use base::random::KeyedRng;
use client::Client;
use serde_json::{Value, json};
use std::{
    fs, thread,
    time::{Duration, Instant},
};
use wild::{
    World,
    catalog::{Catalog, Settings},
    life::Valley,
};
use wildreel_visit::{Options, Server};

const PLAYERS: u32 = 200;
const WARMING: Duration = Duration::from_secs(30);
const MEASURING: Duration = Duration::from_secs(120);
const INTERVAL: Duration = Duration::from_millis(100);

/// Its waits in milliseconds, the first and the last tick that it saw with their times, and how often it was refused.
struct Record {
    waits_ms: Vec<f32>,
    ends: [(u64, Instant); 2],
    refusals: u32,
}

fn play(mut client: Client, number: u32, started: Instant) -> Record {
    let calls = (MEASURING.as_millis() / INTERVAL.as_millis()) as usize;
    // Filled at the start, so that it does not count as growth.
    let mut record = Record { waits_ms: vec![1.0; calls], ends: [(0, started); 2], refusals: 0 };
    record.waits_ms.clear();
    let mut due = started + INTERVAL * number / PLAYERS;
    let mut actions = Value::Array(Vec::new());
    while started.elapsed() < WARMING + MEASURING {
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let asked = Instant::now();
        let (status, view) = client.call("POST /intentions", actions.to_string());
        due = (due + INTERVAL).max(Instant::now() - INTERVAL);
        if status != 200 {
            record.refusals += 1;
            actions = json!([]);
            continue;
        }
        let age = view["age"].as_u64().unwrap();
        record.ends[1] = (age, Instant::now());
        match started.elapsed() < WARMING {
            true => record.ends[0] = record.ends[1],
            false => record.waits_ms.push(asked.elapsed().as_secs_f32() * 1e3),
        }
        let order = |(index, (animal, _)): (usize, &(&Value, _))| {
            let rng = KeyedRng::new(number.into()).index(index).key((age + u64::from(number)) / 30);
            let action = ["move", "move", "eat", "drink"][rng.bits() as usize % 4];
            let direction = ["N", "E", "S", "W"][rng.index(1).bits() as usize % 4];
            json!({"action": action, "organismId": animal["id"], "direction": direction})
        };
        actions = client.own(&view).iter().enumerate().map(order).collect();
    }
    record
}

fn resident_mib() -> f64 {
    let status = fs::read_to_string("/proc/self/status").expect("memory is measured on Linux only");
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok())
        .unwrap()
        / 1024.0
}

fn main() {
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let settings = Settings::default();
    let folder = tempfile::tempdir().unwrap();
    let valley = Valley::new(World::generate(7, &settings, &catalog), &catalog, &settings).unwrap();
    let mut options = Options::new(folder.path().join("match.jsonl"));
    options.address.set_port(0);
    let server = Server::start(Some(valley), options, &mut ()).unwrap();
    let address = server.address();
    let started = Instant::now();
    let players: Vec<_> =
        (0..PLAYERS).map(|number| thread::spawn(move || play(Client::new(address, number), number, started))).collect();
    let [early_mib, late_mib] = [WARMING, MEASURING - INTERVAL * 5].map(|wait| {
        thread::sleep(wait);
        resident_mib()
    });
    let records: Vec<Record> = players.into_iter().map(|player| player.join().unwrap()).collect();
    let mut waits_ms: Vec<f32> = records.iter().flat_map(|record| record.waits_ms.iter().copied()).collect();
    waits_ms.sort_by(f32::total_cmp);
    let percentile = |share: f32| waits_ms[((waits_ms.len() - 1) as f32 * share) as usize];
    let [first, last] = records[0].ends;
    let figures = json!({
        "ticks_per_second": (last.0 - first.0) as f64 / (last.1 - first.1).as_secs_f64(),
        "calls_per_second": waits_ms.len() as f64 / MEASURING.as_secs_f64(),
        "refusals": records.iter().map(|record| record.refusals).sum::<u32>(),
        "median_ms": percentile(0.5),
        "p99_ms": percentile(0.99),
        "longest_ms": percentile(1.0),
        "memory_mib": late_mib,
        "memory_growth_ratio": late_mib / early_mib,
    });
    println!("{figures}");
}
