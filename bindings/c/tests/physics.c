// What is read from a world, against mechanics and geometry. `physics_parity.c` covers writing.
#include "check.h"

#define CENTIMETRE FP(0.01)

// The ground's top is at y = 0, and the ball of radius 0.5 starts at y = 5.5.
static const char SCENE[] = "{\"dimensions\": 2, \"user\": {\"laps\": 3}, \"bodies\": ["
                            "{\"type\": \"static\", \"position\": [0, -1],"
                            " \"shapes\": [{\"type\": \"box\", \"half_extents\": [50, 1]}]},"
                            "{\"name\": \"ball\", \"user\": 7, \"position\": [0, 5.5],"
                            " \"shapes\": [{\"type\": \"ball\", \"radius\": 0.5}]}]}";

typedef struct {
    FpArena arena;
    FpBodyId ground, ball;
} Yard;

static Yard load_yard(void) {
    FpScene scene;
    FpArena arena;
    FpBodyId bodies[2];
    size_t count, ball;
    char user[16];
    OK(fp_scene_load((const uint8_t *)SCENE, strlen(SCENE), &scene));
    OK(fp_scene_find_body(scene, "ball", &ball));
    OK(fp_scene_get_user(scene, user, sizeof user, &count));
    CHECK(strcmp(user, "{\"laps\":3}") == 0);
    OK(fp_scene_get_body_user(scene, ball, user, sizeof user, &count));
    CHECK(strcmp(user, "7") == 0);

    OK(fp_arena_create(&arena));
    FAILS(fp3_add_scene(arena, scene, bodies, 2, &count), INVALID, "dimensions");
    FAILS(fp2_add_scene(arena, scene, bodies, 1, &count), CAPACITY, "2 items");
    OK(fp2_add_scene(arena, scene, bodies, 2, &count));
    OK(fp_scene_destroy(scene));
    OK(fp2_get_bodies(arena, bodies, 2, &count));
    return (Yard){arena, bodies[0], bodies[ball]};
}

static void run(FpArena arena, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        OK(fp2_step(arena));
    }
}

static void a_ball_falls_hits_and_rests(void) {
    Yard yard = load_yard();
    DEF(FpShapeDef2, def, fp2_shape_def_init);
    def.radius = FP(0.5);
    def.contact_events = true;
    FpShapeId shape;
    size_t count;
    OK(fp2_body_get_shapes(yard.arena, yard.ball, &shape, 1, &count));
    OK(fp2_shape_replace(yard.arena, shape, &def));

    // After 5 m at 10 m/s^2 it lands at 10 m/s.
    Fp speed = 0;
    for (int tick = 0; tick < 120; tick++) {
        FpPhysicsEvent2 events[4];
        run(yard.arena, 1);
        OK(fp2_get_events(yard.arena, events, sizeof *events, FP_COUNT(events), &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == FP_PHYSICS_EVENT_KIND_HIT) speed = events[i].speed;
        }
    }
    CHECK(is_near(speed, FP(10), FP(0.25)));

    FpBodyInfo2 ball;
    FpContact2 contact;
    OK(fp2_body_get_info(yard.arena, yard.ball, &ball, sizeof ball));
    CHECK(ball.asleep && ball.kind == FP_BODY_KIND_DYNAMIC);
    CHECK(is_near(ball.pose.position.y, FP(0.5), CENTIMETRE) && is_near(ball.mass, FP_PI / 4, 8));
    OK(fp2_get_contacts(yard.arena, &contact, sizeof contact, 1, &count));
    CHECK(count == 1 && is_near(contact.force, 10 * ball.mass, FP(0.1)));

    FpLine2 lines[64];
    OK(fp2_get_debug_lines(yard.arena, lines, sizeof *lines, FP_COUNT(lines), &count));
    CHECK(count > 4 && lines[0].kind == FP_LINE_KIND_STATIC);

    bool exists;
    OK(fp2_body_remove(yard.arena, yard.ball));
    OK(fp2_body_exists(yard.arena, yard.ball, &exists));
    CHECK(!exists);
    FAILS(fp2_body_wake(yard.arena, yard.ball), STALE, "body id");
    FAILS(fp2_shape_set_friction(yard.arena, shape, 0), STALE, "shape id");
    OK(fp_arena_destroy(yard.arena));
}

static void queries_find_the_distances_of_the_scene(void) {
    Yard yard = load_yard();
    FpArena arena = yard.arena;
    FpHit2 hit, hits[2];
    size_t count;
    OK(fp2_cast_ray(arena, V2(0, 10), V2(0, -20), NULL, &hit, sizeof hit));
    CHECK(hit.found && hit.body.bits == yard.ball.bits && is_near(hit.distance, FP(4), 2));
    CHECK(is_near(hit.point.y, FP(6), 2) && is_near(hit.normal.y, FP(1), 2));
    OK(fp2_cast_ray_all(arena, V2(0, 10), V2(0, -20), NULL, hits, sizeof hit, 2, &count));
    CHECK(count == 2 && is_near(hits[1].distance, FP(10), 2));
    OK(fp2_cast_ray(arena, V2(0, 10), V2(0, 1), NULL, &hit, sizeof hit));
    CHECK(!hit.found);

    DEF(FpQueryFilter, filter, fp_query_filter_init);
    filter.dynamic_bodies = false;
    OK(fp2_closest_to_point(arena, V2(0, 7), FP(10), &filter, &hit, sizeof hit));
    CHECK(hit.body.bits == yard.ground.bits && is_near(hit.distance, FP(7), 2));
    filter.excluded = yard.ground;
    OK(fp2_closest_to_point(arena, V2(0, 7), FP(10), &filter, &hit, sizeof hit));
    CHECK(!hit.found);

    DEF(FpShapeDef2, probe, fp2_shape_def_init);
    probe.radius = FP(1);
    FpPose2 pose = {V2(4, 5.5), {FP(1), 0}};
    OK(fp2_cast_shape(arena, &probe, pose, V2(-9, 0), NULL, &hit, sizeof hit));
    CHECK(is_near(hit.distance, FP(2.5), CENTIMETRE));
    OK(fp2_cast_shape_all(arena, &probe, pose, V2(0, -9), NULL, hits, sizeof hit, 2, &count));
    CHECK(count == 1 && is_near(hits[0].distance, FP(4.5), CENTIMETRE));
    OK(fp2_closest_to_shape(arena, &probe, pose, FP(9), NULL, &hit, sizeof hit));
    CHECK(is_near(hit.distance, FP(2.5), CENTIMETRE));
    pose.position.y = FP(0.5);
    OK(fp2_overlap_shape(arena, &probe, pose, NULL, hits, sizeof hit, 2, &count));
    CHECK(count == 1 && is_near(hits[0].distance, FP(-0.5), CENTIMETRE));
    OK(fp2_overlap_point(arena, V2(0, 5.25), NULL, hits, sizeof hit, 2, &count));

    FpShapeInfo2 shape;
    OK(fp2_shape_get_info(arena, hits[0].shape, &shape, sizeof shape));
    CHECK(count == 1 && shape.body.bits == yard.ball.bits && shape.min.y < shape.max.y);
    OK(fp_arena_destroy(arena));
}

static void a_joint_bears_the_weight(void) {
    Yard yard = load_yard();
    DEF(FpJointDef2, def, fp2_joint_def_init);
    def.kind = FP_JOINT_KIND_DISTANCE;
    def.body_a = yard.ground;
    def.body_b = yard.ball;
    def.anchor = V2(0, 7.5);
    def.anchor_b = V2(0, 5.5);
    FpJointId joint;
    FpJointInfo2 info;
    OK(fp2_body_set_mass(yard.arena, yard.ball, FP(2)));
    OK(fp2_add_joint(yard.arena, &def, &joint));
    run(yard.arena, 20);
    OK(fp2_joint_get_info(yard.arena, joint, &info, sizeof info));
    CHECK(is_near(info.translation, FP(2), CENTIMETRE) && is_near(info.force.y, FP(20), FP(0.2)));

    size_t count;
    FAILS(fp2_joint_set_limits(yard.arena, joint, FP(1), FP_UNSET), INVALID, "both limits");
    bool existed, exists;
    OK(fp2_joint_exists(yard.arena, joint, &existed));
    OK(fp2_joint_remove(yard.arena, joint));
    OK(fp2_joint_exists(yard.arena, joint, &exists));
    CHECK(existed && !exists);
    OK(fp2_get_joints(yard.arena, NULL, 0, &count));
    CHECK(count == 0);
    OK(fp_arena_destroy(yard.arena));
}

static void a_character_walks_on_a_chain_up_to_a_wall(void) {
    Yard yard = load_yard();
    DEF(FpBodyDef2, body, fp2_body_def_init);
    DEF(FpShapeDef2, shape, fp2_shape_def_init);
    FpShapeDef2 chain = shape;
    chain.kind = FP_SHAPE_KIND_GEOMETRY;
    OK(fp2_geometry_chain((FpVec2[]){V2(5, 1), V2(12, 1), V2(12, 9)}, 3, false, &chain.geometry));
    FpShapeId floor;
    OK(fp2_preload(yard.arena, &chain));
    OK(fp2_body_add_shape(yard.arena, yard.ground, &chain, &floor));
    OK(fp2_geometry_destroy(chain.geometry));

    FpBodyId walker;
    body.kind = FP_BODY_KIND_KINEMATIC;
    body.position = V2(10, 0.6);
    shape.radius = FP(0.5);
    OK(fp2_add_body(yard.arena, &body, &shape, 1, &walker));
    FpMovement2 movement;
    for (int tick = 0; tick < 60; tick++) {
        run(yard.arena, 1);
        OK(fp2_body_move_character(yard.arena, walker, V2(3, -1), NULL, &movement,
                                   sizeof movement));
    }
    FpPose2 pose;
    OK(fp2_get_poses(yard.arena, &walker, 1, &pose));
    CHECK(movement.grounded && movement.hit_wall && movement.ground_body.bits == yard.ground.bits);
    CHECK(is_near(pose.position.x, FP(11.5), 2 * CENTIMETRE));
    OK(fp_arena_destroy(yard.arena));
}

static void a_segment_stops_a_ray_from_both_sides_until_it_is_removed(void) {
    Yard yard = load_yard();
    DEF(FpShapeDef2, def, fp2_shape_def_init);
    def.kind = FP_SHAPE_KIND_GEOMETRY;
    FpShapeId shape;
    OK(fp2_geometry_segment(V2(9, 1), V2(9, 4), &def.geometry));
    OK(fp2_body_add_shape(yard.arena, yard.ground, &def, &shape));
    OK(fp2_geometry_destroy(def.geometry));

    FpHit2 left, right;
    OK(fp2_cast_ray(yard.arena, V2(7, 2), V2(9, 0), NULL, &left, sizeof left));
    OK(fp2_cast_ray(yard.arena, V2(12, 2), V2(-9, 0), NULL, &right, sizeof right));
    CHECK(is_near(left.distance, FP(2), CENTIMETRE) && is_near(right.distance, FP(3), CENTIMETRE));

    bool existed, exists;
    OK(fp2_shape_exists(yard.arena, left.shape, &existed));
    OK(fp2_shape_remove(yard.arena, shape));
    OK(fp2_shape_exists(yard.arena, left.shape, &exists));
    CHECK(existed && !exists);
    OK(fp_arena_destroy(yard.arena));
}

void test_physics(void) {
    a_ball_falls_hits_and_rests();
    queries_find_the_distances_of_the_scene();
    a_joint_bears_the_weight();
    a_segment_stops_a_ray_from_both_sides_until_it_is_removed();
    a_character_walks_on_a_chain_up_to_a_wall();
}
