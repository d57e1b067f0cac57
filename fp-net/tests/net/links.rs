//! Bad links, through a proxy. The transport's own tests and `benches/bad_link.rs` have the times.

use crate::{proxy::Proxy, support::*};
use fp_net::{Client, Lineup, Server};
use fp_rollback::{Event, SeatStatus, Session, Settings, testing::LinkProfile};
use std::{net::UdpSocket, time::Duration};

fn is_full<const KB: usize>(session: &Session<Mix<KB>>) -> bool {
    [0, 1].map(|seat| session.seat_status(seat)) == [Some(SeatStatus::Playing); 2]
}

/// Plays until `is_so` holds for every client, and gives the first one's confirmed tick.
fn play_until<const KB: usize>(
    clients: &mut [Client<Mix<KB>>],
    is_so: impl Fn(&Session<Mix<KB>>) -> bool,
) -> u32 {
    wait_until(|| {
        clients.iter_mut().for_each(|client| update(client).unwrap());
        clients.iter().all(|client| client.session().is_some_and(&is_so))
    });
    clients[0].session().unwrap().confirmed_tick()
}

/// Checks that a client has loaded a state of `tick` or later, and has never desynced.
fn assert_loaded<const KB: usize>(client: &mut Client<Mix<KB>>, tick: u32) {
    let session = client.session_mut().unwrap();
    let events: Vec<_> = core::iter::from_fn(|| session.poll_event()).collect();
    assert!(
        events.iter().any(|it| matches!(it, Event::Loaded { tick: loaded } if *loaded >= tick))
    );
    assert!(!events.iter().any(|it| matches!(it, Event::Desync(_))));
}

#[test]
fn a_late_joiner_gets_a_large_state_through_loss() {
    let mut settings = settings(2, 100_000);
    settings.rules.bots_after = Duration::ZERO;
    let server = Server::start::<Mix<400>>(settings, |_: &Lineup| 0).unwrap();
    let connect =
        |address| Client::<Mix<400>>::connect(address, pinned(&server).with_join(room("a")));
    let mut clients = vec![connect(server.address()).unwrap()];
    play_to(&mut clients, 10);
    let link = LinkProfile::new(Duration::from_millis(150), Duration::from_millis(10), 0.05);
    let proxy = Proxy::new(server.address(), &link, 1);
    clients.push(connect(proxy.address).unwrap());
    let joined_at = play_until(&mut clients, is_full);
    play_to(&mut clients, joined_at + 90);
    assert_loaded(&mut clients[1], 10);
}

#[test]
fn a_client_gets_its_seat_back_after_an_outage() {
    // The first outage ends when the session is lost, and the second when the connection is too.
    for closes_connection in [false, true] {
        let server = serve(settings(2, 100_000));
        let proxy = Proxy::new(server.address(), &LinkProfile::default(), 1);
        let timeout = Duration::from_millis(if closes_connection { 500 } else { 2000 });
        let session = Settings::default().with_timeout(timeout);
        let settings = pinned(&server).with_join(room("a")).with_session(session);
        let distant = Client::connect(proxy.address, settings).unwrap();
        let mut clients = [join(&server, room("a")), distant];
        play_until(&mut clients, |it| it.confirmed_tick() > 10 && is_full(it));

        proxy.cut(true);
        wait_until(|| {
            clients.iter_mut().for_each(|client| update(client).unwrap());
            let is_closed = server.stats().connections == 1;
            !is_full(clients[0].session().unwrap()) && (is_closed || !closes_connection)
        });
        let lost_at = clients[0].session().unwrap().confirmed_tick();
        proxy.cut(false);
        play_until(&mut clients, |it| it.confirmed_tick() > lost_at + 60 && is_full(it));
        wait_until(|| server.stats().connections == 2);
        assert_loaded(&mut clients[1], lost_at);
    }
}

#[test]
fn a_later_address_is_tried_when_the_first_ones_fail() {
    let (server, stranger) = (serve(settings(1, 10)), serve(settings(1, 10)));
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let addresses = [silent.local_addr().unwrap(), stranger.address(), server.address()];
    finish(&mut [Client::connect_any(&addresses, pinned(&server)).unwrap()]);
    let error = Client::<Mix>::connect_any(&[], pinned(&server)).err().unwrap();
    assert_eq!(error.to_string(), "the number of addresses is 0, and must be from 1 to 16");
}

#[test]
fn the_link_simulator_carries_the_handshake_too() {
    let server = serve(settings(1, 10));
    let link = LinkProfile::new(Duration::ZERO, Duration::ZERO, 1.0);
    let impatient = Settings::default().with_timeout(Duration::from_millis(100));
    let settings = pinned(&server).with_session(impatient).with_link(Some(link));
    assert!(refusal(connect(&server, settings)).ends_with("timed out"));
    assert_eq!(server.stats().connections, 0);
}
