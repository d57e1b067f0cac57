//! Apps that play on an `fp-net` server over loopback, in real time.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use bevy_transform::components::Transform;
use fp_arena::Arena;
use fp_bevy::{
    ConnectionFailed, Controls, Joining, LinkedBody, Match, SessionMessage, SessionPlugin,
};
use fp_math::{Fp, Vec2, fp, vec2};
use fp_net::{
    Client, ClientSettings, Error, Join, Lineup, Server, ServerSettings, Trust, matchmaking::Rules,
};
use fp_physics2d::{Body, BodyId, Physics, Shape};
use fp_rollback::{Event, Game, Phase, Session, Settings, Setup, StartError, Tick};
use std::time::{Duration, Instant};

/// Each seat's input is where its puck is along x. A puck's user data is its seat.
struct Pucks {
    physics: Physics,
    pucks: Vec<BodyId>,
}

impl Game for Pucks {
    const NAME: &'static str = "pucks";
    type Input = u8;
    type Config = ();
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, setup: &Setup<()>) -> Result<Self, StartError> {
        let physics = Physics::install(arena, Default::default())?;
        let puck = |seat| Body::kinematic().shape(Shape::ball(fp!(1))).user_data(seat as u64);
        let pucks = (0..setup.players).map(|seat| physics.world_mut(arena).add_body(puck(seat)));
        Ok(Self { physics, pucks: pucks.collect::<Result<_, _>>()? })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let mut world = self.physics.world_mut(arena);
        for (&puck, x) in self.pucks.iter().zip(tick.inputs()) {
            world.body_mut(puck).unwrap().set_position(vec2!(Fp::from(x), 0)).unwrap();
        }
        world.step();
    }
}

fn serve(players: usize) -> Server {
    let rules = Rules::default().with_teams(players).with_team_size(1);
    Server::start::<Pucks>(ServerSettings::default().with_rules(rules), |_: &Lineup| ()).unwrap()
}

fn join(server: &Server, join: Join) -> App {
    let settings = ClientSettings::new(Trust::Pinned(server.fingerprint())).with_join(join);
    let client = Client::<Pucks>::connect(server.address(), settings).unwrap();
    let mut app = App::new();
    app.add_plugins((TimePlugin, SessionPlugin::new(|game: &Pucks| game.physics)))
        .insert_resource(Joining::new(client));
    app
}

/// Runs frames of all the apps until something is so of each.
fn run_until(apps: &mut [App], mut is_so: impl FnMut(&mut App) -> bool) {
    let start = Instant::now();
    while apps.iter_mut().map(|app| (app.update(), is_so(app))).filter(|it| !it.1).count() > 0 {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(8));
    }
}

fn session(app: &App) -> Option<&Match<Pucks>> {
    app.world().get_resource()
}

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

/// Where each seat's puck is drawn.
fn drawn(app: &mut App) -> Vec<Vec2> {
    let mut query = app.world_mut().query::<(&LinkedBody, &Transform)>();
    let mut pucks: Vec<_> = query.iter(app.world()).collect();
    pucks.sort_by_key(|it| it.0.user_data);
    pucks.iter().map(|it| it.1.translation.truncate().into()).collect()
}

/// All that are written up to the first, and in twenty more frames.
fn failures(app: &mut [App; 1]) -> Vec<Error> {
    let (mut failures, mut frames) = (Vec::new(), 0);
    run_until(app, |app| {
        failures.extend(drain::<ConnectionFailed>(app).into_iter().map(|it| it.0));
        frames += usize::from(!failures.is_empty());
        frames > 20
    });
    failures
}

#[test]
fn two_apps_see_each_others_controls_and_one_leaves() {
    let server = serve(2);
    let mut apps = [(); 2].map(|()| join(&server, Join::default()));
    let mut starts = 0;
    run_until(&mut apps, |app| {
        let messages = drain::<SessionMessage<Pucks>>(app);
        starts += messages.iter().filter(|it| matches!(it.0, Event::Started)).count();
        session(app).is_some_and(|it| it.confirmed_tick() > 0)
    });
    assert_eq!(starts, 2);

    let seats = apps.each_mut().map(|app| {
        assert!(!app.world().contains_resource::<Joining<Pucks>>());
        let seat = session(app).unwrap().place().unwrap().seats[0];
        app.world_mut().resource_mut::<Controls<Pucks>>().set(seat, 10 + seat as u8);
        seat
    });
    run_until(&mut apps, |app| drawn(app) == [vec2!(10, 0), vec2!(11, 0)]);

    apps[1].world_mut().remove_resource::<Match<Pucks>>();
    apps[1].update();
    assert!(drawn(&mut apps[1]).is_empty());
    run_until(&mut apps[..1], |app| {
        drain::<SessionMessage<Pucks>>(app)
            .iter()
            .any(|it| matches!(it.0, Event::SeatChanged { seat, .. } if seat == seats[1]))
    });
    assert!(drain::<ConnectionFailed>(&mut apps[0]).is_empty());
}

#[test]
fn a_local_match_runs_until_the_server_gives_a_place() {
    let server = serve(2);
    let mut apps = vec![join(&server, Join::default())];
    let practice = Session::<Pucks>::local(Setup::new(3, ()), Settings::default()).unwrap();
    apps[0].insert_resource(Match::new(practice));
    run_until(&mut apps, |app| session(app).unwrap().confirmed_tick() > 5);
    assert!(session(&apps[0]).unwrap().place().is_none() && drawn(&mut apps[0]).len() == 3);

    apps.push(join(&server, Join::default()));
    run_until(&mut apps, |app| session(app).is_some_and(|it| it.place().is_some()));
    assert_eq!(drawn(&mut apps[0]).len(), 2);
}

#[test]
fn a_refusal_is_reported_once_and_starts_no_match() {
    let server = serve(1);
    let mut app = [join(&server, Join::Watch("nowhere".into()))];
    assert_eq!(failures(&mut app), [Error::Dismissed("no such match is running".into())]);
    assert!(session(&app[0]).is_none() && !app[0].world().contains_resource::<Joining<Pucks>>());
}

#[test]
fn a_server_that_stops_is_reported_once_and_the_match_stays() {
    let server = serve(1);
    let mut app = [join(&server, Join::default())];
    run_until(&mut app, |app| session(app).is_some_and(|it| *it.phase() == Phase::Running));
    drop(server);
    assert_eq!(failures(&mut app), [Error::Dismissed("the server is shutting down".into())]);
    assert_eq!(drawn(&mut app[0]).len(), 1);
}
