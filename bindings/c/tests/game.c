// What a game's start and tick are given, and may do.
#include "check.h"

static const char CRATE[] = "{\"dimensions\": 2, \"bodies\": [{\"shapes\": [{\"type\": \"ball\", "
                            "\"radius\": 1}]}]}";

// A body that a scene adds in the first tick, and an agent that walks at 2 m/s.
typedef struct {
    FpScene scene;
    FpNav nav;
    FpAgentId agent;
} Field;

static FpStatus start(void *context, FpArena arena, const FpSetup *setup, void **instance) {
    Field *field = *instance = context;
    FpNavMesh mesh;
    FpBodyId body;
    size_t count;
    if (setup->tick_rate != 60) {
        FAILS(fp2_add_scene(arena, field->scene, &body, 1, &count), INVALID, "tick rate is 60");
    }
    OK(fp2_install(arena, NULL));
    OK(fp_nav_mesh_bake_grid((uint8_t[]){1}, 1, 1, V2(0, 0), FP(20), 0, &mesh));
    OK(fp_arena_add_nav(arena, "land", mesh, NULL, &field->nav));
    OK(fp_nav_mesh_destroy(mesh));
    DEF(FpAgentDef, def, fp_agent_def_init);
    def.acceleration = FP(1000);
    OK(fp_nav_add_agent(arena, field->nav, V3(5, 0, 5), &def, &field->agent));
    return fp_nav_steer(arena, field->nav, field->agent, V3(2, 0, 0));
}

static FpStatus run_tick(void *instance, FpArena arena, FpTick tick) {
    const Field *field = instance;
    uint32_t now;
    FpSeatStatus status;
    OK(fp_tick_get_number(tick, &now));
    OK(fp_tick_get_seat_status(tick, 0, &status));
    CHECK(status == FP_SEAT_STATUS_PLAYING);
    if (now == 0) OK(fp2_add_scene(arena, field->scene, &(FpBodyId){0}, 1, &(size_t){0}));
    OK(fp_nav_step(arena, field->nav));
    return fp2_step(arena);
}

static void a_second_of_ticks_is_a_second_of_physics_and_navigation(uint32_t tick_rate) {
    Field field;
    OK(fp_scene_load((const uint8_t *)CRATE, strlen(CRATE), &field.scene));
    DEF(FpGameDef, game, fp_game_def_init);
    game.name = "field";
    game.context = &field;
    game.start = start;
    game.tick = run_tick;
    DEF(FpSetup, setup, fp_setup_init);
    setup.ticks = setup.tick_rate = tick_rate;
    FpSession session;
    OK(fp_session_start_sync_test(&game, &setup, 2, &session));
    while (!info_of(session).done) {
        OK(fp_session_step(session, NULL, NULL));
    }

    FpArena state = view_of(session, FP_VIEW_CONFIRMED);
    void *instance;
    FpBodyId body;
    FpVec2 gravity, velocity;
    FpAgentInfo agent;
    OK(fp_session_get_instance(session, &instance));
    OK(fp2_get_bodies(state, &body, 1, &(size_t){0}));
    OK(fp2_get_gravity(state, &gravity));
    OK(fp2_body_get_velocity(state, body, &velocity));
    OK(fp_nav_get_agent(state, field.nav, field.agent, &agent, sizeof agent));
    CHECK(instance == &field && gravity.y == FP(-10));
    CHECK(is_near(velocity.y, gravity.y, FP(0.01)) && is_near(agent.position.x, FP(7), FP(0.05)));
    OK(fp_session_destroy(session));
    OK(fp_scene_destroy(field.scene));
}

void test_game(void) {
    for (uint32_t tick_rate = 15; tick_rate <= 120; tick_rate *= 2) {
        a_second_of_ticks_is_a_second_of_physics_and_navigation(tick_rate);
    }
}
