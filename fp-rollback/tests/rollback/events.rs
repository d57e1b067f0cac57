//! Predicted and confirmed events.

use crate::game::{TOPOLOGIES, Tally, exchange, link, ms, pad, peer, plan, run, setup};
use core::time::Duration;
use fp_arena::{Arena, Value};
use fp_rollback::{Event, Game, Settings, Setup, StartError, Tick};

/// Seat 0 lands a hit on tick 60, as many ticks later as seat 1 has spent dodging by then.
struct Duel(Value<u32>);

impl Game for Duel {
    const NAME: &'static str = "duel";
    type Input = bool;
    type Config = ();
    type Command = ();
    type Event = &'static str;
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        Ok(Self(arena.add_value("progress", 0)?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        if !tick.input(1) {
            arena[self.0] += 1;
            if arena[self.0] == 61 {
                tick.emit_predicted(7, "hit");
                tick.emit_confirmed("score");
            }
        }
    }
}

/// What seat 0 is told, if it hears of the dodge only after it has predicted the hit.
fn story(dodge: core::ops::Range<u32>) -> Vec<String> {
    let [mut a, mut b] = [0, 1]
        .map(|seat| peer::<Duel>(Setup::new(2, ()).with_ticks(150), Settings::default(), seat));
    for frame in 0..300 {
        a.update(ms(frame * 17), |_| false);
        b.update(ms(frame * 17), |prompt| dodge.contains(&prompt.tick));
        if !(45..65).contains(&a.predicted_tick()) {
            exchange(&mut a, &mut b, ms(frame * 17));
        }
    }
    let describe = |event| match event {
        Event::Predicted { tick, event, .. } => Some(format!("predicted {event} {tick}")),
        Event::Confirmed { tick, event, .. } => Some(format!("confirmed {event} {tick}")),
        Event::Cancelled { tick, event, .. } => Some(format!("cancelled {event} {tick}")),
        _ => None,
    };
    core::iter::from_fn(|| a.poll_event()).filter_map(describe).collect()
}

#[test]
fn a_hit_that_happens_is_confirmed_once() {
    assert_eq!(story(0..0), ["predicted hit 60", "confirmed hit 60", "confirmed score 60"]);
}

#[test]
fn a_hit_that_moves_a_little_sounds_once() {
    assert_eq!(story(55..56), ["predicted hit 60", "confirmed hit 61", "confirmed score 61"]);
    assert_eq!(story(55..63), ["predicted hit 60", "confirmed hit 68", "confirmed score 68"]);
}

#[test]
fn a_hit_that_does_not_happen_is_cancelled_once() {
    assert_eq!(story(55..150), ["predicted hit 60", "cancelled hit 60"]);
}

#[test]
fn every_predicted_event_is_settled_exactly_once() {
    for topology in TOPOLOGIES {
        let mut simulation = plan(3, 1200, topology).with_link(link(200, 40, 0.3)).start().unwrap();
        for (machine, events) in run(&mut simulation, 3, Duration::MAX).into_iter().enumerate() {
            let (mut open, mut confirmed) = ([0_u32; 3], [0; 3]);
            for event in events {
                match event {
                    Event::Predicted { event, .. } => open[event] += 1,
                    Event::Cancelled { event, .. } => open[event] -= 1,
                    Event::Confirmed { event, .. } => {
                        open[event] -= 1;
                        confirmed[event] += 1;
                    }
                    _ => {}
                }
            }
            let session = simulation.session(machine);
            let players = session.confirmed().get(session.game().players);
            assert_eq!((open, confirmed), ([0; 3], [0, 1, 2].map(|seat| players[seat].shots)));
        }
    }
}

#[test]
fn events_that_nobody_polls_are_bounded() {
    let mut session =
        fp_rollback::Session::<Tally>::local(setup(4, 3000), Settings::default()).unwrap();
    (0..200).for_each(|at| session.update(ms(at * 400), |it| pad(0, 0, it.tick % 2 == 0)));
    // Two events a shot, then the start and the end.
    let lost = 4 * 1500 * 2 + 2 - 4096;
    assert!(matches!(session.poll_event(), Some(Event::Lost { count }) if count == lost));
    assert_eq!(core::iter::from_fn(|| session.poll_event()).count(), 4096);
    assert_eq!(session.stats().lost_events, lost);
}
