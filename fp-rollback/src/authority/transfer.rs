//! Brings a client up to date: with a state, or with a relay's whole history.

use super::{Authority, handshake::PendingTransfer};
use crate::{
    CloseReason, Game, Packet, PeerId,
    wire::{CloseCode, MAX_TRANSFER_BYTES, MessageBuffer, compress},
};
use core::time::Duration;

/// The least time between two transfers to one client, as each costs a compression.
const TRANSFER_INTERVAL: Duration = Duration::from_secs(1);

impl<G: Game> Authority<G> {
    /// Starts at most one state transfer an update, so that many joiners cannot delay a tick.
    pub(super) fn serve_transfers(&mut self, now: Duration) {
        let mut due = None;
        for (&peer, client) in &mut self.clients {
            let Some(link) = &mut client.link else { continue };
            if self.tick == 0 {
                link.pending = PendingTransfer::None;
            }
            // A second state must not pile up behind the first.
            let is_free = link.connection.backlog() <= link.transfer_bytes / 4 + 4096;
            let is_ready = link.connection.has_received() && now >= client.next_transfer && is_free;
            if link.pending != PendingTransfer::None && is_ready {
                due = due.or(Some((peer, link.pending)));
            }
        }
        let Some((peer, pending)) = due else { return };
        match self.pack(pending) {
            Some(compressed) => self.transfer(peer, pending, &compressed, now),
            None => self.kick(peer, CloseCode::TooLate, CloseReason::TooLate),
        }
    }

    /// The compressed messages of a transfer, or `None` if they exceed the limit.
    fn pack(&self, pending: PendingTransfer) -> Option<Vec<u8>> {
        let mut messages = MessageBuffer::default();
        let bytes = match &self.world {
            Some(world) => {
                messages.state(self.tick, pending == PendingTransfer::Repair, &world.arena);
                if pending == PendingTransfer::Join {
                    self.writer.write_baseline(&mut messages);
                }
                messages.bytes()
            }
            None => self.history.as_ref()?.bytes(),
        };
        let fits = |bytes: &[u8]| bytes.len() <= MAX_TRANSFER_BYTES;
        fits(bytes).then(|| compress(bytes)).filter(|compressed| fits(compressed))
    }

    fn transfer(
        &mut self,
        peer: PeerId,
        pending: PendingTransfer,
        compressed: &[u8],
        now: Duration,
    ) {
        let Some(client) = self.clients.get_mut(&peer) else { return };
        let Some(link) = &mut client.link else { return };
        client.next_transfer = now + TRANSFER_INTERVAL;
        (link.pending, link.transfer_bytes) = (PendingTransfer::None, compressed.len());
        if self.world.is_some() {
            link.trusted_after = self.tick;
        }
        if self.settings.reliable_transfers {
            link.connection.outgoing.reliable_transfer();
            let bytes = [&client.epoch.to_le_bytes(), compressed].concat();
            self.packets.push(Packet { to: peer, bytes, reliable: true });
        } else {
            link.connection.outgoing.transfer(compressed);
        }
        if let (PendingTransfer::Join, Some(ending)) = (pending, &self.ending) {
            link.connection.outgoing.ended(self.writer.format.types(), ending);
        }
    }
}
