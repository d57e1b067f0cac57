//! From the level's file to physics, a navigation mesh and two teams.

use super::{ATHLETES, Athlete, Ball, Config, Dodgeball, Event, TICK_RATE};
use crate::Fallible;
use fp_arena::Arena;
use fp_math::{Fp, Rng, Vec3, fp, vec3};
use fp_nav::{Agent, BakeSettings, CrowdSettings, NavMesh, Navigation, Soup};
use fp_physics3d::{Body, Filter, Physics, Shape, World};
use fp_rollback::{Setup, Tick};
use fp_scenes::Scene;
use std::sync::{Arc, LazyLock};

/// Collision layers. A scene's shapes are on the first.
pub(super) const LEVEL: u32 = 1;
const PEOPLE: u32 = 2;
const BALL: u32 = 4;
const CENTRE_LINE: u32 = 8;

/// An athlete is a capsule that stands on its position.
pub(super) const HEIGHT: Fp = fp!(1.8);
pub(super) const RADIUS: Fp = fp!(0.4);
pub(super) const SPEED: Fp = fp!(5);
pub(super) const BALL_RADIUS: Fp = fp!(0.25);

/// Read and baked once, however many matches a process runs.
static COURT: LazyLock<Result<(Scene, Arc<NavMesh>), String>> =
    LazyLock::new(|| load().map_err(|error| format!("court.json: {error}")));

fn load() -> Fallible<(Scene, Arc<NavMesh>)> {
    let (scene, mut soup) = (Scene::from_json(include_str!("court.json"))?, Soup::new());
    let (world, built): (World, _) = scene.to_world()?;
    let floor = scene.find("floor").map(|index| built.bodies[index]);
    for shape in world.shapes() {
        for corners in shape.triangles(world.body(shape.body())?.pose()) {
            match Some(shape.body()) == floor {
                true => soup.add(&corners, &[[0, 1, 2]])?,
                false => soup.add_unwalkable(&corners, &[[0, 1, 2]])?,
            };
        }
    }
    let mesh = soup.bake(&BakeSettings::new().radius(RADIUS).height(HEIGHT))?;
    Ok((scene, Arc::new(mesh)))
}

impl Dodgeball {
    pub(super) fn build(arena: &mut Arena, setup: &Setup<Config>) -> Fallible<Self> {
        if setup.players > ATHLETES || setup.config.rounds == 0 || setup.tick_rate != TICK_RATE {
            return Err(
                "dodgeball takes up to 6 players, 1 round or more, and 60 ticks a second".into()
            );
        }
        let (scene, mesh) = COURT.as_ref().map_err(String::as_str)?;
        let marker = |name: &str| {
            scene
                .find(name)
                .map(|index| scene.bodies[index].position)
                .ok_or_else(|| format!("the court has no {name}"))
        };
        let mut spawns = [Vec3::ZERO; ATHLETES];
        for (number, spawn) in spawns.iter_mut().enumerate() {
            *spawn = marker(&format!("athlete-{number}"))?;
        }

        let (physics, _): (Physics, _) = scene.install(arena)?;
        let mut world = physics.world_mut(arena);
        let line = Shape::cuboid(vec3!(0.05, 4, 10)).filter(Filter::new(CENTRE_LINE, PEOPLE));
        world.add_body(Body::fixed().shape(line))?;
        let ball = Shape::ball(BALL_RADIUS)
            .restitution(fp!(0.55))
            .rolling_resistance(fp!(0.1))
            .filter(Filter::new(BALL, LEVEL | PEOPLE))
            .contact_events(true);
        let body = world.add_body(Body::dynamic().shape(ball).bullet(true))?;

        let game = Self {
            physics,
            navigation: Navigation::install(
                arena,
                "court",
                mesh.clone(),
                CrowdSettings::new(TICK_RATE),
            )?,
            athletes: arena.add_pool("athletes")?,
            ball: arena.add_value("ball", Ball { body, ..Default::default() })?,
            score: arena.add_value("score", [0; 2])?,
            rng: arena.add_value("rng", Rng::new(setup.seed))?,
            spawns,
            serve: marker("serve")?,
        };
        game.athletes.on_despawn(arena, move |arena, _, athlete| {
            let _ = physics.world_mut(arena).remove_body(athlete.body);
            let _ = game.navigation.remove_agent(arena, athlete.agent);
        });
        game.begin_round(arena)?;
        Ok(game)
    }

    fn begin_round(&self, arena: &mut Arena) -> Fallible {
        self.athletes.for_each(arena, |arena, id, _| {
            self.athletes.despawn(arena, id);
        });
        // The crowd keeps athletes apart, so their shapes pass through one another.
        let shape = Shape::capsule(HEIGHT / 2 - RADIUS, RADIUS)
            .at(Vec3::Y * (HEIGHT / 2))
            .filter(Filter::new(PEOPLE, LEVEL | BALL | CENTRE_LINE));
        let agent = Agent::new().radius(RADIUS).speed(SPEED).acceleration(fp!(30));
        for (number, spawn) in (0..).zip(self.spawns) {
            let id = arena.get(self.athletes).next_id();
            let body = Body::kinematic().at(spawn).shape(shape.clone()).user_data(id.to_bits());
            let athlete = Athlete {
                body: self.physics.world_mut(arena).add_body(body)?,
                agent: self.navigation.add_agent(arena, spawn, agent)?,
                number,
                ..Default::default()
            };
            self.athletes.insert(arena, athlete)?;
        }
        self.serve_ball(arena)
    }

    /// If the last of a team has left the court, scores the round and begins the next.
    pub(super) fn end_round(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) -> Fallible {
        let is_gone =
            |&team: &usize| arena.get(self.athletes).iter().all(|(_, it)| it.team() != team);
        let Some(loser) = (0..2).find(is_gone) else { return Ok(()) };
        let (score, winner) = (&mut arena[self.score], 1 - loser);
        score[winner] = score[winner].saturating_add(1);
        tick.emit_confirmed(Event::RoundWon(winner));
        if score[winner] < tick.setup().config.rounds {
            return self.begin_round(arena);
        }
        tick.finish(*score);
        Ok(())
    }
}
