//! Replays and packets.

use crate::Reader;
use fp_arena::{Arena, Value};
use fp_rollback::{
    Authority, Game, PeerId, Prompt, Replay, Session, Settings, Setup, StartError, Tick,
    testing::Match,
};
use std::time::Duration;
use twox_hash::XxHash3_64;

/// A game so cheap that the fuzzer spends its time in the readers.
pub(crate) struct Sum(Value<u64>);

impl Game for Sum {
    const NAME: &'static str = "sum";
    type Input = [u8; 2];
    type Config = ();
    type Command = bool;
    type Event = ();
    type Outcome = bool;

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        Ok(Self(arena.add_value("sum", 0)?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        arena[self.0] =
            tick.inputs().flatten().map(u64::from).fold(arena[self.0], u64::wrapping_add);
        if let Some(outcome) = tick.command(0) {
            tick.finish(outcome);
        }
    }

    fn bot(&self, prompt: &Prompt<'_, Self>, _: &mut fp_math::Rng) -> [u8; 2] {
        [(prompt.tick / 5) as u8, prompt.seat as u8]
    }
}

fn setup() -> Setup<()> {
    Setup::new(3, ()).with_ticks(70)
}

/// A replay, which is then played and sought in.
pub(crate) const REPLAY: Reader = Reader {
    name: "replay",
    seeds: || {
        let settings = Settings::default().with_keyframe_interval(20);
        vec![Match::<Sum>::new(setup()).with_settings(settings).play().unwrap().replay]
    },
    read: |bytes| {
        let mut bytes = bytes.to_vec();
        reseal_records(&mut bytes);
        let replay = Replay::from_bytes(&bytes).ok()?;
        let mut playback = replay.play::<Sum>().ok()?;
        let played = playback.run_to_end();
        [replay.ticks() / 2, replay.ticks(), 0]
            .into_iter()
            .try_for_each(|it| playback.seek(it))
            .ok()?;
        played.ok()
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

/// A topology, then edits to the packets of a running match. Each is four bytes: which packet,
/// which of its bytes, a mask for that byte, and how much of the end to cut off.
pub(crate) const PACKETS: Reader = Reader {
    name: "packets",
    seeds: || (0..3).map(|topology| vec![topology, 9, 0, 0, 0, 40, 7, 0, 0, 61, 9, 0, 0]).collect(),
    read: |bytes| {
        let (&topology, edits) = bytes.split_first()?;
        let mut sent = 0_u8;
        play(topology, |_, _, packet| {
            for &[_, at, mask, cut] in edits.as_chunks().0.iter().filter(|edit| edit[0] == sent) {
                let at = usize::from(at) % packet.len();
                packet[at] ^= mask;
                packet.truncate(packet.len().saturating_sub(cut.saturating_sub(224).into()).max(1));
            }
            sent = sent.wrapping_add(1);
        })
    },
};

/// A topology, a direction and a delay, then what one link's stream holds from that packet on.
pub(crate) const MESSAGES: Reader = Reader {
    name: "messages",
    seeds: || {
        // An input, a status and a command of seat 1, and a tick: alone, and as a transfer.
        let row = [0x41, 3, 7, 7, 1, 1, 0, 2, 1, 1, 0x80];
        let transfer = [&[6, 16, 1, 11, 0, !11, !0][..], &row].concat();
        let links = (0..3).flat_map(|topology| [[topology, 0, 30], [topology, 1, 30]]);
        links
            .flat_map(|link| [[&link[..], &row].concat(), [&link[..], &transfer].concat()])
            .collect()
    },
    read: |bytes| {
        let (&[topology, direction, mut delay], messages) = bytes.split_first_chunk()?;
        let other = if topology % 3 == MESH { PeerId(2) } else { PeerId::AUTHORITY };
        let link = if direction % 2 == 0 { (PeerId(1), other) } else { (other, PeerId(1)) };
        let (messages, mut end) = (&messages[..messages.len().min(1000)], 0);
        play(topology, |from, to, packet| {
            if (from, to) != link || packet[0] < DATA {
                return;
            }
            let mut rest = &packet[8..];
            if packet[0] > DATA {
                take_varint(&mut rest);
            }
            if delay == 0 {
                packet.truncate(packet.len() - rest.len());
                [end, messages.len()].into_iter().for_each(|it| put_varint(packet, it));
                return packet.extend(messages);
            }
            let mut offset = 0;
            while !rest.is_empty() {
                let (gap, len) = (take_varint(&mut rest), take_varint(&mut rest));
                (offset, rest) = (offset + gap + len, &rest[len..]);
            }
            (end, delay) = (end.max(offset), delay - 1);
        })
    },
};

/// The third topology, 0, has a simulating authority.
const RELAY: u8 = 1;
const MESH: u8 = 2;

/// The kind of a packet with a header of 8 bytes. The next kind has a clock too. Pieces of the
/// stream follow, each a gap, a length and its bytes.
const DATA: u8 = 6;

fn take_varint(bytes: &mut &[u8]) -> usize {
    let (&byte, rest) = bytes.split_first().expect("a session wrote it");
    *bytes = rest;
    usize::from(byte & 0x7f) | if byte < 0x80 { 0 } else { take_varint(bytes) << 7 }
}

fn put_varint(bytes: &mut Vec<u8>, mut value: usize) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

/// Plays a match in which `tamper` sees each packet's sender, receiver and bytes, less the
/// checksum. With an authority, the last player joins late.
fn play(topology: u8, mut tamper: impl FnMut(PeerId, PeerId, &mut Vec<u8>)) -> Option<()> {
    let is_mesh = topology % 3 == MESH;
    let settings =
        || Settings::default().with_record(true).with_timeout(Duration::from_millis(400));
    let mut players = [0, 1, 2].map(|seat| {
        let others = (0..3).filter(|&it| it != seat).map(|it| (it, PeerId(it as u32)));
        match is_mesh {
            true => Session::<Sum>::mesh(setup(), settings(), &[seat], &others.collect::<Vec<_>>()),
            false => Session::client(setup(), settings(), &[seat]),
        }
        .unwrap()
    });
    let start = if topology % 3 == RELAY { Authority::<Sum>::relay } else { Authority::simulating };
    let mut authority = start(setup(), settings()).unwrap();
    let mut rng = fp_math::Rng::new(1);
    for frame in 0..80 {
        let now = Duration::from_millis(34) * frame;
        if let Some(seat) = [0, 1, 25].into_iter().position(|it| it == frame) {
            authority.admit(PeerId(seat as u32), &[seat]).unwrap();
        }
        let mut packets = Vec::new();
        for (id, player) in (0..).map(PeerId).zip(&mut players) {
            player.update(now, |prompt| prompt.bot(&mut rng));
            packets.extend(std::iter::from_fn(|| player.poll_packet()).map(|it| (id, it)));
        }
        authority.update(now);
        let downward = std::iter::from_fn(|| authority.poll_packet());
        packets.extend(downward.map(|it| (PeerId::AUTHORITY, it)));
        for (from, mut packet) in packets {
            edit_under_checksum(&mut packet.bytes, |bytes| tamper(from, packet.to, bytes));
            match players.get_mut(packet.to.0 as usize) {
                Some(player) => player.receive(from, &packet.bytes, now),
                None => authority.receive(from, &packet.bytes, now),
            }
        }
    }
    for player in &mut players {
        Replay::from_bytes(&player.take_replay_bytes()).expect("a session's own replay must open");
    }
    (players[0].confirmed_tick() > 0).then_some(())
}

/// A packet ends in 3 bytes of checksum, seeded with the number of its connection.
fn edit_under_checksum(packet: &mut Vec<u8>, edit: impl FnOnce(&mut Vec<u8>)) {
    let checksum = |seed, body: &[u8]| XxHash3_64::oneshot_with_seed(seed, body).to_le_bytes();
    let len = packet.len() - 3;
    // An edited handshake can leave any number, and then the packet is passed on as it is.
    if let Some(seed) = (0..8).find(|&it| checksum(it, &packet[..len]).starts_with(&packet[len..]))
    {
        packet.truncate(len);
        edit(packet);
        packet.extend_from_slice(&checksum(seed, packet)[..3]);
    }
}
