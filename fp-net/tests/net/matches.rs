//! Ways into a match, and its end.

use crate::support::*;
use fp_net::{
    Applicant, Certificate, Client, ClientSettings, Host, Join, Lineup, Server, ServerSettings,
    Trust, matchmaking::Rules,
};
use fp_rollback::{Ending, Replay, SeatStatus, testing::LinkProfile};
use std::{sync::mpsc, time::Duration};

fn seats(client: &Client<Mix>) -> Vec<usize> {
    client.place().unwrap().seats.clone()
}

fn only_replay(folder: &tempfile::TempDir) -> Replay {
    let file = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    Replay::from_bytes(&std::fs::read(file).unwrap()).unwrap()
}

#[test]
fn four_clients_that_join_together_play_one_recorded_match() {
    for relay in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let settings = ServerSettings::default().with_ticks(60).with_relay(relay);
        let server = serve(settings.with_replays(Some(folder.path().into())));
        assert!(server.address().ip().is_loopback());
        let link = LinkProfile::new(Duration::from_millis(40), Duration::from_millis(5), 0.1);
        let mut clients =
            [(); 4].map(|()| connect(&server, pinned(&server).with_link(Some(link.clone()))));
        let hash = finish(&mut clients);
        let mut taken: Vec<_> = clients.iter().flat_map(seats).collect();
        taken.sort_unstable();
        assert_eq!(taken, [0, 1, 2, 3]);
        drop(clients);
        wait_until(|| (server.stats().matches, server.stats().connections) == (0, 0));
        assert_eq!(server.stats().finished_matches, 1);

        let replay = only_replay(&folder);
        let mut playback = replay.play::<Mix>().unwrap();
        playback.run_to_end().unwrap();
        assert_eq!((playback.tick(), playback.view().hash()), (60, hash));
    }
}

#[test]
fn a_room_starts_with_free_seats_and_takes_latecomers_and_spectators() {
    let mut settings = settings(3, 300);
    (settings.rules.bots_after, settings.limits.spectators) = (Duration::ZERO, 1);
    let server = serve(settings);
    let mut clients = vec![join(&server, room("den"))];
    play_to(&mut clients, 10);
    assert_eq!(clients[0].session().unwrap().seat_status(1), Some(SeatStatus::Vacant));
    clients.push(connect(&server, pinned(&server).with_join(room("DEN")).with_seats(2)));
    clients.push(join(&server, Join::Watch("den".into())));
    play_to(&mut clients, 20);
    assert_eq!(clients.iter().map(seats).collect::<Vec<_>>(), [vec![0], vec![1, 2], vec![]]);
    assert!(refusal(join(&server, room("den"))).ends_with("too few free seats"));
    assert!(refusal(join(&server, Join::Watch("den".into()))).ends_with("too many spectators"));
    assert!(
        refusal(join(&server, Join::Watch("hall".into()))).ends_with("no such match is running")
    );
    finish(&mut clients);
}

#[test]
fn only_its_token_reclaims_a_seat() {
    let server = serve(settings(2, 240));
    let mut clients = vec![join(&server, room("a")), join(&server, room("a"))];
    play_to(&mut clients, 10);
    let former = clients.pop().unwrap();
    let place = former.place().unwrap().clone();
    let guess = format!("A-{}", "0".repeat(32)).parse().unwrap();
    assert!(refusal(join(&server, Join::Reclaim(guess))).ends_with("not one of this match"));
    clients.push(join(&server, Join::Reclaim(place.token.clone().unwrap())));
    play_to(&mut clients, 20);
    assert!(refusal(former).ends_with("reclaimed from another connection"));
    finish(&mut clients);
    assert_eq!(clients[1].place(), Some(&place));
    assert!(!format!("{place:?}").contains(&place.token.unwrap().to_string()));
}

/// Takes the credentials for a rating, and passes results on.
struct Ladder(mpsc::Sender<(Vec<i32>, Option<u64>)>);

impl Host<Mix> for Ladder {
    fn config(&self, _: &Lineup) -> u32 {
        0
    }

    fn admit(&self, applicant: &mut Applicant) -> Result<(), String> {
        applicant.skill = applicant.credentials.parse().map_err(|_| "log in\x1b[2J first")?;
        Ok(())
    }

    fn finished(&self, lineup: &Lineup, ending: Option<&Ending<()>>) {
        let skills = lineup.seats.iter().flatten().map(|applicant| applicant.skill).collect();
        self.0.send((skills, ending.map(|ending| ending.hash))).unwrap();
    }
}

#[test]
fn hooks_admit_and_rate_players_and_a_party_shares_a_team() {
    let (sender, results) = mpsc::channel();
    let settings = ServerSettings::default().with_ticks(30).with_rules(Rules::default());
    let server = Server::start(settings, Ladder(sender)).unwrap();
    assert_eq!(refusal(join(&server, Join::Queue)), "the server said: log in\u{fffd}[2J first");
    let party = || Join::Party { code: "us".into(), size: 2 };
    let mut clients = [(party(), 60), (party(), 60), (Join::Queue, 10), (Join::Queue, 10)].map(
        |(join, skill)| {
            connect(&server, pinned(&server).with_join(join).with_credentials(skill.to_string()))
        },
    );
    let hash = finish(&mut clients);
    assert_eq!(results.recv().unwrap(), (vec![60, 10, 60, 10], Some(hash)));
}

#[test]
fn a_shutdown_tells_the_clients_and_the_host() {
    let (sender, results) = mpsc::channel();
    let folder = tempfile::tempdir().unwrap();
    let settings = settings(1, 100_000).with_replays(Some(folder.path().into()));
    let server = Server::start(settings, Ladder(sender)).unwrap();
    let mut clients = [connect(&server, pinned(&server).with_credentials("5".into()))];
    play_to(&mut clients, 5);
    drop(server);
    assert_eq!(results.try_iter().collect::<Vec<_>>(), [(vec![5], None)]);
    assert!(only_replay(&folder).ticks() >= 5, "the last ticks must be written too");
    let [client] = clients;
    assert_eq!(refusal(client), "the server said: the server is shutting down");
}

#[test]
fn a_match_that_all_have_left_is_closed() {
    let mut settings = settings(1, 100_000);
    settings.session.connect_timeout = Duration::from_secs(2);
    let server = serve(settings);
    play_to(&mut [join(&server, Join::Queue)], 20);
    assert_eq!(server.stats().matches, 1);
    wait_until(|| server.stats().matches == 0);
}

#[test]
fn a_client_accepts_only_the_server_that_it_trusts() {
    let made = rcgen::generate_simple_self_signed(["game.test".to_owned()]).unwrap();
    let (chain, key) = (made.cert.pem(), made.signing_key.serialize_pem());
    let as_windows_saves_it =
        format!("\u{feff}{}", chain.replace("\r\n", "\n").replace('\n', "\r\n"));
    let certificate =
        Certificate::from_pem(as_windows_saves_it.as_bytes(), key.as_bytes()).unwrap();
    let server = serve(settings(1, 10).with_certificate(Some(certificate.clone())));
    assert_eq!(server.fingerprint().to_string().parse(), Ok(certificate.fingerprint()));
    finish(&mut [join(&server, Join::Queue)]);

    let other = Trust::Pinned(Certificate::generate().unwrap().fingerprint());
    let error = refusal(connect(&server, ClientSettings::new(other)));
    assert!(error.contains("fingerprint is not the pinned one"), "{error}");
    let error = refusal(connect(&server, ClientSettings::new(Trust::Name("game.test".into()))));
    assert!(error.contains("certificate"), "{error}");
    assert!(Certificate::from_pem(key.as_bytes(), chain.as_bytes()).is_err());
}

fn pem(label: &str, der: &[u8]) -> String {
    pem::encode(&pem::Pem::new(label, der))
}

#[test]
fn a_certificate_that_tls_cannot_use_is_refused_with_the_remedy() {
    let make = || rcgen::generate_simple_self_signed(["game.test".to_owned()]).unwrap();
    let (made, other) = (make(), make());
    let (chain, key) = (made.cert.pem(), made.signing_key.serialize_pem());
    let cause = |chain: &str, key: &str| {
        Certificate::from_pem(chain.as_bytes(), key.as_bytes()).unwrap_err().to_string()
    };
    assert!(cause(&chain, &other.signing_key.serialize_pem()).contains("not that of the first"));

    // An ECPrivateKey of 66 bytes, on the curve 1.3.132.0.35.
    let p521 =
        [b"\x30\x50\x02\x01\x01\x04\x42", &[1; 66][..], b"\xa0\x07\x06\x05\x2b\x81\x04\x00\x23"];
    assert!(cause(&chain, &pem("EC PRIVATE KEY", &p521.concat())).contains("P-521"));

    let mut der = made.cert.der().to_vec();
    let version = der.windows(5).position(|it| it == b"\xa0\x03\x02\x01\x02").unwrap();
    der[version + 4] = 0;
    assert!(cause(&pem("CERTIFICATE", &der), &key).contains("version 1"));
}
