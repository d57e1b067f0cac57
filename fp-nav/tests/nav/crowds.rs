//! Agents on the move.

use crate::{
    shortest::{kept, seeds},
    support::*,
};
use fp_arena::Arena;
use fp_math::{Fp, Vec2, fp, vec2};
use fp_nav::*;

/// A crowd that checks every tick that its agents are on the mesh.
struct Run {
    arena: Arena,
    nav: Navigation,
    events: Vec<Event>,

    /// The least distance between two agents so far.
    closest: Fp,
}

impl Run {
    fn new(mesh: NavMesh) -> Self {
        Self::with(mesh, CrowdSettings::new(60))
    }

    fn with(mesh: NavMesh, settings: CrowdSettings) -> Self {
        let mut arena = Arena::new();
        let nav = Navigation::install(&mut arena, "nav", mesh, settings).unwrap();
        Self { arena, nav, events: Vec::new(), closest: Fp::MAX }
    }

    fn send(&mut self, agent: Agent, from: Vec2, to: Vec2) -> AgentId {
        let id = self.nav.add_agent(&mut self.arena, from, agent).unwrap();
        self.nav.set_goal(&mut self.arena, id, to).unwrap();

        id
    }

    fn get(&self, id: AgentId) -> AgentState {
        self.nav.agent(&self.arena, id).unwrap()
    }

    fn step(&mut self) {
        self.nav.step(&mut self.arena).unwrap();
        self.events.extend(self.nav.events(&self.arena));
        let agents: Vec<_> = self.nav.agents(&self.arena).map(|it| it.1).collect();
        for (index, agent) in agents.iter().enumerate() {
            assert!(
                agent.link.is_some() || self.nav.query(&self.arena).contains(agent.position),
                "{agent:?}"
            );
            let distances =
                agents[..index].iter().map(|other| other.position.distance(agent.position));
            self.closest = distances.fold(self.closest, Fp::min);
        }
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds * 60).for_each(|_| self.step());
    }

    /// Runs until all have arrived, and returns the seconds that took.
    #[track_caller]
    fn finish(&mut self, seconds: u32) -> f64 {
        let late = |run: &Self| {
            run.nav
                .agents(&run.arena)
                .filter(|it| it.1.status != AgentStatus::Arrived)
                .collect::<Vec<_>>()
        };
        for tick in 1..=seconds * 60 {
            self.step();
            if late(self).is_empty() {
                return f64::from(tick) / 60.0;
            }
        }
        panic!("some are late: {:?}", late(self));
    }

    fn kinds(&self) -> Vec<EventKind> {
        self.events.iter().map(|event| event.kind).collect()
    }
}

#[test]
fn an_agent_speeds_up_cruises_and_stops_at_its_goal() {
    let mut run = Run::new(mesh(&[[0, 0, 30, 4]]));
    let id = run.send(Agent::new().speed(fp!(4)).acceleration(fp!(2)), vec2!(1, 2), vec2!(25, 2));
    for tick in 1..600 {
        let before = run.get(id).velocity;
        run.step();
        let velocity = run.get(id).velocity;
        assert!(velocity.distance(before) <= fp!(2) / fp!(60) && velocity.length() <= fp!(4));
        if tick == 180 {
            assert_near(run.get(id).position.x, 1.0 + 4.0 + 4.0, 0.05);
        }
    }
    assert_near(run.get(id).position.x, 25.0, 0.0625);
    assert_eq!((run.kinds(), run.get(id).velocity.length()), (vec![EventKind::Arrived], fp!(0)));
}

#[test]
fn two_agents_pass_head_on_in_a_corridor() {
    for radius in [fp!(0), fp!(0.5)] {
        let mut run = Run::new(floors(&[[0, 0, 20, 3]]).bake(radius).unwrap());
        run.send(Agent::new().speed(fp!(1)), vec2!(2, 1.5), vec2!(18, 1.5));
        run.send(Agent::new().speed(fp!(1)), vec2!(18, 1.5), vec2!(2, 1.5));
        run.finish(18);
        assert!(run.closest >= fp!(0.99), "{}", run.closest);
    }
}

#[test]
fn two_streams_pass_on_a_ledge() {
    // With these, one stream is driven into the ledge's end, and has to work itself loose.
    for (seed, mut rng) in seeds(4).chain(kept([101, 220])) {
        let mut run = Run::new(mesh(&[[0, 0, 20, 2]]));
        for index in 0..10 {
            let (x, y) = (0.5 + f64::from(index / 2), 0.5 + f64::from(index % 2));
            let agent = Agent::new()
                .radius(fp!(0.4))
                .speed(fp!(1.5) + rng.next_fp() * Fp::from_int(seed.min(1) as i32));
            run.send(agent, at(x, y), at(15.0 + x, y));
            run.send(agent, at(20.0 - x, y), at(5.0 - x, y));
        }
        run.finish(75);
        assert!(run.closest >= fp!(0.79), "seed {seed}: {}", run.closest);
    }
}

#[test]
fn a_ring_of_agents_swaps_sides() {
    let mut run = Run::new(mesh(&[[-20, -20, 20, 20]]));
    for index in 0..40 {
        let place = Vec2::from_angle(Fp::TAU * Fp::from_ratio(index, 40)) * fp!(15);
        run.send(Agent::new(), place, -place);
    }
    run.finish(30);
    assert!(run.closest >= fp!(0.99), "{}", run.closest);
}

#[test]
fn a_throng_gets_through_a_door_from_one_side_or_both() {
    for (seed, mut rng) in seeds(6) {
        let mut run = Run::new(
            floors(&[[0, 0, 10, 12], [10, 5, 11, 7], [11, 0, 21, 12]]).bake(fp!(0.5)).unwrap(),
        );
        for index in 0..30 {
            let place = at(1.0 + 1.5 * f64::from(index / 6), 1.0 + 2.0 * f64::from(index % 6));
            let mut ends = [place + Vec2::X * rng.next_fp() / fp!(4), place + vec2!(13, 0)];
            ends.rotate_left(seed as usize % 2 * (index as usize % 2));
            run.send(Agent::new(), ends[0], ends[1]);
        }
        run.finish(75);
        assert!(run.closest >= fp!(0.97), "seed {seed}: {}", run.closest);
    }
}

#[test]
fn a_lone_agent_takes_little_longer_than_its_path() {
    for (seed, mut rng) in seeds(30) {
        let cell = |_, _| (!rng.chance(fp!(0.25))).then_some(Mark::new());
        let mesh =
            Grid::from_fn(30, 30, cell).unwrap().bake(Fp::from_ratio(seed as i64 % 2, 4)).unwrap();
        let [from, to] = [(); 2].map(|()| mesh.query().random_point(&mut rng).unwrap());
        let path = mesh.query().path(from, to).unwrap();
        let mut run = Run::new(mesh);
        // No wider than the mesh was baked for, or that would not be its path.
        run.send(
            Agent::new().radius(fp!(0.25)).speed(fp!(2)),
            from,
            *path.points().last().unwrap(),
        );
        let (seconds, length) = (run.finish(60), float(path.length()));
        assert!(seconds < length / 2.0 * 1.25 + 1.0, "seed {seed}: {seconds} s for {length}");
        assert_eq!(run.kinds(), [EventKind::Arrived], "seed {seed}");
    }
}

#[test]
fn priorities_and_layers_decide_who_makes_way() {
    let swerves = |first: Agent, second: Agent| {
        let mut run = Run::new(mesh(&[[0, -5, 20, 5]]));
        let ids = [
            run.send(first, vec2!(2, 0), vec2!(18, 0)),
            run.send(second, vec2!(18, 0), vec2!(2, 0)),
        ];
        run.wait(3);
        let swerves = ids.map(|id| run.get(id).position.z.abs() > fp!(0.1));
        run.finish(6);
        swerves
    };
    let agent = Agent::new();
    assert_eq!(swerves(agent, agent), [true, true]);
    assert_eq!(swerves(agent.priority(1), agent), [false, true]);
    assert_eq!(swerves(agent.layers(1, 3), agent.layers(2, 2)), [true, false]);
    assert_eq!(swerves(agent.layers(1, 1), agent.layers(2, 2)), [false, false]);
}

#[test]
fn agents_in_one_place_part() {
    let mut run = Run::new(mesh(&[[0, 0, 20, 20]]));
    (0..12)
        .for_each(|_| _ = run.nav.add_agent(&mut run.arena, vec2!(10, 10), Agent::new()).unwrap());
    run.wait(5);
    run.closest = Fp::MAX;
    run.step();
    assert!(run.closest >= fp!(0.99), "{}", run.closest);
}

#[test]
fn a_blocked_agent_is_stuck_once() {
    let mut run = Run::new(floors(&[[0, 0, 20, 1]]).bake(fp!(0.4)).unwrap());
    let statue =
        run.nav.add_agent(&mut run.arena, vec2!(6, 0.5), Agent::new().speed(fp!(0))).unwrap();
    run.send(Agent::new(), vec2!(2, 0.5), vec2!(18, 0.5));
    run.wait(12);
    assert_eq!((run.kinds(), run.get(statue).position.x), (vec![EventKind::Stuck], fp!(6)));
    run.nav.remove_agent(&mut run.arena, statue).unwrap();
    run.finish(6);
}

#[test]
fn an_agent_plans_again_when_its_way_is_cut_or_opens() {
    let mut run = Run::new(mesh(&[[0, 0, 30, 10]]));
    let id = run.send(Agent::new(), vec2!(1, 5), vec2!(29, 5));
    run.wait(1);
    let wall = run
        .nav
        .add_obstacle(&mut run.arena, Obstacle::rectangle(vec2!(15, 3), vec2!(1, 4)))
        .unwrap();
    run.step();
    assert_eq!(run.get(id).waypoint.unwrap().xz(), vec2!(14, 7));
    run.nav
        .set_obstacle(&mut run.arena, wall, Obstacle::rectangle(vec2!(15, 5), vec2!(1, 6)))
        .unwrap();
    run.wait(6);
    run.nav.add_obstacle(&mut run.arena, Obstacle::circle(vec2!(1, 1), fp!(1))).unwrap();
    run.wait(1);
    assert_eq!(
        (run.get(id).status, run.kinds()),
        (AgentStatus::Unreachable, vec![EventKind::Unreachable])
    );
    run.nav.remove_obstacle(&mut run.arena, wall).unwrap();
    run.finish(7);
}

#[test]
fn an_agent_outlives_the_loss_of_all_surface() {
    let mut run = Run::new(mesh(&[[0, 0, 10, 10]]));
    run.send(Agent::new(), vec2!(1, 1), vec2!(9, 9));
    run.nav.set_region_open(&mut run.arena, 0, false).unwrap();
    run.nav.step(&mut run.arena).unwrap();
    run.arena.validate().unwrap();
    assert_eq!(run.nav.add_agent(&mut run.arena, Vec2::X, Agent::new()), Err(Error::NoOpenSurface));
    run.nav.set_region_open(&mut run.arena, 0, true).unwrap();
    run.finish(5);
}

#[test]
fn links_are_crossed_in_each_manner() {
    let seconds = [Traversal::Instant, Traversal::Glide, Traversal::Manual].map(|traversal| {
        let mut run = Run::new(mesh(&[[0, 0, 4, 4], [10, 0, 14, 4]]));
        let link = Link::new(vec2!(4, 2), vec2!(10, 2)).traversal(traversal);
        let link = run.nav.add_link(&mut run.arena, link).unwrap();
        let id = run.send(Agent::new(), vec2!(1, 1), vec2!(13, 1));
        if traversal == Traversal::Manual {
            run.wait(5);
            assert_eq!(run.get(id).link, Some(link));
            run.nav.finish_link(&mut run.arena, id).unwrap();
        }
        let seconds = run.finish(8);
        assert_eq!(
            run.kinds(),
            [EventKind::LinkStarted, EventKind::LinkFinished, EventKind::Arrived]
        );
        assert_eq!(
            run.events.iter().map(|it| it.link).collect::<Vec<_>>(),
            [Some(link), Some(link), None]
        );
        seconds
    });
    assert!((seconds[1] - seconds[0] - 2.0).abs() < 0.15, "{seconds:?}");
}

#[test]
fn agents_land_clear_of_each_other() {
    for (seed, mut rng) in seeds(12) {
        let mut run = Run::new(mesh(&[[0, 0, 12, 12], [16, 0, 28, 12]]));
        let traversal = [Traversal::Instant, Traversal::Glide][seed as usize % 2];
        let link = Link::new(vec2!(12, 6), vec2!(16, 6)).traversal(traversal);
        run.nav.add_link(&mut run.arena, link).unwrap();
        // They go on, or gather where they land, or meet others that want to cross back.
        let (count, goal) = (rng.range(4..16), [26, 17, 26][seed as usize % 3]);
        let agent = Agent::new().speed(rng.range(fp!(2)..fp!(6)));
        for index in 0..count {
            let (x, y) = (f64::from(2 + index / 4) * 1.2, f64::from(3 + index % 4) * 1.2);
            run.send(agent, at(x, y), at(goal.into(), 6.0));
            if seed % 3 == 2 {
                run.send(agent, at(28.0 - x, y), vec2!(2, 6));
            }
        }
        // 15 s to walk, and a patience for each at the link.
        for _ in 0..(15 + 2 * run.nav.agents(&run.arena).count()) * 60 {
            run.step();
            let agents = run.nav.agents(&run.arena).map(|it| it.1);
            let on_foot: Vec<_> = agents.filter(|it| it.link.is_none()).collect();
            for (index, a) in on_foot.iter().enumerate() {
                let is_clear = |b: &AgentState| a.position.distance(b.position) >= fp!(0.98);
                assert!(on_foot[..index].iter().all(is_clear), "seed {seed}");
            }
        }
        run.finish(1);
    }
}

#[test]
fn an_agent_keeps_to_its_filter() {
    let mut run = Run::new(
        floors(&[[0, 0, 10, 10]])
            .mark(rectangle([4, 0, 6, 5]), Mark::new().area(1))
            .bake(fp!(0))
            .unwrap(),
    );
    let filter = run.nav.add_filter(&mut run.arena, Filter::new()).unwrap();
    let id = run.send(Agent::new().filter(filter), vec2!(1, 1), vec2!(9, 1));
    run.step();
    run.nav.set_filter(&mut run.arena, filter, Filter::new().exclude(1)).unwrap();
    run.step();
    assert_eq!(run.get(id).waypoint.unwrap().xz(), vec2!(4, 5));
    assert!(run.finish(6) > 4.0);
}

#[test]
fn planning_keeps_to_its_budget_and_all_get_a_turn() {
    let pillars = Grid::from_fn(40, 40, |x, y| (x % 4 != 2 || y % 4 != 2).then_some(Mark::new()));
    let mut run =
        Run::with(pillars.unwrap().bake(fp!(0)).unwrap(), CrowdSettings::new(60).step_budget(60));
    for row in 0..10 {
        run.send(
            Agent::new().layers(1, 0),
            at(1.0, f64::from(row) * 4.0),
            at(39.0, 39.0 - f64::from(row) * 4.0),
        );
    }
    run.step();
    assert!(run.nav.agents(&run.arena).any(|it| it.1.status == AgentStatus::Planning));
    for _ in 0..300 {
        run.step();
        assert!(run.nav.search_steps(&run.arena) <= 60);
    }
    run.finish(25);
}

#[test]
fn a_goal_that_moves_every_tick_is_chased_at_full_speed() {
    let mut run = Run::new(mesh(&[[0, 0, 100, 10]]));
    let id = run.send(Agent::new(), vec2!(1, 5), vec2!(20, 5));
    for tick in 0..300 {
        run.nav.set_goal(&mut run.arena, id, at(20.0 + f64::from(tick) / 10.0, 5.0)).unwrap();
        run.step();
    }
    assert_near(run.get(id).position.x, 1.0 + 15.0 - 0.45, 0.05);
    run.nav.stop(&mut run.arena, id).unwrap();
    run.wait(1);
    assert_eq!((run.get(id).status, run.get(id).velocity.x), (AgentStatus::Idle, fp!(0)));
}

#[test]
fn an_agent_follows_its_body_but_not_through_walls() {
    let mut run = Run::new(mesh(&[[0, 0, 10, 4], [0, 5, 10, 9]]));
    let id = run.send(Agent::new(), vec2!(1, 1), vec2!(9, 1));
    run.nav.follow_body(&mut run.arena, id, vec2!(1, 8)).unwrap();
    assert_eq!(run.get(id).position.xz(), vec2!(1, 4));
    run.finish(5);
    run.nav.teleport(&mut run.arena, id, vec2!(1, 8)).unwrap();
    assert_eq!(run.get(id).position.xz(), vec2!(1, 8));
}
