//! Ways into a match, and its end.

use crate::support::*;
use fp_net::{
    Applicant, Certificate, Client, ClientSettings, Host, Join, Lineup, Server, ServerSettings,
    Trust, matchmaking::Rules,
};
use fp_rollback::{Ending, Event, Replay, SeatStatus, Session, Settings, testing::LinkProfile};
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

#[test]
fn a_client_gets_its_seat_back_after_its_connection_is_lost() {
    let server = serve(settings(2, 100_000));
    let wire = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    wire.set_nonblocking(true).unwrap();
    let impatient = Settings::default().with_timeout(Duration::from_millis(500));
    let settings = pinned(&server).with_join(room("a")).with_session(impatient);
    let distant = Client::connect(wire.local_addr().unwrap(), settings).unwrap();
    let (mut clients, mut origin) = ([join(&server, room("a")), distant], None);
    let mut play = |is_cut: bool, is_so: &dyn Fn(&Session<Mix>) -> bool| {
        let mut buffer = [0; 2048];
        wait_until(|| {
            while let Ok((len, from)) = wire.recv_from(&mut buffer) {
                let is_upward = from != server.address();
                origin = origin.or(is_upward.then_some(from));
                if !is_cut {
                    let to = if is_upward { server.address() } else { origin.unwrap() };
                    wire.send_to(&buffer[..len], to).unwrap();
                }
            }
            clients.iter_mut().for_each(|client| update(client).unwrap());
            clients.iter().all(|client| client.session().is_some_and(is_so))
        });
        clients[0].session().unwrap().confirmed_tick()
    };
    let is_full = |it: &Session<Mix>| {
        [0, 1].map(|seat| it.seat_status(seat)) == [Some(SeatStatus::Playing); 2]
    };
    play(false, &|it| it.confirmed_tick() > 10 && is_full(it));
    let lost_at = play(true, &|_| server.stats().connections == 1);
    play(false, &|it| it.confirmed_tick() > lost_at + 60 && is_full(it));
    assert_eq!(server.stats().connections, 2);
    let events = core::iter::from_fn(|| clients[1].session_mut().unwrap().poll_event());
    let events: Vec<_> = events.collect();
    assert!(events.iter().any(|it| matches!(it, Event::Loaded { tick } if *tick >= lost_at)));
    assert!(!events.iter().any(|it| matches!(it, Event::Desync(_))));
}
