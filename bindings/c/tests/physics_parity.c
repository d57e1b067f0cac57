// The physics of `bindings/rust/src/bin/vectors/worlds.rs`. A field or a default that reaches the
// engine otherwise than Rust's does gives another hash.
#include "check.h"

// Adds a body whose one shape is the geometry, which it then destroys.
static FpBodyId add_prepared(FpArena arena, const FpBodyDef3 *def, FpGeometry3 geometry) {
    DEF(FpShapeDef3, shape, fp3_shape_def_init);
    shape.kind = FP_SHAPE_KIND_GEOMETRY;
    shape.geometry = geometry;
    FpBodyId body;
    OK(fp3_add_body(arena, def, &shape, 1, &body));
    OK(fp3_geometry_destroy(geometry));
    return body;
}

static FpBodyId add_body_with_every_option(FpArena arena) {
    FpQuat turn = fp_quat_from_axis_angle(V3(1, 2, 3), FP(0.5));
    DEF(FpShapeDef3, box, fp3_shape_def_init);
    FpShapeDef3 sensor = box;
    box.kind = FP_SHAPE_KIND_BOX;
    box.half_extents = V3(1, 0.5, 0.75);
    box.radius = FP(0.125);
    box.offset = V3(0.25, 0, 0);
    box.rotation = turn;
    box.density = FP(3);
    box.friction = FP(0.25);
    box.restitution = FP(0.5);
    box.rolling_resistance = FP(0.125);
    box.surface_velocity = V3(1, 0, 0);
    box.one_way = V3(0, -1, 0);
    box.user_data = 5;
    box.filter = (FpFilter){3, 5, -2};
    box.contact_events = true;
    sensor.radius = FP(2);
    sensor.sensor = sensor.continuous_sensing = true;

    DEF(FpBodyDef3, def, fp3_body_def_init);
    def.kind = FP_BODY_KIND_DYNAMIC;
    def.position = V3(0, 4, 0);
    def.rotation = turn;
    def.velocity = V3(1, 2, 3);
    def.angular_velocity = V3(3, 2, 1);
    def.linear_damping = FP(0.25);
    def.angular_damping = FP(0.5);
    def.gravity_scale = FP(2);
    def.mass = FP(7);
    def.user_data = 9;
    def.locks.z = def.locks.rotation_x = def.bullet = true;
    def.can_sleep = false;
    FpBodyId body;
    OK(fp3_add_body(arena, &def, (FpShapeDef3[]){box, sensor}, 2, &body));
    return body;
}

// Returns the hinge.
static FpJointId add_joints(FpArena arena, FpBodyId ground, FpBodyId first, FpBodyId wheel) {
    DEF(FpJointDef3, hinge, fp3_joint_def_init);
    FpJointDef3 rope = hinge, socket = hinge;
    hinge.body_a = socket.body_a = ground;
    hinge.body_b = rope.body_b = wheel;
    rope.body_a = socket.body_b = first;

    hinge.anchor = V3(5, 3, 1);
    hinge.axis = V3(1, 0, 0);
    hinge.low = FP(-1);
    hinge.high = FP(2);
    hinge.hertz = FP(3);
    hinge.damping_ratio = FP(0.5);
    hinge.rest = FP(0.25);
    hinge.motor_speed = FP(1);
    hinge.max_force = FP(40);
    hinge.breaking_force = FP(9000);
    hinge.breaking_torque = FP(8000);
    hinge.collide_connected = true;
    hinge.user_data = 11;
    rope.kind = FP_JOINT_KIND_ROPE;
    rope.anchor = V3(0, 4, 0);
    rope.anchor_b = V3(5, 3, 0);
    rope.rest = FP(6);
    socket.kind = FP_JOINT_KIND_SPHERICAL;
    socket.anchor = V3(0, 6, 0);
    socket.swing_limit = FP(1);

    FpJointId joints[3];
    OK(fp3_add_joint(arena, &hinge, &joints[0]));
    OK(fp3_add_joint(arena, &rope, &joints[1]));
    OK(fp3_add_joint(arena, &socket, &joints[2]));
    return joints[0];
}

static void change_everything(FpArena arena, FpBodyId body) {
    OK(fp3_body_set_pose(arena, body, (FpPose3){V3(5, 3.125, 0), {0, 0, 0, FP(1)}}));
    OK(fp3_body_set_velocity(arena, body, V3(0, 1, 0)));
    OK(fp3_body_set_angular_velocity(arena, body, V3(1, 0, 0)));
    OK(fp3_body_apply_impulse_at(arena, body, V3(0, 0, 1), V3(5, 4, 0)));
    OK(fp3_body_apply_angular_impulse(arena, body, V3(0, 1, 0)));
    OK(fp3_body_apply_force_at(arena, body, V3(2, 0, 0), V3(5, 2, 0)));
    OK(fp3_body_apply_torque(arena, body, V3(3, 0, 0)));
    OK(fp3_body_set_linear_damping(arena, body, FP(1)));
    OK(fp3_body_set_angular_damping(arena, body, FP(2)));
    OK(fp3_body_set_gravity_scale(arena, body, FP(3)));
    OK(fp3_body_set_mass(arena, body, FP(4)));
    OK(fp3_body_set_locks(arena, body, (FpLocks){true, true, false, false, true, true}));
    OK(fp3_body_set_user_data(arena, body, 6));
}

uint64_t build_physics(void) {
    FpArena arena;
    OK(fp_arena_create(&arena));
    DEF(FpWorldDef3, world, fp3_world_def_init);
    world.tick_rate = 50;
    world.gravity = V3(0, -19, 1);
    world.units_per_metre = FP(2);
    world.bounce_threshold = FP(0.5);
    world.hit_threshold = FP(3);
    world.sub_steps = 3;
    world.sleep = world.continuous = false;
    OK(fp3_install(arena, &world));

    DEF(FpBodyDef3, def, fp3_body_def_init);
    FpGeometry3 geometry;
    FpVec3 corners[] = {V3(-30, 0, -30), V3(-30, 0, 30), V3(30, 0, 30), V3(30, 0, -30)};
    OK(fp3_geometry_mesh(corners, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 6, &geometry));
    FpBodyId ground = add_prepared(arena, &def, geometry);
    FpBodyId first = add_body_with_every_option(arena);

    def.kind = FP_BODY_KIND_DYNAMIC;
    def.position = V3(5, 3, 0);
    OK(fp3_geometry_cylinder(FP(0.5), FP(1), &geometry));
    FpBodyId wheel = add_prepared(arena, &def, geometry);

    def.position = V3(0, 0, 0);
    def.enabled = false;
    OK(fp3_geometry_convex((FpVec3[]){V3(0, 0, 0), V3(1, 0, 0), V3(0, 1, 0), V3(0, 0, 1)}, 4,
                           &geometry));
    add_prepared(arena, &def, geometry);

    DEF(FpShapeDef3, capsule, fp3_shape_def_init);
    capsule.kind = FP_SHAPE_KIND_CAPSULE;
    capsule.half_height = FP(1);
    capsule.radius = FP(0.5);
    def.kind = FP_BODY_KIND_KINEMATIC;
    def.position = V3(-9, 2, 0);
    def.enabled = true;
    FpBodyId walker;
    OK(fp3_add_body(arena, &def, &capsule, 1, &walker));
    FpJointId hinge = add_joints(arena, ground, first, wheel);

    DEF(FpMover3, mover, fp3_mover_init);
    mover.up = V3(0, 8, 1);
    mover.max_slope = FP(1);
    mover.step_height = FP(0.5);
    mover.snap_distance = FP(0.25);
    mover.push_force = FP(50);
    mover.displacement = V3(0, 0, 0.125);
    for (int tick = 0; tick < 60; tick++) {
        if (tick == 30) {
            OK(fp3_joint_set_servo(arena, hinge, FP(1), FP(2), FP(30)));
            change_everything(arena, wheel);
        }
        FpMovement3 movement;
        OK(fp3_step(arena));
        OK(fp3_body_move_character(arena, walker, V3(1, -3, 0), &mover, &movement,
                                   sizeof movement));
    }
    return finish(arena);
}

static FpBodyId add_terrain(FpArena arena) {
    DEF(FpShapeDef3, ball, fp3_shape_def_init);
    FpShapeDef3 members[] = {ball, ball}, shapes[] = {ball, ball};
    members[0].radius = FP(1);
    members[0].user_data = 1;
    members[1].radius = FP(2);
    members[1].offset = V3(1, 0, 0);
    shapes[0].kind = shapes[1].kind = FP_SHAPE_KIND_GEOMETRY;
    OK(fp3_geometry_height_field((Fp[]){0, FP(1), FP(0.5), 0}, 4, 2, FP(4), &shapes[0].geometry));
    OK(fp3_geometry_level(members, 2, &shapes[1].geometry));

    DEF(FpBodyDef3, def, fp3_body_def_init);
    FpBodyId ground;
    OK(fp3_add_body(arena, &def, shapes, 2, &ground));
    OK(fp3_geometry_destroy(shapes[0].geometry));
    OK(fp3_geometry_destroy(shapes[1].geometry));
    return ground;
}

// Joins the ground and four balls in a row.
static void add_and_change_joints(FpArena arena, const FpBodyId bodies[5]) {
    const struct {
        FpJointKind kind;
        int a, b;
        FpVec3 anchor, slide;
        FpOptional motor_speed;
        Fp max_force;
    } rows[] = {
        {FP_JOINT_KIND_PRISMATIC, 0, 1, V3(0, 1, 0), V3(1, 0, 0), FP(1), FP(2)},
        {FP_JOINT_KIND_WHEEL, 1, 2, V3(3, 9, 0), V3(0, 1, 0), FP_UNSET, 0},
        {FP_JOINT_KIND_TARGET, 2, 2, V3(3, 9, 0), V3(0, 0, 0), FP_UNSET, FP(50)},
        {FP_JOINT_KIND_WELD, 3, 4, V3(0, 1, 0), V3(0, 0, 0), FP_UNSET, 0},
        {FP_JOINT_KIND_IGNORE, 2, 3, V3(0, 0, 0), V3(0, 0, 0), FP_UNSET, 0},
    };
    FpJointId joints[FP_COUNT(rows)];
    for (size_t i = 0; i < FP_COUNT(rows); i++) {
        DEF(FpJointDef3, def, fp3_joint_def_init);
        def.kind = rows[i].kind;
        def.body_a = bodies[rows[i].a];
        def.body_b = bodies[rows[i].b];
        def.anchor = rows[i].anchor;
        def.slide = rows[i].slide;
        def.motor_speed = rows[i].motor_speed;
        def.max_force = rows[i].max_force;
        OK(fp3_add_joint(arena, &def, &joints[i]));
    }
    OK(fp3_set_gravity(arena, V3(1, -2, 0)));
    OK(fp3_joint_set_limits(arena, joints[0], FP(-1), FP(2)));
    OK(fp3_joint_set_spring(arena, joints[0], FP(2), FP(0.5)));
    OK(fp3_joint_set_rest(arena, joints[0], FP(1)));
    OK(fp3_joint_remove_motor(arena, joints[0]));
    OK(fp3_joint_set_motor(arena, joints[1], FP(3), FP(4)));
    OK(fp3_joint_set_steering(arena, joints[1], FP(0.25)));
    OK(fp3_joint_set_target(arena, joints[2], V3(4, 9, 1)));
}

uint64_t build_edits(void) {
    FpArena arena;
    OK(fp_arena_create(&arena));
    OK(fp3_install(arena, NULL));
    FpBodyId bodies[5] = {add_terrain(arena)};
    DEF(FpBodyDef3, def, fp3_body_def_init);
    DEF(FpShapeDef3, ball, fp3_shape_def_init);
    def.kind = FP_BODY_KIND_DYNAMIC;
    ball.radius = FP(1);
    for (int i = 0; i < 4; i++) {
        def.position = (FpVec3){FP(3) * i, FP(9), 0};
        OK(fp3_add_body(arena, &def, &ball, 1, &bodies[i + 1]));
    }
    add_and_change_joints(arena, bodies);

    FpShapeId shape;
    ball.radius = FP(0.5);
    OK(fp3_body_add_shape(arena, bodies[1], &ball, &shape));
    OK(fp3_shape_set_friction(arena, shape, FP(0.25)));
    OK(fp3_shape_set_restitution(arena, shape, FP(0.5)));
    OK(fp3_shape_set_surface_velocity(arena, shape, V3(0, 0, 1)));
    OK(fp3_shape_set_filter(arena, shape, (FpFilter){2, 4, 1}));
    OK(fp3_body_add_shape(arena, bodies[2], &ball, &shape));
    OK(fp3_shape_remove(arena, shape));
    OK(fp3_body_set_kind(arena, bodies[3], FP_BODY_KIND_KINEMATIC));
    OK(fp3_body_move_to(arena, bodies[3], (FpPose3){V3(6, 9.125, 0), {0, 0, 0, FP(1)}}));
    OK(fp3_body_set_enabled(arena, bodies[4], false));
    OK(fp3_body_set_frozen(arena, bodies[2], true));
    OK(fp3_step(arena));
    return finish(arena);
}
