//! Lag compensation in 3D: 64 bots fire 700 rounds a minute each, and a round lives up to 5 s.
//!
//! `cargo run --release -p fp-rollback --example shooter`

use fp_arena::{Arena, List, state};
use fp_math::{Fp, Rng, Transform3, Vec3, fp, vec3};
use fp_rollback::{
    Game, Prompt, Replay, Session, Settings, Setup, StartError, Tick,
    lag::{Ballistics, History, Hitbox, Lag, LagFilter, Projectile3},
    testing::sync_test,
};
use std::time::{Duration, Instant};

const PLAYERS: usize = 64;
const ROUNDS_PER_MINUTE: u32 = 700;
const ROUND_SECONDS: u32 = 5;
const MUZZLE_SPEED: Fp = fp!(400);
const MAX_REWIND: u32 = 15;

#[state]
struct Controls {
    aim: Vec3,
    lag: Lag,
    /// In m/s along x and z.
    run: [i8; 2],
}

#[state]
struct Soldier {
    position: Vec3,
    lag_filter: LagFilter,
    /// A round is ready at one minute's ticks.
    reload: u32,
    shots: u32,
    hits: u32,
}

#[state]
struct Round {
    flight: Projectile3,
    shooter: u64,
}

struct Shooter {
    soldiers: List<Soldier>,
    rounds: List<Round>,
    history: History<Transform3>,
}

impl Game for Shooter {
    const NAME: &'static str = "shooter";
    type Input = Controls;
    type Config = ();
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, setup: &Setup<()>) -> Result<Self, StartError> {
        let (soldiers, mut rng) = (arena.add_list("soldiers")?, Rng::new(setup.seed));
        for _ in 0..setup.players {
            let mut place = || rng.range(fp!(-150)..fp!(150));
            let position = Vec3::new(place(), Fp::ONE, place());
            soldiers.push(arena, Soldier { position, ..Default::default() })?;
        }
        let history = History::install(arena, "history", MAX_REWIND, setup.players)?;
        Ok(Self { soldiers, rounds: arena.add_list("rounds")?, history })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let poses = arena[self.soldiers].iter().map(|it| Transform3::from_translation(it.position));
        let mut poses: Vec<_> = (0..).zip(poses).collect();
        self.history
            .record(arena, tick.number(), &mut poses)
            .expect("it has a place for each seat");
        self.run_and_fire(arena, tick);
        self.fly_rounds(arena, tick.setup().tick_rate);
    }

    /// Aims at the next seat as it was 6.5 ticks ago, or lobs its fire far over the field.
    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Controls {
        let soldiers = prompt.view.get(self.soldiers);
        let seen = self.history.at(prompt.view, Fp::from_int(prompt.tick as i32) - fp!(6.5));
        let target = seen.pose(((prompt.seat + 1) % soldiers.len()) as u64).unwrap_or_default();
        let line = target.translation - soldiers[prompt.seat].position;
        let loft = if rng.chance(fp!(0.8)) { fp!(0.2) } else { line.length() / fp!(32000) };
        let mut controls = prompt.previous;
        controls.aim = line.normalize_or_zero() + Vec3::Y * loft;
        controls.lag = Lag::between(seen.time(), prompt.tick);
        if rng.chance(fp!(0.02)) {
            controls.run = [(); 2].map(|()| rng.range(-2..=2) as i8);
        }
        controls
    }
}

impl Shooter {
    fn run_and_fire(&self, arena: &mut Arena, tick: &Tick<'_, Self>) {
        let rate = tick.setup().tick_rate;
        self.soldiers.for_each(arena, |arena, seat, soldier| {
            let controls = tick.input(seat);
            let lag = soldier.lag_filter.admit(controls.lag, tick.number(), fp!(2));
            soldier.reload += ROUNDS_PER_MINUTE;
            if soldier.reload >= 60 * rate {
                soldier.reload -= 60 * rate;
                let velocity = controls.aim.normalize_or(Vec3::X) * MUZZLE_SPEED;
                let flight = Projectile3::new(soldier.position, velocity, lag);
                let is_fired = self
                    .rounds
                    .push(arena, Round { flight, shooter: seat as u64, ..Default::default() })
                    .is_ok();
                soldier.shots += u32::from(is_fired);
            }
            let [x, z] = controls.run.map(|it| Fp::from_ratio(it.clamp(-6, 6).into(), rate.into()));
            soldier.position += Vec3::new(x, Fp::ZERO, z);
        });
    }

    fn fly_rounds(&self, arena: &mut Arena, rate: u32) {
        let ballistics = Ballistics::new(rate, vec3!(0, -10, 0)).with_drag_length(fp!(1500));
        let body = Hitbox::<Vec3>::capsule(fp!(0.5), fp!(0.4));
        let ((rounds, soldiers), view) = arena.lend((self.rounds, self.soldiers));
        for Round { flight, shooter, .. } in rounds {
            let (path, past) = (flight.fly(&ballistics), self.history.rewind(view, flight.lag));
            // Above the tallest head there is nothing to hit.
            let is_low = path.origin.y.min(path.end().y) < fp!(2);
            if is_low && past.cast_ray(path, |key| (key != *shooter).then_some(body)).is_some() {
                soldiers[*shooter as usize].hits += 1;
                flight.age = u32::MAX;
            }
        }
        self.rounds.retain(arena, |Round { flight, .. }| {
            flight.age < ROUND_SECONDS * rate && flight.position.y.is_positive()
        });
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let setup = Setup::new(PLAYERS, ()).with_ticks(600);
    let mut session = Session::<Shooter>::local(setup, Settings::default().with_record(true))?;
    let (mut rng, mut now, started) = (Rng::new(1), Duration::ZERO, Instant::now());
    while !session.is_done() {
        now += Duration::from_secs(1) / setup.tick_rate;
        session.update(now, |prompt| prompt.bot(&mut rng));
    }
    let tick_time = started.elapsed() / setup.ticks;

    let replay = Replay::from_bytes(&session.take_replay_bytes())?;
    let mut playback = replay.play::<Shooter>()?;
    playback.run_to_end()?;
    let (game, view) = (playback.game(), playback.view());
    let total = |count: fn(&Soldier) -> u32| view[game.soldiers].iter().map(count).sum::<u32>();
    println!("{} rounds fired, {} hits", total(|it| it.shots), total(|it| it.hits));
    println!("{} rounds in flight at the end", view[game.rounds].len());
    println!("{} bytes of state, {tick_time:?} a tick", playback.arena().state_bytes().len());
    println!("sync test: {:016x}", sync_test::<Shooter>(setup, 2)?.hash);
    Ok(())
}
