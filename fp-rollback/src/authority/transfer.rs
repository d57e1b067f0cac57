//! Brings a client up to date: with a state, or with a relay's whole history.

use super::{Authority, member::Need};
use crate::{
    CloseReason, Game, Packet, PeerId,
    wire::{Farewell, MAX_TRANSFER_BYTES, Script, compress},
};
use core::time::Duration;

/// The least time between two transfers to one client, as each costs a compression.
const TRANSFER_INTERVAL: Duration = Duration::from_secs(1);

impl<G: Game> Authority<G> {
    /// Serves one client that is owed something, so that a crowd cannot hold up a tick.
    pub(super) fn serve_transfers(&mut self, now: Duration) {
        let mut owed = None;
        for (&peer, member) in &mut self.members {
            let Some(link) = &mut member.link else { continue };
            if self.tick == 0 {
                link.need = Need::Nothing;
            }
            // A second state must not pile up behind the first.
            let is_free = link.connection.backlog() <= link.transfer_bytes / 4 + 4096;
            let is_ready = link.connection.has_heard() && now >= member.next_transfer && is_free;
            if link.need != Need::Nothing && is_ready {
                owed = owed.or(Some((peer, link.need)));
            }
        }
        let Some((peer, need)) = owed else { return };
        match self.pack(need) {
            Some(compressed) => self.transfer(peer, need, &compressed, now),
            None => self.expel(peer, Farewell::TooLate, CloseReason::TooLate),
        }
    }

    /// The compressed messages that meet a need, unless they are too large.
    fn pack(&self, need: Need) -> Option<Vec<u8>> {
        let mut script = Script::default();
        let messages = match &self.world {
            Some(world) => {
                script.state(self.tick, need == Need::Repair, world.arena.state_bytes());
                if need == Need::Past {
                    self.writer.introduce(&mut script);
                }
                script.bytes()
            }
            None => self.history.as_ref()?.bytes(),
        };
        let fits = |bytes: &[u8]| bytes.len() <= MAX_TRANSFER_BYTES;
        fits(messages).then(|| compress(messages)).filter(|compressed| fits(compressed))
    }

    fn transfer(&mut self, peer: PeerId, need: Need, compressed: &[u8], now: Duration) {
        let Some(member) = self.members.get_mut(&peer) else { return };
        let Some(link) = &mut member.link else { return };
        member.next_transfer = now + TRANSFER_INTERVAL;
        (link.need, link.transfer_bytes) = (Need::Nothing, compressed.len());
        if self.world.is_some() {
            link.trusted_after = self.tick;
        }
        if self.settings.reliable_transfers {
            link.connection.draft.transfer_elsewhere();
            let bytes = [&member.epoch.to_le_bytes(), compressed].concat();
            self.mailbox.push(Packet { to: peer, bytes, reliable: true });
        } else {
            link.connection.draft.transfer(compressed);
        }
        if let (Need::Past, Some(ending)) = (need, &self.ending) {
            link.connection.draft.ended(ending);
        }
    }
}
