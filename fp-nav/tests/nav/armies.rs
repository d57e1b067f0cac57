//! Hundreds of agents with one order: fronts, queues, formations and shared searches.

use crate::{
    shortest::{kept, seeds},
    support::*,
};
use fp_arena::Arena;
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_nav::*;

const RATE: u32 = 30;

/// A field of 300 × 200, for agents of radius 1 and speed 10.
pub(crate) struct Field {
    pub(crate) arena: Arena,
    pub(crate) nav: Navigation,
    pub(crate) events: Vec<Event>,
    /// The search steps of all ticks so far.
    pub(crate) steps: u32,
}

pub(crate) fn unit() -> Agent {
    Agent::new().radius(fp!(1)).speed(fp!(10)).acceleration(fp!(60))
}

impl Field {
    pub(crate) fn new(walls: &[[i32; 4]]) -> Self {
        Self::with(walls, CrowdSettings::new(RATE))
    }

    fn with(walls: &[[i32; 4]], settings: CrowdSettings) -> Self {
        let (mut outlines, mut arena) = (floors(&[[0, 0, 300, 200]]), Arena::new());
        walls.iter().for_each(|&wall| _ = outlines.hole(rectangle(wall)));
        let nav = Navigation::install(&mut arena, "nav", outlines.bake(fp!(1)).unwrap(), settings);
        Self { arena, nav: nav.unwrap(), events: Vec::new(), steps: 0 }
    }

    /// Another level in its place.
    pub(crate) fn on(mesh: NavMesh) -> Self {
        let mut field = Self::new(&[]);
        field.nav.set_mesh(&mut field.arena, "level", mesh).unwrap();
        field
    }

    /// Trees between x = 60 and 240.
    pub(crate) fn plant(&mut self, count: usize, rng: &mut Rng) -> Vec<ObstacleId> {
        let mut place = || Vec2::new(rng.range(fp!(60)..fp!(240)), rng.range(fp!(0)..fp!(200)));
        let trees: Vec<_> = (0..count).map(|_| Obstacle::circle(place(), fp!(0.5))).collect();
        self.nav.add_obstacles(&mut self.arena, &trees).unwrap()
    }

    pub(crate) fn add(&mut self, position: Vec2, agent: Agent) -> AgentId {
        self.nav.add_agent(&mut self.arena, position, agent).unwrap()
    }

    pub(crate) fn army(&mut self, count: i32, centre: Vec2) -> Vec<AgentId> {
        let side = count.isqrt();
        let cell = |index: i32| {
            Vec2::new((index % side - side / 2).into(), (index / side - side / 2).into())
        };
        (0..count).map(|index| self.add(centre + cell(index) * fp!(2.3), unit())).collect()
    }

    /// `width` × `depth` agents, `spacing` apart.
    pub(crate) fn block(
        &mut self,
        centre: Vec2,
        [width, depth]: [i32; 2],
        spacing: f64,
        agent: Agent,
    ) -> Vec<AgentId> {
        let offset = |place: i32, count: i32| f64::from(2 * place + 1 - count) / 2.0 * spacing;
        let cell = |it: i32| at(offset(it % width, width), offset(it / width, depth));
        (0..width * depth).map(|it| self.add(centre + cell(it), agent)).collect()
    }

    pub(crate) fn order(&mut self, ids: &[AgentId], goal: Vec2, formation: Formation) {
        self.nav.set_group_goal(&mut self.arena, ids, goal, formation).unwrap();
    }

    pub(crate) fn get(&self, id: AgentId) -> AgentState {
        self.nav.agent(&self.arena, id).unwrap()
    }

    pub(crate) fn at(&self, id: AgentId) -> Vec2 {
        self.get(id).position.xz()
    }

    pub(crate) fn step(&mut self) {
        self.nav.step(&mut self.arena).unwrap();
        self.events.extend(self.nav.events(&self.arena));
        self.steps += self.nav.search_steps(&self.arena);
    }

    /// Steps until all agents meet a condition, and checks each second that none overlap.
    #[track_caller]
    pub(crate) fn until(&mut self, seconds: u32, is_done: impl Fn(&AgentState) -> bool) {
        for tick in 0..seconds * RATE {
            self.step();
            if tick % RATE == 0 {
                let index = self.nav.agent_index(&self.arena);
                let overlaps = |it: AgentState| {
                    index.within_radius(it.position, it.radius.min(Fp::ONE) * fp!(1.96), 1).len()
                        > 1
                };
                assert!(!self.nav.agents(&self.arena).any(|it| overlaps(it.1)), "two overlap");
            }
            if self.nav.agents(&self.arena).all(|it| is_done(&it.1)) {
                return self.arena.validate().unwrap();
            }
        }
        let late: Vec<_> = self.nav.agents(&self.arena).filter(|it| !is_done(&it.1)).collect();
        panic!("{} are late, such as {:?}", late.len(), late[0]);
    }

    pub(crate) fn count(&self, kind: EventKind) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }
}

pub(crate) fn has_arrived(agent: &AgentState) -> bool {
    agent.status == AgentStatus::Arrived
}

pub(crate) fn rests_near(goal: Vec2, distance: Fp) -> impl Fn(&AgentState) -> bool {
    move |it| {
        has_arrived(it)
            && it.velocity.length() < fp!(0.1)
            && it.position.xz().distance(goal) < distance
    }
}

#[test]
fn an_army_rounds_a_tip_on_a_broad_front() {
    // A right turn and a left one, with a goal for each agent and with one for all.
    for (wall, y) in [([146, 0, 154, 105], 50), ([146, 95, 154, 200], 150)] {
        for is_group in [false, true] {
            let mut field = Field::new(&[wall]);
            let ids = field.army(200, Vec2::new(fp!(100), y.into()));
            for &id in &ids {
                let goal = if is_group {
                    Vec2::new(fp!(220), y.into())
                } else {
                    field.at(id) + vec2!(120, 0)
                };
                field.nav.set_goal(&mut field.arena, id, goal).unwrap();
            }
            field.until(22, |it| it.position.x > fp!(156));
        }
    }
}

#[test]
fn a_group_rounds_any_tip_at_the_default_acceleration() {
    let generated = seeds(3).map(|(_, mut rng)| {
        (
            rng.range(1..5),
            Vec2::new(rng.range(fp!(95)..fp!(103)), rng.range(fp!(45)..fp!(53))),
            rng.range(80..121),
        )
    });
    for (half, start, way) in [(4, vec2!(99, 49), 120)].into_iter().chain(generated) {
        let mut field = Field::new(&[[150 - half, 0, 150 + half, 105]]);
        let ids = field.block(start, [14, 14], 2.3, Agent::new().radius(fp!(1)).speed(fp!(10)));
        field.order(&ids, start + Vec2::X * way, Formation::Packed);
        field.until(22, |it| it.position.x > Fp::from_int(152 + half));
    }
}

#[test]
fn an_army_comes_to_rest_around_one_point() {
    for (_, mut rng) in seeds(3) {
        let (mut field, goal) = (Field::new(&[]), vec2!(200, 100));
        let angle = rng.range(fp!(-0.5)..fp!(0.5));
        for id in field.army(200, goal - Vec2::from_angle(angle) * fp!(140)) {
            field.nav.set_goal(&mut field.arena, id, goal).unwrap();
        }
        field.until(25, rests_near(goal, fp!(25)));
        assert_eq!((field.count(EventKind::Arrived), field.events.len()), (200, 200));
    }
}

#[test]
fn an_army_that_is_sent_a_short_way_packs_in_a_disc() {
    for (seed, mut rng) in seeds(4).chain(kept([14, 38, 219, 271])) {
        let (mut field, goal) = (Field::new(&[]), vec2!(150, 100));
        let way = Vec2::from_angle(rng.range(Fp::ZERO..Fp::TAU)) * rng.range(fp!(10)..fp!(60));
        let ids = field.army(144, goal - way);
        field.order(&ids, goal, Formation::Packed);
        field.until(20, has_arrived);
        // As for 200 within 25: the disc of 1.3 × √144, and two fifths more.
        let outside = ids.iter().filter(|&&id| field.at(id).distance(goal) > fp!(22)).count();
        assert!(outside <= 144 / 20, "seed {seed}: {outside}");
    }
}

#[test]
fn an_army_that_is_sent_to_the_other_side_of_a_wall_packs_in_a_disc() {
    for (seed, mut rng) in seeds(3) {
        let (mut field, goal) = (Field::new(&[[148, 0, 152, 110]]), vec2!(178, 60));
        let ids = field.army(144, Vec2::new(fp!(130), rng.range(fp!(40)..fp!(80))));
        field.order(&ids, goal, Formation::Packed);
        // 22 s to round the tip, and 20 as for a short way.
        field.until(22 + 20, has_arrived);
        let outside = ids.iter().filter(|&&id| field.at(id).distance(goal) > fp!(22)).count();
        assert!(outside <= 144 / 20, "seed {seed}: {outside}");
    }
}

#[test]
fn a_pack_forms_against_walls_and_around_those_who_came_before() {
    // In a corner the pack is a quarter of a disc, so twice as wide: 2 × 1.3 × √120, and a margin.
    let (mut field, goal) = (Field::new(&[]), vec2!(299, 199));
    for start in [vec2!(200, 180), vec2!(280, 160)] {
        let ids = field.army(60, start);
        field.order(&ids, goal, Formation::Packed);
        field.until(30, rests_near(goal, fp!(36)));
    }
}

#[test]
fn a_queue_at_a_door_is_not_stuck_and_a_blocked_one_is() {
    let mut field = Field::new(&[[146, 0, 154, 98], [146, 102, 154, 200]]);
    let ids = field.army(100, vec2!(120, 90));
    field.order(&ids, vec2!(200, 100), Formation::Packed);
    field.until(60, has_arrived);
    assert_eq!(field.count(EventKind::Stuck), 0);

    field.add(vec2!(150, 100), unit().speed(Fp::ZERO));
    field.order(&ids[..9], vec2!(100, 100), Formation::Packed);
    (0..40 * RATE).for_each(|_| field.step());
    let is_stuck =
        |&id: &AgentId| field.events.iter().any(|it| (it.agent, it.kind) == (id, EventKind::Stuck));
    assert!(ids[..9].iter().all(is_stuck));
}

#[test]
fn agents_that_hold_their_position_are_walked_around() {
    let line =
        |count: u32, first: f64| (0..count).map(move |it| at(150.0, first + 2.05 * f64::from(it)));
    let wing = |y: f64| (1..8).map(move |it| at(150.0 - 2.05 * f64::from(it), y));
    // A line, a cup that is open to the walker, and a line whose nearer end meets a wall.
    let shapes: [(Vec<_>, f64); 3] = [
        (line(20, 80.8).collect(), 100.0),
        (line(11, 90.0).chain(wing(90.0)).chain(wing(110.5)).collect(), 100.0),
        (line(20, 1.0).collect(), 10.0),
    ];
    for (holders, y) in shapes {
        let mut field = Field::new(&[]);
        holders.into_iter().for_each(|place| _ = field.add(place, unit().speed(Fp::ZERO)));
        let walker = field.add(at(120.0, y), unit());
        field.nav.set_goal(&mut field.arena, walker, at(190.0, y)).unwrap();
        field.until(10, |it| it.max_speed == Fp::ZERO || it.position.x > fp!(160));
        field.until(10, |it| it.max_speed == Fp::ZERO || has_arrived(it));
    }
}

#[test]
fn a_costly_area_under_a_line_that_closes_a_pass_sends_a_group_through_another() {
    let mut field = Field::new(&[[146, 0, 154, 95], [146, 105, 154, 180]]);
    field.block(vec2!(150, 100), [1, 4], 2.5, unit().speed(Fp::ZERO));
    let filter = field.nav.add_filter(&mut field.arena, Filter::new().cost(1, fp!(100))).unwrap();
    let ids = field.block(vec2!(100, 100), [4, 4], 2.5, unit().filter(filter));
    field.order(&ids, vec2!(200, 100), Formation::Packed);
    let paint = Obstacle::rectangle(vec2!(150, 100), vec2!(2, 6)).area(1);
    field.nav.add_obstacle(&mut field.arena, paint).unwrap();
    // 200 to walk, and half as long again for the bend and the pack.
    field.until(30, |it| it.max_speed == Fp::ZERO || has_arrived(it));
}

/// A ragged line of 20 across the middle, at any angle and with any gaps that let none through.
/// Gives the unit direction across it.
fn hold_a_line(field: &mut Field, rng: &mut Rng) -> Vec2 {
    let across = Vec2::from_angle(rng.range(Fp::ZERO..Fp::PI * 2));
    let spacing = across.perp() * rng.range(fp!(2)..fp!(3.9));
    for index in -10..10 {
        let offset = spacing * index + across * rng.range(fp!(-0.2)..fp!(0.2));
        field.add(vec2!(150, 100) + offset, unit().speed(Fp::ZERO));
    }
    across
}

#[test]
fn any_line_is_passed_by_its_nearer_end() {
    for (_, mut rng) in seeds(60) {
        let mut field = Field::new(&[]);
        let across = hold_a_line(&mut field, &mut rng);
        let middle = vec2!(150, 100) + across.perp() * rng.range(fp!(-8)..fp!(8));
        let walker = field.add(middle - across * 30, unit());
        field.nav.set_goal(&mut field.arena, walker, middle + across * 40).unwrap();
        let is_past = |it: &AgentState| (it.position.xz() - middle).dot(across) > fp!(10);
        field.until(10, |it| it.max_speed == Fp::ZERO || is_past(it));
    }
}

#[test]
fn an_army_leaves_no_stragglers_at_a_line() {
    for (_, mut rng) in seeds(4) {
        let mut field = Field::new(&[]);
        let across = hold_a_line(&mut field, &mut rng);
        let ids = field.army(100, vec2!(150, 100) - across * 50);
        field.order(&ids, vec2!(150, 100) + across * 60, Formation::Packed);
        // At most 150 to walk, and at worst all round one end, 2.5 apart and at their full speed.
        field.until(15 + 25, |it| it.max_speed == Fp::ZERO || has_arrived(it));
    }
}

#[test]
fn a_chaser_that_is_sent_after_its_prey_in_each_tick_touches_it() {
    for (seed, mut rng) in seeds(12) {
        let mut field = Field::new(&[]);
        let agent = unit().acceleration(rng.range(fp!(10)..fp!(60)));
        let chaser = field.add(vec2!(10, 100), agent);
        let prey = field.add(vec2!(20, 100), agent.speed(fp!(9)));
        let refuge = Vec2::new(fp!(295), rng.range(fp!(50)..fp!(150)));
        field.nav.set_goal(&mut field.arena, prey, refuge).unwrap();
        // It gains 1 a second on a gap of 8, and both take up to a second to get going.
        let touches = (0..10 * RATE).any(|_| {
            let goal = field.at(prey);
            field.nav.set_goal(&mut field.arena, chaser, goal).unwrap();
            field.step();
            field.at(chaser).distance(field.at(prey)) < fp!(2.07)
        });
        assert!(touches, "seed {seed}");
    }
}

#[test]
fn wide_agents_that_a_crowd_holds_up_do_not_call_their_goal_unreachable() {
    for (seed, mut rng) in seeds(8) {
        let mut field =
            Field::new(&[[146, 0, 154, 100], [146, 103, 154, 150], [146, 157, 154, 200]]);
        let (mut ids, radius) = (field.army(60, vec2!(100, 100)), rng.range(fp!(1.8)..fp!(3)));
        for index in 0..9 {
            let cell = Vec2::new((index % 3).into(), (index / 3).into()) * radius * fp!(2.4);
            ids.push(field.add(vec2!(64, 94) + cell, unit().radius(radius)));
        }
        let formation = [Formation::Kept, Formation::Ranks(10)][seed as usize % 2];
        field.order(&ids, vec2!(220, 100), formation);
        // 20 s to walk, and a second for each at the door.
        field.until(20 + 69, has_arrived);
    }
}

#[test]
fn a_formation_is_taken_up_beyond_a_wall() {
    let (mut field, goal) = (Field::new(&[[146, 0, 154, 70]]), vec2!(200, 50));
    let ids = field.army(25, vec2!(100, 50));
    let places: Vec<_> = ids.iter().map(|&id| field.at(id) + vec2!(100, 0)).collect();
    field.order(&ids, goal, Formation::Kept);
    field.until(40, rests_near(goal, fp!(10)));
    assert!(ids.iter().zip(places).all(|(&id, place)| field.at(id).distance(place) < fp!(1)));

    // Facing along y, 25 abreast and 2.5 apart.
    field.order(&ids, vec2!(200, 150), Formation::Ranks(25));
    field.until(30, |it| has_arrived(it) && (it.position.z - fp!(150)).abs() < fp!(1));
    let xs = || ids.iter().map(|&id| field.at(id).x);
    assert_near(xs().max().unwrap() - xs().min().unwrap(), 60.0, 1.0);
    let refused = field.nav.set_group_goal(&mut field.arena, &ids, goal, Formation::Ranks(0));
    assert_refused(refused, "at least one");
}

#[test]
fn groups_in_a_forest_set_off_at_once_and_share_their_searches() {
    for (seed, mut rng) in seeds(2).chain(kept([13])) {
        let mut field = Field::new(&[]);
        field.plant(500, &mut rng);
        let mut alone = 0;
        for y in [40, 100, 160] {
            let (start, goal) =
                (Vec2::new(fp!(30), y.into()), Vec2::new(fp!(275), (200 - y).into()));
            let ids = field.army(64, start);
            field.order(&ids, goal, Formation::Packed);
            alone += 64 * field.nav.query(&field.arena).path(start, goal).unwrap().steps();
        }
        (0..3).for_each(|_| field.step());
        let is_off =
            |it: AgentState| it.status == AgentStatus::Moving && it.velocity.length() > Fp::ZERO;
        assert!(field.nav.agents(&field.arena).all(|it| is_off(it.1)), "seed {seed}");
        (0..7).for_each(|_| field.step());
        assert!(field.steps < alone / 8, "seed {seed}: {} of {alone}", field.steps);
        field.until(75, has_arrived);
    }
}

#[test]
fn a_walled_in_goal_costs_no_more_and_holds_up_no_other_order() {
    let steps = [false, true].map(|is_walled| {
        let (mut field, goal) = (Field::new(&[]), vec2!(270, 100));
        field.plant(500, &mut Rng::new(1));
        let sides = [(-8, 0, 1, 9), (8, 0, 1, 9), (0, -8, 9, 1), (0, 8, 9, 1)];
        let wall = |(x, y, w, h): (i32, i32, i32, i32)| {
            Obstacle::rectangle(goal + at(x.into(), y.into()), at(w.into(), h.into()))
        };
        let walls = field
            .nav
            .add_obstacles(&mut field.arena, &sides.map(wall)[usize::from(!is_walled)..])
            .unwrap();
        let ids = field.army(100, vec2!(30, 100));
        field.order(&ids, goal, Formation::Packed);
        field.step();
        let other = field.add(vec2!(10, 10), unit());
        field.nav.set_goal(&mut field.arena, other, vec2!(20, 12)).unwrap();
        field.step();
        assert_eq!(field.get(other).status, AgentStatus::Moving);
        (0..2 * RATE).for_each(|_| field.step());
        let steps = field.steps;
        if is_walled {
            field.nav.remove_agent(&mut field.arena, other).unwrap();
            field.until(60, |it| it.status == AgentStatus::Unreachable);
            // A change elsewhere leaves them be, and an opening sets them off.
            field
                .nav
                .add_obstacle(&mut field.arena, Obstacle::circle(vec2!(5, 5), fp!(1)))
                .unwrap();
            field.until(1, |it| it.status == AgentStatus::Unreachable);
            field.nav.remove_obstacles(&mut field.arena, &walls).unwrap();
            field.until(30, has_arrived);
        }
        steps
    });
    // The two paths end 10 apart, of 240.
    assert!(steps[1] <= steps[0] + steps[0] / 8, "{steps:?}");
}

/// Each goal is behind a pen's wall, in the middle of a building, or behind a gap that is too narrow.
#[test]
fn a_whole_order_to_a_goal_out_of_reach_costs_no_more_than_one_to_its_edge() {
    let pen = |gap: i32| {
        let front = [[248, 88, 250, 100 - gap], [248, 100 + gap, 250, 112]];
        [&front[..], &[[248, 88, 272, 90], [248, 110, 272, 112], [270, 88, 272, 112]]].concat()
    };
    for (walls, radius) in [(pen(0), 1.0), (vec![[248, 88, 272, 112]], 1.0), (pen(2), 2.5)] {
        let steps = [at(247.5 - radius, 100.0), vec2!(260, 100)].map(|goal| {
            let mut field = Field::new(&walls);
            let agent = unit().radius(number(radius));
            let ids = field.block(vec2!(40, 100), [8, 8], 2.5 * radius, agent);
            field.order(&ids, goal, Formation::Packed);
            // All the while, trees are planted out of their way.
            for second in 0..50 {
                let tree = Obstacle::circle(at(f64::from(5 + second), 195.0), fp!(0.5));
                field.nav.add_obstacle(&mut field.arena, tree).unwrap();
                (0..RATE).for_each(|_| field.step());
            }
            assert_eq!(field.count(EventKind::Arrived) + field.count(EventKind::Unreachable), 64);
            field.steps
        });
        // The goals are 14 apart, and the members' paths 200 long.
        assert!(steps[1] <= steps[0] + steps[0] / 14, "{steps:?}");
    }
}

#[test]
fn a_group_whose_way_is_walled_off_takes_another() {
    let mut field = Field::new(&[[146, 20, 154, 150], [146, 170, 154, 200]]);
    let ids = field.army(36, vec2!(40, 160));
    field.order(&ids, vec2!(260, 160), Formation::Packed);
    (0..RATE).for_each(|_| field.step());
    field
        .nav
        .add_obstacle(&mut field.arena, Obstacle::rectangle(vec2!(150, 160), vec2!(2, 12)))
        .unwrap();
    // At worst 100 up to the gate, 140 along the wall and 180 to the goal, and a third for the crush.
    field.until(56, has_arrived);
}

/// The way out of a cup leads away from the goal, so walking to the most promising point fails.
#[test]
fn a_search_carries_on_over_ticks_changes_and_rollbacks() {
    let cup = [[200, 20, 204, 180], [100, 20, 204, 24], [100, 176, 204, 180]];
    let run = |is_forgetful: bool| {
        let mut field = Field::with(&cup, CrowdSettings::new(RATE).step_budget(64));
        let trees = field.plant(150, &mut Rng::new(2));
        let id = field.add(vec2!(190, 100), unit());
        field.nav.set_goal(&mut field.arena, id, vec2!(260, 100)).unwrap();
        let mut ticks = 0;
        while field.get(id).status == AgentStatus::Planning {
            if ticks % 2 == 0 && ticks < 60 {
                field.nav.remove_obstacle(&mut field.arena, trees[ticks]).unwrap();
            }
            let before = field.arena.snapshot();
            field.step();
            if is_forgetful {
                field.step();
                field.arena.restore(&before).unwrap();
                field.step();
                field.arena.clear_scratch();
            }
            assert!(field.nav.search_steps(&field.arena) <= 64 && ticks < 300);
            ticks += 1;
        }
        let shortest =
            field.nav.query(&field.arena).path(vec2!(190, 100), vec2!(260, 100)).unwrap();
        assert!(ticks > 5);
        assert_near(field.get(id).remaining_distance.unwrap(), float(shortest.length()), 0.1);
        field.arena.hash()
    };
    assert_eq!(run(false), run(true));
}

#[test]
fn a_search_that_changes_keep_restarting_ends_and_pays_for_each_run() {
    let cup = [[200, 20, 204, 180], [100, 20, 204, 24], [100, 176, 204, 180]];
    let [calm, busy] = [false, true].map(|is_busy| {
        let mut field = Field::with(&cup, CrowdSettings::new(RATE).step_budget(64));
        field.plant(150, &mut Rng::new(2));
        let id = field.add(vec2!(190, 100), unit());
        field.nav.set_goal(&mut field.arena, id, vec2!(260, 100)).unwrap();
        for tick in 0..300 {
            if is_busy {
                field.nav.set_region_open(&mut field.arena, 1, tick % 2 == 1).unwrap();
            }
            field.step();
            if field.get(id).status == AgentStatus::Moving
                && field.nav.search_steps(&field.arena) == 0
            {
                return field.steps;
            }
        }
        panic!("the search has not ended");
    });
    // The runs that were lost double in length, and the last of them was nearly or half done.
    assert!((calm + calm / 2..=3 * calm).contains(&busy), "{calm} and {busy}");
}

#[test]
fn all_of_a_group_set_off_before_its_search_ends() {
    let mut field = Field::with(&[], CrowdSettings::new(RATE).step_budget(16));
    field.plant(300, &mut Rng::new(1));
    // One is past the edge of the cluster, and one is in a nook with no room to go far.
    let mut ids = field.army(25, vec2!(15, 100));
    ids.push(field.add(vec2!(72, 100), unit()));
    let nook = [vec2!(-2.5, 0), vec2!(2.5, 0), vec2!(0, -2.5), vec2!(0, 2.5)];
    let nook = nook.map(|it| Obstacle::circle(vec2!(30, 80) + it, fp!(0.5)));
    field.nav.add_obstacles(&mut field.arena, &nook).unwrap();
    ids.push(field.add(vec2!(30, 80), unit()));
    field.order(&ids, vec2!(280, 100), Formation::Packed);
    field.step();
    let waiting = ids.iter().map(|&id| field.get(id)).find(|it| it.status != AgentStatus::Moving);
    assert_eq!(waiting, None);
}
