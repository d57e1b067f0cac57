//! The platform fighter. The numbers are those of its `tuning.json` and `moves.json`.

use crate::support::{Script, assert_in_sync_on_a_terrible_link, watch_bots};
use fp_math::{Fp, fp};
use fp_rollback::{Setup, testing::sync_test};
use fp_samples::fighter::{Config, Event, Fighter, Figure, Input};

const IDLE: Input = Input { x: 0, y: 0, jump: false, attack: false, shoot: false };
const ATTACK: Input = Input { attack: true, ..IDLE };
const JUMP: Input = Input { jump: true, ..IDLE };
const LEFT: Input = Input { x: -1, ..IDLE };
const RIGHT: Input = Input { x: 1, ..IDLE };

fn setup(players: usize, stocks: u8) -> Setup<Config> {
    Setup::new(players, Config { stocks }).with_seed(5)
}

impl Script<Fighter> {
    fn standing(players: usize) -> Self {
        let mut script = Self::new(setup(players, 2));
        script.play(30, &[]);
        script
    }

    /// Two fighters who stand face to face, within a jab of each other.
    fn face_to_face() -> Self {
        let mut script = Self::standing(2);
        script.until(&[RIGHT, LEFT], |it| it.seat(1).position.x < fp!(0.95));
        script.play(20, &[]);
        script
    }

    fn seat(&self, seat: usize) -> Figure<'_> {
        self.game.figures(self.arena.view()).find(|it| it.seat == seat).unwrap()
    }

    fn feet(&self) -> Fp {
        self.seat(0).position.y - fp!(0.75)
    }
}

#[track_caller]
fn assert_near(value: Fp, expected: Fp) {
    assert!(value.abs_diff_eq(expected, fp!(0.03)), "{value} is not {expected}");
}

#[test]
fn passes_the_sync_test() {
    sync_test::<Fighter>(setup(4, 3).with_ticks(600), 8).unwrap();
}

#[test]
fn stays_in_sync_on_a_terrible_link() {
    assert_in_sync_on_a_terrible_link::<Fighter>(setup(4, 3).with_ticks(400));
}

#[test]
fn a_jump_passes_up_through_a_platform_and_down_drops_from_it() {
    let mut script = Script::standing(1);
    assert_near(script.feet(), Fp::ZERO);
    script.play(25, &[JUMP]);
    // v² / 2g, less half a tick of v.
    assert_near(script.feet(), fp!(3));
    script.play(60, &[JUMP]);
    assert_near(script.feet(), fp!(2.5));
    script.play(1, &[Input { y: -1, ..IDLE }]);
    script.play(60, &[]);
    assert_near(script.feet(), Fp::ZERO);
}

#[test]
fn a_jab_lands_once_on_its_frame_and_freezes_both_before_the_launch() {
    let mut script = Script::face_to_face();
    assert_eq!(script.until(&[ATTACK], |it| it.seat(1).damage.is_positive()), 4);
    let struck_at = script.seat(1).position;
    assert_eq!(script.until(&[], |it| it.seat(1).position != struck_at), 6);
    assert_eq!(script.until(&[], |it| it.seat(0).state == "idle"), 12);
    assert_eq!([0, 1].map(|seat| script.seat(seat).damage), [Fp::ZERO, fp!(6)]);
    assert_eq!(script.events, [Event::Hit { attacker: 0, victim: 1, damage: fp!(6) }]);
    assert!((script.seat(1).position - struck_at).x > fp!(0.5));
}

#[test]
fn two_jabs_on_the_same_tick_both_land() {
    let mut script = Script::face_to_face();
    script.play(40, &[ATTACK, ATTACK]);
    assert_eq!([0, 1].map(|seat| script.seat(seat).damage), [fp!(6); 2]);
    assert_near(script.seat(0).position.x, -script.seat(1).position.x);
}

#[test]
fn a_lunge_carries_by_its_root_motion() {
    let mut script = Script::standing(1);
    script.play(1, &[RIGHT]);
    script.play(1, &[ATTACK]);
    let start = script.seat(0).position.x;
    assert_eq!(script.seat(0).state, "lunge");
    script.play(40, &[]);
    assert_near(script.seat(0).position.x - start, fp!(1.5));
}

#[test]
fn a_shot_bounces_across_the_stage_and_goes_with_its_body() {
    let mut script = Script::standing(2);
    let bodies = |script: &Script<Fighter>| script.game.physics().world(&script.arena).body_count();
    let before = bodies(&script);
    script.play(20, &[Input { shoot: true, ..IDLE }]);
    assert_eq!(bodies(&script), before + 1);
    script.until(&[], |it| it.game.shots(it.arena.view()).count() == 0);
    assert_eq!((script.seat(1).damage, bodies(&script)), (fp!(5), before));
}

#[test]
fn walking_off_costs_a_stock_and_the_last_one_ends_the_match() {
    let mut script = Script::standing(2);
    script.until(&[LEFT], |it| it.seat(0).stocks == 1);
    assert!(script.seat(0).is_invincible && script.outcome.is_none());
    script.until(&[LEFT], |it| it.outcome.is_some());
    assert_eq!(script.events, [Event::Fell(0); 2]);
    assert_eq!(script.outcome.unwrap().stocks, [0, 2, 0, 0]);
    assert_eq!(script.game.physics().world(&script.arena).body_count(), 3);
}

#[test]
fn bots_use_every_move_and_fight_to_the_end() {
    let (mut states, mut left) = (std::collections::BTreeSet::new(), Vec::new());
    let events = watch_bots::<Fighter>(setup(4, 1).with_ticks(10_000), |game, view| {
        states.extend(game.figures(view).map(|it| it.state.to_owned()));
        left = game.figures(view).map(|it| it.seat).collect();
    });
    let hits = events.iter().filter(|it| matches!(it, Event::Hit { .. })).count();
    assert!(hits >= 15 && states.len() == 9 && left.len() == 1, "{hits} {states:?} {left:?}");
    assert!((0..4).all(|seat| events.contains(&Event::Fell(seat)) != left.contains(&seat)));
}

#[test]
fn a_match_that_it_cannot_play_is_refused() {
    for setup in [setup(5, 1), setup(2, 0), setup(2, 1).with_tick_rate(30)] {
        let error = sync_test::<Fighter>(setup.with_ticks(1), 1).unwrap_err();
        assert!(error.to_string().contains("up to 4 players"), "{error}");
    }
}
