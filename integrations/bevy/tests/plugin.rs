//! The plugin in an app with no window, on a clock that the test drives.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use fp_arena::Arena;
use fp_bevy::{
    BodyEntities, Controls, LinkedBody, Match, PhysicsHandle, SessionMessage, SessionPlugin,
};
use fp_math::{Fp, Mat4, Quat, Transform3, fp, vec2, vec3};
use fp_physics2d::{Body, BodyId, Physics, Shape};
use fp_rollback::{
    Event, Game, PeerId, Session, Settings, Setup, StartError, Tick,
    testing::{LinkProfile, SimulatedLink},
};
use std::time::Duration;

/// Two frames a tick.
const FRAME: Duration = Duration::from_nanos(8_333_333);
const MARKER_TICK: u32 = 60;

/// The last seat's input is a puck's speed along x. At `MARKER_TICK` it is also the user data of a
/// new body. A ball in a 3D world moves and turns steadily.
struct Puck {
    flat: Physics,
    solid: fp_physics3d::Physics,
    puck: BodyId,
}

impl Game for Puck {
    const NAME: &'static str = "puck";
    type Input = u8;
    type Config = ();
    type Command = ();
    type Event = u8;
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        let flat = Physics::install(arena, Default::default())?;
        let body = Body::kinematic().shape(Shape::ball(fp!(1))).angle(fp!(0.5)).user_data(100);
        let puck = flat.world_mut(arena).add_body(body)?;
        let solid = fp_physics3d::Physics::install_prefixed(arena, "solid_", Default::default())?;
        let ball = fp_physics3d::Body::kinematic().shape(fp_physics3d::Shape::ball(fp!(1)));
        solid
            .world(arena)
            .add_body(ball.velocity(vec3!(1, 2, 3)).angular_velocity(vec3!(1, 0, 0)))?;
        Ok(Self { flat, solid, puck })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let (speed, mut world) = (tick.input(tick.players() - 1), self.flat.world_mut(arena));
        world.body_mut(self.puck).unwrap().set_velocity(vec2!(1, 0) * Fp::from(speed)).unwrap();
        if tick.number() == MARKER_TICK {
            world.add_body(Body::fixed().user_data(speed.into())).unwrap();
            tick.emit_predicted(speed.into(), speed);
        }
        world.step();
        self.solid.world(arena).step();
    }
}

fn local() -> Session<Puck> {
    Session::local(Setup::new(1, ()), Settings::default()).unwrap()
}

fn app<P: PhysicsHandle>(plugin: SessionPlugin<Puck, P>, session: Session<Puck>) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .insert_resource(Match::new(session));
    app.update();
    app
}

/// Each body's user data, entity and transform, with the greatest user data first.
fn bodies(app: &mut App) -> Vec<(u64, Entity, Transform)> {
    let mut query = app.world_mut().query::<(Entity, &LinkedBody, &Transform)>();
    let links = app.world().resource::<BodyEntities>();
    let found = query.iter(app.world()).map(|(entity, body, transform)| {
        assert_eq!(links.get(body.id), Some(entity));
        (body.user_data, entity, *transform)
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|it| std::cmp::Reverse(it.0));
    found
}

#[test]
fn a_2d_body_moves_evenly_between_ticks_and_keeps_its_layer() {
    let mut app = app(SessionPlugin::new(|game| game.flat), local());
    app.world_mut().resource_mut::<Controls<Puck>>().set(0, 6);
    let puck = bodies(&mut app)[0].1;
    app.world_mut().get_mut::<Transform>(puck).unwrap().translation.z = 7.0;
    (0..10).for_each(|_| app.update());
    for _ in 0..20 {
        let before = bodies(&mut app)[0].2;
        app.update();
        let after = bodies(&mut app)[0].2;
        assert!(
            (after.translation - before.translation).abs_diff_eq([0.05, 0.0, 0.0].into(), 1e-3)
        );
        assert!(
            (after.rotation.to_scaled_axis().z - 0.5).abs() < 1e-3 && after.translation.z == 7.0
        );
    }
}

#[test]
fn a_3d_body_is_where_its_velocities_take_it() {
    let mut app = app(SessionPlugin::new(|game| game.solid), local());
    (0..61).for_each(|_| app.update());
    let seconds = app.world().resource::<Match<Puck>>().view_time().to_f32() / 60.0;
    let Transform { translation, rotation, .. } = bodies(&mut app)[0].2;
    assert!((0.47..0.53).contains(&seconds), "{seconds}");
    assert!((translation / seconds).abs_diff_eq([1.0, 2.0, 3.0].into(), 1e-2), "{translation}");
    assert!(rotation.to_scaled_axis().abs_diff_eq([seconds, 0.0, 0.0].into(), 1e-2), "{rotation}");
}

#[test]
fn a_transform_converts_to_bevys_and_back() {
    let ours = Transform3::new(vec3!(1, 2, 3), Quat::from_rotation_x(fp!(0.7)));
    let theirs = Transform::from_matrix(Mat4::from(ours).into());
    let (probe, close) = (vec3!(0.5, -1, 0.25), fp!(0.0001));
    let moved = theirs.transform_point(probe.into());
    assert!(ours.transform_point(probe).abs_diff_eq(moved.into(), close), "{moved}");
    assert!(theirs.rotation.abs_diff_eq(ours.rotation.into(), 1e-4));
    assert!(Mat4::from(Transform3::from(theirs.compute_affine())).abs_diff_eq(ours.into(), close));
}

#[test]
fn entities_go_with_their_match() {
    let mut app = app(SessionPlugin::new(|game| game.flat), local());
    let first = bodies(&mut app)[0].1;
    app.insert_resource(Match::new(local())).update();
    assert!(app.world().get_entity(first).is_err() && bodies(&mut app).len() == 1);
    app.world_mut().remove_resource::<Match<Puck>>();
    app.update();
    assert!(bodies(&mut app).is_empty());
}

/// A distant peer sets the puck going just before `MARKER_TICK`, so the app mispredicts both.
/// Gives the puck's longest move in a frame.
fn mispredict(fade: Duration) -> f32 {
    let [ours, mut theirs] = [0, 1].map(|seat| {
        let remote = [(1 - seat, PeerId(0))];
        Session::<Puck>::mesh(Setup::new(2, ()), Settings::default(), &[seat], &remote).unwrap()
    });
    let profile = LinkProfile::new(Duration::from_millis(300), Duration::ZERO, 0.0);
    let [mut inward, mut outward] =
        [1, 2].map(|seed| SimulatedLink::new(profile.clone(), seed).unwrap());
    let mut app = app(SessionPlugin::new(|game: &Puck| game.flat).smoothing(fade, fp!(5)), ours);
    let (mut puck, mut markers, mut events, mut longest) =
        (bodies(&mut app)[0], vec![], vec![], 0.0);
    for _ in 0..300 {
        let now = app.world().resource::<Time<Real>>().elapsed();
        let mut ours = app.world_mut().resource_mut::<Match<Puck>>();
        std::iter::from_fn(|| ours.poll_packet()).for_each(|it| outward.send(it.bytes, now));
        std::iter::from_fn(|| outward.receive(now))
            .for_each(|it| theirs.receive(PeerId(0), &it, now));
        theirs.update(now, |prompt| if prompt.tick + 2 >= MARKER_TICK { 6 } else { 0 });
        std::iter::from_fn(|| theirs.poll_packet()).for_each(|it| inward.send(it.bytes, now));
        std::iter::from_fn(|| inward.receive(now)).for_each(|it| ours.receive(PeerId(0), &it, now));
        app.update();

        let bodies = bodies(&mut app);
        assert!(bodies[0].1 == puck.1 && bodies.len() <= 2);
        longest = bodies[0].2.translation.distance(puck.2.translation).max(longest);
        puck = bodies[0];
        markers.extend(bodies.get(1).map(|it| (it.0, it.1)));
        let mut messages = app.world_mut().resource_mut::<Messages<SessionMessage<Puck>>>();
        events.extend(messages.drain().filter_map(|it| match it.0 {
            Event::Predicted { event, .. } => Some(("predicted", event)),
            Event::Confirmed { event, .. } => Some(("confirmed", event)),
            Event::Cancelled { event, .. } => Some(("cancelled", event)),
            _ => None,
        }));
    }
    markers.dedup();
    assert!(matches!(markers[..], [(0, guessed), (6, real)] if guessed != real), "{markers:?}");
    events.sort();
    assert_eq!(events, [("cancelled", 0), ("confirmed", 6), ("predicted", 0), ("predicted", 6)]);
    longest
}

#[test]
fn a_rollback_replaces_a_mispredicted_entity_and_is_smoothed_over() {
    let (abrupt, smooth) = (mispredict(Duration::ZERO), mispredict(Duration::from_millis(100)));
    assert!(abrupt > 0.5 && smooth < abrupt / 4.0, "{abrupt} {smooth}");
}
