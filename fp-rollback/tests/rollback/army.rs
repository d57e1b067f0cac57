//! What a strategy game needs: loaded maps, large orders, and data from the server.

use crate::game::{TOPOLOGIES, link, ms, run};
use core::time::Duration;
use fp_arena::{Arena, List, Resources, Value, state};
use fp_math::Rng;
use fp_rollback::{
    Game, Prompt, Replay, Settings, Setup, StartError, Tick,
    testing::{Golden, Match, Mishap, SyncTest, Topology},
};

#[state(no_default)]
struct Order {
    units: [u64; 512],
}

impl Default for Order {
    fn default() -> Self {
        Self { units: [0; 512] }
    }
}

fn order(units: u64) -> Order {
    Order { units: core::array::from_fn(|at| if (at as u64) < units { !(at as u64) } else { 0 }) }
}

struct Army {
    terrain: Value<u32>,
    /// How many units each order named.
    orders: List<u32>,
    /// By seat.
    ranks: List<u32>,
}

impl Game for Army {
    const NAME: &'static str = "army";
    type Input = u8;
    type Config = ();
    type Command = Order;
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, setup: &Setup<()>) -> Result<Self, StartError> {
        let terrain = *arena.resource::<u32>("map")?;
        let (orders, ranks) = (arena.add_list("orders")?, arena.add_list("ranks")?);
        ranks.resize(arena, setup.players, 0)?;
        Ok(Self { terrain: arena.add_value("terrain", terrain)?, orders, ranks })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        assert!(arena.resource::<u32>("map").is_err());
        let count = |order: Order| order.units.iter().filter(|&&unit| unit != 0).count() as u32;
        for seat in 0..tick.players() {
            if let Some(order) = tick.command(seat) {
                self.orders.push(arena, count(order)).unwrap();
            }
            if let Some(rank) = tick.authority_command(seat) {
                arena[self.ranks][seat] = count(rank);
            }
        }
    }

    /// Only on map 9, so that the other tests see their own orders alone.
    fn bot_command(&self, prompt: &Prompt<'_, Self>, _: &mut Rng) -> Option<Order> {
        let is_due = prompt.view[self.terrain] == 9 && prompt.tick == 100 + 20 * prompt.seat as u32;
        is_due.then(|| order(200 + prompt.seat as u64))
    }
}

fn maps() -> Resources {
    Resources::new().with("map", 7_u32)
}

fn plan(topology: Topology) -> Match<Army> {
    let plan = Match::new(Setup::new(2, ()).with_ticks(240)).with_link(link(100, 10, 0.05));
    plan.with_topology(topology).with_settings(Settings::default().with_resources(maps()))
}

#[test]
fn the_start_is_given_the_callers_resources() {
    let replay = Replay::from_bytes(&plan(Topology::Mesh).play().unwrap().replay).unwrap();
    let playback = replay.play_with::<Army>(&maps()).unwrap();
    assert!(playback.is_exact() && playback.view()[playback.game().terrain] == 7);
    assert!(!replay.play_with::<Army>(&maps().with("map", 8_u32)).unwrap().is_exact());
    let refusal = |resources| replay.play_with::<Army>(&resources).err().unwrap().to_string();
    assert!(refusal(Resources::new().with("mpa", 1)).ends_with(r#""map" is not among ["mpa"]"#));
    assert!(refusal(Resources::new().with("map", 1_u8)).ends_with(r#""map" is no `u32`"#));
    let test = SyncTest::<Army>::with_resources(Setup::new(2, ()), 3, &maps()).unwrap();
    assert_eq!(test.view()[test.game().terrain], 7);
}

#[test]
fn orders_of_kilobytes_take_effect_once_and_small_ones_stay_small() {
    for topology in TOPOLOGIES {
        let play = |sizes: &[u32]| {
            let mut simulation = plan(topology).start().unwrap();
            run(&mut simulation, 0, ms(1000));
            for &units in sizes {
                simulation.session_mut(1).command(1, order(units.into())).unwrap();
            }
            run(&mut simulation, 0, Duration::MAX);
            let session = simulation.session(0);
            assert_eq!(&session.confirmed()[session.game().orders], sizes);
            let report = simulation.finish().unwrap();
            assert!(report.is_in_sync());
            report.replay.len()
        };
        assert!(play(&[512, 200, 0, 3]) > 4096);
        // Its 24 bytes, their framing, and the keyframe's change.
        assert!(play(&[3]) < play(&[]) + 100);
    }
}

#[test]
fn the_authoritys_command_reaches_a_late_joiner_and_the_replay() {
    for topology in [Topology::Authority, Topology::Relay] {
        let plan = plan(topology).with_mishap(1, Mishap::JoinLate(ms(2000)));
        let mut simulation = plan.start().unwrap();
        simulation.authority_mut().unwrap().command(0, order(5)).unwrap();
        simulation.session_mut(0).command(0, order(9)).unwrap();
        run(&mut simulation, 0, ms(1900));
        simulation.authority_mut().unwrap().command(1, order(6)).unwrap();
        assert!(simulation.authority_mut().unwrap().command(2, order(1)).is_err());
        run(&mut simulation, 0, Duration::MAX);
        let (game, state) = (simulation.session(1).game(), simulation.session(1).confirmed());
        assert_eq!((&state[game.ranks], &state[game.orders]), (&[5, 6][..], &[9][..]));
        assert!(simulation.finish().unwrap().is_in_sync());
    }
}

#[test]
fn bots_give_commands_in_matches_sync_tests_and_golden_scenes() {
    let (setup, map) = (Setup::new(2, ()).with_ticks(240), maps().with("map", 9_u32));
    let mut test = SyncTest::<Army>::with_resources(setup, 3, &map).unwrap();
    while test.ending().is_none() {
        test.step(|prompt| prompt.bot(&mut Rng::new(0))).unwrap();
    }
    assert_eq!(test.view()[test.game().orders], [200, 201]);
    let hash = test.view().hash();
    let pins = Golden::new().with_resources(map.clone()).bots::<Army>("a", setup).pins().unwrap();
    assert!(pins.ends_with(&format!("{hash:016x}\n")), "{pins}");
    for topology in TOPOLOGIES {
        let plan = plan(topology).with_settings(Settings::default().with_resources(map.clone()));
        let report = plan.play().unwrap();
        assert!(report.is_in_sync() && report.reference_hash == hash, "{topology:?}");
    }
}
