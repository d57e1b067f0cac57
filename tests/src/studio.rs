//! A game that is none of the samples, with every engine under a prefix, and the engines' types in
//! its own records. Version 1 recorded a replay of it, so its regions must never change.

use fp_anim::{AnimatorId, Animators, Clip, Machine, MachineState};
use fp_arena::{Arena, AssetId, Map, Value, state};
use fp_math::{Fp, Rng, Transform3, Vec3, fp, vec2, vec3};
use fp_nav::{Agent, AgentId, AgentStatus, CrowdSettings, Navigation, Outlines};
use fp_physics3d::{Body, BodyId, BodyKind, Filter, Physics, Pose, Settings, Shape};
use fp_rollback::{
    Game, Prompt, Setup, StartError, Tick,
    lag::{History, LagFilter},
};

/// A match of 130 ticks and two seats, with a keyframe every 60.
pub const VERSION_1_REPLAY: &[u8] = include_bytes!("../fixtures/version-1-studio.replay");

/// What a seat plays.
#[state]
pub struct Hero {
    /// The sum of its inputs.
    pub effort: i32,
    status: AgentStatus,
    kind: BodyKind,
    /// Its ball.
    pub body: BodyId,
    pose: Pose,
    filter: Filter,
    /// Its walker.
    pub agent: AgentId,
    manners: Agent,
    crowd: CrowdSettings,
    animator: AnimatorId,
    machine: AssetId<Machine>,
    lag: LagFilter,
}

/// Each seat pushes a ball, and an agent follows it. The outcome is the sum of all inputs.
pub struct Studio {
    /// By seat.
    pub heroes: Map<u8, Hero>,
    /// The balls.
    pub physics: Physics,
    /// The walkers.
    pub nav: Navigation,
    animators: Animators,
    history: History<Transform3>,
    ticks_left: Value<u32>,
}

impl Game for Studio {
    const NAME: &'static str = "studio";
    type Input = i8;
    type Config = u32;
    type Command = ();
    type Event = ();
    type Outcome = i32;

    fn start(arena: &mut Arena, setup: &Setup<u32>) -> Result<Self, StartError> {
        let heroes = arena.add_map("heroes")?;
        let physics = Physics::install_prefixed(arena, "yard.", Settings::default())?;
        fp_physics2d::Physics::install_prefixed(arena, "map.", Default::default())?;
        let ticks_left = arena.add_value("ticks_left", setup.config)?;
        let crowd = CrowdSettings::new(60);
        let floor = [vec2!(-40, -40), vec2!(40, -40), vec2!(40, 40), vec2!(-40, 40)];
        let mesh = |radius| Outlines::new().floor(floor).bake(radius);
        let nav = Navigation::install(arena, "small", mesh(fp!(0.5))?, crowd)?;
        Navigation::install(arena, "large", mesh(fp!(2))?, crowd)?;
        let animators = Animators::install(arena, 60)?;
        let history = History::install(arena, "history", 2, setup.players)?;
        let idle = Clip::builder("idle", fp!(30)).looping();
        let machine = Machine::builder().clip(idle).state(MachineState::new("idle")).build()?;
        let machine = arena.add_asset("moves", machine)?;

        physics.world_mut(arena).add_body(Body::fixed().shape(Shape::cuboid(vec3!(50, 1, 50))))?;
        for seat in 0..setup.players as u8 {
            let place = Vec3::new(Fp::ZERO, fp!(2), Fp::from(4 * seat));
            let ball = Body::dynamic().at(place).shape(Shape::ball(fp!(0.5)));
            let body = physics.world_mut(arena).add_body(ball)?;
            let agent = nav.add_agent(arena, place.xz(), Agent::new())?;
            let animator = animators.add(arena, machine)?;
            let hero = Hero { body, agent, crowd, animator, machine, ..Hero::default() };
            heroes.insert(arena, seat, hero)?;
        }
        Ok(Self { heroes, physics, nav, animators, history, ticks_left })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let mut poses = Vec::new();
        for (seat, input) in (0_u8..).zip(tick.inputs()) {
            let mut hero = *arena.get(self.heroes).get(&seat).expect("each seat has a hero");
            hero.effort += i32::from(input);
            let mut world = self.physics.world_mut(arena);
            let mut ball = world.body_mut(hero.body).expect("no body is removed");
            ball.set_velocity(Vec3::new(input.into(), fp!(-1), Fp::ZERO)).expect("it is slow");
            let place = world.body(hero.body).expect("no body is removed").position();
            self.nav.set_goal(arena, hero.agent, place.xz()).expect("no agent is removed");
            poses.push((seat.into(), Transform3::from_translation(place)));
            self.heroes.insert(arena, seat, hero).expect("the entry is there");
        }
        self.history.record(arena, tick.number(), &mut poses).expect("it has room");
        self.physics.world_mut(arena).step();
        self.nav.step(arena).expect("the arena has room");
        self.animators.step(arena);
        arena[self.ticks_left] = arena[self.ticks_left].saturating_sub(1);
        if arena[self.ticks_left] == 0 {
            tick.finish(arena.get(self.heroes).iter().map(|(_, hero)| hero.effort).sum());
        }
    }

    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> i8 {
        if prompt.tick.is_multiple_of(10) { rng.range(-2..=4) as i8 } else { prompt.previous }
    }
}
