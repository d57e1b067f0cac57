//! Joyride.

use crate::support::{Script, assert_in_sync_on_a_terrible_link, watch_bots};
use fp_math::{Fp, fp};
use fp_rollback::{
    Setup,
    testing::{LinkProfile, Match, Mishap, sync_test},
};
use fp_samples::joyride::{Config, Event, Figure, Input, Joyride};
use std::time::Duration;

const IDLE: Input = Input { x: 0, z: 0, door: false, act: false };
const AHEAD: Input = Input { z: -1, ..IDLE };
const DOOR: Input = Input { door: true, ..IDLE };

fn setup(players: usize, beacons: u8) -> Setup<Config> {
    Setup::new(players, Config { beacons })
}

impl Script<Joyride> {
    fn figure(&self, seat: usize) -> Figure {
        self.game.figures(self.arena.view()).nth(seat).unwrap()
    }

    /// Seat 0 is in the first car, and seat 1 stands 5 m before it.
    fn seated() -> Self {
        let mut script = Self::new(setup(2, 10));
        script.play(45, &[AHEAD, AHEAD]);
        script.play(15, &[DOOR, Input { x: -1, ..AHEAD }]);
        assert!(script.figure(0).is_driving);
        script
    }
}

#[test]
fn passes_the_sync_test() {
    sync_test::<Joyride>(setup(4, 10).with_ticks(400), 5).unwrap();
}

#[test]
fn stays_in_sync_on_a_terrible_link() {
    assert_in_sync_on_a_terrible_link::<Joyride>(setup(4, 10).with_ticks(300));
}

#[test]
fn a_late_joiner_is_in_sync_on_a_terrible_link() {
    let plan =
        Match::<Joyride>::new(setup(4, 10).with_ticks(480)).with_link(LinkProfile::terrible());
    let report = plan.with_mishap(3, Mishap::JoinLate(Duration::from_secs(3))).play().unwrap();
    assert!(report.is_in_sync());
    assert_eq!(report.peer_hashes, [report.reference_hash; 4]);
}

#[test]
fn a_car_shoves_a_pedestrian_along() {
    let mut script = Script::seated();
    let before = script.figure(1).position.x;
    script.play(60, &[AHEAD]);
    let [car, pedestrian] = [0, 1].map(|seat| script.figure(seat).position.x);
    // Half a car and a player's radius.
    assert!(pedestrian > before + Fp::ONE && (pedestrian - car - fp!(2.3)).abs() < fp!(0.05));
}

#[test]
fn a_shock_wave_throws_a_driver_out() {
    let mut script = Script::seated();
    script.play(1, &[IDLE, Input { act: true, ..IDLE }]);
    assert_eq!(
        (script.figure(0).is_driving, &script.events[..]),
        (false, &[Event::Blasted(1)][..])
    );
}

#[test]
fn bots_drive_keep_to_the_yard_and_play_to_the_end() {
    let (mut driven, mut scores) = (0, Vec::new());
    let events = watch_bots::<Joyride>(setup(4, 3).with_ticks(7200), |game, view| {
        for Figure { position, is_driving, .. } in game.figures(view) {
            assert!(
                position.x.abs() < fp!(32) && position.z.abs() < fp!(22) && position.y > fp!(-0.1),
                "{position}"
            );
            driven += u32::from(is_driving);
        }
        scores = game.figures(view).map(|it| usize::from(it.score)).collect();
    });
    let scored = |seat| events.iter().filter(|&&it| it == Event::Scored(seat)).count();
    assert_eq!((0..4).map(scored).collect::<Vec<_>>(), scores);
    assert!(scores.contains(&3) && driven > 600, "{scores:?}, {driven}");
}
