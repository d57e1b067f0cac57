//! An asset that a tick adds, and what the test tools say when it cannot reach a joiner.

use crate::game::ms;
use fp_arena::{Arena, Asset, AssetId, Value};
use fp_rollback::{
    CloseReason, Error, Game, Setup, StartError, Tick,
    testing::{Match, Mishap, sync_test},
};

struct Crater(Vec<u8>);

impl Asset for Crater {
    const KIND: &'static str = "test/crater";

    fn to_bytes(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        Ok(Self(bytes.into()))
    }
}

struct Shelling {
    crater: Value<Option<AssetId<Crater>>>,
    depth: Value<u32>,
}

impl Game for Shelling {
    const NAME: &'static str = "shelling";
    type Input = ();
    /// Whether it registers its kind of asset.
    type Config = bool;
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, setup: &Setup<bool>) -> Result<Self, StartError> {
        if setup.config {
            arena.register_asset_kind::<Crater>();
        }
        Ok(Self { crater: arena.add_value("crater", None)?, depth: arena.add_value("depth", 0)? })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        if tick.number() == 25 {
            arena[self.crater] = Some(arena.add_asset("crater", Crater(vec![3])).unwrap());
        }
        let depth = arena[self.crater].map_or(0, |id| arena.asset(id).unwrap().0[0]);
        arena[self.depth] += u32::from(depth);
    }
}

fn play(is_registered: bool, mishap: Mishap) -> fp_rollback::testing::MatchReport {
    let setup = Setup::new(2, is_registered).with_ticks(480);
    Match::<Shelling>::new(setup).with_mishap(1, mishap).play().unwrap()
}

#[test]
fn a_games_own_asset_reaches_a_late_joiner() {
    let report = play(true, Mishap::JoinLate(ms(5000)));
    assert!(report.is_in_sync() && report.peer_hashes.len() == 2);
    sync_test::<Shelling>(Setup::new(2, true).with_ticks(60), 4).unwrap();
}

#[test]
fn a_match_that_threw_a_player_out_is_not_in_sync_but_one_that_a_player_left_is() {
    let report = play(false, Mishap::JoinLate(ms(5000)));
    assert!(!report.is_in_sync());
    let [(1, CloseReason::Protocol(cause))] = &report.thrown_out[..] else { panic!() };
    assert!(cause.contains("unregistered kind \"test/crater\""), "{cause}");

    let report = play(false, Mishap::Leave(ms(5000)));
    assert!(report.is_in_sync() && report.peer_hashes.len() == 1);
}

#[test]
fn the_sync_test_finds_a_state_that_a_joiner_would_refuse() {
    for (ticks, expected) in [(60, 30), (27, 27)] {
        let error = sync_test::<Shelling>(Setup::new(2, false).with_ticks(ticks), 4).unwrap_err();
        assert!(matches!(error, Error::NotLoadable { tick, .. } if tick == expected), "{error}");
    }
}

#[test]
fn the_halves_of_a_split_mesh_are_not_in_sync() {
    let plan = Match::<Shelling>::new(Setup::new(2, true).with_ticks(400))
        .with_topology(fp_rollback::testing::Topology::Mesh);
    let report = plan.with_mishap(1, Mishap::Outage(ms(2000)..ms(900_000))).play().unwrap();
    assert_eq!(report.thrown_out, [(0, CloseReason::Removed), (1, CloseReason::Removed)]);
}
