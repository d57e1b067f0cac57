// The worlds of `bindings/rust/src/bin/vectors/worlds.rs`. A field or a default that reaches the
// engine otherwise than Rust's does gives another hash.
#include "check.h"

static uint64_t finish(FpArena arena) {
    uint64_t hash = hash_of(arena);
    OK(fp_arena_destroy(arena));
    return hash;
}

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

static FpNav add_navigations(FpArena arena) {
    uint8_t cells[8][16];
    for (int z = 0; z < 8; z++) {
        for (int x = 0; x < 16; x++) {
            cells[z][x] = x == 8 && z != 1 ? 0 : x == 3 ? 2 : 1;
        }
    }
    FpNavMesh mesh;
    OK(fp_nav_mesh_bake_grid((uint8_t *)cells, sizeof cells, 16, V2(-1, -2), FP(2), FP(0.25),
                             &mesh));
    DEF(FpNavDef, def, fp_nav_def_init);
    def.tick_rate = 30;
    def.step_budget = 900;
    def.carve_budget = 50;
    def.horizon = FP(2);
    def.patience = FP(3);
    FpNav land, sea;
    OK(fp_arena_add_nav(arena, "land", mesh, &def, &land));
    OK(fp_arena_add_nav(arena, "sea", mesh, NULL, &sea));
    OK(fp_nav_mesh_destroy(mesh));
    return land;
}

static void change_surface(FpArena arena, FpNav nav) {
    DEF(FpObstacleDef, rectangle, fp_obstacle_def_init);
    FpObstacleDef circle = rectangle;
    rectangle.position = V3(9, 0, 5);
    rectangle.half_extents = V2(1, 2);
    rectangle.angle = FP(0.5);
    rectangle.height = FP(3);
    circle.position = V3(22, 0, 5);
    circle.radius = FP(1);
    FpObstacleId obstacle;
    OK(fp_nav_add_obstacle(arena, nav, &rectangle, &obstacle));
    OK(fp_nav_add_obstacle(arena, nav, &circle, &obstacle));

    DEF(FpLinkDef, def, fp_link_def_init);
    def.start = V3(14, 0, 11);
    def.end = V3(18, 0, 11);
    def.cost = FP(1);
    def.area = 3;
    def.one_way = true;
    def.traversal = FP_TRAVERSAL_INSTANT;
    FpLinkId link;
    OK(fp_nav_add_link(arena, nav, &def, &link));
}

uint64_t build_navigation(void) {
    FpArena arena;
    OK(fp_arena_create(&arena));
    FpNav nav = add_navigations(arena);

    DEF(FpAgentDef, def, fp_agent_def_init);
    OK(fp_nav_add_area_costs(arena, nav, (Fp[]){FP(1), FP(4), FP(-1)}, 3, &def.costs));
    def.radius = FP(0.25);
    def.speed = FP(5);
    def.acceleration = FP(20);
    def.arrival_distance = FP(0.5);
    def.user_data = 3;
    def.layers = 2;
    def.avoids = 6;
    def.priority = 4;
    FpAgentId agents[3];
    OK(fp_nav_add_agent(arena, nav, V3(1, 0, 9), &def, &agents[0]));
    OK(fp_nav_add_agent(arena, nav, V3(2, 0, 2), NULL, &agents[1]));
    OK(fp_nav_add_agent(arena, nav, V3(3, 0, 5), NULL, &agents[2]));
    change_surface(arena, nav);

    OK(fp_nav_set_group_goal(arena, nav, agents, 2, V3(27, 0, 9), FP_FORMATION_KEPT));
    OK(fp_nav_follow(arena, nav, agents[2], agents[0]));
    for (int tick = 0; tick < 120; tick++) {
        OK(fp_nav_step(arena, nav));
    }
    OK(fp_nav_steer(arena, nav, agents[0], V3(1, 0, 0)));
    OK(fp_nav_stop(arena, nav, agents[2]));
    OK(fp_nav_teleport(arena, nav, agents[1], V3(4, 0, 4)));
    OK(fp_nav_follow_body(arena, nav, agents[2], V3(5, 0, 5)));
    return finish(arena);
}
