//! Checks the clients' hashes and endings: against the authority's own, or by majority.

use super::{
    Authority, AuthorityEvent,
    member::{Link, Need},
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
    pub(super) fn learn_hash(&mut self, tick: u32, hash: Option<u64>) {
        if self.hashes.len() == KEPT_HASHES {
            self.hashes.pop_front();
        }
        self.hashes.push_back((tick, hash));
    }

    /// The connected players. Spectators have no vote.
    fn voters(&self) -> impl Iterator<Item = &Link<G>> + Clone {
        let players = self.members.values().filter(|member| !member.seats.is_empty());
        players.filter_map(|member| member.link.as_ref())
    }

    fn last_known_hash(&self) -> u32 {
        self.hashes.back().map_or(0, |&(tick, _)| tick)
    }

    /// A relay's way to learn hashes and the ending.
    pub(super) fn count_votes(&mut self) {
        let voters = self.voters().count();
        let hashes = || self.voters().flat_map(|link| link.hashes.iter().copied());
        let decide = |tick: u32| {
            let vote = move |link: &Link<G>| link.hashes.iter().find(|it| it.0 == tick).copied();
            let votes = self.voters().filter_map(vote).map(|(_, hash)| hash);
            let winner = majority(votes.clone(), voters);
            (winner.is_some() || votes.count() == voters).then_some((tick, winner))
        };
        let is_open = |&tick: &u32| tick > self.last_known_hash() && tick % HASH_INTERVAL == 0;
        let open = hashes().map(|(tick, _)| tick).filter(is_open);
        if let Some((tick, hash)) = open.filter_map(decide).min() {
            self.learn_hash(tick, hash);
            if let (Some(recorder), Some(hash)) = (&mut self.recorder, hash) {
                recorder.hash(tick, hash);
            }
        }

        let claims = self.voters().filter_map(|link| link.claim);
        let disputed = (claims.clone().count() == voters)
            .then(|| claims.clone().max_by_key(|claim| claim.tick))
            .flatten()
            .map(|latest| Ending { outcome: None, ..latest });
        if let Some(ending) = majority(claims, voters).or(disputed) {
            self.finish(ending);
        }
    }

    /// Finds the clients whose state is wrong, and has them repaired or told.
    pub(super) fn check_clients(&mut self) {
        let last_known = self.last_known_hash();
        for (&peer, member) in &mut self.members {
            let Some(link) = member.link.as_mut().filter(|it| it.need == Need::Nothing) else {
                continue;
            };
            let mut wrong = None;
            while let Some((tick, hash)) = link.hashes.pop_front_if(|it| it.0 <= last_known) {
                let is_wrong = self.hashes.iter().any(|it| it.0 == tick && it.1 != Some(hash));
                wrong = wrong.or((is_wrong && tick > link.trusted_after).then_some(tick));
            }
            let is_false = |claim: &Ending<_>| match &self.ending {
                Some(ending) => (ending.tick, ending.hash) != (claim.tick, claim.hash),
                None => self.world.is_some(),
            };
            let false_claim = link.claim.filter(|it| it.tick > link.trusted_after && is_false(it));
            let Some(tick) = wrong.or(false_claim.map(|claim| claim.tick)) else { continue };
            if self.world.is_some() {
                link.need = Need::Repair;
            } else if core::mem::replace(&mut link.is_told_of_desync, true) {
                continue;
            } else {
                link.connection.draft.desync(tick);
            }
            self.stats.desyncs += 1;
            self.events.push(AuthorityEvent::Desync { peer, tick });
        }
    }
}
