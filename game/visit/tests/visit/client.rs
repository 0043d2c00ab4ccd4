use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    sync::LazyLock,
    time::Duration,
};
use tempfile::TempDir;
use wild::{
    World,
    catalog::{Catalog, Settings},
    life::Valley,
};
use wildreel_visit::{Options, Server};

/// Its day lasts two minutes.
pub static VALLEY: LazyLock<Valley> = LazyLock::new(|| {
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let mut settings = Settings::default();
    settings.valley_size_m = 512.0;
    settings.day_seconds = 120.0;
    settings.year_days = 80.0;
    Valley::new(World::generate(2, &settings, &catalog), &catalog, &settings).unwrap()
});

/// In lockstep, with a time-out that only a hang reaches.
pub fn options(folder: &TempDir) -> Options {
    let mut options = Options::new(folder.path().join("match.jsonl"));
    options.address.set_port(0);
    options.lockstep = Some(Duration::from_secs(300));
    options
}

pub fn serve(adjust: impl FnOnce(&mut Options)) -> (Server, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options(&folder);
    adjust(&mut options);
    (Server::start(Some(VALLEY.clone()), options, &mut ()).unwrap(), folder)
}

pub struct Client {
    pub credential: String,
    /// Header lines that say where a call goes to and comes from.
    pub site: String,
    socket: BufReader<TcpStream>,
}

impl Client {
    pub fn new(address: SocketAddr, number: u32) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        socket.set_nodelay(true).unwrap();
        let credential = format!("{number:08x}-0000-4000-8000-00000000c0de");
        Self { credential, site: format!("Host: {address}\r\n"), socket: BufReader::new(socket) }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        // The server may refuse a body before it has all been sent.
        _ = self.socket.get_mut().write_all(bytes);
    }

    pub fn send(&mut self, route: &str, body: impl AsRef<[u8]>) {
        let Self { credential, site, .. } = self;
        let length = body.as_ref().len();
        let head = format!("{route} HTTP/1.1\r\n{site}X-Player: {credential}\r\nContent-Length: {length}\r\n\r\n");
        self.write(&[head.as_bytes(), body.as_ref()].concat());
    }

    pub fn receive(&mut self) -> (u16, Value) {
        let head: Vec<String> =
            (&mut self.socket).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap()];
        self.socket.read_exact(&mut body).unwrap();
        (head[0][9..12].parse().unwrap(), serde_json::from_slice(&body).unwrap())
    }

    pub fn call(&mut self, route: &str, body: impl AsRef<[u8]>) -> (u16, Value) {
        self.send(route, body);
        self.receive()
    }

    pub fn act(&mut self, actions: Value) -> Value {
        let (status, view) = self.call("POST /intentions", actions.to_string());
        assert_eq!(status, 200, "{view}");
        view
    }

    pub fn look(&mut self, ticks: u32) -> Value {
        (0..ticks).map(|_| self.act(json!([]))).last().unwrap()
    }

    /// Each with its cell, in order of id.
    pub fn own<'a>(&self, view: &'a Value) -> Vec<(&'a Value, &'a Value)> {
        let mut own: Vec<_> = organisms(view).filter(|(it, _)| it["playerId"] == *self.credential).collect();
        own.sort_by_key(|(it, _)| it["id"].as_str().unwrap().parse::<u32>().unwrap());
        own
    }
}

pub fn organisms(view: &Value) -> impl Iterator<Item = (&Value, &Value)> {
    let cells = view["cells"].as_array().unwrap().iter();
    cells.flat_map(|cell| cell["organisms"].as_array().unwrap().iter().map(move |it| (it, cell)))
}

pub fn position(cell: &Value) -> glam::IVec2 {
    serde_json::from_value(cell["position"].clone()).unwrap()
}

/// One tick, in which each client makes its call.
pub fn together<const N: usize>(mut calls: [(&mut Client, Value); N]) -> [Value; N] {
    calls.iter_mut().for_each(|(client, actions)| client.send("POST /intentions", actions.to_string()));
    calls.map(|(client, _)| Some(client.receive()).filter(|reply| reply.0 == 200).unwrap().1)
}
