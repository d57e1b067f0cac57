//! Agents of different radii on one mesh.

use crate::{armies::*, shortest::seeds, support::*};
use fp_math::{Fp, Vec2, fp, vec2};
use fp_nav::*;

#[test]
fn each_size_takes_the_nearest_door_that_it_fits() {
    // Doors 3 and 8 wide, at y = 101.5 and 144.
    let mut field = Field::new(&[[146, 0, 154, 100], [146, 103, 154, 140], [146, 148, 154, 200]]);
    let radii = [fp!(1), fp!(1.4), fp!(1.6), fp!(3), fp!(3.9), fp!(4.2)];
    let starts = (0..).map(|it| at(40.0 + 15.0 * f64::from(it), 100.0));
    let ids: Vec<_> =
        starts.zip(radii).map(|(start, radius)| field.add(start, unit().radius(radius))).collect();
    field.nav.set_group_goal(&mut field.arena, &ids, vec2!(220, 100), Formation::Packed).unwrap();
    let mut doors = [None; 6];
    for _ in 0..45 * 30 {
        field.step();
        for (index, &id) in ids.iter().enumerate() {
            let here = field.at(id);
            doors[index] = doors[index].or((here.x > fp!(150)).then_some(here.y > fp!(120)));
            let is_clear = |other: usize| {
                here.distance(field.at(ids[other])) >= (radii[index] + radii[other]) * fp!(0.99)
            };
            assert!((0..index).all(is_clear));
        }
    }
    assert_eq!(doors, [Some(false), Some(false), Some(true), Some(true), Some(true), None]);
    assert_eq!(
        (field.count(EventKind::Arrived), field.get(ids[5]).status),
        (5, AgentStatus::Unreachable)
    );
}

/// It touches more of them than it has neighbours.
#[test]
fn a_giant_and_a_crowd_keep_out_of_each_other() {
    for (seed, mut rng) in seeds(4) {
        let (mut field, radius) = (Field::new(&[]), rng.range(fp!(4)..fp!(20)));
        let ids = field.army(100, vec2!(150, 100));
        if seed % 2 == 1 {
            field.order(&ids, vec2!(30, 100), Formation::Packed);
        }
        let giant = field.add(vec2!(90, 100), unit().radius(radius));
        field.nav.set_goal(&mut field.arena, giant, vec2!(230, 100)).unwrap();
        // 14 s to walk, and its own width and the crowd's at a quarter of its speed.
        for _ in 0..(14 + 26) * 30 {
            field.step();
            let is_clear =
                |&id: &AgentId| field.at(id).distance(field.at(giant)) > radius + fp!(0.96);
            assert!(ids.iter().all(is_clear), "seed {seed}");
        }
        assert!(has_arrived(&field.get(giant)), "seed {seed}");
    }
}

/// The oracle is the same level baked for the wide agent, whose corners are up to 9% too wide.
#[test]
fn a_wide_agent_gets_where_a_mesh_of_its_own_would_lead() {
    let (mut arrived, mut barred) = (0, 0);
    for (seed, mut rng) in seeds(60) {
        let (mut level, mut carved) = (floors(&[[0, 0, 40, 40]]), Vec::new());
        let mut whole = level.clone();
        for index in 0..34 {
            let mut point = |size: Fp| Vec2::new(rng.next_fp(), rng.next_fp()) * size;
            let (place, corners) = (point(fp!(38)), [(); 3].map(|()| point(fp!(8))));
            whole.hole(corners.map(|it| place + it));
            match index % 2 {
                0 => _ = level.hole(corners.map(|it| place + it)),
                _ => carved.push(Obstacle::convex(place, &corners)),
            }
        }
        let radius = rng.range(fp!(1)..fp!(2));
        let [tight, loose] = [radius, radius * fp!(0.9)].map(|it| whole.bake(it).unwrap());
        let [from, to]: [Vec2; 2] = [(); 2].map(|()| tight.query().random_point(&mut rng).unwrap());
        let (mut arena, nav) = install(level.bake(fp!(0.25)).unwrap());
        nav.add_obstacles(&mut arena, &carved).unwrap();
        let id = nav
            .add_agent(
                &mut arena,
                from,
                Agent::new().radius(radius).speed(fp!(5)).acceleration(fp!(40)),
            )
            .unwrap();
        nav.set_goal(&mut arena, id, to).unwrap();
        let settled = (0..60 * 60).find_map(|tick| {
            nav.step(&mut arena).unwrap();
            let state = nav.agent(&arena, id).unwrap();
            assert!(loose.query().contains(state.position), "seed {seed}: too near a wall");
            matches!(state.status, AgentStatus::Arrived | AgentStatus::Unreachable)
                .then_some((tick, state.status))
        });
        let (tick, status) =
            settled.unwrap_or_else(|| panic!("seed {seed}: {:?}", nav.agent(&arena, id)));
        let [sure, possible] = [&tight, &loose].map(|it| it.query().path(from, to).unwrap());
        if sure.is_complete() {
            assert_eq!(status, AgentStatus::Arrived, "seed {seed}");
            assert!(f64::from(tick) / 60.0 < float(sure.length()) / 5.0 * 1.5 + 1.0, "seed {seed}");
            arrived += 1;
        } else if !possible.is_complete() {
            assert_eq!(status, AgentStatus::Unreachable, "seed {seed}");
            barred += 1;
        }
    }
    assert!(arrived > 10 && barred > 5, "{arrived} and {barred}");
}

#[test]
fn a_mesh_of_radius_0_holds_a_wide_agent_back_only_if_it_asks() {
    for (agent, status) in [
        (Agent::new(), AgentStatus::Arrived),
        (Agent::new().keep_radius_from_walls(true), AgentStatus::Unreachable),
    ] {
        let (mut arena, nav) = install(mesh(&[[0, 0, 8, 8], [8, 3, 10, 4], [10, 0, 18, 8]]));
        let id = nav.add_agent(&mut arena, vec2!(4, 4), agent.radius(fp!(1))).unwrap();
        nav.set_goal(&mut arena, id, vec2!(14, 4)).unwrap();
        (0..360).for_each(|_| nav.step(&mut arena).unwrap());
        assert_eq!(nav.agent(&arena, id).unwrap().status, status);
    }
}
