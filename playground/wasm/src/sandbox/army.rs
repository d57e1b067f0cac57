//! The army scene: units of two sizes that are selected with a box, and ordered as a group.

use super::{Overlays, Sandbox, Subject, crowd::draw_edges};
use crate::{
    Fallible,
    canvas::{Canvas, Setting},
    palette,
};
use fp_arena::Arena;
use fp_math::{Fp, Rng, Vec2, Vec3, fp, vec2, vec3};
use fp_nav::{
    Agent, AgentStatus, CrowdSettings, Face, Formation, Grid, Mark, Navigation, Obstacle,
};

pub(super) const NAME: &str = "army-nav";

const TICK_RATE: u32 = 30;
const RADIUS: Fp = fp!(0.4);
const TREE_RADIUS: Fp = fp!(0.5);
/// A unit's user data. So the selection is state, and winds back with the rest.
const SELECTED: u64 = 1;
/// The lowest corner and the size of each part of a wall. Its first gate is too narrow for the large units.
const WALLS: [[u32; 4]; 3] = [[44, 0, 2, 12], [44, 14, 2, 12], [44, 34, 2, 10]];

struct Army {
    navigation: Navigation,
    faces: Vec<Face>,
    trees: Vec<Vec2>,
}

fn on_floor(point: Vec2) -> Vec3 {
    Vec3::new(point.x, Fp::ZERO, point.y)
}

/// Where a ray from the camera meets the floor, or a far point below it if it points at the sky.
fn floor_under(origin: Vec3, direction: Vec3) -> Vec2 {
    (origin + direction * (origin.y / (-direction.y).max(fp!(0.01)))).xz()
}

pub(super) fn open() -> Fallible<Sandbox> {
    let is_wall = |x, y| {
        WALLS.iter().any(|&[left, near, width, depth]| {
            (left..left + width).contains(&x) && (near..near + depth).contains(&y)
        })
    };
    let mesh =
        Grid::from_fn(90, 60, |x, y| (!is_wall(x, y)).then_some(Mark::new()))?.bake(RADIUS)?;
    let setting = Setting::new(false, TICK_RATE, mesh.bounds().into());
    let (mut arena, mut rng) = (Arena::new(), Rng::new(5));
    let navigation = Navigation::install(&mut arena, "nav", mesh, CrowdSettings::new(TICK_RATE))?;
    let mut tree = || Vec2::new(rng.range(fp!(50)..fp!(66)), rng.range(fp!(2)..fp!(58)));
    let trees: Vec<_> = (0..30).map(|_| tree()).collect();
    let obstacles: Vec<_> = trees.iter().map(|&it| Obstacle::circle(it, TREE_RADIUS)).collect();
    navigation.add_obstacles(&mut arena, &obstacles)?;

    let soldier = Agent::new().radius(RADIUS).speed(fp!(5)).acceleration(fp!(30));
    for (count, corner, agent) in [
        (200, vec2!(8, 6), soldier),
        (10, vec2!(3, 6), soldier.radius(fp!(1.1)).priority(1)),
        (200, vec2!(8, 40), soldier),
    ] {
        let (width, spacing) = if count == 10 { (2, fp!(2.4)) } else { (20, fp!(1.1)) };
        let cells = (0..count).map(|it: i32| Vec2::new((it % width).into(), (it / width).into()));
        let add = |cell| navigation.add_agent(&mut arena, corner + cell * spacing, agent);
        let ids = cells.map(add).collect::<Result<Vec<_>, _>>()?;
        navigation.set_group_goal(&mut arena, &ids, corner + vec2!(70, 6), Formation::Packed)?;
    }
    let faces = navigation.query(&arena).faces().collect();
    Ok(Sandbox::new(arena, Army { navigation, faces, trees }, setting))
}

impl Subject for Army {
    fn step(&self, arena: &mut Arena, _: Option<Vec3>) -> Fallible {
        Ok(self.navigation.step(arena)?)
    }

    /// Sends the selected units, or all if none is.
    fn press(&self, arena: &mut Arena, origin: Vec3, direction: Vec3) -> Fallible<Option<Vec3>> {
        let units = || self.navigation.agents(arena);
        let has_selection = units().any(|it| it.1.user_data == SELECTED);
        let sent = units().filter(|it| !has_selection || it.1.user_data == SELECTED);
        let ids: Vec<_> = sent.map(|it| it.0).collect();
        self.navigation.set_group_goal(
            arena,
            &ids,
            floor_under(origin, direction),
            Formation::Packed,
        )?;
        Ok(None)
    }

    /// Seen in perspective, a box on the screen is some quadrilateral on the floor.
    fn select(&self, arena: &mut Arena, rays: [[Vec3; 2]; 4]) -> Fallible {
        let corners = rays.map(|[origin, direction]| floor_under(origin, direction));
        let is_inside = |point: Vec2| {
            let sides = [0, 1, 2, 3]
                .map(|it| (corners[(it + 1) % 4] - corners[it]).perp_dot_wide(point - corners[it]));
            sides.iter().all(|&it| it > 0) || sides.iter().all(|&it| it < 0)
        };
        for (id, unit) in self.navigation.agents(arena).collect::<Vec<_>>() {
            let user_data = if is_inside(unit.position.xz()) { SELECTED } else { 0 };
            self.navigation.set_agent(arena, id, unit.agent.user_data(user_data))?;
        }
        Ok(())
    }

    fn draw(&self, arena: &Arena, canvas: &mut Canvas, overlays: Overlays) -> String {
        canvas.block(palette::GROUND, [vec3!(0, -0.5, 0), vec3!(90, 0, 60)]);
        draw_edges(&self.faces, canvas, overlays);
        for [left, near, width, depth] in WALLS {
            let corners = [[left, 0, near], [left + width, 2, near + depth]];
            canvas.block(palette::WALL, corners.map(|it| Vec3::from_array(it.map(Fp::from))));
        }
        for &tree in &self.trees {
            let ends = [TREE_RADIUS, fp!(2.5)].map(|y| on_floor(tree) + Vec3::Y * y);
            canvas.capsule(palette::BOUNDS, ends, TREE_RADIUS);
        }
        let (mut count, mut selected) = (0, 0);
        for (_, unit) in self.navigation.agents(arena) {
            let colour = match unit.status {
                _ if unit.user_data == SELECTED => palette::DANGER,
                AgentStatus::Moving if overlays.sleep => palette::AWAKE,
                _ if overlays.sleep => palette::ASLEEP,
                _ => palette::SEATS[usize::from(unit.radius > RADIUS)],
            };
            canvas.ball(colour, unit.position + Vec3::Y * unit.radius, unit.radius);
            if let Some(waypoint) = unit.waypoint.filter(|_| overlays.contacts) {
                canvas.line(
                    palette::CONTACT,
                    unit.position + Vec3::Y * RADIUS,
                    waypoint + Vec3::Y * RADIUS,
                );
            }
            (count, selected) = (count + 1, selected + u32::from(unit.user_data == SELECTED));
        }
        format!("{count} agents, {selected} selected")
    }
}
