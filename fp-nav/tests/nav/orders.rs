//! What game code asks of single agents: chasing, steering, looking around and reading back.

use crate::{armies::*, shortest::seeds, support::*};
use fp_math::{Fp, Vec2, fp, vec2, vec3};
use fp_nav::*;

#[test]
fn a_chaser_touches_slower_prey() {
    for by_follow in [true, false] {
        let mut field = Field::new(&[]);
        let (chaser, prey) =
            (field.add(vec2!(10, 100), unit()), field.add(vec2!(20, 100), unit().speed(fp!(9))));
        field.nav.set_goal(&mut field.arena, prey, vec2!(290, 100)).unwrap();
        // A gap of 8 closes at 1 a second.
        let gaps = (0..9 * 30).map(|_| {
            let place = field.at(prey);
            match by_follow {
                true => field.nav.follow(&mut field.arena, chaser, prey).unwrap(),
                false => field.nav.set_goal(&mut field.arena, chaser, place).unwrap(),
            }
            field.step();
            field.at(chaser).distance(field.at(prey))
        });
        assert_near(gaps.min().unwrap(), 2.0, 0.01);
        assert_eq!(field.count(EventKind::Caught), usize::from(by_follow));
    }
}

#[test]
fn a_follower_goes_round_walls_keeps_its_distance_and_notices_a_loss() {
    let mut field = Field::new(&[[46, 0, 54, 60]]);
    let (archer, prey) = (
        field.add(vec2!(20, 20), unit().arrival_distance(fp!(8))),
        field.add(vec2!(80, 20), unit().speed(fp!(3))),
    );
    field.nav.set_goal(&mut field.arena, prey, vec2!(110, 20)).unwrap();
    field.nav.follow(&mut field.arena, archer, prey).unwrap();
    (0..20 * 30).for_each(|_| field.step());
    assert_near(field.at(archer).distance(field.at(prey)), 10.0, 1.0);
    assert_eq!((field.get(archer).target, field.count(EventKind::Stuck)), (Some(prey), 0));
    assert_refused(field.nav.follow(&mut field.arena, prey, prey), "itself");

    field.nav.remove_agent(&mut field.arena, prey).unwrap();
    (0..3).for_each(|_| field.step());
    let state = field.get(archer);
    assert_eq!(
        (state.status, state.target, field.count(EventKind::TargetLost)),
        (AgentStatus::Idle, None, 1)
    );
}

#[test]
fn a_pack_of_followers_finds_prey_that_has_gone_out_of_sight() {
    for (seed, mut rng) in seeds(12) {
        let gate = rng.range(20..170);
        let mut field = Field::new(&[[146, 0, 154, gate], [146, gate + 10, 154, 200]]);
        field.plant(60, &mut rng);
        let (prey, refuge) = (field.add(vec2!(40, 100), unit()), vec2!(280, 100));
        field.nav.set_goal(&mut field.arena, prey, refuge).unwrap();
        let hound = unit().speed(rng.range(fp!(5)..fp!(8)));
        for id in field.block(vec2!(20, 100), [3, 3], 2.3, hound) {
            field.nav.follow(&mut field.arena, id, prey).unwrap();
        }
        // At most 310 to walk at a speed of 5, and a third more for the trees and the gate.
        (0..83 * 30).for_each(|_| field.step());
        let is_near = |it: AgentState| it.position.xz().distance(field.at(prey)) < fp!(10);
        assert!(field.nav.agents(&field.arena).all(|it| is_near(it.1)), "seed {seed}");
    }
}

#[test]
fn prey_that_its_chasers_hem_in_is_stuck() {
    let mut field = Field::new(&[[100, 0, 200, 98], [100, 101, 200, 200]]);
    let [prey, chaser] = [110, 130].map(|x| field.add(at(x.into(), 99.5), unit()));
    field.nav.set_agent(&mut field.arena, prey, unit().priority(1)).unwrap();
    field.nav.set_goal(&mut field.arena, prey, vec2!(250, 100)).unwrap();
    field.nav.follow(&mut field.arena, chaser, prey).unwrap();
    (0..10 * 30).for_each(|_| field.step());
    assert!(field.events.iter().any(|it| (it.agent, it.kind) == (prey, EventKind::Stuck)));
}

#[test]
fn those_at_rest_make_way_for_a_steered_agent_and_go_back() {
    for (seed, mut rng) in seeds(12) {
        let half = if seed % 2 == 0 { 90 } else { rng.range(2..7) };
        let mut field = Field::new(&[[130, 0, 170, 100 - half], [130, 100 + half, 170, 200]]);
        let sides = [rng.range(1..7), (half * 4 / 5).min(8)];
        let resting = field.block(vec2!(150, 100), sides, 2.3, unit().priority(seed as u8 / 2 % 2));
        let places: Vec<_> = resting.iter().map(|&id| field.at(id)).collect();
        let id = field.add(vec2!(110, 100) + Vec2::Y * rng.range(fp!(-0.5)..fp!(0.5)), unit());
        field.nav.steer(&mut field.arena, id, vec2!(10, 0)).unwrap();
        // 6 s to walk, and the pass at a quarter of its speed.
        field.until(6 + 16, |it| it.status == AgentStatus::Idle || it.position.x > fp!(210));
        (0..20 * 30).for_each(|_| field.step());
        // In a pass they come back in another order, and each keeps within a place of the block.
        let is_back = |&id: &AgentId| places.iter().any(|it| it.distance(field.at(id)) < fp!(4));
        assert!(resting.iter().all(is_back), "seed {seed}");
    }
}

#[test]
fn a_steered_agent_keeps_its_velocity_among_walls_and_others() {
    let mut field = Field::new(&[]);
    let (id, post) =
        (field.add(vec2!(250, 100), unit()), field.add(vec2!(270, 100), unit().speed(Fp::ZERO)));
    field.nav.steer(&mut field.arena, id, Vec2::X * Fp::MAX).unwrap();
    for _ in 0..7 * 30 {
        field.step();
        assert!(
            field.at(id).distance(field.at(post)) > fp!(1.99)
                && field.get(id).velocity.length() <= fp!(10)
        );
    }
    assert_near(field.at(id).x, 299.0, 0.001);
    field.nav.steer(&mut field.arena, id, vec2!(-3, 4)).unwrap();
    (0..30).for_each(|_| field.step());
    assert_eq!(
        (field.get(id).status, field.get(id).velocity),
        (AgentStatus::Steering, vec3!(-3, 0, 4))
    );
    field.nav.stop(&mut field.arena, id).unwrap();
    field.until(1, |it| it.status == AgentStatus::Idle && it.velocity.length() == Fp::ZERO);
}

#[test]
fn an_agent_tells_its_goal_route_and_options() {
    let (mut arena, nav) =
        install(floors(&[[0, 0, 10, 10]]).hole(rectangle([4, 0, 6, 5])).bake(fp!(0)).unwrap());
    let id = nav
        .add_agent(
            &mut arena,
            vec2!(1, 1),
            Agent::new().speed(fp!(0)).priority(3).user_data(u64::MAX),
        )
        .unwrap();
    assert_eq!(nav.agent(&arena, id).unwrap().goal, None);
    nav.set_goal(&mut arena, id, vec2!(9, 1)).unwrap();
    nav.step(&mut arena).unwrap();
    let state = nav.agent(&arena, id).unwrap();
    assert_eq!((state.goal, state.remaining_distance), (Some(vec3!(9, 0, 1)), Some(fp!(12))));
    assert_eq!((state.radius, state.priority, state.user_data), (fp!(0.5), 3, u64::MAX));
    assert_eq!(nav.route(&arena, id).unwrap(), [vec3!(4, 0, 5), vec3!(6, 0, 5), vec3!(9, 0, 1)]);
}

#[test]
fn the_index_finds_what_a_scan_does() {
    for (seed, mut rng) in seeds(20) {
        let (mut arena, nav) = install(mesh(&[[0, 0, 20, 20]]));
        // On a lattice, so that there are ties, and agents exactly on the rim.
        let mut anywhere = || Vec2::new(rng.range(0..20).into(), rng.range(0..20).into());
        for index in 0..seed as u16 * 5 {
            nav.add_agent(&mut arena, anywhere(), Agent::new().layers(1 << (index % 3), 0))
                .unwrap();
        }
        let (index, a, b, layers) =
            (nav.agent_index(&arena), anywhere(), anywhere(), seed as u16 % 8);
        let scan = |accept: &dyn Fn(Vec2) -> bool| -> Vec<_> {
            let found = nav
                .agents(&arena)
                .filter(|it| it.1.layers & layers != 0 && accept(it.1.position.xz()));
            found.map(|it| it.0).collect()
        };
        let near = scan(&|it| it.distance_squared(a) <= fp!(25));
        assert_eq!(index.within_radius(a, fp!(5), layers), near);
        assert_eq!(index.within_box(a, b, layers), scan(&|it| it.clamp(a.min(b), a.max(b)) == it));
        let is_even = |id: AgentId| id.index().is_multiple_of(2);
        let distance =
            |&id: &AgentId| nav.agent(&arena, id).unwrap().position.xz().distance_squared(a);
        assert_eq!(
            index.nearest(a, fp!(5), layers, is_even),
            near.into_iter().filter(|&it| is_even(it)).min_by_key(distance)
        );
        assert_eq!(index.within_radius(a, Fp::MAX, layers), scan(&|_| true));
    }
}

#[test]
fn an_id_of_another_navigation_is_refused() {
    let (mut arena, land) = install(mesh(&[[0, 0, 20, 20]]));
    let sea =
        Navigation::install(&mut arena, "sea", mesh(&[[0, 0, 20, 20]]), CrowdSettings::new(60))
            .unwrap();
    let arena = &mut arena;
    let ids = [land, sea].map(|nav| {
        let filter = nav.add_filter(arena, Filter::new()).unwrap();
        let agent = nav.add_agent(arena, vec2!(1, 1), Agent::new().filter(filter)).unwrap();
        let obstacle = nav.add_obstacle(arena, Obstacle::circle(vec2!(9, 9), fp!(1))).unwrap();
        (
            filter,
            agent,
            obstacle,
            nav.add_link(arena, Link::new(vec2!(2, 2), vec2!(18, 18))).unwrap(),
        )
    });
    for (nav, own, (filter, agent, obstacle, link)) in
        [(land, ids[0], ids[1]), (sea, ids[1], ids[0])]
    {
        let before = arena.hash();
        assert_refused(nav.agent(arena, agent), "another navigation");
        assert_refused(
            nav.set_group_goal(arena, &[own.1, agent], Vec2::X, Formation::Packed),
            "agent",
        );
        assert_refused(nav.follow(arena, own.1, agent), "agent");
        assert_refused(nav.remove_agent(arena, agent), "agent");
        assert_refused(nav.set_goal(arena, agent, Vec2::X), "agent");
        assert_refused(nav.steer(arena, agent, Vec2::X), "agent");
        assert_refused(nav.stop(arena, agent), "agent");
        assert_refused(nav.teleport(arena, agent, Vec2::X), "agent");
        assert_refused(nav.route(arena, agent), "agent");
        let post = Obstacle::circle(vec2!(5, 5), fp!(1));
        assert_refused(nav.set_obstacle(arena, obstacle, post), "obstacle");
        assert_refused(nav.set_link_open(arena, link, false), "link");
        assert_refused(nav.remove_obstacles(arena, &[own.2, obstacle]), "obstacle");
        assert_refused(nav.remove_link(arena, link), "link");
        assert_refused(nav.set_filter(arena, filter, Filter::new()), "filter");
        assert_refused(nav.set_agent(arena, own.1, Agent::new().filter(filter)), "filter");
        assert_eq!(arena.hash(), before);
        nav.set_goal(arena, own.1, vec2!(1, 1)).unwrap();
        nav.step(arena).unwrap();
        assert_eq!((nav.events(arena)[0].agent, nav.is_link_usable(arena, own.3)), (own.1, true));
    }
}

/// Lets followers gather around an agent at (100, 100), and checks that they then stand still.
fn surround(field: &mut Field, pack: &[AgentId], target: AgentId) {
    pack.iter().for_each(|&id| field.nav.follow(&mut field.arena, id, target).unwrap());
    // 10 s to walk. Each ring, of six more than the last, seeks a gap for three times their
    // patience, and slides half-way round in as long again. Five all find room, and so sooner.
    let rings = (1..).find(|rings| 3 * rings * (rings + 1) >= pack.len()).unwrap();
    let seconds = if pack.len() <= 5 { 20 } else { 10 + 12 * rings };
    (0..seconds * 30).for_each(|_| field.step());
    let places: Vec<_> = pack.iter().map(|&id| field.at(id)).collect();
    let events = field.events.len();
    (0..10 * 30).for_each(|_| field.step());
    let is_still = |(&id, place): (&AgentId, Vec2)| field.at(id).distance(place) < fp!(0.1);
    assert!(pack.iter().zip(places).all(is_still), "{} followers", pack.len());
    assert_eq!((field.events.len(), field.count(EventKind::Stuck)), (events, 0));
}

#[test]
fn followers_come_to_rest_around_a_target_that_stands() {
    let files = (1..=9).map(|count| [1, count]);
    let blocks = seeds(8).map(|(_, mut rng)| [rng.range(2..8), rng.range(4..8)]);
    for sides in files.chain(blocks) {
        let mut field = Field::new(&[]);
        let mut pack = field.block(vec2!(80, 100), sides, 2.5, unit());
        let target = field.add(vec2!(100, 100), unit());
        surround(&mut field, &pack, target);
        // Two radii, the arrival distance and half a radius of slack.
        let is_in_ring = |field: &Field, id| field.at(id).distance(field.at(target)) <= fp!(2.75);
        let ring: Vec<_> = pack.extract_if(.., |&mut id| is_in_ring(&field, id)).collect();
        // Six discs fit round a seventh, so five all get in. Of more, four may close every gap.
        assert!(pack.is_empty() || ring.len() >= 4 && ring.len() + pack.len() > 5, "{sides:?}");

        // When those in front fall, the next step in.
        ring.iter().for_each(|&id| field.nav.remove_agent(&mut field.arena, id).unwrap());
        (0..2 * 30).for_each(|_| field.step());
        assert!(pack.is_empty() || pack.iter().any(|&id| is_in_ring(&field, id)), "{sides:?}");

        // And all go along when the target does: 60 to walk, and 4 s to close up. It is lifted
        // out of their midst, where they would hem it in.
        field.nav.set_goal(&mut field.arena, target, vec2!(160, 100)).unwrap();
        field.nav.teleport(&mut field.arena, target, vec2!(120, 100)).unwrap();
        field.until(6 + 4, |it| it.position.x > fp!(140));
    }
}

#[test]
fn followers_that_keep_a_distance_spread_around_their_target() {
    for (seed, mut rng) in seeds(6) {
        let (mut field, archer) = (Field::new(&[]), unit().arrival_distance(fp!(6)));
        let pack = field.block(vec2!(70, 100), [rng.range(3..7), rng.range(3..7)], 2.5, archer);
        let target = field.add(vec2!(100, 100), unit());
        surround(&mut field, &pack, target);
        // 25 fit on the circle, and so 8 on the third of it that faces them.
        let is_in_range = |&&id: &&AgentId| field.at(id).distance(field.at(target)) <= fp!(8.5);
        assert!(pack.iter().filter(is_in_range).count() > 8, "seed {seed}");
    }
}

#[test]
fn a_walker_goes_round_mud_that_is_painted_on_its_way() {
    for (seed, mut rng) in seeds(8) {
        let mut field = Field::new(&[]);
        let filter =
            field.nav.add_filter(&mut field.arena, Filter::new().cost(3, fp!(20))).unwrap();
        let id = field.add(vec2!(20, 100), unit().filter(filter));
        field.nav.set_goal(&mut field.arena, id, vec2!(180, 100)).unwrap();
        (0..30).for_each(|_| field.step());
        let (centre, half) =
            (Vec2::new(rng.range(fp!(80)..fp!(140)), rng.range(fp!(95)..fp!(105))), vec2!(8, 12));
        field
            .nav
            .add_obstacle(&mut field.arena, Obstacle::rectangle(centre, half).area(3))
            .unwrap();
        // It may cut a corner by its radius.
        let is_in_mud = |at: Vec2| (half - (at - centre).abs()).min_element() > fp!(1);
        field.until(20, |it| {
            assert!(!is_in_mud(it.position.xz()), "seed {seed}");
            it.status == AgentStatus::Arrived
        });
    }
}

#[test]
fn one_that_runs_round_a_line_too_tight_for_it_is_not_stuck() {
    for gap in [2.5, 3.0, 4.0, 4.5, 4.9] {
        let mut field = Field::new(&[]);
        field.block(vec2!(60, 100), [1, 20], gap, unit().radius(fp!(0.5)).speed(Fp::ZERO));
        let id = field.add(vec2!(35, 100), unit().radius(fp!(2)));
        field.nav.set_goal(&mut field.arena, id, vec2!(85, 100)).unwrap();
        field.until(30, |it| it.radius < fp!(1) || it.status == AgentStatus::Arrived);
        assert_eq!(field.count(EventKind::Stuck), 0, "gaps of {gap}");
    }
}
