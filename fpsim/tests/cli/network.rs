//! `fpsim serve` and `fpsim join`, as separate processes on loopback.

use crate::support::Folder;
use serde_json::Value;
use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
};

/// A process that is killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What follows `mark` in the first line that has it.
fn read_past(stream: &mut Option<impl Read>, mark: &str) -> String {
    // With no buffer, so that later lines are left for the next call.
    let mut lines = BufReader::with_capacity(1, stream.as_mut().unwrap()).lines();
    lines.find_map(|line| Some(line.unwrap().split_once(mark)?.1.to_owned())).expect(mark)
}

impl Running {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fpsim"));
        command.current_dir(folder.path("")).args(arguments.split_whitespace()).arg("--json");
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn object(&mut self) -> Value {
        serde_json::from_str(&format!("{{{}", read_past(&mut self.0.stdout, "{"))).unwrap()
    }

    fn result(mut self) -> Value {
        let mut log = String::new();
        self.0.stderr.as_mut().unwrap().read_to_string(&mut log).unwrap();
        assert!(self.0.wait().unwrap().success(), "{log}");
        self.object()
    }
}

/// A server on a free port, its address and its fingerprint.
fn serve(folder: &Folder, arguments: &str) -> (Running, String, String) {
    let mut server = Running::start(folder, &format!("serve --listen 127.0.0.1:0 {arguments}"));
    let object = server.object();
    let text = |key: &str| object[key].as_str().unwrap().to_owned();
    (server, text("listening"), text("fingerprint"))
}

#[test]
fn four_lossy_clients_end_on_one_hash_though_one_is_killed_and_rejoins() {
    let folder = Folder::new();
    let (mut server, address, fingerprint) = serve(&folder, "--bodies 10 --replays replays");
    let join = format!("join {address} --fingerprint {fingerprint} --bot --ticks 420 --loss 0.1");
    let mut clients: Vec<_> = (0..4).map(|_| Running::start(&folder, &join)).collect();
    let token = read_past(&mut clients[3].0.stderr, "--token ");
    read_past(&mut server.0.stderr, "match started");
    drop(clients.pop());
    read_past(&mut server.0.stderr, "the connection timed out");
    clients.push(Running::start(&folder, &format!("{join} --token {token}")));

    let results: Vec<_> = clients.into_iter().map(Running::result).collect();
    let mut seats: Vec<_> = results.iter().map(|result| result["seat"].as_u64().unwrap()).collect();
    seats.sort_unstable();
    assert_eq!(seats, [0, 1, 2, 3]);

    let replay = folder.path("replays").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let reference = &folder.json(&format!("replay replays/{} --seek 420", replay.display()))[0];
    for result in results {
        assert_eq!((&result["match"], &result["tick"]), (&1.into(), &420.into()));
        assert_eq!(result["hash"], reference["hash"]);
    }
}

#[test]
fn a_server_whose_log_is_closed_plays_and_records_its_matches() {
    let folder = Folder::new();
    let arguments = "--bodies 0 --players 1 --ticks 90 --replays replays";
    let (mut server, address, fingerprint) = serve(&folder, arguments);
    drop(server.0.stderr.take());
    let result = &folder.json(&format!("join {address} --fingerprint {fingerprint} --bot"))[0];
    let replay = folder.path("replays").read_dir().unwrap().next().unwrap().unwrap().file_name();
    // The server may tell the client of the end just before it writes it.
    let replayed = (0..100).map(|_| folder.json(&format!("replay replays/{}", replay.display())));
    let replayed = replayed.flatten().find(|it| it["complete"] == true).unwrap();
    assert_eq!((&replayed["tick"], &replayed["hash"]), (&90.into(), &result["hash"]));
}

#[cfg(unix)]
#[test]
fn a_server_that_is_told_to_stop_tells_its_clients() {
    let folder = Folder::new();
    let (mut server, address, fingerprint) = serve(&folder, "--bodies 0 --bots-after 0");
    let join = format!("join {address} --fingerprint {fingerprint} --bot");
    let mut client = Running::start(&folder, &join);
    read_past(&mut server.0.stderr, "match started");
    let stop = format!("kill -TERM {}", server.0.id());
    assert!(Command::new("sh").args(["-c", &stop]).status().unwrap().success());
    read_past(&mut client.0.stderr, "the server is shutting down");
    assert!(server.0.wait().unwrap().success());
}

#[test]
fn bad_addresses_certificates_and_fingerprints_are_named() {
    let folder = Folder::new();
    let (_server, address, fingerprint) = serve(&folder, "");
    folder.refuses(&format!("serve --listen {address}"), &["cannot listen on", &address]);
    folder.write("empty.pem", "");
    let pem = "--certificate empty.pem --key empty.pem";
    folder.refuses(&format!("serve --listen 127.0.0.1:0 {pem}"), &["empty.pem", "PEM"]);
    folder.refuses("join 127.0.0.1 --bot", &["HOST:PORT"]);
    let join = |rest: &str, words| folder.refuses(&format!("join {address} {rest}"), words);
    join("--bot", &["certificate", "--fingerprint"]);
    join("--bot --fingerprint 12", &["64 hexadecimal digits"]);
    join(&format!("--bot --fingerprint {}", "0".repeat(64)), &["not the pinned one"]);
    join(&format!("--bot --fingerprint {fingerprint} --watch nothing"), &["no such match"]);
    join(&format!("--bot --fingerprint {fingerprint} --loss 2"), &["the loss is 2"]);
    join(&format!("--bot --fingerprint {fingerprint} --rtt-ms 4001"), &["round trip", "4s"]);
    join(&format!("--fingerprint {fingerprint}"), &["terminal", "--bot"]);
}
