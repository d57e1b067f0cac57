//! A connection: an ordered stream of bytes each way, over packets that may be lost.
//!
//! Packets leave at a steady rate. New bytes ride in several packets in a row, so a loss costs one
//! packet interval instead of a round trip. What is still missing after that is repaired inside
//! the packets that would have left anyway.

mod estimator;
mod overload;
mod packet_queue;
mod receive_buffer;
mod send_buffer;

pub use estimator::LinkStats;
pub(crate) use packet_queue::PacketQueue;
pub use packet_queue::{Packet, PeerId};
pub(crate) use receive_buffer::ReceiveBuffer;

use crate::{
    Settings,
    wire::{Control, Data, MessageBuffer},
};
use core::time::Duration;
use estimator::LinkEstimator;
use fp_math::Fp;
use overload::OverloadDetector;
use send_buffer::{ChunkIds, SendBuffer};
use std::collections::VecDeque;

/// The time between two attempts at the handshake.
pub(crate) const HELLO_INTERVAL: Duration = Duration::from_millis(100);

/// What IPv4 and UDP add to a packet.
pub(crate) const HEADER_BYTES: usize = 28;

/// How many packets before the newest the acknowledgement bits cover. Older ones are dropped.
const ACK_WINDOW: u64 = 16;

/// A packet further ahead than this cannot be of this connection: it would have timed out.
const MAX_SEQUENCE_JUMP: i16 = 16_000;

const MAX_PACKETS_IN_FLIGHT: usize = 512;

/// The most packets of one interval. The peer's acknowledgement bits then cover each one twice.
const MAX_BURST: u64 = ACK_WINDOW / 2;

/// The longest wait for the first acknowledgement, which takes up to two round trips.
const MAX_FIRST_ACK_WAIT: Duration = Duration::from_secs(30);

/// Whether a packet carries the sender's clock. About one in four does, at gaps of 3, 4 and 4, so
/// that no periodic loss takes them all.
fn carries_clock(sequence: u64) -> bool {
    matches!(sequence % 11, 0 | 3 | 7)
}

/// Why a well-formed packet was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DropReason {
    Duplicate,
    OutOfRange,
}

struct Sent {
    sequence: u64,
    at: Duration,
    chunks: ChunkIds,
    is_acked: bool,
}

pub(crate) struct Connection {
    epoch: u32,
    /// Messages for the next packet.
    pub(crate) outgoing: MessageBuffer,
    pub(crate) receive_buffer: ReceiveBuffer,
    pub(crate) estimator: LinkEstimator,
    send_buffer: SendBuffer,
    interval: Duration,
    next_send: Duration,
    /// How many packets may leave in one interval. All but the first are only for unsent bytes.
    burst: u64,
    overload: OverloadDetector,
    /// Whether an overload has been reported: this side's, and the peer's.
    is_overload_reported: [bool; 2],
    /// The number of the last packet sent. The first is 1.
    sequence: u64,
    in_flight: VecDeque<Sent>,
    newest_acked: u64,
    /// When `newest_acked` last rose, which proves that both directions work.
    last_progress: Duration,
    newest_received: u64,
    received_bits: u16,
    received_at: Duration,
}

impl Connection {
    pub(crate) fn new(epoch: u32, settings: &Settings, now: Duration) -> Self {
        let interval = Duration::from_secs(1) / settings.packet_rate;
        let budget = u64::from(settings.max_kbit_per_s) * 125 / u64::from(settings.packet_rate);
        let largest = (settings.max_packet_bytes + HEADER_BYTES) as u64;
        let burst = budget.div_ceil(largest).min(MAX_BURST);
        let packet_bytes = (budget / burst).min(largest) as usize - HEADER_BYTES;
        Self {
            epoch,
            outgoing: MessageBuffer::default(),
            receive_buffer: ReceiveBuffer::default(),
            estimator: LinkEstimator::new(interval, now),
            send_buffer: SendBuffer::new(packet_bytes - Data::OVERHEAD, settings.redundancy, burst),
            interval,
            next_send: now,
            burst,
            overload: OverloadDetector::new(settings, burst, packet_bytes),
            is_overload_reported: [false; 2],
            sequence: 0,
            in_flight: VecDeque::new(),
            newest_acked: 0,
            last_progress: now,
            newest_received: 0,
            received_bits: 0,
            received_at: Duration::ZERO,
        }
    }

    /// Whether any data has come in.
    pub(crate) fn has_received(&self) -> bool {
        self.newest_received > 0
    }

    /// How long the peer has acknowledged nothing new.
    pub(crate) fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_progress)
    }

    /// Whether the peer counts as gone. Before its first acknowledgement the silence includes the
    /// round trip, which may be longer than the time-out.
    pub(crate) fn has_timed_out(&self, now: Duration, settings: &Settings) -> bool {
        let first_wait = settings.connect_timeout.min(MAX_FIRST_ACK_WAIT);
        let silence = self.silence(now);
        silence > settings.timeout && (self.newest_acked > 0 || silence > first_wait)
    }

    /// Notes that the peer says it is overloaded. True the first time.
    pub(crate) fn note_peer_overload(&mut self) -> bool {
        !core::mem::replace(&mut self.is_overload_reported[1], true)
    }

    /// Takes `pause` off the silence: the peer could not be heard while this side was not running.
    pub(crate) fn discount_silence(&mut self, pause: Duration, now: Duration) {
        self.last_progress = (self.last_progress + pause).min(now);
    }

    /// Bytes that the peer has not acknowledged.
    pub(crate) fn backlog(&self) -> usize {
        self.send_buffer.len() + self.outgoing.bytes().len()
    }

    /// Queues the packets that are due. The first time that the stream outgrows the bandwidth
    /// limit, it gives the kbit/s that would suffice.
    pub(crate) fn send(
        &mut self,
        now: Duration,
        clock: Option<Fp>,
        tick_rate: u32,
        to: PeerId,
        packets: &mut PacketQueue,
    ) -> Option<u32> {
        // A little early is on time, or a caller at a multiple of the rate would keep missing it.
        if now + self.interval / 8 < self.next_send {
            return None;
        }
        self.next_send = (self.next_send + self.interval).max(now + self.interval / 2);
        self.estimator.on_interval(now);
        self.overload.on_queued(&self.outgoing);
        self.send_buffer.extend(self.outgoing.bytes());
        self.outgoing.clear();
        for _ in 0..self.burst {
            packets.send(to, self.next_packet(now, clock));
            if self.send_buffer.sendable() == 0 {
                break;
            }
        }

        // Bytes that wait for acknowledgements, as in an outage, do not count.
        let is_starved = self.send_buffer.sendable() > 0;
        let unsent = if is_starved { self.send_buffer.unsent() } else { 0 };
        let needed_kbit_per_s = self.overload.check(unsent, tick_rate, now)?;
        packets.control(to, Control::Overloaded { epoch: self.epoch, needed_kbit_per_s });
        let is_reported = core::mem::replace(&mut self.is_overload_reported[0], true);
        (!is_reported).then_some(needed_kbit_per_s)
    }

    fn next_packet(&mut self, now: Duration, clock: Option<Fp>) -> Vec<u8> {
        self.sequence += 1;
        let chunks = self.send_buffer.select(self.sequence, self.newest_acked);
        let ack_delay = now.saturating_sub(self.received_at).as_millis();
        let data = Data {
            sequence: self.sequence as u16,
            ack: self.newest_received as u16,
            ack_bits: self.received_bits,
            ack_delay_ms: ack_delay.try_into().unwrap_or(u8::MAX),
            clock: clock.filter(|_| carries_clock(self.sequence)),
            segments: self.send_buffer.segments(&chunks),
        };
        let bytes = data.to_bytes(self.epoch);
        if self.in_flight.len() == MAX_PACKETS_IN_FLIGHT {
            self.in_flight.pop_front();
        }
        self.in_flight.push_back(Sent {
            sequence: self.sequence,
            at: now,
            chunks,
            is_acked: false,
        });
        self.estimator.on_send(bytes.len());
        bytes
    }

    /// Takes in a packet of `len` bytes, and gives its clock if it is the newest so far.
    pub(crate) fn receive(
        &mut self,
        data: &Data<'_>,
        len: usize,
        now: Duration,
    ) -> Result<Option<Fp>, DropReason> {
        let ahead = data.sequence.wrapping_sub(self.newest_received as u16) as i16;
        let ack_age = u64::from((self.sequence as u16).wrapping_sub(data.ack));
        let is_in_range = (-(ACK_WINDOW as i16)..=MAX_SEQUENCE_JUMP).contains(&ahead)
            && ack_age <= self.sequence.min(MAX_SEQUENCE_JUMP as u64)
            && data.segments.iter().all(|segment| self.receive_buffer.has_room_for(segment));
        if !is_in_range {
            return Err(DropReason::OutOfRange);
        }
        self.note_received(ahead, now)?;
        self.estimator.on_receive(len);
        data.segments.iter().for_each(|segment| self.receive_buffer.insert(segment));
        self.note_acked(self.sequence - ack_age, data, now);
        Ok(data.clock.filter(|_| ahead > 0))
    }

    fn note_received(&mut self, ahead: i16, now: Duration) -> Result<(), DropReason> {
        let distance = u32::from(ahead.unsigned_abs());
        if ahead > 0 {
            let bits = u32::from(self.received_bits) << 1 | u32::from(self.newest_received > 0);
            self.received_bits = bits.unbounded_shl(distance - 1) as u16;
            self.newest_received += u64::from(distance);
            self.received_at = now;
        } else if ahead == 0 || self.received_bits >> (distance - 1) & 1 == 1 {
            return Err(DropReason::Duplicate);
        } else {
            self.received_bits |= 1 << (distance - 1);
        }
        Ok(())
    }

    fn note_acked(&mut self, ack: u64, data: &Data<'_>, now: Duration) {
        let bits = u32::from(data.ack_bits) << 1 | 1;
        for sent in self.in_flight.iter_mut().take_while(|sent| sent.sequence <= ack) {
            let age = ack - sent.sequence;
            if sent.is_acked || age > ACK_WINDOW || bits >> age & 1 == 0 {
                continue;
            }
            sent.is_acked = true;
            self.send_buffer.acknowledge(&sent.chunks);
            if age == 0 && data.ack_delay_ms < u8::MAX {
                let held = Duration::from_millis(data.ack_delay_ms.into());
                self.estimator.on_round_trip(now.saturating_sub(sent.at + held));
            }
        }
        if ack > self.newest_acked {
            (self.newest_acked, self.last_progress) = (ack, now);
        }
        let is_settled = |sent: &mut Sent| sent.is_acked || sent.sequence + ACK_WINDOW <= ack;
        while let Some(sent) = self.in_flight.pop_front_if(is_settled) {
            self.estimator.on_settled(sent.is_acked);
        }
    }
}
