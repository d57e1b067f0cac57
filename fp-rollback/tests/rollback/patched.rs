//! Replays after the game's own patch.

use fp_arena::{Arena, Asset, AssetId, List, Value, state};
use fp_math::Rng;
use fp_rollback::{
    Game, Prompt, Replay, Settings, Setup, StartError, Tick,
    testing::{Match, Topology},
};

struct Speed(u8);

impl Asset for Speed {
    const KIND: &'static str = "race/speed";

    fn to_bytes(&self) -> Vec<u8> {
        vec![self.0]
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        bytes.first().map(|&speed| Self(speed)).ok_or(fp_arena::Error::invalid("it is empty"))
    }
}

#[state]
struct Pedal {
    push: u8,
}

#[state]
struct Car {
    distance: u32,
    speed: AssetId<Speed>,
}

/// The first car to go the configured distance wins.
struct Race(List<Car>);

impl Game for Race {
    const NAME: &'static str = "race";
    type Input = Pedal;
    type Config = u16;
    type Command = ();
    type Event = ();
    type Outcome = u8;

    fn start(arena: &mut Arena, setup: &Setup<u16>) -> Result<Self, StartError> {
        let (cars, speed) = (arena.add_list("cars")?, arena.add_asset("speed", Speed(3))?);
        arena.add_value("weather", 1_u8)?;
        cars.resize(arena, setup.players, Car { speed, ..Car::default() })?;
        Ok(Self(cars))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        for (seat, pedal) in tick.inputs().enumerate() {
            let speed = arena.asset(arena[self.0][seat].speed).unwrap().0;
            arena[self.0][seat].distance += u32::from(speed * pedal.push);
            if arena[self.0][seat].distance >= u32::from(tick.setup().config) {
                tick.finish(seat as u8);
            }
        }
    }

    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Pedal {
        Pedal { push: rng.range(0..3) as u8 + prompt.seat as u8 }
    }
}

#[state]
struct PatchedPedal {
    nitro: bool,
    push: u16,
}

#[state]
struct PatchedCar {
    speed: AssetId<Speed>,
    dents: u8,
    distance: u64,
}

/// Its cars are slower, so the recorded inputs win nothing.
struct Patched {
    laps: List<u32>,
    cars: List<PatchedCar>,
    length: Value<u32>,
}

impl Game for Patched {
    const NAME: &'static str = "race";
    const VERSION: u32 = 2;
    type Input = PatchedPedal;
    type Config = u32;
    type Command = u8;
    type Event = ();
    type Outcome = u64;

    fn start(arena: &mut Arena, setup: &Setup<u32>) -> Result<Self, StartError> {
        let (laps, cars) = (arena.add_list("laps")?, arena.add_list("cars")?);
        let speed = arena.add_asset("speed", Speed(1))?;
        laps.resize(arena, setup.players, 0)?;
        cars.resize(arena, setup.players, PatchedCar { speed, ..PatchedCar::default() })?;
        Ok(Self { laps, cars, length: arena.add_value("length", setup.config)? })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        for (seat, pedal) in tick.inputs().enumerate() {
            let speed = arena.asset(arena[self.cars][seat].speed).unwrap().0;
            arena[self.cars][seat].distance += u64::from(speed) * u64::from(pedal.push);
            arena[self.laps][seat] += 1;
        }
    }
}

fn record(topology: Topology) -> Replay {
    let settings = Settings::default().with_keyframe_interval(50);
    let plan = Match::<Race>::new(Setup::new(2, 1000)).with_settings(settings);
    Replay::from_bytes(&plan.with_topology(topology).play().unwrap().replay).unwrap()
}

#[test]
fn a_patched_game_runs_the_inputs_and_returns_to_each_keyframe() {
    let replay = record(Topology::Authority);
    let (mut old, mut new) = (replay.play::<Race>().unwrap(), replay.play::<Patched>().unwrap());
    assert!(old.is_exact() && old.differences().is_empty() && !new.is_exact());
    assert_eq!(new.view()[new.game().length], 1000);

    let (mut at_keyframe, mut hashes) = (0, vec![new.view().hash()]);
    while old.step().unwrap() && new.step().unwrap() {
        let recorded = u64::from(old.view()[old.game().0][1].distance);
        if new.tick() % 50 == 0 || new.tick() == replay.ticks() {
            at_keyframe = recorded;
        } else {
            assert_eq!(new.outcome(), None);
        }
        let expected = at_keyframe + (recorded - at_keyframe) / 3;
        assert_eq!(new.view()[new.game().cars][1].distance, expected);
        hashes.push(new.view().hash());
    }
    assert!(replay.ticks() > 100);
    assert_eq!((old.outcome(), new.outcome()), (Some(1), Some(1)));
    for tick in [70, 0, 100, 99, replay.ticks(), 1] {
        new.seek(tick).unwrap();
        assert_eq!(new.view().hash(), hashes[tick as usize]);
    }
}

#[test]
fn what_differs_is_named_even_in_a_relays_file() {
    let replay = record(Topology::Relay);
    let mut playback = replay.play::<Patched>().unwrap();
    let expected = [
        "the game version differs: 2 here, 1 there",
        "the input, command, configuration or outcome type differs",
        "input.nitro is new, and has its default",
        "command is new, and has its default",
        "the asset \"speed\" differs",
        "laps is new, and has its default",
        "length is new, and has its default",
        "cars[].dents is new, and has its default",
        "weather was dropped",
    ];
    assert_eq!(playback.differences(), expected);
    playback.run_to_end().unwrap();
    assert_eq!(playback.outcome(), Some(1));
}
