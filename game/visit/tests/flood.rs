//! Requests that are never finished. The server and the flood would not fit in 1,024 open files together, so each is
//! a copy of this program in another role. It is apart from the other tests, whose locks a new process briefly holds.
#![cfg(unix)]

#[expect(dead_code)]
#[path = "visit/client.rs"]
mod client;

use crate::client::{Client, serve, together};
use serde_json::json;
use std::{
    env,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    net::{SocketAddr, TcpStream},
    process::{Child, Command, Stdio},
};

const TEST: &str = "players_are_served_while_1000_half_sent_requests_hang";
const ROLE: &str = "WILDREEL_TEST_ROLE";
const FLOOD_SIZE: usize = 1000;
const BEGINNINGS: [&str; 3] = [
    "",
    "POST /intentions HTTP/1.1\r\nHost: local",
    "POST /intentions HTTP/1.1\r\nHost: localhost\r\nContent-Length: 90\r\n\r\n[",
];

/// It lives until its input closes.
struct Process(Child);

impl Process {
    /// Returns when the process is ready, with what it says then.
    fn start(role: &str, open_files: u32) -> (Self, String) {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -n {open_files} && exec \"$0\" --exact {TEST} --nocapture")]);
        command.arg(env::current_exe().unwrap()).env(ROLE, role).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Self(command.spawn().unwrap());
        let mut lines = BufReader::new(process.0.stdout.as_mut().unwrap()).lines();
        let said = lines.find_map(|line| Some(line.ok()?.split_once("ready: ")?.1.to_owned()));
        (process, said.unwrap_or_else(|| panic!("the process failed at: {role}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}

fn say_ready_and_stay(what: impl std::fmt::Display) {
    println!("ready: {what}");
    _ = io::stdin().read_to_end(&mut Vec::new());
}

fn flood(address: SocketAddr, beginning: &str) {
    let mut sockets = Vec::new();
    for count in 1..=FLOOD_SIZE {
        let mut socket = TcpStream::connect(address).unwrap();
        socket.write_all(beginning.as_bytes()).unwrap();
        socket.set_nonblocking(true).unwrap();
        sockets.push(socket);
        // A whole request shows that the server has taken those before it, and keeps its backlog from overflowing.
        if count % 50 == 0 {
            assert_eq!(Client::new(address, 9).call("GET /openapi.json", "").0, 200);
        }
    }
    let read = |mut socket: &TcpStream| socket.read(&mut [0]).map_err(|error| error.kind());
    // Had the server only waited for a time-out, the first would have been answered with 408.
    assert!(matches!(read(&sockets[0]), Ok(0) | Err(ErrorKind::ConnectionReset)));
    assert_eq!(read(&sockets[FLOOD_SIZE - 1]), Err(ErrorKind::WouldBlock));
    say_ready_and_stay("");
}

fn play_through_a_flood(address: SocketAddr, kind: usize) {
    let mut kept = Client::new(address, 1);
    let mut waiting = Client::new(address, 2);
    together([(&mut kept, json!([])), (&mut waiting, json!([]))]);
    // The tick waits for player 1, so these two wait through the flood. The second has never been answered.
    let mut joining = Client::new(address, 3);
    waiting.send("POST /intentions", "[]");
    joining.send("POST /intentions", "[]");

    let _flood = Process::start(&format!("flood {address} {kind}"), 1024);
    let age = Client::new(address, 1).look(1)["age"].clone();
    for (status, view) in [waiting.receive(), joining.receive()] {
        assert_eq!((status, &view["age"]), (200, &age));
    }
    together([(&mut kept, json!([])), (&mut waiting, json!([])), (&mut joining, json!([]))]);
}

#[test]
fn players_are_served_while_1000_half_sent_requests_hang() {
    match env::var(ROLE).unwrap_or_default().split(' ').collect::<Vec<_>>()[..] {
        ["server"] => {
            let (server, _folder) = serve(|options| options.quorum = 2);
            say_ready_and_stay(server.address());
        }
        ["flood", address, kind] => flood(address.parse().unwrap(), BEGINNINGS[kind.parse::<usize>().unwrap()]),
        // With macOS's 256 files, the server runs out of those before it is full.
        _ => {
            for (kind, open_files) in [(0, 1024), (1, 1024), (2, 1024), (1, 256)] {
                let (_server, address) = Process::start("server", open_files);
                play_through_a_flood(address.parse().unwrap(), kind);
            }
        }
    }
}
