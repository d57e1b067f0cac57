//! Dodgeball.

use crate::support::{Script, assert_in_sync_on_a_terrible_link, watch_bots};
use fp_math::{fp, vec2};
use fp_rollback::{
    Event as SessionEvent, Setup,
    testing::{LinkProfile, Match, Topology, sync_test},
};
use fp_samples::dodgeball::{Config, Dodgeball, Event, Figure, Input};

const IDLE: Input = Input { x: 0, z: 0, act: false };
const ACT: Input = Input { act: true, ..IDLE };

fn setup(players: usize, rounds: u8) -> Setup<Config> {
    Setup::new(players, Config { rounds }).with_seed(2)
}

impl Script<Dodgeball> {
    /// Every athlete has a player, and number 0 has just thrown at number 1.
    fn thrown() -> Self {
        let mut script = Self::new(setup(6, 1));
        let mut world = script.game.physics().world(&mut script.arena);
        let ball = world.bodies().find(|body| body.is_bullet()).unwrap().id();
        world.body_mut(ball).unwrap().set_position(fp_math::vec3!(-6, 1, 0)).unwrap();
        script.until(&[], |it| it.athlete(0).is_holding);
        script.until(&[Input { x: 1, ..IDLE }], |it| it.athlete(0).position.x > fp!(-1));
        script.play(1, &[ACT]);
        assert!(script.game.ball(script.arena.view()).1);
        script
    }

    fn athlete(&self, number: usize) -> Figure {
        let view = self.arena.view();
        self.game.figures(view, view).find(|it| it.number == number).unwrap()
    }

    /// Plays until the throw is decided, and gives those who are out.
    fn decide(&mut self, inputs: &[Input]) -> Vec<usize> {
        self.until(inputs, |it| !it.game.ball(it.arena.view()).1);
        (0..6).filter(|&number| self.athlete(number).is_out).collect()
    }
}

#[test]
fn passes_the_sync_test() {
    sync_test::<Dodgeball>(setup(2, 3).with_ticks(400), 5).unwrap();
}

#[test]
fn stays_in_sync_on_a_terrible_link() {
    assert_in_sync_on_a_terrible_link::<Dodgeball>(setup(3, 3).with_ticks(300));
}

#[test]
fn the_mesh_leads_around_the_cover() {
    let script = Script::<Dodgeball>::new(setup(1, 1));
    let query = script.game.navigation().query(&script.arena);
    let length = |from, to| query.path(from, to).unwrap().length();
    assert!(length(vec2!(-7, -2.5), vec2!(-3, -2.5)) < fp!(4.01));
    assert!(length(vec2!(-7, 2.5), vec2!(-3, 2.5)) > fp!(4.7));
}

#[test]
fn a_hit_knocks_out_and_the_athlete_leaves_with_body_and_agent() {
    let mut script = Script::thrown();
    assert_eq!(script.decide(&[]), [1]);
    let bodies = script.game.physics().world(&script.arena).body_count();
    script.play(70, &[]);
    assert_eq!(script.game.physics().world(&script.arena).body_count(), bodies - 1);
    assert_eq!(script.game.navigation().agents(&script.arena).count(), 5);
}

#[test]
fn a_catch_knocks_out_the_thrower_unless_it_is_early() {
    let mut script = Script::thrown();
    script.until(&[], |it| it.game.ball(it.arena.view()).0.x > fp!(5));
    assert_eq!(script.decide(&[IDLE, ACT]), [0]);
    assert_eq!(Script::thrown().decide(&[IDLE, ACT]), [1]);
}

#[test]
fn a_step_aside_dodges() {
    assert_eq!(Script::thrown().decide(&[IDLE, Input { z: 1, ..IDLE }]), [0_usize; 0]);
}

#[test]
fn bots_keep_to_their_half_and_play_to_the_end() {
    let mut score = [0; 2];
    let events = watch_bots::<Dodgeball>(setup(1, 2).with_ticks(20_000), |game, view| {
        for Figure { number, position, .. } in game.figures(view, view) {
            assert!(position.x.is_negative() == (number % 2 == 0) && position.y.abs() < fp!(0.05));
        }
        score = game.score(view).map(usize::from);
    });
    let count = |event| events.iter().filter(|&&it| it == event).count();
    assert_eq!([0, 1].map(|team| count(Event::RoundWon(team))), score);
    assert_eq!(score[0].max(score[1]), 2, "{events:?}");
    assert!((0..6).filter(|&number| count(Event::Threw(number)) > 0).count() >= 4, "{events:?}");
}

#[test]
fn a_knock_out_is_shown_only_once_it_is_confirmed() {
    let plan = Match::<Dodgeball>::new(setup(2, 3).with_ticks(900)).with_topology(Topology::Mesh);
    let mut simulation = plan.with_link(LinkProfile::terrible()).start().unwrap();
    let (mut announced, mut withheld, mut shown) = ([false; 6], 0, 0);
    while !simulation.is_over() {
        simulation.step();
        for event in simulation.events(0) {
            if let SessionEvent::Confirmed { event: Event::KnockedOut(number), .. } = event {
                announced[*number] = true;
            }
        }
        let session = simulation.session(0);
        let figures = |certain| session.game().figures(session.predicted(), certain);
        for (figure, guess) in figures(session.confirmed()).zip(figures(session.predicted())) {
            assert!(!figure.is_out || announced[figure.number]);
            withheld += u32::from(guess.is_out && !figure.is_out);
            shown += u32::from(figure.is_out);
        }
    }
    assert!(withheld > 0 && shown > 0, "{withheld} {shown}");
}

#[test]
fn a_match_that_it_cannot_play_is_refused() {
    for setup in [setup(7, 1), setup(2, 0), setup(2, 1).with_tick_rate(30)] {
        let error = sync_test::<Dodgeball>(setup.with_ticks(1), 1).unwrap_err();
        assert!(error.to_string().contains("up to 6 players"), "{error}");
    }
}
