//! Replays and packets of the demo game.

use crate::Reader;
use fp_rollback::{Authority, PeerId, Replay, Session, Settings, Setup, testing::Match};
use fp_samples::shove::{Config, Input, Shove};
use std::time::Duration;
use twox_hash::XxHash3_64;

fn setup() -> Setup<Config> {
    Setup::new(2, Config { crates: 1 }).with_ticks(40)
}

/// A replay, which is then played and sought in.
pub const REPLAY: Reader = Reader {
    name: "replay",
    seeds: || vec![Match::<Shove>::new(setup()).play().unwrap().replay],
    read: |bytes| {
        let mut bytes = bytes.to_vec();
        reseal_records(&mut bytes);
        let replay = Replay::from_bytes(&bytes).ok()?;
        let mut playback = replay.play::<Shove>().ok()?;
        (0..50).try_for_each(|_| playback.step().map(drop)).ok()?;
        playback.seek(replay.ticks().min(20)).ok()
    },
};

/// After a header of 12 bytes, a record is a kind, a varint length, a body and a checksum.
fn reseal_records(bytes: &mut [u8]) -> Option<()> {
    let mut rest = bytes.get_mut(12..)?;
    loop {
        let kind = *rest.split_off_first_mut()?;
        let digits = rest.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1;
        let varint = rest.split_off_mut(..digits)?.iter().rev();
        let length = varint.fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        let checksum = XxHash3_64::oneshot_with_seed(kind.into(), rest.split_off_mut(..length)?);
        rest.split_off_mut(..4)?.copy_from_slice(&checksum.to_le_bytes()[..4]);
    }
}

/// Edits to the packets of a running match, in either topology. Each is four bytes: which packet,
/// which of its bytes, a mask for that byte, and how much of the end to cut off.
pub const PACKETS: Reader = Reader {
    name: "packets",
    seeds: || {
        [0, 1]
            .map(|topology| {
                [&[topology][..], &[9, 0, 0, 0], &[40, 7, 0, 0], &[61, 9, 0, 0]].concat()
            })
            .into()
    },
    read: |bytes| {
        let (topology, edits) = bytes.split_first()?;
        play(topology % 2 == 1, edits.as_chunks().0).then_some(())
    },
};

/// Whether the first player reached the end of the match.
fn play(is_mesh: bool, edits: &[[u8; 4]]) -> bool {
    let settings = Settings::default;
    let mut players = [0, 1].map(|seat| match is_mesh {
        true => Session::<Shove>::mesh(
            setup(),
            settings(),
            &[seat],
            &[(1 - seat, PeerId(1 - seat as u32))],
        )
        .unwrap(),
        false => Session::client(setup(), settings(), &[seat]).unwrap(),
    });
    let mut authority = Authority::<Shove>::simulating(setup(), settings()).unwrap();
    (0..2).for_each(|seat| authority.admit(PeerId(seat), &[seat as usize]).unwrap());

    let mut sent = 0_usize;
    for frame in 0..150 {
        let now = Duration::from_millis(17) * frame;
        let mut packets = Vec::new();
        for (seat, player) in (0..).zip(&mut players) {
            player.update(now, |prompt| Input { x: (prompt.tick / 5) as i8, y: -1, dash: true });
            packets
                .extend(std::iter::from_fn(|| player.poll_packet()).map(|it| (PeerId(seat), it)));
        }
        authority.update(now);
        packets.extend(
            std::iter::from_fn(|| authority.poll_packet()).map(|it| (PeerId::AUTHORITY, it)),
        );
        for (from, mut packet) in packets {
            edits
                .iter()
                .filter(|edit| usize::from(edit[0]) == sent)
                .for_each(|&it| tamper(&mut packet.bytes, it));
            sent += 1;
            match players.get_mut(packet.to.0 as usize) {
                Some(player) => player.receive(from, &packet.bytes, now),
                None => authority.receive(from, &packet.bytes, now),
            }
        }
    }
    players[0].ending().is_some()
}

/// A packet ends in 3 bytes of checksum, seeded with its connection's small number.
fn tamper(packet: &mut Vec<u8>, [_, at, mask, cut]: [u8; 4]) {
    let checksum = |seed, body: &[u8]| XxHash3_64::oneshot_with_seed(seed, body).to_le_bytes();
    let old = packet.split_off(packet.len() - 3);
    let seed = (0..16)
        .find(|&seed| checksum(seed, packet).starts_with(&old))
        .expect("the format is known");
    let at = usize::from(at) % packet.len();
    packet[at] ^= mask;
    packet.truncate(packet.len().saturating_sub(cut.saturating_sub(224).into()).max(1));
    packet.extend_from_slice(&checksum(seed, packet)[..3]);
}
