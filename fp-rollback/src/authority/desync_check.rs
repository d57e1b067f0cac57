//! Checks the clients' hashes and endings: against the authority's own, or by majority.

use super::{
    Authority, AuthorityEvent,
    handshake::{ClientConnection, PendingTransfer},
};
use crate::{Ending, Game, HASH_INTERVAL};

/// How many known hashes are kept. Older ones of a client go unchecked.
const KEPT_HASHES: usize = 64;

/// The value that more than half of the `voters` gave.
fn majority<T: PartialEq + Copy>(
    votes: impl Iterator<Item = T> + Clone,
    voters: usize,
) -> Option<T> {
    votes.clone().find(|vote| 2 * votes.clone().filter(|other| other == vote).count() > voters)
}

impl<G: Game> Authority<G> {
    /// Notes the hash of a tick, or that the players cannot agree on it.
    pub(super) fn record_hash(&mut self, tick: u32, hash: Option<u64>) {
        if self.hashes.len() == KEPT_HASHES {
            self.hashes.pop_front();
        }
        self.hashes.push_back((tick, hash));
    }

    /// The connected players. Spectators have no vote.
    fn voters(&self) -> impl Iterator<Item = &ClientConnection<G>> + Clone {
        let players = self.clients.values().filter(|client| !client.seats.is_empty());
        players.filter_map(|client| client.link.as_ref())
    }

    fn last_known_hash(&self) -> u32 {
        self.hashes.back().map_or(0, |&(tick, _)| tick)
    }

    /// Takes hashes and the ending from the majority of the players, as a relay has no state.
    pub(super) fn count_votes(&mut self) {
        let voters = self.voters().count();
        let hashes = || self.voters().flat_map(|link| link.hashes.iter().copied());
        let decide = |tick: u32| {
            let vote = move |link: &ClientConnection<G>| {
                link.hashes.iter().find(|it| it.0 == tick).copied()
            };
            let votes = self.voters().filter_map(vote).map(|(_, hash)| hash);
            let winner = majority(votes.clone(), voters);
            (winner.is_some() || votes.count() == voters).then_some((tick, winner))
        };
        let is_open = |&tick: &u32| tick > self.last_known_hash() && tick % HASH_INTERVAL == 0;
        let open = hashes().map(|(tick, _)| tick).filter(is_open);
        if let Some((tick, hash)) = open.filter_map(decide).min() {
            self.record_hash(tick, hash);
            if let (Some(recorder), Some(hash)) = (&mut self.recorder, hash) {
                recorder.hash(tick, hash);
            }
        }

        let reported_endings = self.voters().filter_map(|link| link.reported_ending);
        let disputed = (reported_endings.clone().count() == voters)
            .then(|| reported_endings.clone().max_by_key(|reported_ending| reported_ending.tick))
            .flatten()
            .map(|latest| Ending { outcome: None, ..latest });
        if let Some(ending) = majority(reported_endings, voters).or(disputed) {
            self.finish(ending);
        }
    }

    /// Finds the clients whose state is wrong, and has them repaired or told.
    pub(super) fn check_clients(&mut self) {
        let last_known = self.last_known_hash();
        for (&peer, client) in &mut self.clients {
            let Some(link) = client.link.as_mut().filter(|it| it.pending == PendingTransfer::None)
            else {
                continue;
            };
            let mut wrong = None;
            while let Some((tick, hash)) = link.hashes.pop_front_if(|it| it.0 <= last_known) {
                let is_wrong = self.hashes.iter().any(|it| it.0 == tick && it.1 != Some(hash));
                wrong = wrong.or((is_wrong && tick > link.trusted_after).then_some(tick));
            }
            let is_wrong_ending = |reported_ending: &Ending<_>| match &self.ending {
                Some(ending) => {
                    (ending.tick, ending.hash) != (reported_ending.tick, reported_ending.hash)
                }
                None => self.world.is_some(),
            };
            let wrong_ending = link
                .reported_ending
                .filter(|it| it.tick > link.trusted_after && is_wrong_ending(it));
            let Some(tick) = wrong.or(wrong_ending.map(|reported_ending| reported_ending.tick))
            else {
                continue;
            };
            if self.world.is_some() {
                link.pending = PendingTransfer::Repair;
            } else if core::mem::replace(&mut link.is_told_of_desync, true) {
                continue;
            } else {
                link.connection.outgoing.desync(tick);
            }
            self.stats.desyncs += 1;
            self.events.push(AuthorityEvent::Desync { peer, tick });
        }
    }
}
