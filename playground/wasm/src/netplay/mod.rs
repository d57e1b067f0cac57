//! Two peers of one match, and the bad link between them.

mod games;
mod joyride;
mod peer;

pub(crate) use games::Keys;

use crate::{Fallible, canvas::Canvas, request::hex};
use fp_rollback::{
    Game, PeerId, Setup,
    testing::{LinkProfile, SimulatedLink},
};
use fp_samples::{Dodgeball, Fighter, Joyride, Shove};
use games::Shown;
use peer::Peer;
use serde_json::{Value, json};
use std::time::Duration;

/// A longer frame is cut to this, so that a hidden tab pauses the match and does not time out.
const MAX_FRAME: Duration = Duration::from_millis(100);
/// How often the peers' confirmed hashes are compared.
const CHECK_TICKS: u32 = 60;

/// A match of any game.
pub(crate) trait Netplay {
    fn setting(&self) -> Value;
    /// Packets that are under way arrive as they would have.
    fn set_link(&mut self, round_trip: Duration, loss: f64) -> Fallible;
    /// Lets time pass. Without `keys`, a bot plays the first seat too.
    fn play(&mut self, elapsed: Duration, keys: Option<Keys>) -> Value;
    fn draw(&mut self, peer: usize, smooth: bool, canvas: &mut Canvas) -> Fallible<Value>;
}

pub(crate) fn start(game: &str, seed: u64) -> Fallible<Box<dyn Netplay>> {
    Ok(match game {
        Shove::NAME => Box::new(Pair::<Shove>::new(seed)?),
        Fighter::NAME => Box::new(Pair::<Fighter>::new(seed)?),
        Dodgeball::NAME => Box::new(Pair::<Dodgeball>::new(seed)?),
        Joyride::NAME => Box::new(Pair::<Joyride>::new(seed)?),
        _ => return Err(format!("no game is named {game:?}").into()),
    })
}

struct Pair<G: Game> {
    /// The first has seat 0, and the second all the others.
    peers: [Peer<G>; 2],
    /// Toward each peer.
    links: [SimulatedLink; 2],
    now: Duration,
    /// The latest tick whose hashes were compared, and the hashes.
    checked: Option<(u32, [u64; 2])>,
}

fn links(profile: &LinkProfile) -> Fallible<[SimulatedLink; 2]> {
    Ok([SimulatedLink::new(profile.clone(), 1)?, SimulatedLink::new(profile.clone(), 2)?])
}

impl<G: Shown> Pair<G> {
    fn new(seed: u64) -> Fallible<Self> {
        let config = G::with_bodies(48).unwrap_or_else(fp_arena::State::initial);
        let setup = Setup::new(G::PLAYERS, config).with_seed(seed);
        let mut peers = [Peer::new(setup, 0)?, Peer::new(setup, 1)?];
        peers.iter_mut().for_each(|peer| peer.session.request_hash(CHECK_TICKS));
        Ok(Self {
            peers,
            links: links(&LinkProfile::default())?,
            now: Duration::ZERO,
            checked: None,
        })
    }

    fn compare_hashes(&mut self) {
        if let [Some((tick, first)), Some((_, second))] = self.peers.each_ref().map(|it| it.hashed)
        {
            self.checked = Some((tick, [first, second]));
            let ahead = self.peers.iter().map(|it| it.session.confirmed_tick()).fold(0, u32::max);
            for peer in &mut self.peers {
                peer.hashed = None;
                peer.session.request_hash((ahead + 1).next_multiple_of(CHECK_TICKS));
            }
        }
    }
}

impl<G: Shown> Netplay for Pair<G> {
    fn setting(&self) -> Value {
        json!({ "setting": self.peers[0].session.game().setting(), "keys": G::KEYS })
    }

    fn set_link(&mut self, round_trip: Duration, loss: f64) -> Fallible {
        let profile = LinkProfile::new(round_trip, round_trip / 20, loss);
        Ok(self.links.iter_mut().try_for_each(|link| link.set_profile(profile.clone()))?)
    }

    fn play(&mut self, elapsed: Duration, keys: Option<Keys>) -> Value {
        self.now += elapsed.min(MAX_FRAME);
        for (index, peer) in self.peers.iter_mut().enumerate() {
            while let Some(bytes) = self.links[index].receive(self.now) {
                peer.session.receive(PeerId(1 - index as u32), &bytes, self.now);
            }
            peer.update(self.now, keys.filter(|_| index == 0));
            while let Some(packet) = peer.session.poll_packet() {
                self.links[1 - index].send(packet.bytes, self.now);
            }
        }
        self.compare_hashes();
        json!({
            "checked": self.checked.map(|(tick, hashes)| json!({ "tick": tick, "hashes": hashes.map(hex) })),
            "result": self.peers[1].result.as_ref().and(self.peers[0].result.as_ref()),
        })
    }

    fn draw(&mut self, peer: usize, smooth: bool, canvas: &mut Canvas) -> Fallible<Value> {
        Ok(self.peers.get_mut(peer).ok_or("there are two peers")?.draw(self.now, smooth, canvas))
    }
}
