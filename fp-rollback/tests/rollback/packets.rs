//! Packets that are doubled, damaged, or made to hurt.

use crate::game::{Tally, ms, peer, reseal, setup};
use core::time::Duration;
use fp_math::{Fp, Rng};
use fp_rollback::{Authority, MAX_PACKET_BYTES, PeerId, Phase, Session, Settings};

fn mutate(mut packet: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.range(1..4) {
        let at = rng.range(0..packet.len() as u32) as usize;
        match rng.range(0..4) {
            0 => packet[at] = rng.next_u32() as u8,
            1 => packet[at] = rng.range(0..12) as u8,
            2 => packet[at] ^= 1 << rng.range(0..8),
            _ => packet.insert(at, 0xff),
        }
    }
    reseal(&mut packet);
    packet
}

/// Two clients and an authority with no delay. `tamper` turns each packet of the second client's
/// link into those that arrive, and is told whether it is on its way to the authority.
fn play(
    mut authority: Authority<Tally>,
    mut tamper: impl FnMut(Vec<u8>, bool, Duration) -> Vec<Vec<u8>>,
) -> (Authority<Tally>, [Session<Tally>; 2]) {
    let mut clients = [0, 1].map(|seat| {
        authority.admit(PeerId(seat as u32), &[seat]).unwrap();
        Session::<Tally>::client(*authority.setup(), Settings::default(), &[seat]).unwrap()
    });
    let mut rng = Rng::new(1);
    for now in (0..600).map(|frame| ms(frame * 17)) {
        let mut pass = |peer, bytes: Vec<u8>, is_upward| {
            assert!(bytes.len() <= MAX_PACKET_BYTES);
            if peer == PeerId(1) { tamper(bytes, is_upward, now) } else { vec![bytes] }
        };
        for (peer, client) in (0..).map(PeerId).zip(&mut clients) {
            client.update(now, |prompt| prompt.bot(&mut rng));
            while let Some(packet) = client.poll_packet() {
                pass(peer, packet.bytes, true)
                    .iter()
                    .for_each(|it| authority.receive(peer, it, now));
            }
        }
        authority.update(now);
        while let Some(packet) = authority.poll_packet() {
            for bytes in pass(packet.to, packet.bytes, false) {
                clients[packet.to.0 as usize].receive(PeerId::AUTHORITY, &bytes, now);
            }
        }
    }
    (authority, clients)
}

fn authority() -> Authority<Tally> {
    let settings = Settings::default().with_connect_timeout(ms(500));
    Authority::simulating(setup(2, 300), settings).unwrap()
}

#[test]
fn doubled_cut_stale_and_future_packets_are_dropped_and_counted() {
    let (mut first, mut rounds) = (None, 0);
    let (mut noisy, clients) = play(authority(), |packet, is_upward, now| {
        if !is_upward || packet[0] < 6 {
            return vec![packet];
        }
        let stale = first.get_or_insert(packet.clone()).clone();
        if now < ms(2000) {
            return vec![packet];
        }
        rounds += 1;
        let (cut, mut future) = (packet[..packet.len() - 1].to_vec(), packet.clone());
        future[2] ^= 0x70;
        reseal(&mut future);
        vec![cut, future, packet.clone(), packet, stale]
    });
    noisy.receive(PeerId(9), &[0; 20], ms(0));
    let dropped = noisy.stats().dropped_packets;
    assert!(rounds > 50);
    assert_eq!((dropped.malformed, dropped.duplicate), (rounds, rounds));
    assert_eq!((dropped.out_of_range, dropped.unknown_peer), (2 * rounds, 1));
    let (clean, _) = play(authority(), |packet, _, _| vec![packet]);
    assert_eq!(clients[1].ending().unwrap(), clean.ending().unwrap());
}

#[test]
fn a_client_that_oversteps_is_removed_and_the_other_plays_on() {
    // A skip to tick 2,000,000 and a tick; an input for seat 0; a hash of tick 2,000,000.
    let far = [0x80, 0x89, 0x7a];
    let messages =
        [[&[3], &far[..], &[0x80]].concat(), vec![0x40, 1, 5], [&[4], &far[..], &[0; 8]].concat()];
    for message in messages {
        let (authority, clients) = play(authority(), |mut packet, is_upward, _| {
            if is_upward && packet[0] == 6 {
                packet = [&packet[..8], &[0, message.len() as u8], &message, &[0; 3]].concat();
                reseal(&mut packet);
            }
            vec![packet]
        });
        assert_eq!(authority.stats().dropped_packets.out_of_range, 1);
        assert_eq!(*clients[1].phase(), Phase::Closed(fp_rollback::CloseReason::Removed));
        assert_eq!(clients[0].ending().unwrap(), authority.ending().unwrap());
    }
}

#[test]
fn mutated_packets_harm_nobody_else() {
    for seed in crate::random::seeds(150) {
        let mut rng = Rng::new(seed);
        let (authority, clients) = play(authority(), |packet, is_upward, _| {
            let is_hit = is_upward == (seed % 2 == 0) && rng.chance(Fp::from_ratio(1, 10));
            vec![if is_hit { mutate(packet, &mut rng) } else { packet }]
        });
        assert_eq!(clients[0].ending(), Some(authority.ending().unwrap()), "seed {seed}");
    }
}

#[test]
fn mutated_packets_keep_a_mesh_within_its_limits() {
    for seed in crate::random::seeds(150) {
        let mut rng = Rng::new(seed);
        let mut peers = [0, 1].map(|seat| peer::<Tally>(setup(2, 300), Settings::default(), seat));
        for (now, from) in (0..800).map(|step| (ms(step / 2 * 17), step as usize % 2)) {
            peers[from].update(now, |prompt| prompt.bot(&mut rng));
            assert!(
                peers[from].predicted_tick() <= peers[from].confirmed_tick() + 32,
                "seed {seed}"
            );
            while let Some(packet) = peers[from].poll_packet() {
                let is_hit = rng.chance(Fp::from_ratio(1, 20));
                let bytes = if is_hit { mutate(packet.bytes, &mut rng) } else { packet.bytes };
                peers[1 - from].receive(PeerId(from as u32), &bytes, now);
            }
        }
    }
}
