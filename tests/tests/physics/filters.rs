//! Filters, the contact hook and one-way platforms.

use super::support::*;

#[test]
fn layers_masks_and_groups_decide_what_lands() {
    let plain = Filter::default();
    let cases = [
        (Filter::new(1, 2), Filter::new(2, 1), true),
        (Filter::new(1, 2), Filter::new(2, 2), false),
        (Filter::new(1, 4), Filter::new(2, 1), false),
        (Filter::new(1, 0).in_group(3), Filter::new(2, 0).in_group(3), true),
        (plain.in_group(-3), plain.in_group(-3), false),
        (plain.in_group(-3), plain.in_group(-4), true),
    ];
    for (below, above, lands) in cases {
        for ground in [floor().filter(below), Shape::level([floor().filter(below), cube(1.0).at(xy(9, 9))])] {
            let mut world = World::default();
            add_fixed(&mut world, ground);
            let dropped = launch(&mut world, ball(0.5).filter(above), xy(0, 3), xy(0, -30));
            run(&mut world, 60);
            assert_eq!(position(&world, dropped).y > Fp::ZERO, lands, "{below:?} and {above:?}");
        }
    }
}

#[test]
fn a_body_jumps_through_a_one_way_platform_and_lands_on_it() {
    for speed in [8, 60] {
        let mut world = World::default();
        add_fixed(&mut world, slab(2, 0.1).one_way(xy(0, 1)));
        let jumper = launch(&mut world, cube(0.3), xy(0, -1), xy(0, speed));
        run(&mut world, 20);
        assert_near(velocity(&world, jumper).y, f64::from(speed) - 10.0 / 3.0, 0.001);
        run(&mut world, 100 + 12 * speed);
        assert_near(position(&world, jumper).y, 0.4, 0.01);
    }
}

#[test]
fn a_jump_that_ends_inside_a_one_way_platform_falls_back() {
    let mut world = World::default();
    add_fixed(&mut world, slab(2, 0.1).one_way(xy(0, 1)));
    let jumper = launch(&mut world, cube(0.3), xy(0, -1), xy(0, 5));
    run(&mut world, 70);
    assert!(position(&world, jumper).y < fp!(-1));
}

#[test]
fn a_hook_reads_game_state_and_lets_bodies_through() {
    for speed in [0, -200] {
        let mut world = World::default();
        let is_open = world.arena_mut().add_value("is_open", true).unwrap();
        add_fixed(&mut world, slab(9, 0.1).contact_hook(true));
        let [ghost, solid] = [1, 0].map(|data| launch(&mut world, ball(0.3).user_data(data), xy(data as u32, 1), xy(0, speed)));
        for _ in 0..60 {
            world.step_with(|contact| {
                if contact.view()[is_open] && contact.user_data().contains(&1) {
                    contact.disable();
                }
            });
        }
        assert_near(velocity(&world, ghost).y, speed - 10, 0.001);
        assert_near(position(&world, solid).y, 0.4, 0.01);
    }
}

#[test]
fn a_hook_changes_friction_and_restitution() {
    let mut world = World::default();
    add_fixed(&mut world, floor().contact_hook(true));
    let thrown = launch(&mut world, ball(0.5), xy(0, 0.5), xy(4, -10));
    world.step_with(|contact| {
        contact.set_friction(Fp::ZERO);
        contact.set_restitution(fp!(0.5));
    });
    // The speeds of a parabola lead by half a sub-step of gravity, on the way down and on the way up.
    let lead = 10.0 / 480.0;
    assert_at(velocity(&world, thrown), xy(4, 0.5 * (10.0 + lead) + lead), 0.001);
}

#[test]
fn the_members_of_a_level_keep_their_surfaces() {
    let mut world = World::default();
    add_fixed(&mut world, Shape::level([slab(5, 1).at(xy(0, -1)).friction(Fp::ZERO), slab(5, 1).at(xy(10, -1))]));
    let slider = launch(&mut world, cube(0.25), xy(0, 0.25), xy(4, 0));
    run(&mut world, 60);
    assert_near(velocity(&world, slider).x, 4, 0.001);
    run(&mut world, 120);
    assert_near(position(&world, slider).x, 5.0 + 16.0 / 12.0, 0.3);
}
