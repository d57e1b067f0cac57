//! What a renderer sees.

use crate::game::{Tally, exchange, ms, pad, peer, setup};
use fp_arena::Arena;
use fp_math::{Fp, Quat, fp};
use fp_rollback::{
    Session, Settings,
    view::{Change, Roster, Smoother},
};

#[test]
fn interpolation_moves_evenly_between_ticks() {
    let mut session =
        Session::<Tally>::local(setup(1, 600).with_tick_rate(50), Settings::default()).unwrap();
    for millis in (0..2000).step_by(7) {
        session.update(ms(millis), |_| pad(20, 0, false));
        let [from, to] = [session.previous(), session.predicted()]
            .map(|view| view[session.game().players][0].x as f64);
        // 20 units a tick is one a millisecond, and the display is one tick behind.
        let drawn = from + (to - from) * session.alpha().to_f64();
        assert!((drawn - millis.saturating_sub(20) as f64).abs() < 0.1, "{drawn} at {millis}");
        assert!((session.view_time().to_f64() * 20.0 - drawn).abs() < 0.001);
    }
}

#[test]
fn a_smoother_hides_the_correction_of_a_session() {
    let [mut a, mut b] = [0, 1].map(|seat| peer::<Tally>(setup(2, 600), Settings::default(), seat));
    let mut smoother = Smoother::new(ms(340), fp!(100));
    let (mut last, mut largest_step) = ([Fp::ZERO; 2], [Fp::ZERO; 2]);
    for frame in 0..150 {
        a.update(ms(frame * 17), |_| pad(0, 0, false));
        b.update(ms(frame * 17), |prompt| pad((prompt.tick >= 50).into(), 0, false));
        if !(40..70).contains(&frame) {
            exchange(&mut a, &mut b, ms(frame * 17));
        }
        let x = |view: fp_arena::View<'_>| Fp::from_int(view[a.game().players][1].x as i32);
        if let Some((before, after)) = a.correction() {
            smoother.correct(x(before), x(after));
        }
        let (from, to) = (x(a.previous()), x(a.predicted()));
        let drawn = [from.lerp(to, a.alpha()), smoother.sample(from, to, a.alpha(), ms(17))];
        largest_step = [0, 1].map(|at| largest_step[at].max((drawn[at] - last[at]).abs()));
        last = drawn;
    }
    assert!(largest_step[0] > fp!(12) && largest_step[1] < fp!(2.5), "{largest_step:?}");
    assert_eq!(last[0], last[1]);
}

#[test]
fn a_smoother_snaps_on_a_teleport_and_turns_rotations() {
    let mut smoother = Smoother::new(ms(100), fp!(5));
    smoother.correct([4.0_f32], [0.0]);
    assert_eq!(smoother.sample([0.0], [0.0], Fp::ZERO, ms(25)), [3.0]);
    assert_eq!(smoother.sample([0.0], [50.0], Fp::HALF, ms(25)), [50.0]);
    smoother.correct([50.0], [0.0]);
    assert_eq!(smoother.sample([0.0], [2.0], Fp::HALF, ms(0)), [1.0]);

    let (mut smoother, turn) = (Smoother::new(ms(100), Fp::PI), Quat::from_rotation_y);
    smoother.correct(turn(fp!(0.5)), turn(fp!(0.1)));
    let drawn = smoother.sample(turn(fp!(1)), turn(fp!(1)), Fp::ZERO, ms(50));
    assert!(drawn.abs_diff_eq(turn(fp!(1.2)), fp!(0.001)));
}

#[test]
fn a_roster_tells_an_object_from_another_with_its_id() {
    let mut arena = Arena::new();
    let pool = arena.add_pool::<u8>("kinds").unwrap();
    let mut roster = Roster::default();
    let mut check = |arena: &Arena, expected: &[_]| {
        assert_eq!(roster.update(arena.get(pool).iter().map(|(id, &kind)| (id, kind))), expected);
    };
    let empty = arena.snapshot();
    let id = pool.insert(&mut arena, 1).unwrap();
    check(&arena, &[Change::Appeared(id)]);
    check(&arena, &[]);
    arena.restore(&empty).unwrap();
    assert_eq!(pool.insert(&mut arena, 2).unwrap(), id);
    check(&arena, &[Change::Replaced(id)]);
    pool.remove(&mut arena, id);
    let next = pool.insert(&mut arena, 2).unwrap();
    check(&arena, &[Change::Vanished(id), Change::Appeared(next)]);
}
