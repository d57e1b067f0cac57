//! Who gets in, and what is refused.

use crate::game::{Tally, exchange, ms, pad, peer, reseal, setup};
use fp_arena::{Arena, Asset, Resources, SIMULATION_VERSION, State};
use fp_rollback::{
    Authority, AuthorityEvent, CloseReason, Event, Game, Mismatch, PeerId, Phase, Session,
    Settings, Setup, StartError, Tick,
};

struct Level([u8; 1]);

impl Asset for Level {
    const KIND: &'static str = "level";

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_vec()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        bytes.try_into().map(Self).map_err(fp_arena::Error::invalid)
    }
}

/// Build 0, and others that each differ from it in one thing.
struct Build<const N: u8, I = u8>(core::marker::PhantomData<I>);

impl<const N: u8, I: State> Game for Build<N, I> {
    const NAME: &'static str = if N == 1 { "other" } else { "build" };
    const VERSION: u32 = if N == 2 { 5 } else { 1 };
    type Input = I;
    type Config = ();
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        arena.add_value(if N == 3 { "points" } else { "score" }, u8::from(N == 5))?;
        arena.add_asset("level", Level([u8::from(N == 4)]))?;
        arena.add_asset("sky", Level([9]))?;
        Ok(Self(core::marker::PhantomData))
    }

    fn tick(&self, _: &mut Arena, _: &mut Tick<'_, Self>) {}
}

/// Runs a client for two seconds against an authority that knows it as peer 1.
fn connect<A: Game, B: Game>(authority: &mut Authority<A>, client: &mut Session<B>) -> Phase {
    for now in (0..120).map(|frame| ms(frame * 17)) {
        client.update(now, |prompt| prompt.previous);
        while let Some(packet) = client.poll_packet() {
            authority.receive(PeerId(1), &packet.bytes, now);
        }
        authority.update(now);
        while let Some(packet) = authority.poll_packet() {
            client.receive(PeerId::AUTHORITY, &packet.bytes, now);
        }
    }
    client.phase().clone()
}

/// How `G` fares against build 0, which must be the same with an authority and in a mesh.
fn meet<G: Game<Config = ()>>(seed: u64) -> Phase {
    let (ours, theirs) = (Setup::new(2, ()).with_seed(seed), Setup::new(2, ()));
    let mut authority = Authority::<Build<0>>::relay(theirs, Settings::default()).unwrap();
    authority.admit(PeerId(1), &[0]).unwrap();
    let mut client = Session::<G>::client(ours, Settings::default(), &[0]).unwrap();
    let mut a = peer::<G>(ours, Settings::default(), 0);
    let mut b = peer::<Build<0>>(theirs, Settings::default(), 1);
    for now in (0..30).map(|frame| ms(frame * 17)) {
        a.update(now, |prompt| prompt.previous);
        b.update(now, |prompt| prompt.previous);
        exchange(&mut a, &mut b, now);
    }
    assert_eq!(connect(&mut authority, &mut client), *a.phase());
    a.phase().clone()
}

#[test]
fn a_handshake_says_what_differs() {
    let refused = |mismatch| Phase::Closed(CloseReason::Mismatch(mismatch));
    assert_eq!(meet::<Build<0>>(0), Phase::Running);
    assert_eq!(meet::<Build<1>>(0), refused(Mismatch::Game));
    assert_eq!(meet::<Build<2>>(0), refused(Mismatch::GameVersion { ours: 5, theirs: 1 }));
    assert_eq!(meet::<Build<3>>(0), refused(Mismatch::Layout));
    assert_eq!(meet::<Build<4>>(0), refused(Mismatch::Assets));
    assert_eq!(meet::<Build<5>>(0), refused(Mismatch::StartingState));
    assert_eq!(meet::<Build<0, i8>>(0), refused(Mismatch::Types));
    assert_eq!(meet::<Build<0>>(1), refused(Mismatch::Setup));
}

#[test]
fn both_sides_name_the_asset_that_differs() {
    let setup = Setup::new(2, ());
    let mut authority = Authority::<Build<0>>::relay(setup, Settings::default()).unwrap();
    authority.admit(PeerId(1), &[0]).unwrap();
    let mut client = Session::<Build<4>>::client(setup, Settings::default(), &[0]).unwrap();
    connect(&mut authority, &mut client);
    let told = AuthorityEvent::AssetsDiffer { peer: PeerId(1), names: vec!["level".into()] };
    assert_eq!(authority.poll_event(), Some(told));

    let mut a = peer::<Build<4>>(setup, Settings::default(), 0);
    let mut b = peer::<Build<0>>(setup, Settings::default(), 1);
    a.update(ms(0), |prompt| prompt.previous);
    exchange(&mut a, &mut b, ms(0));
    for event in [client.poll_event(), a.poll_event(), b.poll_event()] {
        assert!(
            matches!(&event, Some(Event::AssetsDiffer { names }) if names == &["level"]),
            "{event:?}"
        );
    }
}

/// Loads the assets that its resources list.
struct Library;

struct Page(u32);

impl Asset for Page {
    const KIND: &'static str = "page";

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().to_vec()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        bytes.try_into().map(u32::from_le_bytes).map(Self).map_err(fp_arena::Error::invalid)
    }
}

impl Game for Library {
    const NAME: &'static str = "library";
    type Input = u8;
    type Config = ();
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        for (index, &page) in arena.resource::<Vec<u32>>("pages")?.iter().enumerate() {
            arena.add_asset(&format!("{index:04}"), Page(page))?;
        }
        Ok(Self)
    }

    fn tick(&self, _: &mut Arena, _: &mut Tick<'_, Self>) {}
}

#[test]
fn changed_assets_are_named_among_any_number() {
    let cases = [(500, 500, 1100), (3000, 32, 1100), (87, 87, 256), (3000, 8, 256), (90, 1, 256)];
    for (count, changed, packet_bytes) in cases {
        let settings = |changed| {
            let pages: Vec<u32> = (0..count).map(|it| 2 * it + u32::from(it < changed)).collect();
            let settings = Settings::default().with_max_packet_bytes(packet_bytes);
            settings.with_resources(Resources::new().with("pages", pages))
        };
        let mut a = peer::<Library>(Setup::new(2, ()), settings(0), 0);
        let mut b = peer::<Library>(Setup::new(2, ()), settings(changed), 1);
        a.update(ms(0), |prompt| prompt.previous);
        let hello = a.poll_packet().unwrap().bytes;
        assert!(hello.len() <= packet_bytes);
        b.receive(PeerId(0), &hello, ms(0));
        let Some(Event::AssetsDiffer { mut names }) = b.poll_event() else { panic!("{count}") };
        names.sort();
        let expected: Vec<_> = (0..changed).map(|index| format!("{index:04}")).collect();
        // Digests of 16 bits collide, and the sketch tells those apart only among few changes.
        let unnamed = expected.iter().filter(|name| !names.contains(name)).count();
        assert!(unnamed <= changed as usize / 50 && names.len() + unnamed == expected.len());
    }
}

#[test]
fn peers_with_other_packet_sizes_agree_on_many_assets() {
    let [mut a, mut b] = [(0, 256), (1, 1000)].map(|(seat, bytes)| {
        let pages = Resources::new().with("pages", Vec::from_iter(0..200_u32));
        let settings = Settings::default().with_max_packet_bytes(bytes).with_resources(pages);
        peer::<Library>(Setup::new(2, ()), settings, seat)
    });
    for now in (0..30).map(|frame| ms(frame * 17)) {
        a.update(now, |prompt| prompt.previous);
        b.update(now, |prompt| prompt.previous);
        exchange(&mut a, &mut b, now);
    }
    assert_eq!([a.phase(), b.phase()], [&Phase::Running; 2]);
}

#[test]
fn another_protocol_or_simulation_version_is_refused_on_both_sides() {
    // A hello and a refusal are a kind, then the protocol, game and simulation versions.
    for (place, mismatch) in [
        (1, Mismatch::Protocol { ours: 2, theirs: 999 }),
        (9, Mismatch::SimulationVersion { ours: SIMULATION_VERSION, theirs: 999 }),
    ] {
        let as_from_another_build = |packet: Option<fp_rollback::Packet>| {
            let mut bytes = packet.unwrap().bytes;
            bytes[place..][..4].copy_from_slice(&999_u32.to_le_bytes());
            reseal(&mut bytes);
            bytes
        };
        let (setup, settings, now) = (setup(2, 60), Settings::default, ms(0));
        let mut authority = Authority::<Tally>::relay(setup, settings()).unwrap();
        authority.admit(PeerId(1), &[0]).unwrap();
        let mut client = Session::<Tally>::client(setup, settings(), &[0]).unwrap();
        client.update(now, |prompt| prompt.previous);
        let hello = as_from_another_build(client.poll_packet());
        authority.receive(PeerId(1), &hello, now);
        client.receive(PeerId::AUTHORITY, &as_from_another_build(authority.poll_packet()), now);
        let mut neighbour = peer::<Tally>(setup, settings(), 1);
        neighbour.receive(PeerId(0), &hello, now);

        let reason = CloseReason::Mismatch(mismatch);
        assert_eq!([client.phase(), neighbour.phase()], [&Phase::Closed(reason.clone()); 2]);
        let refusal = AuthorityEvent::Refused { peer: PeerId(1), reason };
        assert_eq!(authority.poll_event(), Some(refusal));
    }
}

#[test]
fn a_client_gets_only_the_seats_that_it_was_admitted_to() {
    let join = |seats: &[usize]| {
        let mut authority =
            Authority::<Tally>::simulating(setup(3, 900), Settings::default()).unwrap();
        authority.admit(PeerId(1), &[0, 2]).unwrap();
        let mut client =
            Session::<Tally>::client(setup(3, 900), Settings::default(), seats).unwrap();
        let phase = connect(&mut authority, &mut client);
        let (game, view) = authority.state().unwrap();
        (phase, view[game.players].iter().map(|it| it.absent_ticks > 0).collect::<Vec<_>>())
    };
    assert_eq!(join(&[0, 2]), (Phase::Running, vec![false, true, false]));
    assert_eq!(join(&[0, 1]).0, Phase::Closed(CloseReason::WrongSeats));
}

#[test]
fn a_session_that_reaches_nobody_times_out() {
    let client = Session::<Tally>::client(setup(2, 60), Settings::default(), &[0]).unwrap();
    for mut session in [client, peer(setup(2, 60), Settings::default(), 0)] {
        (0..=300).for_each(|at| session.update(ms(at * 100), |_| pad(0, 0, false)));
        assert_eq!(*session.phase(), Phase::Connecting);
        session.update(ms(30_100), |_| pad(0, 0, false));
        assert_eq!(*session.phase(), Phase::Closed(CloseReason::TimedOut));
    }
}

#[test]
fn bad_arguments_are_named() {
    let error = |players, settings, seats: &[usize], remote: &[_]| {
        Session::<Tally>::mesh(setup(players, 60), settings, seats, remote)
            .err()
            .unwrap()
            .to_string()
    };
    let good = Settings::default;
    assert_eq!(error(65, good(), &[0], &[]), "players is 65, and must be from 1 to 64");
    assert_eq!(error(2, good(), &[2], &[]), "a seat is 2, and must be from 0 to 1");
    assert_eq!(error(2, good(), &[0], &[]), "seat 1 is neither local nor remote");
    assert_eq!(error(2, good(), &[0], &[(0, PeerId(1))]), "seat 0 is given twice");
    let slow = good().with_packet_rate(0);
    assert_eq!(error(1, slow, &[0], &[]), "packet_rate is 0, and must be from 5 to 240");
}
