//! Packets on their way out, and the count of those that were dropped on their way in.

use super::DropReason;
use crate::{DroppedPackets, wire::Control};
use std::collections::VecDeque;

/// The most packets that wait for the caller. After that the oldest are lost, as on a real link.
const MAX_WAITING: usize = 1024;

/// Names the other end of a connection. The caller chooses the numbers, and maps them to addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u32);

impl PeerId {
    /// Where a client's packets go.
    pub const AUTHORITY: Self = Self(u32::MAX);
}

/// Bytes for the caller to send.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packet {
    /// Who they are for.
    pub to: PeerId,
    /// At most [`MAX_PACKET_BYTES`](crate::MAX_PACKET_BYTES), unless `reliable`.
    pub bytes: Vec<u8>,
    /// Set only under [`Settings::reliable_transfers`](crate::Settings): the bytes must arrive
    /// whole and in order at [`Session::receive_reliable`](crate::Session::receive_reliable).
    pub reliable: bool,
}

#[derive(Default)]
pub(crate) struct PacketQueue {
    packets: VecDeque<Packet>,
    pub(crate) dropped: DroppedPackets,
}

impl PacketQueue {
    pub(crate) fn push(&mut self, packet: Packet) {
        if self.packets.len() == MAX_WAITING {
            self.packets.pop_front();
        }
        self.packets.push_back(packet);
    }

    pub(crate) fn send(&mut self, to: PeerId, bytes: Vec<u8>) {
        self.push(Packet { to, bytes, reliable: false });
    }

    pub(crate) fn control(&mut self, to: PeerId, control: Control) {
        self.send(to, control.to_bytes());
    }

    /// Sends a control packet three times, as the last of a connection is never retransmitted.
    pub(crate) fn send_redundantly(&mut self, to: PeerId, control: Control) {
        (0..3).for_each(|_| self.send(to, control.to_bytes()));
    }

    pub(crate) fn pop(&mut self) -> Option<Packet> {
        self.packets.pop_front()
    }

    pub(crate) fn count(&mut self, reason: DropReason) {
        match reason {
            DropReason::Duplicate => self.dropped.duplicate += 1,
            DropReason::OutOfRange => self.dropped.out_of_range += 1,
        }
    }
}
