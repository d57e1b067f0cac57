//! The navigation scenes: agents on a mesh, who go where the pointer says.

use super::{Overlays, Sandbox, Subject};
use crate::{
    Fallible,
    canvas::{Canvas, Setting, floats},
    palette,
};
use fp_arena::Arena;
use fp_math::{Fp, Quat, Rng, Vec2, Vec3, fp, vec2, vec3};
use fp_nav::{
    Agent, AgentStatus, BakeSettings, CrowdSettings, Face, NavMesh, Navigation, Outlines, Soup,
};

pub(super) const NAMES: [&str; 3] = ["circle-nav", "pillars-nav", "bridge-nav"];

const TICK_RATE: u32 = 60;
const RADIUS: Fp = fp!(0.35);
/// Lines are drawn this far above the floor.
const ABOVE: Vec3 = vec3!(0, 0.03, 0);

/// A mesh, and each agent's start and goal.
type Layout = (NavMesh, Vec<[Vec3; 2]>);

fn square(centre: Vec2, half: Fp) -> [Vec2; 4] {
    [vec2!(-1, -1), vec2!(1, -1), vec2!(1, 1), vec2!(-1, 1)].map(|corner| centre + corner * half)
}

/// Each agent heads for the far side.
fn circle() -> Fallible<Layout> {
    let mesh = Outlines::new().floor(square(Vec2::ZERO, fp!(15))).bake(RADIUS)?;
    let starts = (0..64).map(|index| Vec2::from_angle(Fp::TAU * index / 64) * fp!(13));
    Ok((mesh, starts.map(|it| Vec3::new(it.x, Fp::ZERO, it.y)).map(|it| [it, -it]).collect()))
}

/// Two crowds change sides.
fn opposed(count: i32) -> Vec<[Vec3; 2]> {
    let start = |index: i32| {
        let (side, place) = (index % 2 * 2 - 1, index / 2);
        Vec3::from_array([side * (18 - place / 10), 0, place % 10 * 2 - 9].map(Fp::from_int))
    };
    (0..count).map(start).map(|it| [it, Vec3::new(-it.x, it.y, it.z)]).collect()
}

fn pillars() -> Fallible<Layout> {
    let (mut outlines, mut rng) = (Outlines::new(), Rng::new(4));
    outlines.floor([vec2!(-20, -13), vec2!(20, -13), vec2!(20, 13), vec2!(-20, 13)]);
    for index in 0..16 {
        let centre = Vec2::new(Fp::from_int(index % 4 * 6 - 9), Fp::from_int(index / 4 * 6 - 9));
        let turn = Vec2::from_angle(rng.range(Fp::ZERO..Fp::PI));
        outlines.hole(
            square(Vec2::ZERO, rng.range(fp!(0.6)..fp!(1.3))).map(|it| centre + it.rotate(turn)),
        );
    }
    Ok((outlines.bake(RADIUS)?, opposed(100)))
}

/// Two banks and a humped bridge, baked from triangles.
fn bridge() -> Fallible<Layout> {
    let mut soup = Soup::new();
    // From and to, each as x and y, and half the width.
    for [x0, y0, x1, y1, half] in [
        [-20, 0, -9, 0, 12],
        [-9, 0, -3, 2, 4],
        [-3, 2, 3, 2, 4],
        [3, 2, 9, 0, 4],
        [9, 0, 20, 0, 12],
    ] {
        let corners = [[x0, y0, -half], [x0, y0, half], [x1, y1, half], [x1, y1, -half]];
        soup.add(
            &corners.map(|it| Vec3::from_array(it.map(Fp::from_int))),
            &[[0, 1, 2], [0, 2, 3]],
        )?;
    }
    Ok((soup.bake(&BakeSettings::new().radius(RADIUS).cell_size(fp!(0.25)))?, opposed(40)))
}

struct Crowd {
    navigation: Navigation,
    faces: Vec<Face>,
    floor: u32,
}

pub(super) fn open(name: &str) -> Fallible<Sandbox> {
    let index = NAMES
        .iter()
        .position(|&it| it == name)
        .ok_or_else(|| format!("no scene is named {name:?}"))?;
    let (mesh, trips) = [circle, pillars, bridge][index]()?;
    let faces: Vec<_> = mesh.query().faces().collect();
    let mut setting = Setting::new(false, TICK_RATE, mesh.bounds().into());
    let fans = faces.iter().flat_map(|Face { vertices, .. }| {
        vertices[1..].windows(2).flat_map(|pair| [vertices[0], pair[1], pair[0]])
    });
    let floor = setting.add_model(fans.map(floats).collect());

    let mut arena = Arena::new();
    let navigation = Navigation::install(&mut arena, "nav", mesh, CrowdSettings::new(TICK_RATE))?;
    for [start, goal] in trips {
        let agent = navigation.add_agent(&mut arena, start, Agent::new().radius(RADIUS))?;
        navigation.set_goal(&mut arena, agent, goal)?;
    }
    Ok(Sandbox::new(arena, Crowd { navigation, faces, floor }, setting))
}

impl Subject for Crowd {
    fn step(&self, arena: &mut Arena, _: Option<Vec3>) -> Fallible {
        Ok(self.navigation.step(arena)?)
    }

    /// Sends each agent to its own place in a spiral around where the ray meets the floor.
    fn press(&self, arena: &mut Arena, origin: Vec3, direction: Vec3) -> Fallible<Option<Vec3>> {
        let query = self.navigation.query(arena);
        let mut ray = (0..4000).map(|step| origin + direction * (Fp::from_int(step) / 8));
        let is_on_floor =
            |point: &Vec3| query.height(*point).is_some_and(|it| (it - point.y).abs() < fp!(0.15));
        let Some(centre) = ray.find(is_on_floor) else { return Ok(None) };
        let agents: Vec<_> = self.navigation.agents(arena).map(|(id, _)| id).collect();
        for (index, agent) in (0..).zip(agents) {
            let offset =
                Vec2::from_angle(fp!(2.39996) * index) * (Fp::from_int(index).sqrt() * fp!(0.55));
            self.navigation.set_goal(
                arena,
                agent,
                centre + Vec3::new(offset.x, Fp::ZERO, offset.y),
            )?;
        }
        Ok(None)
    }

    fn draw(&self, arena: &Arena, canvas: &mut Canvas, overlays: Overlays) -> String {
        canvas.model(self.floor, palette::GROUND, Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
        draw_edges(&self.faces, canvas, overlays);
        for (id, agent) in self.navigation.agents(arena) {
            let colour = match agent.status {
                AgentStatus::Arrived | AgentStatus::Idle if overlays.sleep => palette::ASLEEP,
                _ if overlays.sleep => palette::AWAKE,
                _ => palette::SEATS[id.index() as usize % 2],
            };
            canvas.capsule(
                colour,
                [RADIUS, fp!(1.1)].map(|y| agent.position + Vec3::Y * y),
                RADIUS,
            );
            if let Some(waypoint) = agent.waypoint.filter(|_| overlays.contacts) {
                canvas.line(palette::CONTACT, agent.position + ABOVE, waypoint + ABOVE);
            }
        }
        format!("{} agents", self.navigation.agents(arena).count())
    }
}

/// The walls, and with the overlay all edges.
pub(super) fn draw_edges(faces: &[Face], canvas: &mut Canvas, overlays: Overlays) {
    for Face { vertices, walls, .. } in faces {
        for (index, &is_wall) in walls.iter().enumerate().filter(|it| *it.1 || overlays.bounds) {
            let colour = if is_wall { palette::WALL } else { palette::BOUNDS };
            canvas.line(
                colour,
                vertices[index] + ABOVE,
                vertices[(index + 1) % vertices.len()] + ABOVE,
            );
        }
    }
}
