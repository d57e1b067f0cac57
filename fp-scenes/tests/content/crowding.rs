//! Bodies that are spawned at one point.

use crate::{
    draft::{Draft, ball, drafts},
    run::{Run, assert_near},
};

#[test]
fn thousands_at_one_point_take_memory_in_proportion() {
    for (mut draft, count) in [(Draft::new(3), 1000), (Draft::new(2), 5000)] {
        draft.add_floor();
        let shape = if draft.is_3d() { draft.cube(0.5) } else { ball(0.5) };
        (0..count).for_each(|_| _ = draft.add([0.0, 1.0, 0.0], shape.clone()));
        let mut run = Run::new(&draft);
        for _ in 0..3 {
            let stats = run.step();
            assert!(
                !stats.is_arena_full && stats.contacts + stats.near_pairs <= 50 * count,
                "{stats:?}"
            );
        }
        assert!(run.arena().live_bytes() < 16_000 * count as usize);
    }
}

#[test]
fn a_crowd_comes_apart() {
    let mut draft = Draft::new(2);
    draft.set_gravity(0.0);
    (0..120).for_each(|it| {
        _ = draft.add([f64::from(it % 11) / 1e3, f64::from(it % 7) / 1e3, 0.0], ball(0.1))
    });
    let mut run = Run::new(&draft);
    let places: Vec<_> = run.wait(10.0).dynamic_bodies().map(|it| it.0.position).collect();
    for (index, &place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|&other| crate::run::distance(place, other) > 0.19));
    }
}

/// They would fill a ball 19 m across in 2D. None goes faster than a fall from its top and one push.
#[test]
fn hundreds_at_one_point_do_not_explode() {
    for mut draft in drafts() {
        draft.add_floor();
        let shape = if draft.is_3d() { draft.cube(0.5) } else { ball(0.5) };
        (0..300).for_each(|_| _ = draft.add([0.0, 1.0, 0.0], shape.clone()));
        let fastest = (2.0 * 10.0 * 19.0_f64).sqrt() + 3.0;
        assert_near(Run::new(&draft).peak(8.0, Run::top_speed), 0.0, fastest, &draft);
    }
}
