//! Where a game's own services meet the server.

use crate::Join;
use fp_rollback::{Ending, Game};
use std::net::SocketAddr;

/// A client that asks for a place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Applicant {
    /// Where it connects from.
    pub address: SocketAddr,
    /// Whatever the client sent, such as a signed ticket from your login service.
    pub credentials: String,
    /// What it asks for.
    pub join: Join,
    /// How many seats it asks for.
    pub seats: usize,
    /// For [`Host::admit`] to set. It starts as 0, as a client cannot be trusted to rate itself.
    pub skill: i32,
    /// For [`Host::admit`] to change. It starts as the round trip in milliseconds, and 0.
    pub location: [i32; 2],
}

/// Who is in a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lineup {
    /// Counts the matches of one run of the server, from 1.
    pub match_id: u64,
    /// The room's code in capitals, or a random one.
    pub code: String,
    /// By seat. The teams take turns, so seat `n` is in team `n % teams`. The game sees a seat with
    /// nobody as [vacant](fp_rollback::SeatStatus::Vacant), and can put a bot in it.
    pub seats: Vec<Option<Applicant>>,
}

/// A server's hooks. They run on the threads of the matches, so they must not block.
///
/// A closure from a [`Lineup`] to a configuration is a host that admits everybody.
pub trait Host<G: Game>: Send + Sync + 'static {
    /// Chooses a match's configuration.
    fn config(&self, lineup: &Lineup) -> G::Config;

    /// Lets a client in, or gives it a reason why not. It is asked on reconnections too.
    fn admit(&self, applicant: &mut Applicant) -> Result<(), String> {
        let _ = applicant;
        Ok(())
    }

    /// What the game is told about a player who has just taken `seat`, at the start or later: a name
    /// and a loadout that you have checked, say. It arrives as
    /// [`Tick::authority_command`](fp_rollback::Tick::authority_command), before the seat's first input.
    fn player_data(&self, applicant: &Applicant, seat: usize) -> Option<G::Command> {
        let _ = (applicant, seat);
        None
    }

    /// Receives a match's result, once. It is `None` if all left or the server shut down.
    fn finished(&self, lineup: &Lineup, ending: Option<&Ending<G::Outcome>>) {
        let _ = (lineup, ending);
    }
}

impl<G: Game, F: Fn(&Lineup) -> G::Config + Send + Sync + 'static> Host<G> for F {
    fn config(&self, lineup: &Lineup) -> G::Config {
        self(lineup)
    }
}
