// The vehicles of `bindings/rust/src/bin/vectors/worlds.rs`, and a character that one of them hits.
#include "check.h"

static FpBodyId add_box(FpArena arena, FpBodyKind kind, FpPose3 pose, FpVec3 half_extents) {
    DEF(FpBodyDef3, def, fp3_body_def_init);
    DEF(FpShapeDef3, box, fp3_shape_def_init);
    def.kind = kind;
    def.position = pose.position;
    box.kind = FP_SHAPE_KIND_BOX;
    box.half_extents = half_extents;
    FpBodyId body;
    OK(fp3_add_body(arena, &def, &box, 1, &body));
    return body;
}

// The front wheels steer, and the rear ones drive.
static FpBodyId add_car(FpArena arena, FpVec3 position, const FpVehicleDef3 *def) {
    FpPose3 pose = {position, {0, 0, 0, FP(1)}};
    FpBodyId car = add_box(arena, FP_BODY_KIND_DYNAMIC, pose, V3(2, 0.25, 1));
    DEF(FpWheelDef3, wheel, fp3_wheel_def_init);
    FpWheelDef3 wheels[4];
    for (int i = 0; i < 4; i++) {
        wheels[i] = wheel;
        wheels[i].hub = (FpVec3){i < 2 ? FP(1) : FP(-1), FP(-0.5), i % 2 == 0 ? FP(1) : FP(-1)};
        wheels[i].radius = FP(0.5);
        if (i < 2) {
            wheels[i].steered = true;
            wheels[i].driven = false;
        }
    }
    OK(fp3_body_add_vehicle(arena, car, wheels, 4, def));
    return car;
}

static FpBodyId add_car_with_every_option(FpArena arena) {
    DEF(FpVehicleDef3, def, fp3_vehicle_def_init);
    def.hertz = FP(2);
    def.damping_ratio = FP(0.75);
    def.travel = FP(0.25);
    def.anti_roll = FP(1);
    def.friction = FP(3);
    def.max_steering = FP(0.5);
    def.acceleration = FP(4);
    def.top_speed = FP(20);
    def.round_wheels = def.can_tip = true;
    return add_car(arena, V3(0, 1, 9), &def);
}

uint64_t build_vehicles(void) {
    FpArena arena;
    OK(fp_arena_create(&arena));
    OK(fp3_install(arena, NULL));
    FpPose3 below = {V3(0, -1, 0), {0, 0, 0, FP(1)}}, ahead = {V3(3, 1, 0), {0, 0, 0, FP(1)}};
    add_box(arena, FP_BODY_KIND_STATIC, below, V3(50, 1, 50));
    FpBodyId walker = add_box(arena, FP_BODY_KIND_KINEMATIC, ahead, V3(0.5, 1, 0.5));
    FpBodyId plain = add_car(arena, V3(0, 1, 0), NULL), tuned = add_car_with_every_option(arena);
    OK(fp3_body_remove_vehicle(arena, add_car(arena, V3(0, 1, -9), NULL)));

    DEF(FpVehicleControls, controls, fp_vehicle_controls_init);
    controls.throttle = FP(1);
    OK(fp3_body_drive(arena, plain, &controls));
    controls.steering = FP(0.5);
    controls.brake = FP(0.25);
    controls.handbrake = true;
    OK(fp3_body_drive(arena, tuned, &controls));
    DEF(FpMover3, mover, fp3_mover_init);
    mover.mass = FP(2);
    for (int tick = 0; tick < 60; tick++) {
        FpMovement3 movement;
        OK(fp3_step(arena));
        OK(fp3_body_move_character(arena, walker, V3(0, -1, 0), &mover, &movement,
                                   sizeof movement));
    }

    // The chassis has 4 kg.
    FpWheelInfo3 wheels[4];
    size_t count = 0;
    OK(fp3_body_get_wheels(arena, tuned, wheels, sizeof wheels[0], 4, &count));
    Fp load = wheels[0].load + wheels[1].load + wheels[2].load + wheels[3].load;
    CHECK(count == 4 && load > FP(39) && load < FP(41));
    return finish(arena);
}
