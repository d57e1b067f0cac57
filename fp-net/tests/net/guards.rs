//! Clients that misbehave, and limits.

use crate::support::*;
use fp_net::{Certificate, Join, Limits, Lineup, Server, ServerSettings, Welcome};
use fp_rollback::{Replay, Settings};
use quinn::{Connection, ConnectionError, Endpoint, crypto::rustls::QuicClientConfig};
use std::{sync::Arc, time::Duration};

const REQUEST: &str =
    r#"{"game":"mix","version":1,"join":{"room":"a"},"seats":1,"credentials":""}"#;

/// A server, and QUIC settings that trust it.
fn serve_raw(settings: ServerSettings) -> (Server, quinn::ClientConfig) {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let (chain, key) = (made.cert.pem(), made.signing_key.serialize_pem());
    let certificate = Certificate::from_pem(chain.as_bytes(), key.as_bytes()).unwrap();
    let mut roots = rustls::RootCertStore::empty();
    roots.add(made.cert.into()).unwrap();
    #[allow(deprecated, reason = "it picks ring, the only provider here")]
    let mut tls =
        rustls::ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    tls.alpn_protocols = vec![b"fp-net/1".to_vec()];
    let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()));
    (serve(settings.with_certificate(Some(certificate))), config)
}

/// Sends a request, acts on the answer if there is one, and gives the server's last words.
fn misbehave(
    (server, config): &(Server, quinn::ClientConfig),
    request: Option<&[u8]>,
    act: impl AsyncFnOnce(&Connection, &[u8]),
) -> String {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let endpoint = Endpoint::client("127.0.0.1:0".parse().unwrap()).unwrap();
        let connecting = endpoint.connect_with(config.clone(), server.address(), "localhost");
        let connection = connecting.unwrap().await.unwrap();
        if let Some(request) = request {
            let (mut send, mut receive) = connection.open_bi().await.unwrap();
            let _ = send.write_all(request).await;
            let _ = send.finish();
            if let Ok(answer) = receive.read_to_end(1 << 20).await {
                act(&connection, &answer).await;
            }
        }
        match connection.closed().await {
            ConnectionError::ApplicationClosed(close) => {
                String::from_utf8_lossy(&close.reason).into()
            }
            other => panic!("{other}"),
        }
    })
}

async fn send_rubbish(connection: &Connection, burst: usize, pause_ms: u64) {
    while (0..burst).all(|_| connection.send_datagram(vec![6; 40].into()).is_ok()) {
        tokio::time::sleep(Duration::from_millis(pause_ms)).await;
    }
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let limits = Limits::default().with_request_timeout(Duration::from_secs(2));
    let server = serve_raw(settings(1, 10).with_limits(limits));
    let ask = |request: &str| misbehave(&server, Some(request.as_bytes()), async |_, _| {});
    assert_eq!(ask("{"), "the request is malformed");
    assert_eq!(ask(&" ".repeat(100_000)), "the request is too long");
    assert_eq!(ask(&REQUEST.replace("mix", "chess")), "this server runs version 1 of mix");
    assert_eq!(
        ask(&REQUEST.replace("\"a\"", "\"../a\"")),
        "a code is 1 to 32 letters, digits or underscores"
    );
    assert_eq!(
        ask(&REQUEST.replace("seats\":1", "seats\":0")),
        "seats is 0, and must be from 1 to 64"
    );
    assert_eq!(ask(&REQUEST.replace("seats\":1", "seats\":2")), "the room has too few free seats");
    assert_eq!(misbehave(&server, None, async |_, _| {}), "the request came too slowly");
    finish(&mut [join(&server.0, Join::Queue)]);
}

/// Shares a match between a sound client and one that acts badly, and gives what that is told.
fn beside_a_sound_client(
    limits: Limits,
    act: impl AsyncFnOnce(&Connection, &[u8]) + Send,
) -> String {
    let mut settings = settings(2, 120).with_limits(limits);
    settings.session.connect_timeout = Duration::from_secs(3);
    let server = serve_raw(settings);
    std::thread::scope(|scope| {
        let rogue = scope.spawn(|| misbehave(&server, Some(REQUEST.as_bytes()), act));
        finish(&mut [join(&server.0, room("a"))]);
        rogue.join().unwrap()
    })
}

#[test]
fn a_client_that_floods_is_dropped() {
    let limits = Limits::default().with_packets_per_second(45);
    let reason = beside_a_sound_client(limits, async |it, _| send_rubbish(it, 200, 1).await);
    assert_eq!(reason, "the client sends too many packets");
}

#[test]
fn a_client_that_sends_rubbish_is_dropped() {
    let reason =
        beside_a_sound_client(Limits::default(), async |it, _| send_rubbish(it, 10, 50).await);
    assert_eq!(reason, "the client sends malformed packets");
}

/// Connects as a sound client does, and then gives an input for a seat that is not its own.
async fn speak_for_another_seat(connection: &Connection, answer: &[u8]) {
    let welcome = Welcome::from_bytes(answer).unwrap();
    let mut session = welcome.session::<Mix>(Settings::default()).unwrap();
    let other = 1 - session.local_seats().next().unwrap() as u8;
    session.update(Duration::ZERO, |_| 0);
    connection.send_datagram(session.poll_packet().unwrap().bytes.into()).unwrap();
    connection.read_datagram().await.unwrap();
    // The first data packet's header, and three bytes at the start of the stream.
    let mut packet = vec![6, 1, 0, 0, 0, 0, 0, 0, 0, 3, 0x40 + other, 1, 5];
    packet.extend(&twox_hash::XxHash3_64::oneshot_with_seed(1, &packet).to_le_bytes()[..3]);
    connection.send_datagram(packet.into()).unwrap();
}

#[test]
fn the_token_of_a_banned_client_is_void() {
    for is_rubbish in [false, true] {
        let server = serve_raw(settings(2, 100_000));
        let (mut sound, mut token) = ([join(&server.0, room("a"))], None);
        let reason = std::thread::scope(|scope| {
            let act = async |connection: &Connection, answer: &[u8]| {
                let json: serde_json::Value = serde_json::from_slice(answer).unwrap();
                token = json["place"]["token"].as_str().unwrap().parse().ok();
                match is_rubbish {
                    true => send_rubbish(connection, 20, 20).await,
                    false => speak_for_another_seat(connection, answer).await,
                }
            };
            let rogue = scope.spawn(|| misbehave(&server, Some(REQUEST.as_bytes()), act));
            wait_until(|| update(&mut sound[0]).map(|()| rogue.is_finished()).unwrap());
            rogue.join().unwrap()
        });
        assert!(reason.contains(if is_rubbish { "malformed" } else { "not its own" }), "{reason}");
        let error = refusal(join(&server.0, Join::Reclaim(token.unwrap())));
        assert_eq!(error, "the server said: the token is not one of this match");
        play_to(&mut sound, 10);
    }
}

#[test]
fn a_datagram_longer_than_any_packet_is_ignored() {
    let server = serve(settings(1, 30));
    let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.send_to(&[0; 9000], server.address()).unwrap();
    finish(&mut [connect(&server, pinned(&server))]);
}

#[test]
fn a_client_that_stalls_is_dropped() {
    assert_eq!(
        beside_a_sound_client(Limits::default(), async |_, _| {}),
        "the client does not play"
    );
}

#[test]
fn connections_and_matches_are_limited() {
    let limits = Limits::default().with_matches(1).with_connections_per_address(2);
    let server = serve(settings(1, 600).with_limits(limits));
    let mut clients = vec![join(&server, room("a"))];
    play_to(&mut clients, 1);
    assert_eq!(refusal(join(&server, room("b"))), "the server said: the server is full");
    wait_until(|| server.stats().connections == 1);
    clients.push(join(&server, Join::Watch("a".into())));
    play_to(&mut clients, 2);
    let error = refusal(join(&server, Join::Watch("a".into())));
    assert!(error.contains("refused"), "{error}");
}

#[test]
fn a_game_that_panics_takes_only_its_own_match_down() {
    let config = |lineup: &Lineup| if lineup.code == "BUGGY" { 10 } else { 0 };
    let folder = tempfile::tempdir().unwrap();
    let settings = settings(1, 120).with_replays(Some(folder.path().into()));
    let server = Server::start::<Mix>(settings, config).unwrap();
    // A client in lockstep never gets the tick that the server dies of.
    let lockstep = pinned(&server).with_session(Settings::lockstep(2));
    let buggy = connect(&server, lockstep.with_join(room("buggy")));
    let crash = std::thread::spawn(|| refusal(buggy));
    finish(&mut [join(&server, room("sound"))]);
    assert_eq!(crash.join().unwrap(), "the server said: the match has stopped");
    drop(server);
    let files =
        folder.path().read_dir().unwrap().map(|it| std::fs::read(it.unwrap().path()).unwrap());
    let mut ticks: Vec<_> =
        files.map(|bytes| Replay::from_bytes(&bytes).unwrap().ticks()).collect();
    ticks.sort_unstable();
    assert_eq!(ticks, [10, 120], "the fatal tick must be in the replay");
}
