//! A game whose types are declared at run time, against its twin with Rust types.

use core::time::Duration;
use fp_arena::{
    Arena, Resources, State, Value, bytes_of, dynamic::DynamicType, from_bytes,
    migration::ValueType, state,
};
use fp_rollback::{
    CloseReason, Declaration, Game, Mismatch, PeerId, Phase, Replay, Session, Settings, Setup,
    StartError, Tick, Types,
    testing::{LinkProfile, SimulatedLink},
};

#[state]
struct Pad {
    jump: bool,
    stick: [u16; 5],
}

const LAST_TICK: u32 = 200;

fn mix(sum: &mut u64, bytes: &[u8]) {
    bytes.iter().for_each(|&byte| *sum = sum.wrapping_mul(31).wrapping_add(byte.into()));
}

fn pad(tick: u32) -> Pad {
    Pad { jump: tick.is_multiple_of(5), stick: [(tick / 3) as u16; 5], ..Pad::default() }
}

struct Typed(Value<u64>);

impl Game for Typed {
    const NAME: &'static str = "twins";
    const VERSION: u32 = 3;
    type Input = Pad;
    type Config = u16;
    type Command = [u8; 300];
    type Event = ();
    type Outcome = u64;

    fn start(arena: &mut Arena, setup: &Setup<u16>) -> Result<Self, StartError> {
        Ok(Self(arena.add_value("sum", setup.config.into())?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        for seat in 0..tick.players() {
            mix(&mut arena[self.0], bytes_of(&tick.input(seat)));
            tick.command(seat).iter().for_each(|it| mix(&mut arena[self.0], it));
        }
        if tick.number() == LAST_TICK {
            tick.finish(arena[self.0]);
        }
    }
}

struct Declared(Value<u64>);

fn widened<const N: usize>(value: &impl State) -> [u8; N] {
    core::array::from_fn(|at| bytes_of(value).get(at).copied().unwrap_or(0))
}

impl Game for Declared {
    const NAME: &'static str = "";
    type Input = [u8; 64];
    type Config = [u8; 32];
    type Command = [u8; 512];
    type Event = ();
    type Outcome = [u8; 32];

    fn declaration(resources: &Resources) -> Option<Declaration> {
        resources.get("game").cloned()
    }

    fn start(arena: &mut Arena, setup: &Setup<[u8; 32]>) -> Result<Self, StartError> {
        Ok(Self(arena.add_value("sum", from_bytes(&setup.config[..8]).unwrap())?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        for seat in 0..tick.players() {
            mix(&mut arena[self.0], &tick.input(seat)[..size_of::<Pad>()]);
            tick.command(seat).iter().for_each(|it| mix(&mut arena[self.0], &it[..300]));
        }
        if tick.number() == LAST_TICK {
            tick.finish(widened(&arena[self.0]));
        }
    }
}

fn declared<T: State>() -> ValueType {
    ValueType::dynamic(Some(&DynamicType::new(T::schema()).unwrap()))
}

fn resources<Input: State>() -> Resources {
    let (input, command) = (declared::<Input>(), declared::<[u8; 300]>());
    let types = Types { input, command, config: declared::<u16>(), outcome: declared::<u64>() };
    Resources::new().with("game", Declaration { name: "twins".into(), version: 3, types })
}

fn play(resources: Resources) -> (Session<Typed>, Session<Declared>) {
    let settings = Settings::default().with_record(true).with_resources(resources);
    let (ours, theirs) = (Setup::new(2, 7), Setup::new(2, widened(&7_u16)));
    let mut a = Session::mesh(ours, settings.clone(), &[0], &[(1, PeerId(1))]).unwrap();
    let mut b = Session::mesh(theirs, settings, &[1], &[(0, PeerId(0))]).unwrap();
    let mut links = [1, 2].map(|seed| SimulatedLink::new(LinkProfile::terrible(), seed).unwrap());
    a.command(0, [3; 300]).unwrap();
    b.command(1, widened(&[4_u8; 300])).unwrap();
    for now in (0..1000).map(|frame| Duration::from_millis(16) * frame) {
        core::iter::from_fn(|| links[0].receive(now)).for_each(|it| a.receive(PeerId(1), &it, now));
        core::iter::from_fn(|| links[1].receive(now)).for_each(|it| b.receive(PeerId(0), &it, now));
        a.update(now, |prompt| pad(prompt.tick));
        b.update(now, |prompt| widened(&pad(prompt.tick * 2)));
        core::iter::from_fn(|| a.poll_packet()).for_each(|it| links[1].send(it.bytes, now));
        core::iter::from_fn(|| b.poll_packet()).for_each(|it| links[0].send(it.bytes, now));
    }
    (a, b)
}

#[test]
fn twins_play_each_other_and_each_others_replays() {
    let (mut typed, mut declared) = play(resources::<Pad>());
    let (ours, theirs) = (*typed.ending().unwrap(), *declared.ending().unwrap());
    assert_eq!((ours.tick, ours.hash), (LAST_TICK + 1, theirs.hash));
    assert_eq!(ours.outcome.as_ref().map(widened), theirs.outcome);
    assert!(declared.stats().rollbacks > 0);

    let replay = Replay::from_bytes(&typed.take_replay_bytes()).unwrap();
    let playback = replay.play_with::<Declared>(&resources::<Pad>()).unwrap();
    let mut playback = playback.require_exact().unwrap();
    playback.run_to_end().unwrap();
    assert_eq!((playback.view().hash(), playback.outcome()), (ours.hash, theirs.outcome));

    let replay = Replay::from_bytes(&declared.take_replay_bytes()).unwrap();
    let mut playback = replay.play::<Typed>().unwrap().require_exact().unwrap();
    playback.run_to_end().unwrap();
    assert_eq!((playback.view().hash(), playback.outcome()), (ours.hash, ours.outcome));
}

#[test]
fn another_declared_input_fails_the_handshake() {
    let (_, declared) = play(resources::<[u16; 6]>());
    assert_eq!(*declared.phase(), Phase::Closed(CloseReason::Mismatch(Mismatch::Types)));
}

#[test]
fn bytes_that_are_no_value_of_a_declared_type_are_not_read() {
    let read = |first| declared::<Pad>().read::<[u8; 64]>(&widened::<12>(&[first]));
    assert_eq!((read(1_u8), read(2)), (Some(widened(&true)), None));
}
