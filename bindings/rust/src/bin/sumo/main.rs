//! Plays sumo from a script.
//!
//! - `sumo local REPLAY` prints the events and hashes of a local match, and records it.
//! - `sumo host` starts a server, prints its address and fingerprint, and plays in it over a bad link.

mod game;

use anyhow::{Result, bail, ensure};
use core::time::Duration;
use fp_math::vec2;
use fp_net::{
    Client, ClientSettings, Join, Lineup, Server, ServerSettings, Trust, matchmaking::Rules,
};
use fp_rollback::{Event, Prompt, Session, Settings, Setup, testing::LinkProfile};
use game::{Pad, Sumo};

const CRATES: u32 = 6;
const FRAME: Duration = Duration::from_micros(16_667);
/// Long enough for a machine that is busy with other work.
const PATIENCE: Duration = Duration::from_secs(60);

fn controls(prompt: &Prompt<'_, Sumo>) -> Pad {
    Pad::scripted(prompt.seat as u32, prompt.tick)
}

fn local(replay: &str) -> Result<()> {
    let setup = Setup::new(3, CRATES).with_seed(7);
    let mut session = Session::<Sumo>::local(setup, Settings::default().with_record(true))?;
    let mut frame = 0;
    while !session.is_done() {
        if frame % 60 == 0 {
            println!("tick {} hash {:016x}", session.confirmed_tick(), session.confirmed().hash());
            session.command(1, vec2!(1, -2))?;
        }
        session.update(FRAME * frame, controls);
        while let Some(event) = session.poll_event() {
            match event {
                Event::Confirmed { tick, event, .. } => println!("tick {tick} seat {event} fell"),
                Event::Finished(end) => {
                    println!(
                        "finished with {} falls, hash {:016x}",
                        end.outcome.unwrap_or(0),
                        end.hash
                    );
                }
                _ => {}
            }
        }
        frame += 1;
    }
    Ok(std::fs::write(replay, session.take_replay_bytes())?)
}

fn host() -> Result<()> {
    let settings = Settings::default().with_timeout(PATIENCE).with_connect_timeout(PATIENCE);
    let rules = Rules::default().with_team_size(1).with_bots_after(PATIENCE);
    let server = ServerSettings::default().with_rules(rules).with_session(settings.clone());
    let server = Server::start::<Sumo>(server, |_: &Lineup| CRATES)?;
    println!("{} {}", server.address(), server.fingerprint());

    let link = LinkProfile::new(Duration::from_millis(150), Duration::from_millis(30), 0.1);
    let client = ClientSettings::new(Trust::Pinned(server.fingerprint()))
        .with_join(Join::Room("sumo".into()))
        .with_session(settings)
        .with_link(Some(link));
    let mut client = Client::<Sumo>::connect(server.address(), client)?;
    while !client.session().is_some_and(Session::is_done) {
        client.update(controls)?;
        while let Some(event) = client.session_mut().and_then(Session::poll_event) {
            match event {
                Event::Finished(end) => println!("finished with hash {:016x}", end.hash),
                Event::Desync(desync) => bail!("{desync}"),
                Event::Closed(reason) => bail!(reason),
                _ => {}
            }
        }
        std::thread::sleep(FRAME);
    }
    ensure!(client.session().is_some_and(|it| it.stats().rollbacks > 0), "nothing was rolled back");
    drop(client);
    // The other player may still be on its last ticks.
    while server.stats().matches > 0 {
        std::thread::sleep(FRAME);
    }
    Ok(())
}

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, replay] if command == "local" => local(replay),
        [command] if command == "host" => host(),
        _ => bail!("usage: sumo local REPLAY | sumo host"),
    }
}
