//! What the host tells the game about each player.

use crate::support::{pinned, room, settings, wait_until};
use fp_arena::{Arena, ShortString, Value};
use fp_net::{Applicant, Client, Host, Lineup, Server};
use fp_rollback::{Game, Setup, StartError, Tick};
use std::time::Duration;

type Name = ShortString<8>;

struct Names(Value<[Name; 2]>);

impl Game for Names {
    const NAME: &'static str = "names";
    type Input = ();
    type Config = ();
    type Command = Name;
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        Ok(Self(arena.add_value("names", [Name::EMPTY; 2])?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        for (seat, name) in arena[self.0].iter_mut().enumerate() {
            *name = tick.authority_command(seat).unwrap_or(*name);
        }
    }
}

struct Accounts;

impl Host<Names> for Accounts {
    fn config(&self, _: &Lineup) {}

    fn player_data(&self, applicant: &Applicant, _: usize) -> Option<Name> {
        Some(Name::truncated(&applicant.credentials.to_uppercase()))
    }
}

#[test]
fn a_late_joiner_brings_its_data_and_learns_the_others() {
    let mut settings = settings(2, 3600);
    settings.rules.bots_after = Duration::ZERO;
    let server = Server::start(settings, Accounts).unwrap();
    let mut clients = Vec::new();
    for (name, expected) in [("ada", ["ADA", ""]), ("bob", ["ADA", "BOB"])] {
        let settings = pinned(&server).with_join(room("den")).with_credentials(name.into());
        clients.push(Client::<Names>::connect(server.address(), settings).unwrap());
        wait_until(|| {
            clients.iter_mut().for_each(|client| client.update(|_| ()).unwrap());
            let mut sessions = clients.iter().map(Client::session);
            sessions.all(|it| it.is_some_and(|it| it.confirmed()[it.game().0] == expected))
        });
    }
}
