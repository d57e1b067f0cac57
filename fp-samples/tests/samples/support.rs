//! What the tests of every game share.

use fp_arena::{Arena, View};
use fp_rollback::{
    Game, Replay, Resimulate, Settings, Setup,
    testing::{self, LinkProfile, Match, Topology},
};

/// A match that a test plays tick by tick.
pub(crate) struct Script<G: Game> {
    pub(crate) game: G,
    pub(crate) arena: Arena,
    /// Of every tick so far.
    pub(crate) events: Vec<G::Event>,
    pub(crate) outcome: Option<G::Outcome>,
    setup: Setup<G::Config>,
    tick: u32,
}

impl<G: Game> Script<G> {
    pub(crate) fn new(setup: Setup<G::Config>) -> Self {
        let mut arena = Arena::new();
        Self {
            game: G::start(&mut arena, &setup).unwrap(),
            arena,
            events: Vec::new(),
            outcome: None,
            setup,
            tick: 0,
        }
    }

    /// Holds these inputs down. The seats after them are idle.
    pub(crate) fn play(&mut self, ticks: u32, inputs: &[G::Input]) {
        let mut inputs = inputs.to_vec();
        inputs.resize(self.setup.players, fp_arena::State::initial());
        for _ in 0..ticks {
            let ticked =
                testing::tick(&self.game, &mut self.arena, &self.setup, self.tick, &inputs);
            self.events.extend(ticked.events);
            self.outcome = ticked.outcome;
            self.tick += 1;
        }
    }

    /// Holds these inputs down until `is_done`, and counts the ticks.
    #[track_caller]
    pub(crate) fn until(&mut self, inputs: &[G::Input], is_done: impl Fn(&Self) -> bool) -> u32 {
        let play = |_: &u32| {
            self.play(1, inputs);
            is_done(self)
        };
        (1..1000).find(play).expect("it happens within 1,000 ticks")
    }
}

/// At a round trip of 250 ms and 10% loss.
pub(crate) fn assert_in_sync_on_a_terrible_link<G: Game>(setup: Setup<G::Config>) {
    let plans = [
        (Topology::Authority, Resimulate::Compare),
        (Topology::Authority, Resimulate::All),
        (Topology::Mesh, Resimulate::Changed),
    ];
    for (topology, resimulate) in plans {
        let plan =
            Match::<G>::new(setup).with_settings(Settings::default().with_resimulate(resimulate));
        let report =
            plan.with_topology(topology).with_link(LinkProfile::terrible()).play().unwrap();
        assert!(report.is_in_sync() && report.rollbacks > 10, "{topology:?}, {resimulate:?}");
        assert_eq!(report.reused_motions > 0, resimulate != Resimulate::All, "{resimulate:?}");
    }
}

/// Lets bots play a match, shows `watch` each state of it, and gives its events.
pub(crate) fn watch_bots<G: Game>(
    setup: Setup<G::Config>,
    mut watch: impl FnMut(&G, View<'_>),
) -> Vec<G::Event> {
    let replay = Replay::from_bytes(&Match::<G>::new(setup).play().unwrap().replay).unwrap();
    let (mut playback, mut events) = (replay.play::<G>().unwrap(), Vec::new());
    while playback.step().unwrap() {
        events.extend(playback.events().cloned());
        watch(playback.game(), playback.view());
    }
    events
}
