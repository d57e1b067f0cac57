/// Deterministic simulation for multiplayer games: fixed-point maths, physics, navigation and
/// rollback. For C99 and C++17. The guide is docs/c.md.
///
/// This file is generated from bindings/capi by `cargo run -p fp-generator`.
///
/// - A function that can fail returns an `FpStatus`, and `fp_last_error` has the cause.
/// - A handle is a number. One that is stale or of another kind is refused. Any thread may use it;
///   a call that would change an object that is in use fails, and never waits.
/// - An id, such as `FpBodyId`, is state, with the same bits on every peer. So it does not tell
///   which arena it is of, and in another it may name something else.
/// - A struct that starts with `size` is filled by its `_init` function before you change it. One
///   that is written for you comes with its `sizeof`. Later versions add fields to both kinds.
/// - A list is written to a buffer of `capacity` items, and `count` gets its whole length. If that
///   is more, the status is `FP_STATUS_CAPACITY`. The buffer may be null if `capacity` is 0.
/// - Text is UTF-8 and ends with a zero, which `count` includes.
/// - A pointer that you pass must be good for its size or count, and no output may overlap an input.
///   Only a game's context, instance and callbacks are kept after the call.
/// - `fp2_` and `fp3_` are the same physics in 2D and 3D: metres, kilograms, seconds and radians.

#ifndef FP_H
#define FP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A Q48.16 fixed-point number: the value times 65,536. Compare, negate, add and subtract it as an
/// integer, short of overflow; multiply and divide with `fp_mul` and `fp_div`.
typedef int64_t Fp;

/// An `Fp`, or `FP_UNSET`.
typedef Fp FpOptional;

/// No number. Arithmetic never gives it.
#define FP_UNSET INT64_MIN

/// The `Fp` nearest to a constant, as in `FP(-9.81)`.
#define FP(constant) ((Fp)((constant) * 65536.0 + ((constant) < 0 ? -0.5 : 0.5)))

/// An `Fp` from a whole number of up to 32 bits.
#define FP_FROM_INT(whole) ((Fp)(whole) * 65536)

/// An `Fp` as a `double`, for drawing.
#define FP_TO_DOUBLE(number) ((double)(number) / 65536.0)

/// Pi.
#define FP_PI ((Fp)205887)

/// The version of this header. A later library has all that an earlier header declares.
#define FP_API_VERSION 1

/// The most bytes in a packet.
#define FP_MAX_PACKET_SIZE 1200

/// The most bytes in an input.
#define FP_MAX_INPUT_SIZE 64

/// The most bytes in an event.
#define FP_MAX_EVENT_SIZE 256

/// The most bytes in a command, a configuration or an outcome.
#define FP_MAX_MESSAGE_SIZE 1024

/// The peer that a client's packets go to and come from.
#define FP_PEER_AUTHORITY 4294967295U

/// In the peers of a mesh, a seat that this machine plays.
#define FP_PEER_LOCAL 4294967294U

/// How a call went. One that is refused changes nothing.
typedef uint32_t FpStatus;
enum {
    /// It succeeded.
    FP_STATUS_OK = 0,
    /// A pointer is null.
    FP_STATUS_NULL = 1,
    /// A handle or an id names nothing: it is destroyed, removed, expired or of another kind.
    FP_STATUS_STALE = 2,
    /// An argument, a size or the contents of a file break a rule.
    FP_STATUS_INVALID = 3,
    /// A buffer is too short. The count tells what it needs.
    FP_STATUS_CAPACITY = 4,
    /// The object is in use: this is a call from one of its callbacks, or from another thread.
    FP_STATUS_BUSY = 5,
    /// The arena is only for reading, or is past the time at which it may be set up.
    FP_STATUS_READ_ONLY = 6,
    /// The arena is at its limit, or memory has run out.
    FP_STATUS_FULL = 7,
    /// A callback failed.
    FP_STATUS_CALLBACK = 8,
    /// The same inputs gave two different states.
    FP_STATUS_DESYNC = 9,
    /// A socket failed, or the server refused or cannot be reached.
    FP_STATUS_NETWORK = 10,
    /// A tick or the library failed half-way. The object can only be destroyed.
    FP_STATUS_BROKEN = 11,
};

/// What a type of state is. Floats and pointers differ between machines, so they are none.
typedef uint32_t FpTypeKind;
enum {
    /// Named fields.
    FP_TYPE_KIND_STRUCT = 0,
    /// One of some named values, of which one is 0. It takes 1, 2 or 4 bytes.
    FP_TYPE_KIND_ENUM = 1,
    /// `bool`.
    FP_TYPE_KIND_BOOL = 2,
    /// An unsigned integer of 1, 2, 4 or 8 bytes.
    FP_TYPE_KIND_UNSIGNED = 3,
    /// A signed integer of 1, 2, 4 or 8 bytes.
    FP_TYPE_KIND_SIGNED = 4,
    /// `Fp`.
    FP_TYPE_KIND_FIXED = 5,
    /// The id of a record, a body, an agent or the like, or none. Rust calls it
    /// `Option<Id<T>>`.
    FP_TYPE_KIND_ID = 6,
    /// `FpVec2`.
    FP_TYPE_KIND_VEC2 = 7,
    /// `FpVec3`.
    FP_TYPE_KIND_VEC3 = 8,
    /// `FpRot2`.
    FP_TYPE_KIND_ROT2 = 9,
    /// `FpQuat`.
    FP_TYPE_KIND_QUAT = 10,
};

/// What moves a body.
typedef uint32_t FpBodyKind;
enum {
    /// Nothing.
    FP_BODY_KIND_STATIC = 0,
    /// Its velocity alone.
    FP_BODY_KIND_KINEMATIC = 1,
    /// Forces and contacts.
    FP_BODY_KIND_DYNAMIC = 2,
};

/// The form of a shape.
typedef uint32_t FpShapeKind;
enum {
    /// A ball, or in 2D a disc, of `radius`.
    FP_SHAPE_KIND_BALL = 0,
    /// A box of `half_extents`, whose corners a `radius` rounds.
    FP_SHAPE_KIND_BOX = 1,
    /// A capsule along y, of `half_height` and `radius`.
    FP_SHAPE_KIND_CAPSULE = 2,
    /// That of `geometry`, grown by `radius`.
    FP_SHAPE_KIND_GEOMETRY = 3,
};

/// What happened in a step. Contacts give events only if one of the shapes asks for them.
typedef uint32_t FpPhysicsEventKind;
enum {
    /// Two shapes came within 2 cm of each other.
    FP_PHYSICS_EVENT_KIND_CONTACT_BEGIN = 0,
    /// A contact that began is over. Its ids may be stale.
    FP_PHYSICS_EVENT_KIND_CONTACT_END = 1,
    /// Two shapes struck each other faster than the world's threshold.
    FP_PHYSICS_EVENT_KIND_HIT = 2,
    /// `shape_b` started to overlap the sensor `shape_a`.
    FP_PHYSICS_EVENT_KIND_SENSOR_ENTER = 3,
    /// `shape_b` has left the sensor `shape_a`. Its ids may be stale.
    FP_PHYSICS_EVENT_KIND_SENSOR_EXIT = 4,
    /// A joint's load passed its breaking force or torque, and it was removed.
    FP_PHYSICS_EVENT_KIND_JOINT_BROKEN = 5,
};

/// What a line shows, to choose its colour by.
typedef uint32_t FpLineKind;
enum {
    /// A shape of a static body.
    FP_LINE_KIND_STATIC = 0,
    /// A shape of a kinematic body.
    FP_LINE_KIND_KINEMATIC = 1,
    /// A shape of a dynamic body that is awake.
    FP_LINE_KIND_DYNAMIC = 2,
    /// A shape of a body that sleeps.
    FP_LINE_KIND_ASLEEP = 3,
    /// A sensor.
    FP_LINE_KIND_SENSOR = 4,
    /// The normal at a point of contact.
    FP_LINE_KIND_CONTACT = 5,
    /// A joint.
    FP_LINE_KIND_JOINT = 6,
};

/// What a joint leaves free.
typedef uint32_t FpJointKind;
enum {
    /// Turning about the anchor, and in 3D about `axis`.
    FP_JOINT_KIND_REVOLUTE = 0,
    /// Sliding along `slide`.
    FP_JOINT_KIND_PRISMATIC = 1,
    /// All but the distance between the two anchors.
    FP_JOINT_KIND_DISTANCE = 2,
    /// All but a distance past `rest`.
    FP_JOINT_KIND_ROPE = 3,
    /// Nothing.
    FP_JOINT_KIND_WELD = 4,
    /// Turning, and sliding along `slide` on a spring of 4 Hz.
    FP_JOINT_KIND_WHEEL = 5,
    /// It drags `body_a` by its anchor toward a target, with at most `max_force`.
    FP_JOINT_KIND_TARGET = 6,
    /// All turning, in 3D. It twists about `axis`.
    FP_JOINT_KIND_SPHERICAL = 7,
    /// Everything: it only keeps two bodies from colliding.
    FP_JOINT_KIND_IGNORE = 8,
};

/// What an agent is doing.
typedef uint32_t FpAgentStatus;
enum {
    /// It has no goal. It still makes way for others.
    FP_AGENT_STATUS_IDLE = 0,
    /// It waits for its turn to plan.
    FP_AGENT_STATUS_PLANNING = 1,
    /// It follows a route.
    FP_AGENT_STATUS_MOVING = 2,
    /// It is on a link.
    FP_AGENT_STATUS_CROSSING = 3,
    /// It got to its goal.
    FP_AGENT_STATUS_ARRIVED = 4,
    /// It is as near to its goal as it can get, and goes on if the way opens.
    FP_AGENT_STATUS_UNREACHABLE = 5,
    /// It keeps the velocity that the game gave it.
    FP_AGENT_STATUS_STEERING = 6,
};

/// What happened to an agent.
typedef uint32_t FpNavEventKind;
enum {
    /// It got to its goal, or to its place among others that did.
    FP_NAV_EVENT_KIND_ARRIVED = 0,
    /// It got as near as it can to a goal that is out of reach.
    FP_NAV_EVENT_KIND_UNREACHABLE = 1,
    /// It has made no progress for a while. It keeps trying.
    FP_NAV_EVENT_KIND_STUCK = 2,
    /// It set out on a link.
    FP_NAV_EVENT_KIND_LINK_STARTED = 3,
    /// It got across a link.
    FP_NAV_EVENT_KIND_LINK_FINISHED = 4,
    /// It came within its arrival distance of the agent that it follows.
    FP_NAV_EVENT_KIND_CAUGHT = 5,
    /// The agent that it followed was removed.
    FP_NAV_EVENT_KIND_TARGET_LOST = 6,
};

/// How an agent gets across a link.
typedef uint32_t FpTraversal;
enum {
    /// In a straight line, at its top speed.
    FP_TRAVERSAL_GLIDE = 0,
    /// Within one step.
    FP_TRAVERSAL_INSTANT = 1,
    /// It waits at the start until the game finishes the link.
    FP_TRAVERSAL_MANUAL = 2,
};

/// How a group stands at its goal.
typedef uint32_t FpFormation;
enum {
    /// Close around it, in the order in which they come.
    FP_FORMATION_PACKED = 0,
    /// As they stand now around their middle.
    FP_FORMATION_KEPT = 1,
};

/// How a client gets into a match. A code is 1 to 32 letters, digits or underscores.
typedef uint32_t FpJoin;
enum {
    /// Through the matchmaking queue.
    FP_JOIN_QUEUE = 0,
    /// Through the queue, on one team with the others who give this code.
    FP_JOIN_PARTY = 1,
    /// With those who give this code. If their match has begun, in its free seats.
    FP_JOIN_ROOM = 2,
    /// As a spectator of the running match with this code.
    FP_JOIN_WATCH = 3,
    /// Back into the seats whose token is given as the code.
    FP_JOIN_RECLAIM = 4,
};

/// What happened in a session. Later versions may add kinds.
typedef uint32_t FpEventKind;
enum {
    /// No event waits.
    FP_EVENT_KIND_NONE = 0,
    /// The match is running here: for the first time, or again after reconnecting.
    FP_EVENT_KIND_STARTED = 1,
    /// Show the game's event in `data` now. It is later confirmed or cancelled, by its `id`.
    FP_EVENT_KIND_PREDICTED = 2,
    /// The game's event in `data` is certain. If `was_predicted`, it has been shown already.
    FP_EVENT_KIND_CONFIRMED = 3,
    /// The game's event in `data` was predicted, and did not happen.
    FP_EVENT_KIND_CANCELLED = 4,
    /// From `tick` on, `seat` has `status`.
    FP_EVENT_KIND_SEAT_CHANGED = 5,
    /// The authority has gone silent, and the session is trying to reach it again.
    FP_EVENT_KIND_RECONNECTING = 6,
    /// The authority's state of `tick` was loaded. The events of the ticks skipped do not come.
    FP_EVENT_KIND_LOADED = 7,
    /// This machine and `peer` got different states. If both are known, the text names the
    /// fields.
    FP_EVENT_KIND_DESYNC = 8,
    /// The match is over at `tick`, with `hash`. `data` is the outcome, unless time ran out.
    FP_EVENT_KIND_FINISHED = 9,
    /// The session stopped early, for the reason in the text.
    FP_EVENT_KIND_CLOSED = 10,
    /// `peer` has connected to this authority.
    FP_EVENT_KIND_PEER_CONNECTED = 11,
    /// `peer` was refused by this authority or is gone, for the reason in the text.
    FP_EVENT_KIND_PEER_DISCONNECTED = 12,
    /// The text tells of lost events, too little bandwidth, or assets that differ.
    FP_EVENT_KIND_WARNING = 13,
};

/// Whether anybody sits in a seat. All peers see it change on the same tick.
typedef uint32_t FpSeatStatus;
enum {
    /// A player is connected.
    FP_SEAT_STATUS_PLAYING = 0,
    /// Nobody has taken the seat yet. Its input is all zeros.
    FP_SEAT_STATUS_VACANT = 1,
    /// Its player left or timed out, and may come back. Its input is all zeros.
    FP_SEAT_STATUS_DISCONNECTED = 2,
};

/// Who gave a seat's command on a tick.
typedef uint32_t FpCommandSource;
enum {
    /// There is none.
    FP_COMMAND_SOURCE_NONE = 0,
    /// The seat's player.
    FP_COMMAND_SOURCE_PLAYER = 1,
    /// The authority, which no player can forge.
    FP_COMMAND_SOURCE_AUTHORITY = 2,
};

/// One of a session's states. In an authority, a sync test and a replay the first three are
/// one.
typedef uint32_t FpView;
enum {
    /// The latest, which a rollback may change.
    FP_VIEW_PREDICTED = 0,
    /// The one before that. Draw `alpha` of the way from it to the predicted one.
    FP_VIEW_PREVIOUS = 1,
    /// The latest that is certain.
    FP_VIEW_CONFIRMED = 2,
    /// This machine's side of the desync that was just polled, if it was still kept.
    FP_VIEW_DESYNC_OURS = 3,
    /// The authority's side of the desync that was just polled, if it runs the game.
    FP_VIEW_DESYNC_THEIRS = 4,
};

/// Where a session is in its life.
typedef uint32_t FpPhase;
enum {
    /// It is reaching the other side, or waiting for the match to start.
    FP_PHASE_CONNECTING = 0,
    /// The match is under way.
    FP_PHASE_RUNNING = 1,
    /// The match is over.
    FP_PHASE_FINISHED = 2,
    /// The session stopped early.
    FP_PHASE_CLOSED = 3,
};

/// A random generator (SplitMix64), to keep in the state. It is not for cryptography.
typedef struct FpRng {
    /// It starts as the seed, which may be any number.
    uint64_t state;
} FpRng;

/// A counter-clockwise rotation in the plane.
typedef struct FpRot2 {
    /// The cosine of the angle.
    Fp cos;
    /// The sine of the angle.
    Fp sin;
} FpRot2;

/// A point or direction in the plane.
typedef struct FpVec2 {
    /// The first component.
    Fp x;
    /// The second component.
    Fp y;
} FpVec2;

/// A rotation in space, as a unit quaternion.
typedef struct FpQuat {
    /// The axis's x, times the sine of half the angle.
    Fp x;
    /// The axis's y, times the sine of half the angle.
    Fp y;
    /// The axis's z, times the sine of half the angle.
    Fp z;
    /// The cosine of half the angle.
    Fp w;
} FpQuat;

/// A point or direction in space.
typedef struct FpVec3 {
    /// The first component.
    Fp x;
    /// The second component.
    Fp y;
    /// The third component.
    Fp z;
} FpVec3;

/// All that changes in a simulation: physics, navigation and the game's own regions.
///
/// The same type names an arena of your own, a snapshot, the arena of a callback and the views of a
/// session. Every function that reads takes any of them.
typedef struct FpArena {
    uint64_t id;
} FpArena;

/// A field of a struct. Make one with `FP_FIELD` or `FP_ARRAY_FIELD`.
typedef struct FpField {
    /// Peers must agree on it.
    const char *name;
    /// Its `offsetof`.
    uint32_t offset;
    /// Its `sizeof`.
    uint32_t size;
    /// How many elements it has if it is an array, and otherwise 0.
    uint32_t length;
    /// Its type, or that of its elements.
    const struct FpType *element;
} FpField;

/// A value of an enum.
typedef struct FpVariant {
    /// Peers must agree on it.
    const char *name;
    /// Its number.
    uint32_t value;
} FpVariant;

/// Describes a type of state, so that it can be checked, compared by field and loaded by name.
/// Make one with `FP_STRUCT` or `FP_ENUM`. Its default is all zeros.
typedef struct FpType {
    /// What it is.
    FpTypeKind kind;
    /// Its `sizeof`, up to 1 MiB.
    uint32_t size;
    /// How many fields or variants it has.
    uint32_t count;
    /// A struct's fields: all of them, in order.
    const struct FpField *fields;
    /// An enum's variants.
    const struct FpVariant *variants;
} FpType;

/// Names a growable array. It serves in every arena, snapshot and view that has a list of the same
/// name and type.
typedef struct FpList {
    uint64_t key;
} FpList;

/// Names a set of records that keep their ids. It serves in every arena, snapshot and view that has
/// a pool of the same name and type.
typedef struct FpPool {
    uint64_t key;
} FpPool;

/// Names a record of a pool, or with 0 none. Like every id it can be kept in the state, rolls back
/// with it, and is stale once what it names is removed. It does not tell which pool it is of.
typedef struct FpRecordId {
    uint64_t bits;
} FpRecordId;

/// Names a single value, such as a score. It serves in every arena, snapshot and view that has a
/// value of the same name and type.
typedef struct FpValue {
    uint64_t key;
} FpValue;

/// Names a body, or with 0 none.
typedef struct FpBodyId {
    uint64_t bits;
} FpBodyId;

/// Which shapes a query finds. By default, all but sensors.
typedef struct FpQueryFilter {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Only shapes on one of these layers.
    uint32_t mask;
    /// No shape of this body.
    FpBodyId excluded;
    /// Whether it finds sensors.
    bool sensors;
    /// Whether it finds static bodies.
    bool static_bodies;
    /// Whether it finds kinematic bodies.
    bool kinematic_bodies;
    /// Whether it finds dynamic bodies.
    bool dynamic_bodies;
} FpQueryFilter;

/// What the driver of a vehicle does.
typedef struct FpVehicleControls {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// From -1, in reverse, to 1.
    Fp throttle;
    /// From -1, to the right, to 1. It does nothing in 2D.
    Fp steering;
    /// From 0 to 1: the part of each tyre's grip that it brakes with.
    Fp brake;
    /// Whether the wheels that do not steer are locked.
    bool handbrake;
} FpVehicleControls;

/// A prepared hull, chain, mesh or the like, which any number of shapes and arenas can share.
typedef struct FpGeometry2 {
    uint64_t id;
} FpGeometry2;

/// The ways in which a dynamic body may not move. A 2D body turns about z.
typedef struct FpLocks {
    /// Along x.
    bool x;
    /// Along y.
    bool y;
    /// Along z.
    bool z;
    /// About x.
    bool rotation_x;
    /// About y.
    bool rotation_y;
    /// About z.
    bool rotation_z;
} FpLocks;

/// Describes a body.
typedef struct FpBodyDef2 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The default is static.
    FpBodyKind kind;
    /// Of its origin, within 1.05e9 of zero on each axis.
    FpVec2 position;
    /// The default is none.
    FpRot2 rotation;
    /// Of its centre of mass, up to 500 m/s on each axis.
    FpVec2 velocity;
    /// Radians a second, up to 1,024.
    Fp angular_velocity;
    /// The rate at which its velocity decays, from 0 (the default) to 1,000 a second.
    Fp linear_damping;
    /// The rate at which its angular velocity decays, from 0 (the default) to 1,000 a second.
    Fp angular_damping;
    /// A factor on gravity, from -100 to 100. The default is 1.
    Fp gravity_scale;
    /// In kilograms. If it is unset, that of its shapes.
    FpOptional mass;
    /// A number for the game's own use.
    uint64_t user_data;
    /// The ways in which it may not move.
    FpLocks locks;
    /// No fast body passes through a static one. A bullet passes through no other either.
    bool bullet;
    /// Whether it may fall asleep, which it may by default.
    bool can_sleep;
    /// A disabled body neither moves nor collides. The default is true.
    bool enabled;
} FpBodyDef2;

/// Decides which shapes collide. Two of the same positive group always do, and of the same negative
/// group never. Otherwise each one's mask must include a layer of the other.
typedef struct FpFilter {
    /// The layers that it is on, a bit each. The default is 1.
    uint32_t layers;
    /// The layers that it collides with. The default is all.
    uint32_t mask;
    /// 0 is none.
    int32_t group;
} FpFilter;

/// Describes a shape, for a body or a query.
typedef struct FpShapeDef2 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Which of the next four fields give its form. The default is a ball.
    FpShapeKind kind;
    /// Of a ball or of a capsule's ends. Any other form is grown by it.
    Fp radius;
    /// How far a box reaches from its middle.
    FpVec2 half_extents;
    /// From a capsule's middle to the middle of a round end.
    Fp half_height;
    /// A prepared form.
    FpGeometry2 geometry;
    /// Where its origin is in the body's frame.
    FpVec2 offset;
    /// About its own origin.
    FpRot2 rotation;
    /// Kilograms a square metre in 2D and a cubic metre in 3D. The default is 1.
    Fp density;
    /// From 0 to 16; the default is 0.6. A pair's is the geometric mean.
    Fp friction;
    /// The part of an impact's speed that comes back, from 0 (the default) to 16.
    Fp restitution;
    /// From 0 (the default) to 1.
    Fp rolling_resistance;
    /// Makes it a conveyor, whose surface moves like this in the body's frame.
    FpVec2 surface_velocity;
    /// Unless it is zero, it stops only what comes from this side of the body's frame.
    FpVec2 one_way;
    /// A number for the game's own use.
    uint64_t user_data;
    /// Which shapes it collides with.
    FpFilter filter;
    /// A sensor pushes nothing, and reports the shapes that enter and leave it.
    bool sensor;
    /// Whether its contacts give begin, end and hit events. By default they do not.
    bool contact_events;
    /// Whether, as a sensor, it also sees a body that crosses it within one tick.
    bool continuous_sensing;
} FpShapeDef2;

/// A position and a rotation. A body's own has more bits, so writing back what was read moves it by
/// a rounding.
typedef struct FpPose2 {
    /// Of the origin.
    FpVec2 position;
    /// It is scaled to length 1.
    FpRot2 rotation;
} FpPose2;

/// A body at one tick.
typedef struct FpBodyInfo2 {
    /// Where it is.
    FpPose2 pose;
    /// Of its centre of mass.
    FpVec2 velocity;
    /// Radians a second.
    Fp angular_velocity;
    /// In the world.
    FpVec2 centre_of_mass;
    /// In kilograms. It is zero unless the body is dynamic.
    Fp mass;
    /// The game's own number.
    uint64_t user_data;
    /// What moves it.
    FpBodyKind kind;
    /// Whether it sleeps.
    bool asleep;
    /// Whether it takes part in the simulation.
    bool enabled;
    /// Whether it is held in place with its velocity kept.
    bool frozen;
} FpBodyInfo2;

/// Names a shape of a body, or with 0 none.
typedef struct FpShapeId {
    uint64_t bits;
} FpShapeId;

/// How a character moves. It holds no state, so one can serve many characters.
typedef struct FpMover2 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Which way is up. If it is zero, +y.
    FpVec2 up;
    /// The steepest slope that it stands on, up to 1.5 radians. If it is unset, 50 degrees.
    FpOptional max_slope;
    /// The highest step that it walks up. If it is unset, 30 cm.
    FpOptional step_height;
    /// How far it follows the ground down in a tick before it falls. If it is unset, 30 cm.
    FpOptional snap_distance;
    /// The most force with which it pushes a dynamic body. If it is unset, 500 N.
    FpOptional push_force;
    /// In kilograms. With one, a move makes the body dynamic, so that it loads what it stands on
    /// and a blow throws it. If it is unset, nothing dynamic can move it.
    FpOptional mass;
    /// A distance to go on top of the velocity, such as a clip's root motion.
    FpVec2 displacement;
    /// Whether it falls through one-way platforms.
    bool drop_through;
} FpMover2;

/// What became of a character's move.
typedef struct FpMovement2 {
    /// The velocity that was asked for, less what walls, the ceiling and the ground took from it.
    FpVec2 velocity;
    /// What it stands on.
    FpShapeId ground_shape;
    /// The body of that.
    FpBodyId ground_body;
    /// Out of the ground.
    FpVec2 ground_normal;
    /// How the ground moves under it, for a jump to take along.
    FpVec2 ground_velocity;
    /// Whether it stands on anything. If not, the fields of the ground are zero.
    bool grounded;
    /// Whether something too steep to climb was in its way.
    bool hit_wall;
    /// Whether something stopped it rising.
    bool hit_ceiling;
} FpMovement2;

/// Names a joint, or with 0 none.
typedef struct FpJointId {
    uint64_t bits;
} FpJointId;

/// Something that happened in a step. What its kind does not have is zero.
typedef struct FpPhysicsEvent2 {
    /// What happened.
    FpPhysicsEventKind kind;
    /// The first shape.
    FpShapeId shape_a;
    /// The second shape.
    FpShapeId shape_b;
    /// The first body.
    FpBodyId body_a;
    /// The second body.
    FpBodyId body_b;
    /// The joint that broke, whose id is now stale.
    FpJointId joint;
    /// Where a hit was, in the world.
    FpVec2 point;
    /// Of a hit, from the first shape to the second.
    FpVec2 normal;
    /// How fast the shapes of a hit were closing.
    Fp speed;
} FpPhysicsEvent2;

/// Two shapes that were within 2 cm of each other after the last step.
typedef struct FpContact2 {
    /// The first shape.
    FpShapeId shape_a;
    /// The second shape.
    FpShapeId shape_b;
    /// The first body.
    FpBodyId body_a;
    /// The second body.
    FpBodyId body_b;
    /// From the first shape to the second.
    FpVec2 normal;
    /// Along the normal, at the end of the last step.
    Fp force;
} FpContact2;

/// A line to draw.
typedef struct FpLine2 {
    /// One end, in the world.
    FpVec2 start;
    /// The other.
    FpVec2 end;
    /// The body that it belongs to.
    FpBodyId body;
    /// What it shows.
    FpLineKind kind;
} FpLine2;

/// Describes a joint. Anchors and axes are in the world's frame, with the bodies where they are
/// when it is added, and angles and translations count from that pose.
typedef struct FpJointDef2 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The default is revolute.
    FpJointKind kind;
    /// The first body; for a wheel, the chassis.
    FpBodyId body_a;
    /// The second body. A target joint has none.
    FpBodyId body_b;
    /// Where it holds the bodies, or for a distance joint or a rope the first.
    FpVec2 anchor;
    /// Where a distance joint or a rope holds the second body.
    FpVec2 anchor_b;
    /// In 3D, what it turns or twists about. If it is zero, z.
    FpVec2 axis;
    /// What a prismatic joint or a wheel slides along.
    FpVec2 slide;
    /// The least angle, translation or length. Set both limits or neither.
    FpOptional low;
    /// The greatest.
    FpOptional high;
    /// How far a spherical joint's axis may lean, from 0 to pi.
    FpOptional swing_limit;
    /// The frequency of its spring, up to 1,000.
    FpOptional hertz;
    /// Of a spring whose `hertz` is set. At 1 it does not overshoot.
    Fp damping_ratio;
    /// Where its spring rests, or the length of a rod or a rope. If it is unset, where it starts.
    FpOptional rest;
    /// Gives it a motor that keeps up this speed.
    FpOptional motor_speed;
    /// The greatest force or torque of its motor, or of a target joint. The default is 0, with which
    /// they do nothing.
    Fp max_force;
    /// It breaks when the force on it passes this.
    FpOptional breaking_force;
    /// It breaks when the torque on it passes this.
    FpOptional breaking_torque;
    /// A number for the game's own use.
    uint64_t user_data;
    /// Whether its two bodies collide with each other, which by default they do not.
    bool collide_connected;
} FpJointDef2;

/// A joint at one tick.
typedef struct FpJointInfo2 {
    /// The first body.
    FpBodyId body_a;
    /// The second body.
    FpBodyId body_b;
    /// Where it holds the first, in the world.
    FpVec2 anchor_a;
    /// Where it holds the second.
    FpVec2 anchor_b;
    /// How far the second body has turned about the axis.
    Fp angle;
    /// How far it has slid, or else the distance between the anchors.
    Fp translation;
    /// On the second body, at the end of the last step.
    FpVec2 force;
    /// On the second body, beside that of the force.
    Fp torque;
    /// The game's own number.
    uint64_t user_data;
} FpJointInfo2;

/// What a query found. Lists have each shape once, the nearest first.
typedef struct FpHit2 {
    /// The shape.
    FpShapeId shape;
    /// Its body.
    FpBodyId body;
    /// The shape's; for a level, that of the member.
    uint64_t user_data;
    /// How far a cast went, or how far apart the two are. It is negative in an overlap.
    Fp distance;
    /// On the shape's surface, in the world.
    FpVec2 point;
    /// Out of that surface.
    FpVec2 normal;
    /// If it is false, nothing was found and the rest is zero.
    bool found;
} FpHit2;

/// A shape at one tick.
typedef struct FpShapeInfo2 {
    /// The body that it is on.
    FpBodyId body;
    /// The lowest corner of a box around it, in the world.
    FpVec2 min;
    /// The highest corner.
    FpVec2 max;
    /// The game's own number.
    uint64_t user_data;
    /// Whether it only reports what enters it.
    bool sensor;
} FpShapeInfo2;

/// Describes one wheel of a vehicle.
typedef struct FpWheelDef2 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Whether it steers.
    bool steered;
    /// Whether the throttle drives it. The default is true.
    bool driven;
    /// In the chassis's frame, where it is when the vehicle stands level.
    FpVec2 hub;
    /// From 1 mm to 10 m. It has no default.
    Fp radius;
} FpWheelDef2;

/// How a vehicle drives. Forces follow from its mass, so the defaults suit any.
typedef struct FpVehicleDef2 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// How often the chassis bounces, from 0.1 to 20 times a second. The default is 1.5.
    Fp hertz;
    /// Of that bounce, up to 10. The default is 0.5.
    Fp damping_ratio;
    /// How far a hub moves up, and down. If it is unset, 20 cm.
    FpOptional travel;
    /// The stiffness of the bar between two wheels that mirror each other, over that of their
    /// springs, up to 4. The default is 0.5.
    Fp anti_roll;
    /// Of the tyres. Their grip is its geometric mean with the ground's. The default is 1.6.
    Fp friction;
    /// The steering angle at full lock, up to 1.2 radians. The default is 0.6.
    Fp max_steering;
    /// What full throttle gives if the tyres grip. If it is unset, 6 metres a second squared.
    FpOptional acceleration;
    /// The speed at which the throttle stops pushing. If it is unset, 50 m/s.
    FpOptional top_speed;
    /// Whether a wheel finds the ground with a ball instead of a ray.
    bool round_wheels;
    /// Whether the tyres' grip can overturn it.
    bool can_tip;
} FpVehicleDef2;

/// A wheel as the last step left it.
typedef struct FpWheelInfo2 {
    /// Of its hub in the world, steered and rolled. In 3D its axle is along z.
    FpPose2 pose;
    /// As it was given.
    Fp radius;
    /// How far its hub is above its place at rest.
    Fp compression;
    /// What it stands on, or none.
    FpShapeId ground;
    /// The force with which it presses on that.
    Fp load;
    /// Whether it is asked for more grip than it has.
    bool skidding;
} FpWheelInfo2;

/// How a world is set up. The defaults suit a game in metres.
typedef struct FpWorldDef2 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Steps a second, from 10 to 240. The default, 0, is the session's rate, or without one 60.
    uint32_t tick_rate;
    /// In length units, up to 1,000 m/s^2 on each axis. The default is 10 down y.
    FpVec2 gravity;
    /// How many of the game's length units make a metre, from 1 (the default) to 1,024.
    Fp units_per_metre;
    /// Slower impacts do not bounce. In metres a second; the default is 1.
    Fp bounce_threshold;
    /// Slower impacts give no hit event. In metres a second; the default is 1.
    Fp hit_threshold;
    /// Solver steps in a tick, from 1 to 16. The default is 4.
    uint32_t sub_steps;
    /// Whether bodies at rest fall asleep, which they do by default.
    bool sleep;
    /// Whether fast bodies are kept from passing through others, which they are by default.
    bool continuous;
} FpWorldDef2;

/// The contents of a scene file, which any number of arenas can be built from.
typedef struct FpScene {
    uint64_t id;
} FpScene;

/// A prepared hull, chain, mesh or the like, which any number of shapes and arenas can share.
typedef struct FpGeometry3 {
    uint64_t id;
} FpGeometry3;

/// Describes a body.
typedef struct FpBodyDef3 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The default is static.
    FpBodyKind kind;
    /// Of its origin, within 1.05e9 of zero on each axis.
    FpVec3 position;
    /// The default is none.
    FpQuat rotation;
    /// Of its centre of mass, up to 500 m/s on each axis.
    FpVec3 velocity;
    /// Radians a second, up to 1,024.
    FpVec3 angular_velocity;
    /// The rate at which its velocity decays, from 0 (the default) to 1,000 a second.
    Fp linear_damping;
    /// The rate at which its angular velocity decays, from 0 (the default) to 1,000 a second.
    Fp angular_damping;
    /// A factor on gravity, from -100 to 100. The default is 1.
    Fp gravity_scale;
    /// In kilograms. If it is unset, that of its shapes.
    FpOptional mass;
    /// A number for the game's own use.
    uint64_t user_data;
    /// The ways in which it may not move.
    FpLocks locks;
    /// No fast body passes through a static one. A bullet passes through no other either.
    bool bullet;
    /// Whether it may fall asleep, which it may by default.
    bool can_sleep;
    /// A disabled body neither moves nor collides. The default is true.
    bool enabled;
} FpBodyDef3;

/// Describes a shape, for a body or a query.
typedef struct FpShapeDef3 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Which of the next four fields give its form. The default is a ball.
    FpShapeKind kind;
    /// Of a ball or of a capsule's ends. Any other form is grown by it.
    Fp radius;
    /// How far a box reaches from its middle.
    FpVec3 half_extents;
    /// From a capsule's middle to the middle of a round end.
    Fp half_height;
    /// A prepared form.
    FpGeometry3 geometry;
    /// Where its origin is in the body's frame.
    FpVec3 offset;
    /// About its own origin.
    FpQuat rotation;
    /// Kilograms a square metre in 2D and a cubic metre in 3D. The default is 1.
    Fp density;
    /// From 0 to 16; the default is 0.6. A pair's is the geometric mean.
    Fp friction;
    /// The part of an impact's speed that comes back, from 0 (the default) to 16.
    Fp restitution;
    /// From 0 (the default) to 1.
    Fp rolling_resistance;
    /// Makes it a conveyor, whose surface moves like this in the body's frame.
    FpVec3 surface_velocity;
    /// Unless it is zero, it stops only what comes from this side of the body's frame.
    FpVec3 one_way;
    /// A number for the game's own use.
    uint64_t user_data;
    /// Which shapes it collides with.
    FpFilter filter;
    /// A sensor pushes nothing, and reports the shapes that enter and leave it.
    bool sensor;
    /// Whether its contacts give begin, end and hit events. By default they do not.
    bool contact_events;
    /// Whether, as a sensor, it also sees a body that crosses it within one tick.
    bool continuous_sensing;
} FpShapeDef3;

/// A position and a rotation. A body's own has more bits, so writing back what was read moves it by
/// a rounding.
typedef struct FpPose3 {
    /// Of the origin.
    FpVec3 position;
    /// It is scaled to length 1.
    FpQuat rotation;
} FpPose3;

/// A body at one tick.
typedef struct FpBodyInfo3 {
    /// Where it is.
    FpPose3 pose;
    /// Of its centre of mass.
    FpVec3 velocity;
    /// Radians a second.
    FpVec3 angular_velocity;
    /// In the world.
    FpVec3 centre_of_mass;
    /// In kilograms. It is zero unless the body is dynamic.
    Fp mass;
    /// The game's own number.
    uint64_t user_data;
    /// What moves it.
    FpBodyKind kind;
    /// Whether it sleeps.
    bool asleep;
    /// Whether it takes part in the simulation.
    bool enabled;
    /// Whether it is held in place with its velocity kept.
    bool frozen;
} FpBodyInfo3;

/// How a character moves. It holds no state, so one can serve many characters.
typedef struct FpMover3 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Which way is up. If it is zero, +y.
    FpVec3 up;
    /// The steepest slope that it stands on, up to 1.5 radians. If it is unset, 50 degrees.
    FpOptional max_slope;
    /// The highest step that it walks up. If it is unset, 30 cm.
    FpOptional step_height;
    /// How far it follows the ground down in a tick before it falls. If it is unset, 30 cm.
    FpOptional snap_distance;
    /// The most force with which it pushes a dynamic body. If it is unset, 500 N.
    FpOptional push_force;
    /// In kilograms. With one, a move makes the body dynamic, so that it loads what it stands on
    /// and a blow throws it. If it is unset, nothing dynamic can move it.
    FpOptional mass;
    /// A distance to go on top of the velocity, such as a clip's root motion.
    FpVec3 displacement;
    /// Whether it falls through one-way platforms.
    bool drop_through;
} FpMover3;

/// What became of a character's move.
typedef struct FpMovement3 {
    /// The velocity that was asked for, less what walls, the ceiling and the ground took from it.
    FpVec3 velocity;
    /// What it stands on.
    FpShapeId ground_shape;
    /// The body of that.
    FpBodyId ground_body;
    /// Out of the ground.
    FpVec3 ground_normal;
    /// How the ground moves under it, for a jump to take along.
    FpVec3 ground_velocity;
    /// Whether it stands on anything. If not, the fields of the ground are zero.
    bool grounded;
    /// Whether something too steep to climb was in its way.
    bool hit_wall;
    /// Whether something stopped it rising.
    bool hit_ceiling;
} FpMovement3;

/// Something that happened in a step. What its kind does not have is zero.
typedef struct FpPhysicsEvent3 {
    /// What happened.
    FpPhysicsEventKind kind;
    /// The first shape.
    FpShapeId shape_a;
    /// The second shape.
    FpShapeId shape_b;
    /// The first body.
    FpBodyId body_a;
    /// The second body.
    FpBodyId body_b;
    /// The joint that broke, whose id is now stale.
    FpJointId joint;
    /// Where a hit was, in the world.
    FpVec3 point;
    /// Of a hit, from the first shape to the second.
    FpVec3 normal;
    /// How fast the shapes of a hit were closing.
    Fp speed;
} FpPhysicsEvent3;

/// Two shapes that were within 2 cm of each other after the last step.
typedef struct FpContact3 {
    /// The first shape.
    FpShapeId shape_a;
    /// The second shape.
    FpShapeId shape_b;
    /// The first body.
    FpBodyId body_a;
    /// The second body.
    FpBodyId body_b;
    /// From the first shape to the second.
    FpVec3 normal;
    /// Along the normal, at the end of the last step.
    Fp force;
} FpContact3;

/// A line to draw.
typedef struct FpLine3 {
    /// One end, in the world.
    FpVec3 start;
    /// The other.
    FpVec3 end;
    /// The body that it belongs to.
    FpBodyId body;
    /// What it shows.
    FpLineKind kind;
} FpLine3;

/// Describes a joint. Anchors and axes are in the world's frame, with the bodies where they are
/// when it is added, and angles and translations count from that pose.
typedef struct FpJointDef3 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The default is revolute.
    FpJointKind kind;
    /// The first body; for a wheel, the chassis.
    FpBodyId body_a;
    /// The second body. A target joint has none.
    FpBodyId body_b;
    /// Where it holds the bodies, or for a distance joint or a rope the first.
    FpVec3 anchor;
    /// Where a distance joint or a rope holds the second body.
    FpVec3 anchor_b;
    /// In 3D, what it turns or twists about. If it is zero, z.
    FpVec3 axis;
    /// What a prismatic joint or a wheel slides along.
    FpVec3 slide;
    /// The least angle, translation or length. Set both limits or neither.
    FpOptional low;
    /// The greatest.
    FpOptional high;
    /// How far a spherical joint's axis may lean, from 0 to pi.
    FpOptional swing_limit;
    /// The frequency of its spring, up to 1,000.
    FpOptional hertz;
    /// Of a spring whose `hertz` is set. At 1 it does not overshoot.
    Fp damping_ratio;
    /// Where its spring rests, or the length of a rod or a rope. If it is unset, where it starts.
    FpOptional rest;
    /// Gives it a motor that keeps up this speed.
    FpOptional motor_speed;
    /// The greatest force or torque of its motor, or of a target joint. The default is 0, with which
    /// they do nothing.
    Fp max_force;
    /// It breaks when the force on it passes this.
    FpOptional breaking_force;
    /// It breaks when the torque on it passes this.
    FpOptional breaking_torque;
    /// A number for the game's own use.
    uint64_t user_data;
    /// Whether its two bodies collide with each other, which by default they do not.
    bool collide_connected;
} FpJointDef3;

/// A joint at one tick.
typedef struct FpJointInfo3 {
    /// The first body.
    FpBodyId body_a;
    /// The second body.
    FpBodyId body_b;
    /// Where it holds the first, in the world.
    FpVec3 anchor_a;
    /// Where it holds the second.
    FpVec3 anchor_b;
    /// How far the second body has turned about the axis.
    Fp angle;
    /// How far it has slid, or else the distance between the anchors.
    Fp translation;
    /// On the second body, at the end of the last step.
    FpVec3 force;
    /// On the second body, beside that of the force.
    FpVec3 torque;
    /// The game's own number.
    uint64_t user_data;
} FpJointInfo3;

/// What a query found. Lists have each shape once, the nearest first.
typedef struct FpHit3 {
    /// The shape.
    FpShapeId shape;
    /// Its body.
    FpBodyId body;
    /// The shape's; for a level, that of the member.
    uint64_t user_data;
    /// How far a cast went, or how far apart the two are. It is negative in an overlap.
    Fp distance;
    /// On the shape's surface, in the world.
    FpVec3 point;
    /// Out of that surface.
    FpVec3 normal;
    /// If it is false, nothing was found and the rest is zero.
    bool found;
} FpHit3;

/// A shape at one tick.
typedef struct FpShapeInfo3 {
    /// The body that it is on.
    FpBodyId body;
    /// The lowest corner of a box around it, in the world.
    FpVec3 min;
    /// The highest corner.
    FpVec3 max;
    /// The game's own number.
    uint64_t user_data;
    /// Whether it only reports what enters it.
    bool sensor;
} FpShapeInfo3;

/// Describes one wheel of a vehicle.
typedef struct FpWheelDef3 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Whether it steers.
    bool steered;
    /// Whether the throttle drives it. The default is true.
    bool driven;
    /// In the chassis's frame, where it is when the vehicle stands level.
    FpVec3 hub;
    /// From 1 mm to 10 m. It has no default.
    Fp radius;
} FpWheelDef3;

/// How a vehicle drives. Forces follow from its mass, so the defaults suit any.
typedef struct FpVehicleDef3 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// How often the chassis bounces, from 0.1 to 20 times a second. The default is 1.5.
    Fp hertz;
    /// Of that bounce, up to 10. The default is 0.5.
    Fp damping_ratio;
    /// How far a hub moves up, and down. If it is unset, 20 cm.
    FpOptional travel;
    /// The stiffness of the bar between two wheels that mirror each other, over that of their
    /// springs, up to 4. The default is 0.5.
    Fp anti_roll;
    /// Of the tyres. Their grip is its geometric mean with the ground's. The default is 1.6.
    Fp friction;
    /// The steering angle at full lock, up to 1.2 radians. The default is 0.6.
    Fp max_steering;
    /// What full throttle gives if the tyres grip. If it is unset, 6 metres a second squared.
    FpOptional acceleration;
    /// The speed at which the throttle stops pushing. If it is unset, 50 m/s.
    FpOptional top_speed;
    /// Whether a wheel finds the ground with a ball instead of a ray.
    bool round_wheels;
    /// Whether the tyres' grip can overturn it.
    bool can_tip;
} FpVehicleDef3;

/// A wheel as the last step left it.
typedef struct FpWheelInfo3 {
    /// Of its hub in the world, steered and rolled. In 3D its axle is along z.
    FpPose3 pose;
    /// As it was given.
    Fp radius;
    /// How far its hub is above its place at rest.
    Fp compression;
    /// What it stands on, or none.
    FpShapeId ground;
    /// The force with which it presses on that.
    Fp load;
    /// Whether it is asked for more grip than it has.
    bool skidding;
} FpWheelInfo3;

/// How a world is set up. The defaults suit a game in metres.
typedef struct FpWorldDef3 {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Steps a second, from 10 to 240. The default, 0, is the session's rate, or without one 60.
    uint32_t tick_rate;
    /// In length units, up to 1,000 m/s^2 on each axis. The default is 10 down y.
    FpVec3 gravity;
    /// How many of the game's length units make a metre, from 1 (the default) to 1,024.
    Fp units_per_metre;
    /// Slower impacts do not bounce. In metres a second; the default is 1.
    Fp bounce_threshold;
    /// Slower impacts give no hit event. In metres a second; the default is 1.
    Fp hit_threshold;
    /// Solver steps in a tick, from 1 to 16. The default is 4.
    uint32_t sub_steps;
    /// Whether bodies at rest fall asleep, which they do by default.
    bool sleep;
    /// Whether fast bodies are kept from passing through others, which they are by default.
    bool continuous;
} FpWorldDef3;

/// The pace of a crowd.
typedef struct FpNavDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Steps a second, from 1 to 1,000. The default, 0, is the session's rate, or without one 60.
    uint32_t tick_rate;
    /// The polygons that all searches together may visit in a tick. The default is 16,384.
    uint32_t step_budget;
    /// Unless it is 0, changed obstacles wait for a step, which carves this many polygons.
    uint32_t carve_budget;
    /// How far ahead agents avoid each other, from 0.1 to 10 seconds. If it is unset, 1.
    FpOptional horizon;
    /// How long an agent makes no headway before it is stuck, up to 60 seconds. If it is unset, 2.
    FpOptional patience;
} FpNavDef;

/// A baked navmesh, which any number of arenas can share.
typedef struct FpNavMesh {
    uint64_t id;
} FpNavMesh;

/// Names a navmesh in an arena, with its obstacles, links and agents. It serves in every arena,
/// snapshot and view that has a navigation of the same name. Points have y up; in 2D, use x and z.
typedef struct FpNav {
    uint64_t key;
} FpNav;

/// Names the costs of area types that agents can share, or with 0 none.
typedef struct FpAreaCostsId {
    uint64_t bits;
} FpAreaCostsId;

/// An agent's size, speed and manners. The defaults are a person, in metres.
typedef struct FpAgentDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// From 0.001 to 128. If it is unset, 0.5.
    FpOptional radius;
    /// Its top speed, up to 1,000. If it is unset, 3.
    FpOptional speed;
    /// How much its velocity may change in a second. If it is unset, 10.
    FpOptional acceleration;
    /// How near to its goal it counts as arrived. If it is unset, 1/16.
    FpOptional arrival_distance;
    /// The costs that it plans by, if any.
    FpAreaCostsId costs;
    /// A number for the game's own use.
    uint64_t user_data;
    /// The layers that it is in, a bit each. The default is 1.
    uint16_t layers;
    /// The layers whose agents it avoids. The default is all.
    uint16_t avoids;
    /// Its right of way: of two agents, the lower makes all the room.
    uint8_t priority;
} FpAgentDef;

/// Names an agent, or with 0 none.
typedef struct FpAgentId {
    uint64_t bits;
} FpAgentId;

/// Names a link, or with 0 none.
typedef struct FpLinkId {
    uint64_t bits;
} FpLinkId;

/// An agent at one tick.
typedef struct FpAgentInfo {
    /// Its id.
    FpAgentId agent;
    /// Where it is.
    FpVec3 position;
    /// Its level velocity.
    FpVec3 velocity;
    /// The link that it is on, if any.
    FpLinkId link;
    /// The game's own number.
    uint64_t user_data;
    /// What it is doing.
    FpAgentStatus status;
} FpAgentInfo;

/// Something that happened in a step of a navigation.
typedef struct FpNavEvent {
    /// To whom.
    FpAgentId agent;
    /// The link, if it is about one.
    FpLinkId link;
    /// What.
    FpNavEventKind kind;
} FpNavEvent;

/// A footprint that is cut out of the mesh, grown by the mesh's agent radius.
typedef struct FpObstacleDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The middle of its base.
    FpVec3 position;
    /// Of a rectangle, along x and z.
    FpVec2 half_extents;
    /// If it is set, the footprint is a circle.
    FpOptional radius;
    /// How far it is turned, in radians from x toward z.
    Fp angle;
    /// How far it rises above its position. If it is unset, 2.
    FpOptional height;
} FpObstacleDef;

/// A way between two points that does not lead over the surface: a ladder, a jump or a teleporter.
typedef struct FpLinkDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The default is to glide.
    FpTraversal traversal;
    /// One end.
    FpVec3 start;
    /// The other.
    FpVec3 end;
    /// The distance that it counts as. If it is unset, its length.
    FpOptional cost;
    /// Its area type, below 32.
    uint8_t area;
    /// Whether it leads only from its start to its end.
    bool one_way;
} FpLinkDef;

/// Names an obstacle, or with 0 none.
typedef struct FpObstacleId {
    uint64_t bits;
} FpObstacleId;

/// The agent that a level is baked for. The defaults are a person, in metres.
typedef struct FpBakeDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The distance to keep from walls and ledges, up to 128. If it is unset, 0.5.
    FpOptional radius;
    /// The headroom needed. If it is unset, 2.
    FpOptional height;
    /// The highest step, up or down. If it is unset, 0.9.
    FpOptional step;
    /// The steepest slope in radians. If it is unset, 45 degrees.
    FpOptional slope;
    /// The side of the cells in which the level is sampled. If it is unset, about a third of the
    /// radius.
    FpOptional cell_size;
} FpBakeDef;

/// Where a straight walk meets a wall.
typedef struct FpNavHit {
    /// On the wall.
    FpVec3 point;
    /// Level, toward the walkable side.
    FpVec3 normal;
    /// From the start, seen from above.
    Fp distance;
    /// If it is false, the way is clear and the rest is zero.
    bool found;
} FpNavHit;

/// What the best path comes to.
typedef struct FpPathInfo {
    /// The sum of the distances between its points.
    Fp length;
    /// Whether it gets to the goal.
    bool complete;
} FpPathInfo;

/// One machine's part in a match, a sync test, or a replay being played.
typedef struct FpSession {
    uint64_t id;
} FpSession;

/// Which server to connect to, and what to ask of it.
typedef struct FpConnectDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The default is the queue.
    FpJoin join;
    /// As `host:port`. Looking a name up blocks.
    const char *address;
    /// Of the server's certificate. If it is null, the system checks that against the host's name.
    const char *fingerprint;
    /// For every way of joining but the queue.
    const char *code;
    /// For the server to check, at most 2,048 bytes. It may be null.
    const char *credentials;
    /// How many players sit at this machine. The default is 1.
    uint32_t seats;
    /// How many seats the whole party takes.
    uint32_t party_size;
    /// For testing, a delay on top of the real link's.
    uint32_t simulated_round_trip_ms;
    /// For testing, how far each packet's delay is off either way.
    uint32_t simulated_jitter_ms;
    /// For testing, the chance that a packet is lost, from 0 to 1.
    Fp simulated_loss;
} FpConnectDef;

/// Everything that decides a match, apart from the inputs. A handshake refuses a peer with another.
typedef struct FpSetup {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// The number of seats, from 1 (the default) to 64.
    uint32_t players;
    /// Ticks a second, from 1 to 240. The default is 60.
    uint32_t tick_rate;
    /// The match ends after this many ticks at the latest. The default and the limit is 2^30.
    uint32_t ticks;
    /// For the game's random generator.
    uint64_t seed;
    /// A value of the game's type of configuration, if it has one.
    const void *config;
    /// Its `sizeof`.
    size_t config_size;
} FpSetup;

/// Adds the game's regions to an empty arena and builds the state of tick 0. It may set `instance`
/// to what the other callbacks need: handles, and nothing that changes. `arena` and `setup` last
/// until it returns. A sync test and a server call it more than once.
typedef FpStatus (*FpStartCallback)(void *context,
                                    FpArena arena,
                                    const FpSetup *setup,
                                    void **instance);

/// The inputs of one tick, and the way out for its events. Nothing here tells a prediction from the
/// real thing, so a game cannot come to depend on that.
typedef struct FpTick {
    uint64_t id;
} FpTick;

/// Advances the state by one tick. It may run many times for the same tick, so it must change
/// nothing but `arena`. Both handles last until it returns. If it fails, the session is broken.
typedef FpStatus (*FpTickCallback)(void *instance, FpArena arena, FpTick tick);

/// Frees the instance of a start that succeeded.
typedef void (*FpReleaseCallback)(void *instance);

/// Describes a game. A session copies it, and keeps only `context` and the callbacks.
///
/// Callbacks run inside your calls, on your thread; those of a server run on its own. No exception
/// or long jump may leave one.
typedef struct FpGameDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Raise it whenever the same inputs would give another state. Peers must agree on it. The
    /// default is 1.
    uint32_t version;
    /// Names the game in handshakes and replays, in at most 255 bytes.
    const char *name;
    /// What one player holds down during one tick. Any value may come from a peer. Null for none.
    const struct FpType *input;
    /// A one-off order that must not be lost or repeated, such as a purchase. Null for none.
    const struct FpType *command;
    /// What is chosen before the match, such as the stage. Null for none.
    const struct FpType *config;
    /// The result of a match. Null for none.
    const struct FpType *outcome;
    /// The `sizeof` of what a tick tells the presentation. It is only copied, so it needs no type.
    uint32_t event_size;
    /// Passed to `start`.
    void *context;
    /// Required.
    FpStartCallback start;
    /// Required.
    FpTickCallback tick;
    /// Optional.
    FpReleaseCallback release;
} FpGameDef;

/// What each machine chooses for itself. Peers need not agree on it.
typedef struct FpSettings {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// Ticks between an input and its effect, up to 60. Each saves a tick of rollback. The default
    /// is 2.
    uint32_t input_delay;
    /// How far to run ahead of the confirmed tick, from 0 (lockstep) to 120. The default is 32.
    uint32_t max_prediction;
    /// Packets a second to each peer, from 5 to 240. The default is 30.
    uint32_t packet_rate;
    /// The most that is sent to one peer. The default is 256.
    uint32_t max_kbit_per_s;
    /// The largest packet, from 256 to 1,200 (the default).
    uint32_t max_packet_bytes;
    /// Silence after which a peer counts as gone, from 100 to 60,000. The default is 2,000.
    uint32_t timeout_ms;
    /// How long to try to connect or reconnect, or to wait for players. The default is 30,000.
    uint32_t connect_timeout_ms;
    /// By how many ticks a predicted event may move and stay the same event. The default is 8.
    uint32_t event_tolerance;
    /// Ticks between the keyframes of a replay. The default is 600.
    uint32_t keyframe_interval;
    /// In how many packets in a row each input is sent, from 1 to 16. The default is 5.
    uint8_t redundancy;
    /// Whether an authority waits for a late input instead of filling it in.
    bool wait_for_inputs;
    /// Whether to record a replay.
    bool record;
} FpSettings;

/// A request for a local player's next input. Each answer is used for exactly one tick.
typedef struct FpPrompt {
    /// The latest predicted state, for reading. It lasts until the callback returns.
    FpArena arena;
    /// What the game's start gave.
    void *instance;
    /// Whose input is wanted.
    uint32_t seat;
    /// The tick that it is for.
    uint32_t tick;
} FpPrompt;

/// Writes a seat's next input over its last one. If it fails, the last one is repeated, and the
/// call that asked fails once it has done its work.
typedef FpStatus (*FpControlsCallback)(void *context, const FpPrompt *prompt, void *input);

/// Bytes for your transport to send. It may lose, repeat and reorder them.
typedef struct FpPacket {
    /// They last until the next poll for a packet.
    const uint8_t *bytes;
    /// How many there are: at most 1,200, and 0 if no packet waits.
    size_t count;
    /// Who they are for.
    uint32_t peer;
} FpPacket;

/// Something that happened in a session. What its kind does not have is zero.
typedef struct FpEvent {
    /// What happened.
    FpEventKind kind;
    /// When.
    uint32_t tick;
    /// What the tick gave a predicted event.
    uint64_t id;
    /// Of the final state.
    uint64_t hash;
    /// The seat that changed.
    uint32_t seat;
    /// What it changed to.
    FpSeatStatus status;
    /// The other machine.
    uint32_t peer;
    /// Whether a confirmed event has come as a predicted one.
    bool was_predicted;
    /// The game's event or outcome. It lasts until the next poll for an event.
    const void *data;
    /// Its size.
    size_t data_size;
    /// Never null, and as long-lived as `data`.
    const char *text;
} FpEvent;

/// What a server is started with.
typedef struct FpServerDef {
    /// Its `sizeof`, which its `_init` function sets.
    uint32_t size;
    /// In each match. The default is 2.
    uint32_t teams;
    /// Seats in each team. The default is 2.
    uint32_t team_size;
    /// Ticks a second. The default is 60.
    uint32_t tick_rate;
    /// A match ends after this many ticks at the latest. The default is 216,000.
    uint32_t ticks;
    /// After this wait, a match starts with its free seats vacant. The default is 20,000.
    uint32_t max_wait_ms;
    /// As `address:port`. If it is null, a free port on loopback.
    const char *listen;
    /// A chain in PEM. If it is null, the server makes a certificate of its own.
    const char *certificate;
    /// The certificate's private key, in PEM.
    const char *key;
    /// A folder to record each match in. It may be null.
    const char *replays;
    /// The configuration of every match, if the game has a type of one.
    const void *config;
    /// Its `sizeof`.
    size_t config_size;
    /// Whether it only puts inputs in order. By default it runs the game too.
    bool relay;
} FpServerDef;

/// Runs matches of one game over QUIC, on a thread of its own. It admits everybody.
typedef struct FpServer {
    uint64_t id;
} FpServer;

/// What a server is doing, and has done.
typedef struct FpServerInfo {
    /// The matches that reached their end.
    uint64_t finished_matches;
    /// Running now.
    uint32_t matches;
    /// Open now.
    uint32_t connections;
    /// Where it listens.
    uint16_t port;
} FpServerInfo;

/// A session at one moment. It is all zeros while the client of a server waits for its match.
typedef struct FpSessionInfo {
    /// Where it is in its life.
    FpPhase phase;
    /// The number of seats.
    uint32_t players;
    /// A bit for each seat that is played here.
    uint64_t local_seats;
    /// Ticks a second.
    uint32_t tick_rate;
    /// The most ticks that the match can have; in a replay, those that it has.
    uint32_t ticks;
    /// How many ticks the predicted state has been through.
    uint32_t predicted_tick;
    /// How many ticks the confirmed state has been through.
    uint32_t confirmed_tick;
    /// How far the display is from the previous state to the predicted one, from 0 to 1.
    Fp alpha;
    /// How often an earlier state was restored.
    uint64_t rollbacks;
    /// The ticks that were simulated again, in all.
    uint64_t resimulated_ticks;
    /// The ticks that fell due while it was at its limit of prediction.
    uint64_t stalled_ticks;
    /// Incoming packets that were damaged, repeated or unwanted.
    uint64_t dropped_packets;
    /// The input delay in effect.
    uint32_t input_delay;
    /// Whether it is over and nobody needs more from it. Until then, keep updating.
    bool done;
    /// Whether it is a replay from another build, which is exact only at its keyframes.
    bool approximate;
} FpSessionInfo;

/// Measurements of the connection to a peer.
typedef struct FpConnectionInfo {
    /// The smoothed round trip.
    uint64_t round_trip_us;
    /// Its mean deviation.
    uint64_t jitter_us;
    /// The share of recent outgoing packets that were lost, from 0 to 1.
    Fp loss;
    /// Over the last second.
    Fp sent_kbit_per_s;
    /// Over the last second.
    Fp received_kbit_per_s;
    /// If it is false, the rest is zero.
    bool connected;
} FpConnectionInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/// The `FP_API_VERSION` that the library was built with.
uint32_t fp_api_version(void);

/// Rises whenever the same inputs would give other bits than before. Peers must agree on it.
uint32_t fp_simulation_version(void);

/// The cause of this thread's latest failure, in UTF-8. It is never null, and lasts until the
/// thread's next call that returns a status.
const char *fp_last_error(void);

/// How many handles are alive in the process. It is 0 once everything has been destroyed.
uint64_t fp_handle_count(void);

/// Draws 64 random bits.
FpStatus fp_rng_next_bits(FpRng *rng, uint64_t *bits);

/// Draws a whole number from `low` up to but not including `high`. An empty range gives `low`.
FpStatus fp_rng_next_int(FpRng *rng, int32_t low, int32_t high, int32_t *number);

/// Draws a number from `low` up to but not including `high`. An empty range gives `low`.
FpStatus fp_rng_next_fp(FpRng *rng, Fp low, Fp high, Fp *number);

/// The counter-clockwise rotation by an angle in radians.
FpRot2 fp_rot2_from_angle(Fp angle);

/// The angle, in -pi..pi.
Fp fp_rot2_to_angle(FpRot2 rotation);

/// The rotation `b`, and then `a`.
FpRot2 fp_rot2_mul(FpRot2 a, FpRot2 b);

/// Turns a vector.
FpVec2 fp_rot2_rotate(FpRot2 rotation, FpVec2 v);

/// The opposite rotation.
FpRot2 fp_rot2_inverse(FpRot2 rotation);

/// The same rotation at length 1, which many products drift from.
FpRot2 fp_rot2_normalize(FpRot2 rotation);

/// Interpolates the short way round, at a constant rate.
FpRot2 fp_rot2_slerp(FpRot2 a, FpRot2 b, Fp t);

/// The rotation by an angle in radians about an axis of any length.
FpQuat fp_quat_from_axis_angle(FpVec3 axis, Fp angle);

/// The shortest rotation from one direction to another.
FpQuat fp_quat_from_rotation_arc(FpVec3 from, FpVec3 to);

/// The rotation `b`, and then `a`.
FpQuat fp_quat_mul(FpQuat a, FpQuat b);

/// Turns a vector.
FpVec3 fp_quat_rotate(FpQuat rotation, FpVec3 v);

/// The opposite rotation.
FpQuat fp_quat_inverse(FpQuat rotation);

/// The same rotation at length 1, which many products drift from.
FpQuat fp_quat_normalize(FpQuat rotation);

/// Interpolates the short way round, at a constant rate.
FpQuat fp_quat_slerp(FpQuat a, FpQuat b, Fp t);

/// The sum, which saturates where `+` would overflow.
Fp fp_add(Fp a, Fp b);

/// The difference, which saturates where `-` would overflow.
Fp fp_sub(Fp a, Fp b);

/// The product, rounded to nearest with ties away from zero. It saturates.
Fp fp_mul(Fp a, Fp b);

/// The quotient, rounded as a product is. Division by zero saturates, and 0 / 0 is 0.
Fp fp_div(Fp a, Fp b);

/// The remainder, with the sign of `a`. It is 0 if `b` is.
Fp fp_rem(Fp a, Fp b);

/// `a * b / divisor`, rounded once and with no overflow in between.
Fp fp_mul_div(Fp a, Fp b, Fp divisor);

/// Linear interpolation: exactly `a` at `t` = 0 and `b` at `t` = 1.
Fp fp_lerp(Fp a, Fp b, Fp t);

/// The largest whole number at or below `x`.
Fp fp_floor(Fp x);

/// The smallest whole number at or above `x`.
Fp fp_ceil(Fp x);

/// The nearest whole number, with ties away from zero.
Fp fp_round(Fp x);

/// The square root, correctly rounded. A negative number gives 0.
Fp fp_sqrt(Fp x);

/// e to the power `x`. It saturates above 32.57.
Fp fp_exp(Fp x);

/// The natural logarithm. Zero and below give the lowest number.
Fp fp_ln(Fp x);

/// The sine of an angle in radians.
Fp fp_sin(Fp x);

/// The cosine of an angle in radians.
Fp fp_cos(Fp x);

/// The tangent of an angle in radians.
Fp fp_tan(Fp x);

/// The arcsine of `x`, which is first held to -1..1.
Fp fp_asin(Fp x);

/// The arccosine of `x`, which is first held to -1..1.
Fp fp_acos(Fp x);

/// The same angle in -pi..pi.
Fp fp_wrap_angle(Fp x);

/// The angle from +x to the point (`x`, `y`), in -pi..pi. It is 0 at the origin.
Fp fp_atan2(Fp y, Fp x);

/// `x` to a power. A negative number has only whole powers: any other gives 0.
Fp fp_pow(Fp x, Fp exponent);

/// The nearest number to a float. It saturates, and NaN gives 0. The conversion is the same on
/// every CPU; a float that is computed at run time may not be.
Fp fp_from_double(double value);

/// Reads a decimal such as `-1.5` or `2e-3`.
FpStatus fp_parse(const char *text, Fp *number);

/// Writes the shortest decimal that parses back to the same bits. It takes at most 24 bytes.
FpStatus fp_format(Fp x, char *text, size_t capacity, size_t *count);

/// The cross product, rounded once: positive if `b` is counter-clockwise of `a`.
Fp fp_vec2_cross(FpVec2 a, FpVec2 b);

/// The sum.
FpVec2 fp_vec2_add(FpVec2 a, FpVec2 b);

/// The difference.
FpVec2 fp_vec2_sub(FpVec2 a, FpVec2 b);

/// Each component times a number.
FpVec2 fp_vec2_mul(FpVec2 v, Fp factor);

/// Each component over a number.
FpVec2 fp_vec2_div(FpVec2 v, Fp divisor);

/// The dot product, rounded once.
Fp fp_vec2_dot(FpVec2 a, FpVec2 b);

/// The length, correctly rounded.
Fp fp_vec2_length(FpVec2 v);

/// The distance between two points.
Fp fp_vec2_distance(FpVec2 a, FpVec2 b);

/// The same direction at length 1. Zero stays zero.
FpVec2 fp_vec2_normalize(FpVec2 v);

/// The vector, shortened to `max` if it is longer.
FpVec2 fp_vec2_clamp_length_max(FpVec2 v, Fp max);

/// Linear interpolation: exactly `a` at `t` = 0 and `b` at `t` = 1.
FpVec2 fp_vec2_lerp(FpVec2 a, FpVec2 b, Fp t);

/// Goes at most `max_distance` toward `target`, and lands on it exactly.
FpVec2 fp_vec2_move_towards(FpVec2 v, FpVec2 target, Fp max_distance);

/// The right-handed cross product, each component rounded once.
FpVec3 fp_vec3_cross(FpVec3 a, FpVec3 b);

/// The sum.
FpVec3 fp_vec3_add(FpVec3 a, FpVec3 b);

/// The difference.
FpVec3 fp_vec3_sub(FpVec3 a, FpVec3 b);

/// Each component times a number.
FpVec3 fp_vec3_mul(FpVec3 v, Fp factor);

/// Each component over a number.
FpVec3 fp_vec3_div(FpVec3 v, Fp divisor);

/// The dot product, rounded once.
Fp fp_vec3_dot(FpVec3 a, FpVec3 b);

/// The length, correctly rounded.
Fp fp_vec3_length(FpVec3 v);

/// The distance between two points.
Fp fp_vec3_distance(FpVec3 a, FpVec3 b);

/// The same direction at length 1. Zero stays zero.
FpVec3 fp_vec3_normalize(FpVec3 v);

/// The vector, shortened to `max` if it is longer.
FpVec3 fp_vec3_clamp_length_max(FpVec3 v, Fp max);

/// Linear interpolation: exactly `a` at `t` = 0 and `b` at `t` = 1.
FpVec3 fp_vec3_lerp(FpVec3 a, FpVec3 b, Fp t);

/// Goes at most `max_distance` toward `target`, and lands on it exactly.
FpVec3 fp_vec3_move_towards(FpVec3 v, FpVec3 target, Fp max_distance);

/// Makes an empty arena.
FpStatus fp_arena_create(FpArena *arena);

/// Destroys an arena or a snapshot of your own.
FpStatus fp_arena_destroy(FpArena arena);

/// A hash of the whole state, the same on every CPU and in every language.
FpStatus fp_arena_get_hash(FpArena arena, uint64_t *hash);

/// Copies the state of an arena that can be changed into a new snapshot, which you destroy.
FpStatus fp_arena_snapshot(FpArena arena, FpArena *snapshot);

/// Copies the state over a snapshot. Of a large state, only what differs is copied.
FpStatus fp_arena_save(FpArena arena, FpArena snapshot);

/// Copies a snapshot over the state. It may be of any arena with the same regions and assets.
FpStatus fp_arena_restore(FpArena arena, FpArena snapshot);

/// Adds an empty list. Names are unique, and at most 255 bytes long.
FpStatus fp_arena_add_list(FpArena arena,
                           const char *name,
                           const FpType *element,
                           FpList *list);

/// How many elements a list has.
FpStatus fp_list_get_count(FpArena arena, FpList list, size_t *count);

/// Copies one element out.
FpStatus fp_list_get(FpArena arena,
                     FpList list,
                     size_t index,
                     void *item,
                     size_t size);

/// Copies every element out.
FpStatus fp_list_get_all(FpArena arena,
                         FpList list,
                         void *items,
                         size_t size,
                         size_t capacity,
                         size_t *count);

/// Replaces one element.
FpStatus fp_list_set(FpArena arena,
                     FpList list,
                     size_t index,
                     const void *item,
                     size_t size);

/// Appends an element.
FpStatus fp_list_add(FpArena arena, FpList list, const void *item, size_t size);

/// Removes an element, and keeps the order of the others.
FpStatus fp_list_remove(FpArena arena, FpList list, size_t index);

/// Keeps only the first `count` elements.
FpStatus fp_list_truncate(FpArena arena, FpList list, size_t count);

/// Adds an empty pool. Names are unique, and at most 255 bytes long.
FpStatus fp_arena_add_pool(FpArena arena,
                           const char *name,
                           const FpType *element,
                           FpPool *pool);

/// Adds a record.
FpStatus fp_pool_add(FpArena arena,
                     FpPool pool,
                     const void *record,
                     size_t size,
                     FpRecordId *id);

/// Removes a record.
FpStatus fp_pool_remove(FpArena arena, FpPool pool, FpRecordId id);

/// Whether an id names a record.
FpStatus fp_pool_contains(FpArena arena,
                          FpPool pool,
                          FpRecordId id,
                          bool *found);

/// Copies one record out.
FpStatus fp_pool_get(FpArena arena,
                     FpPool pool,
                     FpRecordId id,
                     void *record,
                     size_t size);

/// Replaces one record.
FpStatus fp_pool_set(FpArena arena,
                     FpPool pool,
                     FpRecordId id,
                     const void *record,
                     size_t size);

/// The ids of all records, in an order that is the same on every peer.
FpStatus fp_pool_get_ids(FpArena arena,
                         FpPool pool,
                         FpRecordId *ids,
                         size_t capacity,
                         size_t *count);

/// Copies every record out, in the order of their ids.
FpStatus fp_pool_get_all(FpArena arena,
                         FpPool pool,
                         void *records,
                         size_t size,
                         size_t capacity,
                         size_t *count);

/// Names the first `limit` fields in which two states differ, a line each, as in
/// `players[0].score: 3 != 4`. The text is empty if they are equal.
FpStatus fp_arena_diff(FpArena arena,
                       FpArena other,
                       uint32_t limit,
                       char *text,
                       size_t capacity,
                       size_t *count);

/// Writes a saved world: the state with its field names and assets, which every later release and
/// `fpsim diff` can open.
FpStatus fp_arena_save_world(FpArena arena, uint8_t *bytes, size_t capacity, size_t *count);

/// Replaces the state with a saved world's. Add the physics, navigation and regions first: they and
/// their fields are matched by name.
FpStatus fp_arena_load_world(FpArena arena, const uint8_t *bytes, size_t count);

/// Names the regions and fields that the last saved world to be loaded lacked or had to spare, a
/// line each.
FpStatus fp_arena_get_load_changes(FpArena arena,
                                   char *text,
                                   size_t capacity,
                                   size_t *count);

/// Adds a value that starts as `initial`. Names are unique, and at most 255 bytes long.
FpStatus fp_arena_add_value(FpArena arena,
                            const char *name,
                            const FpType *element,
                            const void *initial,
                            size_t size,
                            FpValue *value);

/// Copies a value out.
FpStatus fp_value_get(FpArena arena, FpValue value, void *data, size_t size);

/// Replaces a value.
FpStatus fp_value_set(FpArena arena, FpValue value, const void *data, size_t size);

/// Fills in the defaults.
FpStatus fp_query_filter_init(FpQueryFilter *def, size_t size);

/// Fills in the defaults.
FpStatus fp_vehicle_controls_init(FpVehicleControls *def, size_t size);

/// A line, which is solid from both sides and has no mass.
FpStatus fp2_geometry_segment(FpVec2 start, FpVec2 end, FpGeometry2 *geometry);

/// Joined lines with no bumps at the seams, for a static or kinematic body. They are solid below
/// when listed left to right. If it is `closed`, the last point joins the first. It is an asset.
FpStatus fp2_geometry_chain(const FpVec2 *points,
                            size_t count,
                            bool closed,
                            FpGeometry2 *geometry);

/// Fills in the defaults.
FpStatus fp2_body_def_init(FpBodyDef2 *def, size_t size);

/// Adds a body with its shapes.
FpStatus fp2_add_body(FpArena arena,
                      const FpBodyDef2 *def,
                      const FpShapeDef2 *shapes,
                      size_t count,
                      FpBodyId *body);

/// The ids of all bodies, in order.
FpStatus fp2_get_bodies(FpArena arena,
                        FpBodyId *bodies,
                        size_t capacity,
                        size_t *count);

/// The poses of `count` bodies in one call, for drawing. It stops at the first id that is stale.
FpStatus fp2_get_poses(FpArena arena,
                       const FpBodyId *bodies,
                       size_t count,
                       FpPose2 *poses);

/// Removes a body with its shapes and joints.
FpStatus fp2_body_remove(FpArena arena, FpBodyId body);

/// Whether the id names a body.
FpStatus fp2_body_exists(FpArena arena, FpBodyId body, bool *exists);

/// Where a body is.
FpStatus fp2_body_get_pose(FpArena arena, FpBodyId body, FpPose2 *pose);

/// The velocity of a body's centre of mass.
FpStatus fp2_body_get_velocity(FpArena arena, FpBodyId body, FpVec2 *velocity);

/// Reads a body.
FpStatus fp2_body_get_info(FpArena arena,
                           FpBodyId body,
                           FpBodyInfo2 *info,
                           size_t size);

/// A body's shapes: any added later, the newest first, and then those it was made with, in order.
FpStatus fp2_body_get_shapes(FpArena arena,
                             FpBodyId body,
                             FpShapeId *shapes,
                             size_t capacity,
                             size_t *count);

/// Gives a body one more shape.
FpStatus fp2_body_add_shape(FpArena arena,
                            FpBodyId body,
                            const FpShapeDef2 *def,
                            FpShapeId *shape);

/// Teleports a body, with its velocity kept.
FpStatus fp2_body_set_pose(FpArena arena, FpBodyId body, FpPose2 pose);

/// Teleports a body, with its rotation and velocity kept.
FpStatus fp2_body_set_position(FpArena arena, FpBodyId body, FpVec2 position);

/// Sets the velocities that take a kinematic body to `target` in one step. They stay until they are
/// set again.
FpStatus fp2_body_move_to(FpArena arena, FpBodyId body, FpPose2 target);

/// Sets the velocity of a body's centre of mass.
FpStatus fp2_body_set_velocity(FpArena arena, FpBodyId body, FpVec2 velocity);

/// Sets a body's angular velocity, in radians a second.
FpStatus fp2_body_set_angular_velocity(FpArena arena, FpBodyId body, Fp velocity);

/// Changes a dynamic body's momentum at once.
FpStatus fp2_body_apply_impulse(FpArena arena, FpBodyId body, FpVec2 impulse);

/// Changes a dynamic body's momentum at once, at a point of the world.
FpStatus fp2_body_apply_impulse_at(FpArena arena,
                                   FpBodyId body,
                                   FpVec2 impulse,
                                   FpVec2 point);

/// Changes a dynamic body's angular momentum at once.
FpStatus fp2_body_apply_angular_impulse(FpArena arena, FpBodyId body, Fp impulse);

/// Pushes a dynamic body all through the next step.
FpStatus fp2_body_apply_force(FpArena arena, FpBodyId body, FpVec2 force);

/// Pushes a dynamic body all through the next step, at a point of the world.
FpStatus fp2_body_apply_force_at(FpArena arena,
                                 FpBodyId body,
                                 FpVec2 force,
                                 FpVec2 point);

/// Turns a dynamic body all through the next step.
FpStatus fp2_body_apply_torque(FpArena arena, FpBodyId body, Fp torque);

/// Changes what moves a body. Its contacts start afresh.
FpStatus fp2_body_set_kind(FpArena arena, FpBodyId body, FpBodyKind kind);

/// Sets the rate at which a body's velocity decays.
FpStatus fp2_body_set_linear_damping(FpArena arena, FpBodyId body, Fp per_second);

/// Sets the rate at which a body's angular velocity decays.
FpStatus fp2_body_set_angular_damping(FpArena arena, FpBodyId body, Fp per_second);

/// Sets a body's factor on gravity.
FpStatus fp2_body_set_gravity_scale(FpArena arena, FpBodyId body, Fp scale);

/// Sets a body's mass, or if that is unset takes it from its shapes again.
FpStatus fp2_body_set_mass(FpArena arena, FpBodyId body, FpOptional kilograms);

/// Sets the ways in which a body may not move.
FpStatus fp2_body_set_locks(FpArena arena, FpBodyId body, FpLocks locks);

/// Takes a body out of the simulation, or puts it back with the velocity that it had.
FpStatus fp2_body_set_enabled(FpArena arena, FpBodyId body, bool enabled);

/// Holds a body in place, as for a hit-stop. It stays solid and keeps its velocity.
FpStatus fp2_body_set_frozen(FpArena arena, FpBodyId body, bool frozen);

/// Sets the game's own number.
FpStatus fp2_body_set_user_data(FpArena arena, FpBodyId body, uint64_t user_data);

/// Wakes a body, with all that it touches or is joined to.
FpStatus fp2_body_wake(FpArena arena, FpBodyId body);

/// Fills in the defaults.
FpStatus fp2_mover_init(FpMover2 *def, size_t size);

/// Moves a kinematic body with a convex shape by one tick of `velocity`, as far as the world lets
/// it. Call it once a tick after the step. Add gravity to the velocity yourself, and start the next
/// tick from the one that comes back.
/// `mover` may be null, for the defaults.
FpStatus fp2_body_move_character(FpArena arena,
                                 FpBodyId body,
                                 FpVec2 velocity,
                                 const FpMover2 *mover,
                                 FpMovement2 *movement,
                                 size_t size);

/// What happened in the last step, in an order that is the same on every peer.
FpStatus fp2_get_events(FpArena arena,
                        FpPhysicsEvent2 *events,
                        size_t size,
                        size_t capacity,
                        size_t *count);

/// Every contact, those of sleeping bodies too.
FpStatus fp2_get_contacts(FpArena arena,
                          FpContact2 *contacts,
                          size_t size,
                          size_t capacity,
                          size_t *count);

/// The outlines of all enabled shapes, and then the contacts and joints.
FpStatus fp2_get_debug_lines(FpArena arena,
                             FpLine2 *lines,
                             size_t size,
                             size_t capacity,
                             size_t *count);

/// The convex hull of points in any order. It must not be flat. In 3D it is an asset.
FpStatus fp2_geometry_convex(const FpVec2 *points,
                             size_t count,
                             FpGeometry2 *geometry);

/// Many shapes as one asset, for a static or kinematic body. Snapshots are no larger for them. Each
/// keeps its own surface, filter and user data.
FpStatus fp2_geometry_level(const FpShapeDef2 *shapes,
                            size_t count,
                            FpGeometry2 *geometry);

/// Destroys a geometry. The shapes that were made from it stay.
FpStatus fp2_geometry_destroy(FpGeometry2 geometry);

/// Adds a shape's asset, if it is one, and keeps it for good. A large mesh or level that a tick
/// will add then need not be sent to a late joiner.
FpStatus fp2_preload(FpArena arena, const FpShapeDef2 *def);

/// Fills in the defaults.
FpStatus fp2_joint_def_init(FpJointDef2 *def, size_t size);

/// Adds a joint, and wakes its bodies.
FpStatus fp2_add_joint(FpArena arena,
                       const FpJointDef2 *def,
                       FpJointId *joint);

/// The ids of all joints, in order.
FpStatus fp2_get_joints(FpArena arena,
                        FpJointId *joints,
                        size_t capacity,
                        size_t *count);

/// Removes a joint, and wakes its bodies.
FpStatus fp2_joint_remove(FpArena arena, FpJointId joint);

/// Whether the id names a joint. One that has broken is gone.
FpStatus fp2_joint_exists(FpArena arena, FpJointId joint, bool *exists);

/// Reads a joint.
FpStatus fp2_joint_get_info(FpArena arena,
                            FpJointId joint,
                            FpJointInfo2 *info,
                            size_t size);

/// Sets a joint's limits, or if both are unset removes them.
FpStatus fp2_joint_set_limits(FpArena arena,
                              FpJointId joint,
                              FpOptional low,
                              FpOptional high);

/// Sets a joint's spring, or with a frequency of zero removes it.
FpStatus fp2_joint_set_spring(FpArena arena,
                              FpJointId joint,
                              Fp hertz,
                              Fp damping_ratio);

/// Sets where a joint's spring rests, or the length of a rod.
FpStatus fp2_joint_set_rest(FpArena arena, FpJointId joint, Fp position);

/// Gives a joint a motor that keeps up a speed. At a speed of zero it is friction.
FpStatus fp2_joint_set_motor(FpArena arena, FpJointId joint, Fp speed, Fp max_force);

/// Gives a joint a motor that goes to an angle, a translation or a length, and holds it.
FpStatus fp2_joint_set_servo(FpArena arena,
                             FpJointId joint,
                             Fp target,
                             Fp max_speed,
                             Fp max_force);

/// Takes away a joint's motor or servo.
FpStatus fp2_joint_remove_motor(FpArena arena, FpJointId joint);

/// Sets the point of the world that a target joint pulls toward.
FpStatus fp2_joint_set_target(FpArena arena, FpJointId joint, FpVec2 point);

/// The first shape on the line from `origin` to `origin + translation`.
/// `filter` may be null, for the defaults.
FpStatus fp2_cast_ray(FpArena arena,
                      FpVec2 origin,
                      FpVec2 translation,
                      const FpQueryFilter *filter,
                      FpHit2 *hit,
                      size_t size);

/// Every shape on the line from `origin` to `origin + translation`.
/// `filter` may be null, for the defaults.
FpStatus fp2_cast_ray_all(FpArena arena,
                          FpVec2 origin,
                          FpVec2 translation,
                          const FpQueryFilter *filter,
                          FpHit2 *hits,
                          size_t size,
                          size_t capacity,
                          size_t *count);

/// The first shape that a convex one touches as it moves from `pose` by `translation`.
/// `filter` may be null, for the defaults.
FpStatus fp2_cast_shape(FpArena arena,
                        const FpShapeDef2 *shape,
                        FpPose2 pose,
                        FpVec2 translation,
                        const FpQueryFilter *filter,
                        FpHit2 *hit,
                        size_t size);

/// Every shape that a convex one touches as it moves from `pose` by `translation`.
/// `filter` may be null, for the defaults.
FpStatus fp2_cast_shape_all(FpArena arena,
                            const FpShapeDef2 *shape,
                            FpPose2 pose,
                            FpVec2 translation,
                            const FpQueryFilter *filter,
                            FpHit2 *hits,
                            size_t size,
                            size_t capacity,
                            size_t *count);

/// The shapes that hold a point.
/// `filter` may be null, for the defaults.
FpStatus fp2_overlap_point(FpArena arena,
                           FpVec2 point,
                           const FpQueryFilter *filter,
                           FpHit2 *hits,
                           size_t size,
                           size_t capacity,
                           size_t *count);

/// The shapes that a convex one touches or overlaps at `pose`.
/// `filter` may be null, for the defaults.
FpStatus fp2_overlap_shape(FpArena arena,
                           const FpShapeDef2 *shape,
                           FpPose2 pose,
                           const FpQueryFilter *filter,
                           FpHit2 *hits,
                           size_t size,
                           size_t capacity,
                           size_t *count);

/// The shape nearest to a point, within `max_distance`.
/// `filter` may be null, for the defaults.
FpStatus fp2_closest_to_point(FpArena arena,
                              FpVec2 point,
                              Fp max_distance,
                              const FpQueryFilter *filter,
                              FpHit2 *hit,
                              size_t size);

/// The shape nearest to a convex one at `pose`, within `max_distance`.
/// `filter` may be null, for the defaults.
FpStatus fp2_closest_to_shape(FpArena arena,
                              const FpShapeDef2 *shape,
                              FpPose2 pose,
                              Fp max_distance,
                              const FpQueryFilter *filter,
                              FpHit2 *hit,
                              size_t size);

/// Fills in the defaults.
FpStatus fp2_shape_def_init(FpShapeDef2 *def, size_t size);

/// Takes a shape off its body.
FpStatus fp2_shape_remove(FpArena arena, FpShapeId shape);

/// Whether the id names a shape.
FpStatus fp2_shape_exists(FpArena arena, FpShapeId shape, bool *exists);

/// Reads a shape.
FpStatus fp2_shape_get_info(FpArena arena,
                            FpShapeId shape,
                            FpShapeInfo2 *info,
                            size_t size);

/// Gives a shape another form and other options. It keeps its id, and none of its contacts.
FpStatus fp2_shape_replace(FpArena arena,
                           FpShapeId shape,
                           const FpShapeDef2 *def);

/// Sets a shape's coefficient of friction.
FpStatus fp2_shape_set_friction(FpArena arena, FpShapeId shape, Fp friction);

/// Sets the part of an impact's speed that comes back.
FpStatus fp2_shape_set_restitution(FpArena arena, FpShapeId shape, Fp restitution);

/// Sets how a shape's surface moves, in its body's frame.
FpStatus fp2_shape_set_surface_velocity(FpArena arena,
                                        FpShapeId shape,
                                        FpVec2 velocity);

/// Sets which shapes it collides with.
FpStatus fp2_shape_set_filter(FpArena arena, FpShapeId shape, FpFilter filter);

/// Fills in the defaults.
FpStatus fp2_wheel_def_init(FpWheelDef2 *def, size_t size);

/// Fills in the defaults.
FpStatus fp2_vehicle_def_init(FpVehicleDef2 *def, size_t size);

/// Puts a dynamic body on 1 to 16 wheels, in place of any that it had. Its x axis is forward, and
/// its y axis up.
/// `def` may be null, for the defaults.
FpStatus fp2_body_add_vehicle(FpArena arena,
                              FpBodyId body,
                              const FpWheelDef2 *wheels,
                              size_t count,
                              const FpVehicleDef2 *def);

/// Takes a vehicle's wheels off. The body stays.
FpStatus fp2_body_remove_vehicle(FpArena arena, FpBodyId body);

/// Sets a vehicle's controls, for this step and those after it. A change wakes it.
FpStatus fp2_body_drive(FpArena arena,
                        FpBodyId body,
                        const FpVehicleControls *controls);

/// The wheels of a vehicle, in the order in which they were given.
FpStatus fp2_body_get_wheels(FpArena arena,
                             FpBodyId body,
                             FpWheelInfo2 *wheels,
                             size_t size,
                             size_t capacity,
                             size_t *count);

/// Fills in the defaults.
FpStatus fp2_world_def_init(FpWorldDef2 *def, size_t size);

/// Gives an arena an empty world. It can have one, of either dimension.
/// `def` may be null, for the defaults.
FpStatus fp2_install(FpArena arena, const FpWorldDef2 *def);

/// Adds a scene's bodies and joints, and gives the bodies' ids in the order of the file. An arena
/// with no world gets one with the scene's settings, whose tick rate must be the session's. If the
/// ids do not fit, nothing is added.
FpStatus fp2_add_scene(FpArena arena,
                       FpScene scene,
                       FpBodyId *bodies,
                       size_t capacity,
                       size_t *count);

/// Advances the world by one tick.
FpStatus fp2_step(FpArena arena);

/// The acceleration of free fall.
FpStatus fp2_get_gravity(FpArena arena, FpVec2 *gravity);

/// Sets the acceleration of free fall. A change wakes every body.
FpStatus fp2_set_gravity(FpArena arena, FpVec2 gravity);

/// A cylinder along y.
FpStatus fp3_geometry_cylinder(Fp half_height, Fp radius, FpGeometry3 *geometry);

/// Triangles for a static or kinematic body, as three indices each. They are counter-clockwise seen
/// from outside, and solid from that side only. It is an asset.
FpStatus fp3_geometry_mesh(const FpVec3 *vertices,
                           size_t vertex_count,
                           const uint32_t *indices,
                           size_t index_count,
                           FpGeometry3 *geometry);

/// Terrain for a static or kinematic body: rows of `columns` heights, `cell` apart, along x and
/// then z from the shape's origin. It is an asset.
FpStatus fp3_geometry_height_field(const Fp *heights,
                                   size_t count,
                                   uint32_t columns,
                                   Fp cell,
                                   FpGeometry3 *geometry);

/// Turns a wheel's axle about its suspension, to an angle within 4 radians either way.
FpStatus fp3_joint_set_steering(FpArena arena, FpJointId joint, Fp angle);

/// Fills in the defaults.
FpStatus fp3_body_def_init(FpBodyDef3 *def, size_t size);

/// Adds a body with its shapes.
FpStatus fp3_add_body(FpArena arena,
                      const FpBodyDef3 *def,
                      const FpShapeDef3 *shapes,
                      size_t count,
                      FpBodyId *body);

/// The ids of all bodies, in order.
FpStatus fp3_get_bodies(FpArena arena,
                        FpBodyId *bodies,
                        size_t capacity,
                        size_t *count);

/// The poses of `count` bodies in one call, for drawing. It stops at the first id that is stale.
FpStatus fp3_get_poses(FpArena arena,
                       const FpBodyId *bodies,
                       size_t count,
                       FpPose3 *poses);

/// Removes a body with its shapes and joints.
FpStatus fp3_body_remove(FpArena arena, FpBodyId body);

/// Whether the id names a body.
FpStatus fp3_body_exists(FpArena arena, FpBodyId body, bool *exists);

/// Where a body is.
FpStatus fp3_body_get_pose(FpArena arena, FpBodyId body, FpPose3 *pose);

/// The velocity of a body's centre of mass.
FpStatus fp3_body_get_velocity(FpArena arena, FpBodyId body, FpVec3 *velocity);

/// Reads a body.
FpStatus fp3_body_get_info(FpArena arena,
                           FpBodyId body,
                           FpBodyInfo3 *info,
                           size_t size);

/// A body's shapes: any added later, the newest first, and then those it was made with, in order.
FpStatus fp3_body_get_shapes(FpArena arena,
                             FpBodyId body,
                             FpShapeId *shapes,
                             size_t capacity,
                             size_t *count);

/// Gives a body one more shape.
FpStatus fp3_body_add_shape(FpArena arena,
                            FpBodyId body,
                            const FpShapeDef3 *def,
                            FpShapeId *shape);

/// Teleports a body, with its velocity kept.
FpStatus fp3_body_set_pose(FpArena arena, FpBodyId body, FpPose3 pose);

/// Teleports a body, with its rotation and velocity kept.
FpStatus fp3_body_set_position(FpArena arena, FpBodyId body, FpVec3 position);

/// Sets the velocities that take a kinematic body to `target` in one step. They stay until they are
/// set again.
FpStatus fp3_body_move_to(FpArena arena, FpBodyId body, FpPose3 target);

/// Sets the velocity of a body's centre of mass.
FpStatus fp3_body_set_velocity(FpArena arena, FpBodyId body, FpVec3 velocity);

/// Sets a body's angular velocity, in radians a second.
FpStatus fp3_body_set_angular_velocity(FpArena arena,
                                       FpBodyId body,
                                       FpVec3 velocity);

/// Changes a dynamic body's momentum at once.
FpStatus fp3_body_apply_impulse(FpArena arena, FpBodyId body, FpVec3 impulse);

/// Changes a dynamic body's momentum at once, at a point of the world.
FpStatus fp3_body_apply_impulse_at(FpArena arena,
                                   FpBodyId body,
                                   FpVec3 impulse,
                                   FpVec3 point);

/// Changes a dynamic body's angular momentum at once.
FpStatus fp3_body_apply_angular_impulse(FpArena arena,
                                        FpBodyId body,
                                        FpVec3 impulse);

/// Pushes a dynamic body all through the next step.
FpStatus fp3_body_apply_force(FpArena arena, FpBodyId body, FpVec3 force);

/// Pushes a dynamic body all through the next step, at a point of the world.
FpStatus fp3_body_apply_force_at(FpArena arena,
                                 FpBodyId body,
                                 FpVec3 force,
                                 FpVec3 point);

/// Turns a dynamic body all through the next step.
FpStatus fp3_body_apply_torque(FpArena arena, FpBodyId body, FpVec3 torque);

/// Changes what moves a body. Its contacts start afresh.
FpStatus fp3_body_set_kind(FpArena arena, FpBodyId body, FpBodyKind kind);

/// Sets the rate at which a body's velocity decays.
FpStatus fp3_body_set_linear_damping(FpArena arena, FpBodyId body, Fp per_second);

/// Sets the rate at which a body's angular velocity decays.
FpStatus fp3_body_set_angular_damping(FpArena arena, FpBodyId body, Fp per_second);

/// Sets a body's factor on gravity.
FpStatus fp3_body_set_gravity_scale(FpArena arena, FpBodyId body, Fp scale);

/// Sets a body's mass, or if that is unset takes it from its shapes again.
FpStatus fp3_body_set_mass(FpArena arena, FpBodyId body, FpOptional kilograms);

/// Sets the ways in which a body may not move.
FpStatus fp3_body_set_locks(FpArena arena, FpBodyId body, FpLocks locks);

/// Takes a body out of the simulation, or puts it back with the velocity that it had.
FpStatus fp3_body_set_enabled(FpArena arena, FpBodyId body, bool enabled);

/// Holds a body in place, as for a hit-stop. It stays solid and keeps its velocity.
FpStatus fp3_body_set_frozen(FpArena arena, FpBodyId body, bool frozen);

/// Sets the game's own number.
FpStatus fp3_body_set_user_data(FpArena arena, FpBodyId body, uint64_t user_data);

/// Wakes a body, with all that it touches or is joined to.
FpStatus fp3_body_wake(FpArena arena, FpBodyId body);

/// Fills in the defaults.
FpStatus fp3_mover_init(FpMover3 *def, size_t size);

/// Moves a kinematic body with a convex shape by one tick of `velocity`, as far as the world lets
/// it. Call it once a tick after the step. Add gravity to the velocity yourself, and start the next
/// tick from the one that comes back.
/// `mover` may be null, for the defaults.
FpStatus fp3_body_move_character(FpArena arena,
                                 FpBodyId body,
                                 FpVec3 velocity,
                                 const FpMover3 *mover,
                                 FpMovement3 *movement,
                                 size_t size);

/// What happened in the last step, in an order that is the same on every peer.
FpStatus fp3_get_events(FpArena arena,
                        FpPhysicsEvent3 *events,
                        size_t size,
                        size_t capacity,
                        size_t *count);

/// Every contact, those of sleeping bodies too.
FpStatus fp3_get_contacts(FpArena arena,
                          FpContact3 *contacts,
                          size_t size,
                          size_t capacity,
                          size_t *count);

/// The outlines of all enabled shapes, and then the contacts and joints.
FpStatus fp3_get_debug_lines(FpArena arena,
                             FpLine3 *lines,
                             size_t size,
                             size_t capacity,
                             size_t *count);

/// The convex hull of points in any order. It must not be flat. In 3D it is an asset.
FpStatus fp3_geometry_convex(const FpVec3 *points,
                             size_t count,
                             FpGeometry3 *geometry);

/// Many shapes as one asset, for a static or kinematic body. Snapshots are no larger for them. Each
/// keeps its own surface, filter and user data.
FpStatus fp3_geometry_level(const FpShapeDef3 *shapes,
                            size_t count,
                            FpGeometry3 *geometry);

/// Destroys a geometry. The shapes that were made from it stay.
FpStatus fp3_geometry_destroy(FpGeometry3 geometry);

/// Adds a shape's asset, if it is one, and keeps it for good. A large mesh or level that a tick
/// will add then need not be sent to a late joiner.
FpStatus fp3_preload(FpArena arena, const FpShapeDef3 *def);

/// Fills in the defaults.
FpStatus fp3_joint_def_init(FpJointDef3 *def, size_t size);

/// Adds a joint, and wakes its bodies.
FpStatus fp3_add_joint(FpArena arena,
                       const FpJointDef3 *def,
                       FpJointId *joint);

/// The ids of all joints, in order.
FpStatus fp3_get_joints(FpArena arena,
                        FpJointId *joints,
                        size_t capacity,
                        size_t *count);

/// Removes a joint, and wakes its bodies.
FpStatus fp3_joint_remove(FpArena arena, FpJointId joint);

/// Whether the id names a joint. One that has broken is gone.
FpStatus fp3_joint_exists(FpArena arena, FpJointId joint, bool *exists);

/// Reads a joint.
FpStatus fp3_joint_get_info(FpArena arena,
                            FpJointId joint,
                            FpJointInfo3 *info,
                            size_t size);

/// Sets a joint's limits, or if both are unset removes them.
FpStatus fp3_joint_set_limits(FpArena arena,
                              FpJointId joint,
                              FpOptional low,
                              FpOptional high);

/// Sets a joint's spring, or with a frequency of zero removes it.
FpStatus fp3_joint_set_spring(FpArena arena,
                              FpJointId joint,
                              Fp hertz,
                              Fp damping_ratio);

/// Sets where a joint's spring rests, or the length of a rod.
FpStatus fp3_joint_set_rest(FpArena arena, FpJointId joint, Fp position);

/// Gives a joint a motor that keeps up a speed. At a speed of zero it is friction.
FpStatus fp3_joint_set_motor(FpArena arena, FpJointId joint, Fp speed, Fp max_force);

/// Gives a joint a motor that goes to an angle, a translation or a length, and holds it.
FpStatus fp3_joint_set_servo(FpArena arena,
                             FpJointId joint,
                             Fp target,
                             Fp max_speed,
                             Fp max_force);

/// Takes away a joint's motor or servo.
FpStatus fp3_joint_remove_motor(FpArena arena, FpJointId joint);

/// Sets the point of the world that a target joint pulls toward.
FpStatus fp3_joint_set_target(FpArena arena, FpJointId joint, FpVec3 point);

/// The first shape on the line from `origin` to `origin + translation`.
/// `filter` may be null, for the defaults.
FpStatus fp3_cast_ray(FpArena arena,
                      FpVec3 origin,
                      FpVec3 translation,
                      const FpQueryFilter *filter,
                      FpHit3 *hit,
                      size_t size);

/// Every shape on the line from `origin` to `origin + translation`.
/// `filter` may be null, for the defaults.
FpStatus fp3_cast_ray_all(FpArena arena,
                          FpVec3 origin,
                          FpVec3 translation,
                          const FpQueryFilter *filter,
                          FpHit3 *hits,
                          size_t size,
                          size_t capacity,
                          size_t *count);

/// The first shape that a convex one touches as it moves from `pose` by `translation`.
/// `filter` may be null, for the defaults.
FpStatus fp3_cast_shape(FpArena arena,
                        const FpShapeDef3 *shape,
                        FpPose3 pose,
                        FpVec3 translation,
                        const FpQueryFilter *filter,
                        FpHit3 *hit,
                        size_t size);

/// Every shape that a convex one touches as it moves from `pose` by `translation`.
/// `filter` may be null, for the defaults.
FpStatus fp3_cast_shape_all(FpArena arena,
                            const FpShapeDef3 *shape,
                            FpPose3 pose,
                            FpVec3 translation,
                            const FpQueryFilter *filter,
                            FpHit3 *hits,
                            size_t size,
                            size_t capacity,
                            size_t *count);

/// The shapes that hold a point.
/// `filter` may be null, for the defaults.
FpStatus fp3_overlap_point(FpArena arena,
                           FpVec3 point,
                           const FpQueryFilter *filter,
                           FpHit3 *hits,
                           size_t size,
                           size_t capacity,
                           size_t *count);

/// The shapes that a convex one touches or overlaps at `pose`.
/// `filter` may be null, for the defaults.
FpStatus fp3_overlap_shape(FpArena arena,
                           const FpShapeDef3 *shape,
                           FpPose3 pose,
                           const FpQueryFilter *filter,
                           FpHit3 *hits,
                           size_t size,
                           size_t capacity,
                           size_t *count);

/// The shape nearest to a point, within `max_distance`.
/// `filter` may be null, for the defaults.
FpStatus fp3_closest_to_point(FpArena arena,
                              FpVec3 point,
                              Fp max_distance,
                              const FpQueryFilter *filter,
                              FpHit3 *hit,
                              size_t size);

/// The shape nearest to a convex one at `pose`, within `max_distance`.
/// `filter` may be null, for the defaults.
FpStatus fp3_closest_to_shape(FpArena arena,
                              const FpShapeDef3 *shape,
                              FpPose3 pose,
                              Fp max_distance,
                              const FpQueryFilter *filter,
                              FpHit3 *hit,
                              size_t size);

/// Fills in the defaults.
FpStatus fp3_shape_def_init(FpShapeDef3 *def, size_t size);

/// Takes a shape off its body.
FpStatus fp3_shape_remove(FpArena arena, FpShapeId shape);

/// Whether the id names a shape.
FpStatus fp3_shape_exists(FpArena arena, FpShapeId shape, bool *exists);

/// Reads a shape.
FpStatus fp3_shape_get_info(FpArena arena,
                            FpShapeId shape,
                            FpShapeInfo3 *info,
                            size_t size);

/// Gives a shape another form and other options. It keeps its id, and none of its contacts.
FpStatus fp3_shape_replace(FpArena arena,
                           FpShapeId shape,
                           const FpShapeDef3 *def);

/// Sets a shape's coefficient of friction.
FpStatus fp3_shape_set_friction(FpArena arena, FpShapeId shape, Fp friction);

/// Sets the part of an impact's speed that comes back.
FpStatus fp3_shape_set_restitution(FpArena arena, FpShapeId shape, Fp restitution);

/// Sets how a shape's surface moves, in its body's frame.
FpStatus fp3_shape_set_surface_velocity(FpArena arena,
                                        FpShapeId shape,
                                        FpVec3 velocity);

/// Sets which shapes it collides with.
FpStatus fp3_shape_set_filter(FpArena arena, FpShapeId shape, FpFilter filter);

/// Fills in the defaults.
FpStatus fp3_wheel_def_init(FpWheelDef3 *def, size_t size);

/// Fills in the defaults.
FpStatus fp3_vehicle_def_init(FpVehicleDef3 *def, size_t size);

/// Puts a dynamic body on 1 to 16 wheels, in place of any that it had. Its x axis is forward, and
/// its y axis up.
/// `def` may be null, for the defaults.
FpStatus fp3_body_add_vehicle(FpArena arena,
                              FpBodyId body,
                              const FpWheelDef3 *wheels,
                              size_t count,
                              const FpVehicleDef3 *def);

/// Takes a vehicle's wheels off. The body stays.
FpStatus fp3_body_remove_vehicle(FpArena arena, FpBodyId body);

/// Sets a vehicle's controls, for this step and those after it. A change wakes it.
FpStatus fp3_body_drive(FpArena arena,
                        FpBodyId body,
                        const FpVehicleControls *controls);

/// The wheels of a vehicle, in the order in which they were given.
FpStatus fp3_body_get_wheels(FpArena arena,
                             FpBodyId body,
                             FpWheelInfo3 *wheels,
                             size_t size,
                             size_t capacity,
                             size_t *count);

/// Fills in the defaults.
FpStatus fp3_world_def_init(FpWorldDef3 *def, size_t size);

/// Gives an arena an empty world. It can have one, of either dimension.
/// `def` may be null, for the defaults.
FpStatus fp3_install(FpArena arena, const FpWorldDef3 *def);

/// Adds a scene's bodies and joints, and gives the bodies' ids in the order of the file. An arena
/// with no world gets one with the scene's settings, whose tick rate must be the session's. If the
/// ids do not fit, nothing is added.
FpStatus fp3_add_scene(FpArena arena,
                       FpScene scene,
                       FpBodyId *bodies,
                       size_t capacity,
                       size_t *count);

/// Advances the world by one tick.
FpStatus fp3_step(FpArena arena);

/// The acceleration of free fall.
FpStatus fp3_get_gravity(FpArena arena, FpVec3 *gravity);

/// Sets the acceleration of free fall. A change wakes every body.
FpStatus fp3_set_gravity(FpArena arena, FpVec3 gravity);

/// Reads a scene file: JSON in UTF-8 or UTF-16, of at most 64 MiB.
FpStatus fp_scene_load(const uint8_t *bytes, size_t count, FpScene *scene);

/// Destroys a scene. What was built from it stays.
FpStatus fp_scene_destroy(FpScene scene);

/// The place of the body with this name among the ids that adding the scene gives.
FpStatus fp_scene_find_body(FpScene scene, const char *name, size_t *index);

/// The file's own `user` value, as JSON.
FpStatus fp_scene_get_user(FpScene scene, char *text, size_t capacity, size_t *count);

/// The `user` value of one of the file's bodies, as JSON.
FpStatus fp_scene_get_body_user(FpScene scene,
                                size_t index,
                                char *text,
                                size_t capacity,
                                size_t *count);

/// Fills in the defaults.
FpStatus fp_nav_def_init(FpNavDef *def, size_t size);

/// Adds a navigation. An arena can have several, such as one for land and one for sea.
/// `def` may be null, for the defaults.
FpStatus fp_arena_add_nav(FpArena arena,
                          const char *name,
                          FpNavMesh mesh,
                          const FpNavDef *def,
                          FpNav *nav);

/// Advances all agents by one tick.
FpStatus fp_nav_step(FpArena arena, FpNav nav);

/// Fills in the defaults.
FpStatus fp_agent_def_init(FpAgentDef *def, size_t size);

/// Adds an idle agent at the nearest point of the surface.
/// `def` may be null, for the defaults.
FpStatus fp_nav_add_agent(FpArena arena,
                          FpNav nav,
                          FpVec3 position,
                          const FpAgentDef *def,
                          FpAgentId *agent);

/// Removes an agent.
FpStatus fp_nav_remove_agent(FpArena arena, FpNav nav, FpAgentId agent);

/// Whether the id names an agent.
FpStatus fp_nav_contains_agent(FpArena arena,
                               FpNav nav,
                               FpAgentId agent,
                               bool *found);

/// Changes an agent's definition. It keeps its place and its goal.
FpStatus fp_nav_set_agent(FpArena arena,
                          FpNav nav,
                          FpAgentId agent,
                          const FpAgentDef *def);

/// Reads an agent.
FpStatus fp_nav_get_agent(FpArena arena,
                          FpNav nav,
                          FpAgentId agent,
                          FpAgentInfo *info,
                          size_t size);

/// Reads every agent, in order of id.
FpStatus fp_nav_get_agents(FpArena arena,
                           FpNav nav,
                           FpAgentInfo *agents,
                           size_t size,
                           size_t capacity,
                           size_t *count);

/// What happened in the last step, in order of agent.
FpStatus fp_nav_get_events(FpArena arena,
                           FpNav nav,
                           FpNavEvent *events,
                           size_t size,
                           size_t capacity,
                           size_t *count);

/// Fills in the defaults.
FpStatus fp_obstacle_def_init(FpObstacleDef *def, size_t size);

/// Fills in the defaults.
FpStatus fp_link_def_init(FpLinkDef *def, size_t size);

/// Cuts an obstacle out of the mesh. Agents under it step aside.
FpStatus fp_nav_add_obstacle(FpArena arena,
                             FpNav nav,
                             const FpObstacleDef *def,
                             FpObstacleId *obstacle);

/// Moves or reshapes an obstacle.
FpStatus fp_nav_set_obstacle(FpArena arena,
                             FpNav nav,
                             FpObstacleId obstacle,
                             const FpObstacleDef *def);

/// Gives back the surface under an obstacle.
FpStatus fp_nav_remove_obstacle(FpArena arena,
                                FpNav nav,
                                FpObstacleId obstacle);

/// Adds a link. It is unusable while either end is off the open surface.
FpStatus fp_nav_add_link(FpArena arena,
                         FpNav nav,
                         const FpLinkDef *def,
                         FpLinkId *link);

/// Switches a link on or off. An agent that is on it still gets across.
FpStatus fp_nav_set_link_open(FpArena arena,
                              FpNav nav,
                              FpLinkId link,
                              bool open);

/// Removes a link.
FpStatus fp_nav_remove_link(FpArena arena, FpNav nav, FpLinkId link);

/// Opens or closes all surface that was baked with this region, such as a door.
FpStatus fp_nav_set_region_open(FpArena arena, FpNav nav, uint16_t region, bool open);

/// Fills in the defaults.
FpStatus fp_bake_def_init(FpBakeDef *def, size_t size);

/// Reads a baked file, such as `fpsim` writes.
FpStatus fp_nav_mesh_load(const uint8_t *bytes, size_t count, FpNavMesh *mesh);

/// Bakes a level's triangles, as three indices each. One can be walked on if it is
/// counter-clockwise seen from above and not too steep.
/// `def` may be null, for the defaults.
FpStatus fp_nav_mesh_bake(const FpVec3 *vertices,
                          size_t vertex_count,
                          const uint32_t *indices,
                          size_t index_count,
                          const FpBakeDef *def,
                          FpNavMesh *mesh);

/// Bakes rows of `columns` square cells, along x and then z from `origin`. A cell is 0 if it is
/// blocked, and otherwise its area type plus 1.
FpStatus fp_nav_mesh_bake_grid(const uint8_t *cells,
                               size_t count,
                               uint32_t columns,
                               FpVec2 origin,
                               Fp cell_size,
                               Fp agent_radius,
                               FpNavMesh *mesh);

/// Writes the baked file, which every later release reads.
FpStatus fp_nav_mesh_save(FpNavMesh mesh, uint8_t *bytes, size_t capacity, size_t *count);

/// Destroys the handle. The arenas that use the mesh keep it.
FpStatus fp_nav_mesh_destroy(FpNavMesh mesh);

/// Sends an agent to a goal.
FpStatus fp_nav_set_goal(FpArena arena,
                         FpNav nav,
                         FpAgentId agent,
                         FpVec3 goal);

/// Sends agents to one goal. Those that stand together share one search.
FpStatus fp_nav_set_group_goal(FpArena arena,
                               FpNav nav,
                               const FpAgentId *agents,
                               size_t count,
                               FpVec3 goal,
                               FpFormation formation);

/// Has an agent chase another until it gets another order.
FpStatus fp_nav_follow(FpArena arena,
                       FpNav nav,
                       FpAgentId agent,
                       FpAgentId target);

/// Has an agent keep a level velocity. It still avoids others and slides along walls.
FpStatus fp_nav_steer(FpArena arena,
                      FpNav nav,
                      FpAgentId agent,
                      FpVec3 velocity);

/// Takes an agent's order away.
FpStatus fp_nav_stop(FpArena arena, FpNav nav, FpAgentId agent);

/// Puts an agent at rest at the nearest point to `position`. It keeps its goal.
FpStatus fp_nav_teleport(FpArena arena,
                         FpNav nav,
                         FpAgentId agent,
                         FpVec3 position);

/// Slides an agent to where the character that it drives ended up, and keeps its route.
FpStatus fp_nav_follow_body(FpArena arena,
                            FpNav nav,
                            FpAgentId agent,
                            FpVec3 position);

/// Puts an agent at the far end of the link that it is on, in the next step.
FpStatus fp_nav_finish_link(FpArena arena, FpNav nav, FpAgentId agent);

/// Stores what a unit of distance costs in each of up to 32 area types, from 1/16 to 1,024. A
/// negative cost forbids the area. The areas that are left out cost 1.
FpStatus fp_nav_add_area_costs(FpArena arena,
                               FpNav nav,
                               const Fp *costs,
                               size_t count,
                               FpAreaCostsId *id);

/// The nearest point of the open surface.
FpStatus fp_nav_get_nearest_point(FpArena arena,
                                  FpNav nav,
                                  FpVec3 point,
                                  FpVec3 *nearest);

/// Where a short move ends, if it slides along the walls that it meets.
FpStatus fp_nav_move_along_surface(FpArena arena,
                                   FpNav nav,
                                   FpVec3 from,
                                   FpVec3 to,
                                   FpVec3 *end);

/// The first wall on a straight walk, which follows the floor.
FpStatus fp_nav_cast_ray(FpArena arena,
                         FpNav nav,
                         FpVec3 from,
                         FpVec3 to,
                         FpNavHit *hit,
                         size_t size);

/// The start, the turns and the end of the shortest path. If the goal cannot be reached, it ends as
/// near as one can get.
FpStatus fp_nav_find_path(FpArena arena,
                          FpNav nav,
                          FpVec3 from,
                          FpVec3 to,
                          FpVec3 *points,
                          size_t capacity,
                          size_t *count);

/// The length of the shortest path, and whether it gets there.
FpStatus fp_nav_measure_path(FpArena arena,
                             FpNav nav,
                             FpVec3 from,
                             FpVec3 to,
                             FpPathInfo *info,
                             size_t size);

/// Destroys a session and its views. One that is connected to a server leaves its match, which
/// blocks for up to a quarter of a second.
FpStatus fp_session_destroy(FpSession session);

/// Fills in the defaults.
FpStatus fp_connect_def_init(FpConnectDef *def, size_t size);

/// Starts to connect to a match server over QUIC, on a thread of its own. The server chooses the
/// setup, and the game starts in a later update. An update that fails with a network error
/// closes the session.
/// `settings` may be null, for the defaults.
FpStatus fp_session_connect(const FpGameDef *game,
                            const FpConnectDef *def,
                            const FpSettings *settings,
                            FpSession *session);

/// The code of the match on the server, by which others can watch it or take a free seat.
FpStatus fp_session_get_code(FpSession session, char *text, size_t capacity, size_t *count);

/// The secret that reclaims this client's seats on the server. A spectator's is empty.
FpStatus fp_session_get_token(FpSession session, char *text, size_t capacity, size_t *count);

/// Brings a match up to `now_us`, in microseconds from any one moment. Call it once a frame.
/// `controls` is asked for each local seat's input, once for each tick that falls due: in a frame,
/// that may be never or several times. It may be null if no seat here has inputs. The client of a
/// server has a clock of its own, and ignores `now_us`.
FpStatus fp_session_update(FpSession session,
                           uint64_t now_us,
                           FpControlsCallback controls,
                           void *context);

/// Plays one tick of a sync test or a replay, and drops the events of the step before. Past the end
/// it does nothing, and a sync test that has failed gives its error again. A replay needs no
/// `controls`.
FpStatus fp_session_step(FpSession session, FpControlsCallback controls, void *context);

/// Takes a replay forward or back to a tick, from the nearest keyframe.
FpStatus fp_session_seek(FpSession session, uint32_t tick);

/// Queues the command of a local seat, or an authority's for any seat. It takes effect exactly
/// once. Each tick carries one, and at most 64 wait; in a sync test, only the last.
FpStatus fp_session_command(FpSession session,
                            uint32_t seat,
                            const void *command,
                            size_t size);

/// Changes the input delay. No input is lost or doubled.
FpStatus fp_session_set_input_delay(FpSession session, uint32_t ticks);

/// Leaves the match, so that the others need not wait for a time-out. Send the last packets. The
/// replay gets its last ticks, which is all that this does in an authority.
FpStatus fp_session_leave(FpSession session);

/// Takes in a packet from your transport. One that is damaged or unwanted is counted and dropped.
FpStatus fp_session_receive(FpSession session,
                            uint32_t peer,
                            const uint8_t *bytes,
                            size_t count,
                            uint64_t now_us);

/// Takes the next packet to send. Poll them all after each update.
FpStatus fp_session_poll_packet(FpSession session, FpPacket *packet, size_t size);

/// Lets a peer connect to an authority and play `seats`, which has a bit for each; with none it
/// watches. Whoever held one of them is removed.
FpStatus fp_session_admit_peer(FpSession session, uint32_t peer, uint64_t seats);

/// Ends a peer's admission to an authority, and frees its seats.
FpStatus fp_session_remove_peer(FpSession session, uint32_t peer);

/// Takes what has been recorded since the last call. Append it to a file, which can be played at
/// any length. If it does not fit, it stays.
FpStatus fp_session_take_replay(FpSession session,
                                uint8_t *bytes,
                                size_t capacity,
                                size_t *count);

/// Takes the next event. Poll them all after each update or step.
FpStatus fp_session_poll_event(FpSession session, FpEvent *event, size_t size);

/// Fills in the defaults.
FpStatus fp_game_def_init(FpGameDef *def, size_t size);

/// Fills in the defaults.
FpStatus fp_server_def_init(FpServerDef *def, size_t size);

/// Starts to listen.
/// `settings` may be null, for the defaults.
FpStatus fp_server_start(const FpGameDef *game,
                         const FpServerDef *def,
                         const FpSettings *settings,
                         FpServer *server);

/// Stops the matches and tells the clients, which blocks briefly. No callback runs afterwards, and
/// none may call this.
FpStatus fp_server_destroy(FpServer server);

/// Reads a server's port and counters.
FpStatus fp_server_get_info(FpServer server, FpServerInfo *info, size_t size);

/// The fingerprint of the server's certificate, for clients to pin.
FpStatus fp_server_get_fingerprint(FpServer server,
                                   char *text,
                                   size_t capacity,
                                   size_t *count);

/// Fills in the defaults.
FpStatus fp_setup_init(FpSetup *def, size_t size);

/// Fills in the defaults.
FpStatus fp_settings_init(FpSettings *def, size_t size);

/// Starts a match with every seat on this machine, no input delay and no network.
/// `settings` may be null, for the defaults.
FpStatus fp_session_start_local(const FpGameDef *game,
                                const FpSetup *setup,
                                const FpSettings *settings,
                                FpSession *session);

/// Starts a peer-to-peer match over your own transport. `peers` has, for each seat, `FP_PEER_LOCAL`
/// or a number of your choice for the machine that plays it.
/// `settings` may be null, for the defaults.
FpStatus fp_session_start_mesh(const FpGameDef *game,
                               const FpSetup *setup,
                               const uint32_t *peers,
                               size_t count,
                               const FpSettings *settings,
                               FpSession *session);

/// Starts the client of an authority over your own transport. `seats` has a bit for each seat that
/// it was admitted to; with none it is a spectator. It may join at any time, and reconnects by
/// itself.
/// `settings` may be null, for the defaults.
FpStatus fp_session_start_client(const FpGameDef *game,
                                 const FpSetup *setup,
                                 uint64_t seats,
                                 const FpSettings *settings,
                                 FpSession *session);

/// Starts the authority of a match over your own transport: it puts the inputs in order and fills
/// in for late ones. Unless it is a `relay` it also runs the game, and repairs a client that
/// desyncs.
/// `settings` may be null, for the defaults.
FpStatus fp_session_start_authority(const FpGameDef *game,
                                    const FpSetup *setup,
                                    bool relay,
                                    const FpSettings *settings,
                                    FpSession *session);

/// Starts a local match in which every step rolls back `depth` ticks, from 1 to 120, and fails with
/// the fields that come out differently. It finds what a game keeps outside its arena.
FpStatus fp_session_start_sync_test(const FpGameDef *game,
                                    const FpSetup *setup,
                                    uint32_t depth,
                                    FpSession *session);

/// Starts to play a replay file. On the build that recorded it, each recorded hash is checked. On
/// another, the state returns to the recorded one at each keyframe.
FpStatus fp_session_start_replay(const FpGameDef *game,
                                 const uint8_t *bytes,
                                 size_t count,
                                 FpSession *session);

/// How many ticks came before this one.
FpStatus fp_tick_get_number(FpTick tick, uint32_t *number);

/// The number of seats.
FpStatus fp_tick_get_players(FpTick tick, uint32_t *players);

/// Whether a player is in a seat. If not, the game can play it with a bot.
FpStatus fp_tick_get_seat_status(FpTick tick, uint32_t seat, FpSeatStatus *status);

/// Copies a seat's input out.
FpStatus fp_tick_get_input(FpTick tick, uint32_t seat, void *input, size_t size);

/// Copies a seat's command out. If it has none on this tick, that is all zeros.
FpStatus fp_tick_get_command(FpTick tick,
                             uint32_t seat,
                             void *command,
                             size_t size,
                             FpCommandSource *source);

/// Delivers an event as soon as it is predicted, and later confirms or cancels it. Events with the
/// same `id` a few ticks apart count as one that a rollback has moved, so build the id from who and
/// what.
FpStatus fp_tick_emit_predicted(FpTick tick, uint64_t id, const void *event, size_t size);

/// Delivers an event once this tick is certain.
FpStatus fp_tick_emit_confirmed(FpTick tick, const void *event, size_t size);

/// Makes this tick the last. The match ends once it is certain.
FpStatus fp_tick_finish(FpTick tick, const void *outcome, size_t size);

/// Gives an arena for reading that always shows one of the session's states. It lasts as long as
/// the session, and is not to be destroyed.
FpStatus fp_session_get_view(FpSession session, FpView view, FpArena *arena);

/// What the game's start gave, whose handles read any of the views.
FpStatus fp_session_get_instance(FpSession session, void **instance);

/// Reads a session's phase, ticks and counters.
FpStatus fp_session_get_info(FpSession session, FpSessionInfo *info, size_t size);

/// Measures the connection to a peer, or to `FP_PEER_AUTHORITY`.
FpStatus fp_session_get_connection(FpSession session,
                                   uint32_t peer,
                                   FpConnectionInfo *info,
                                   size_t size);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/// The types that state is made of.
static const FpType FP_BOOL = {FP_TYPE_KIND_BOOL, 1, 0, NULL, NULL};
static const FpType FP_U8 = {FP_TYPE_KIND_UNSIGNED, 1, 0, NULL, NULL};
static const FpType FP_U16 = {FP_TYPE_KIND_UNSIGNED, 2, 0, NULL, NULL};
static const FpType FP_U32 = {FP_TYPE_KIND_UNSIGNED, 4, 0, NULL, NULL};
static const FpType FP_U64 = {FP_TYPE_KIND_UNSIGNED, 8, 0, NULL, NULL};
static const FpType FP_I8 = {FP_TYPE_KIND_SIGNED, 1, 0, NULL, NULL};
static const FpType FP_I16 = {FP_TYPE_KIND_SIGNED, 2, 0, NULL, NULL};
static const FpType FP_I32 = {FP_TYPE_KIND_SIGNED, 4, 0, NULL, NULL};
static const FpType FP_I64 = {FP_TYPE_KIND_SIGNED, 8, 0, NULL, NULL};
static const FpType FP_FIXED = {FP_TYPE_KIND_FIXED, 8, 0, NULL, NULL};
static const FpType FP_ID = {FP_TYPE_KIND_ID, 8, 0, NULL, NULL};
static const FpType FP_VEC2 = {FP_TYPE_KIND_VEC2, 16, 0, NULL, NULL};
static const FpType FP_VEC3 = {FP_TYPE_KIND_VEC3, 24, 0, NULL, NULL};
static const FpType FP_ROT2 = {FP_TYPE_KIND_ROT2, 16, 0, NULL, NULL};
static const FpType FP_QUAT = {FP_TYPE_KIND_QUAT, 32, 0, NULL, NULL};
static const FpType FP_RNG = {FP_TYPE_KIND_UNSIGNED, 8, 0, NULL, NULL};

/// The number of elements of an array.
#define FP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// An `FpField`, as in `FP_FIELD(Player, score, FP_U32)`.
#define FP_FIELD(Struct, field, type) \
    {#field, offsetof(Struct, field), sizeof(((Struct *)0)->field), 0, &(type)}

/// An `FpField` that is an array of `type`.
#define FP_ARRAY_FIELD(Struct, field, type) \
    {#field, offsetof(Struct, field), sizeof(((Struct *)0)->field), \
     FP_COUNT(((Struct *)0)->field), &(type)}

/// The `FpType` of a struct, from an array of `FpField`.
#define FP_STRUCT(Struct, fields) {FP_TYPE_KIND_STRUCT, sizeof(Struct), FP_COUNT(fields), fields, NULL}

/// The `FpType` of an enum or an integer, from an array of `FpVariant`.
#define FP_ENUM(Enum, variants) {FP_TYPE_KIND_ENUM, sizeof(Enum), FP_COUNT(variants), NULL, variants}

#endif // FP_H
