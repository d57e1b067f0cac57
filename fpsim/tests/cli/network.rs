//! `fpsim serve` and `fpsim join`, as separate processes on loopback.

use crate::support::Folder;
use serde_json::Value;
use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    time::Duration,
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

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    fn object(&mut self) -> Value {
        serde_json::from_str(&format!("{{{}", read_past(&mut self.0.stdout, "{"))).unwrap()
    }

    /// The result, or the log of a failure.
    fn result(mut self) -> Result<Value, String> {
        let mut log = String::new();
        self.0.stderr.as_mut().unwrap().read_to_string(&mut log).unwrap();
        if self.0.wait().unwrap().success() { Ok(self.object()) } else { Err(log) }
    }
}

/// A server on a free port, its address and its fingerprint.
fn serve(folder: &Folder, arguments: &str) -> (Running, String, String) {
    let mut server = Running::start(folder, &format!("serve --listen 127.0.0.1:0 {arguments}"));
    let object = server.object();
    let text = |key: &str| object[key].as_str().unwrap().to_owned();
    (server, text("listening"), text("fingerprint"))
}

/// Plays the only replay until `is_so` holds, as a server may write after its clients have left.
fn replay_when(folder: &Folder, options: &str, is_so: impl Fn(&Value) -> bool) -> Value {
    let replay = folder.path("replays").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let command = format!("replay replays/{} {options} --json", replay.display());
    let attempts = (0..1200).map(|attempt| {
        std::thread::sleep(Duration::from_millis(100 * attempt.min(1)));
        folder.run(&command).objects()
    });
    attempts.flatten().find(is_so).expect(&command)
}

#[test]
fn four_lossy_clients_agree_with_the_replay_though_one_is_killed_and_rejoins() {
    let folder = Folder::new();
    let arguments = "--bodies 10 --bots-after 600 --replays replays";
    let (mut server, address, fingerprint) = serve(&folder, arguments);
    let join = |rest: &str| {
        let join = format!("join {address} --fingerprint {fingerprint} --bot --loss 0.1 {rest}");
        Running::start(&folder, &join)
    };
    let mut clients = [(); 4].map(|()| join("--ticks 420"));
    let tokens = clients.each_mut().map(|it| read_past(&mut it.0.stderr, "--token "));
    read_past(&mut server.0.stderr, "match started");
    clients[3].0.kill().unwrap();
    read_past(&mut server.0.stderr, "the connection timed out");
    clients[3] = join(&format!("--ticks 420 --token {}", tokens[3]));

    let mut seats = Vec::new();
    for (mut client, token) in clients.into_iter().zip(tokens) {
        // The match does not wait, so on a busy machine a client may have to aim at a later tick.
        let mut tick = 420;
        let result = loop {
            match client.result() {
                Ok(result) => break result,
                Err(log) => assert!(log.contains("past --ticks"), "{log}"),
            }
            tick *= 2;
            client = join(&format!("--ticks {tick} --token {token}"));
        };
        assert_eq!((&result["match"], &result["tick"]), (&1.into(), &tick.into()));
        seats.push((result["seat"].as_u64().unwrap(), tick, result["hash"].clone()));
    }
    seats.sort_unstable_by_key(|it| it.0);
    for (index, (seat, tick, hash)) in (0..).zip(seats) {
        let reference = replay_when(&folder, &format!("--seek {tick}"), |it| it["tick"] == tick);
        assert_eq!((seat, &hash), (index, &reference["hash"]));
    }
}

#[test]
fn a_server_whose_log_is_closed_plays_and_records_its_matches() {
    let folder = Folder::new();
    let arguments = "--bodies 0 --players 1 --ticks 90 --replays replays";
    let (mut server, address, fingerprint) = serve(&folder, arguments);
    drop(server.0.stderr.take());
    let result = &folder.json(&format!("join {address} --fingerprint {fingerprint} --bot"))[0];
    let replayed = replay_when(&folder, "", |it| it["complete"] == true);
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
    server.signal("TERM");
    read_past(&mut client.0.stderr, "the server is shutting down");
    assert!(server.0.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_client_says_when_the_server_is_silent_and_when_it_is_back() {
    let folder = Folder::new();
    let (server, address, fingerprint) = serve(&folder, "--bodies 0 --bots-after 0");
    let join = format!("join {address} --fingerprint {fingerprint} --bot");
    let mut client = Running::start(&folder, &join);
    read_past(&mut client.0.stderr, "playing");
    server.signal("STOP");
    read_past(&mut client.0.stderr, "reconnecting");
    server.signal("CONT");
    read_past(&mut client.0.stderr, "playing");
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
