// Wrong calls get a status and a message, and change nothing. The C# tests also call every function
// with null pointers and with stale handles.
#include "check.h"

static void bad_pointers_sizes_and_handles_are_refused(void) {
    FpArena arena, snapshot;
    FAILS(fp_arena_create(NULL), NULL, "`arena` is null");
    OK(fp_arena_create(&arena));
    FAILS(fp2_step(arena), INVALID, "no 2D world");
    OK(fp2_install(arena, NULL));
    FAILS(fp3_install(arena, NULL), INVALID, "a world already");
    FAILS(fp3_step(arena), INVALID, "no 3D world");
    OK(fp_arena_snapshot(arena, &snapshot));

    DEF(FpBodyDef2, def, fp2_body_def_init);
    FpBodyId body;
    FpBodyInfo2 info;
    FAILS(fp2_add_body(arena, &def, NULL, 0, NULL), NULL, "`body`");
    FAILS(fp2_add_body(arena, &def, NULL, 1, &body), NULL, "`shapes`");
    FAILS(fp2_add_body(snapshot, &def, NULL, 0, &body), READ_ONLY, "only be read");
    FAILS(fp2_get_poses(arena, &body, SIZE_MAX, &info.pose), INVALID, "2 GiB");
    FAILS(fp2_body_get_info(arena, (FpBodyId){0}, &info, 8), INVALID, "size of `info` is 8");
    FAILS(fp2_body_get_info(arena, (FpBodyId){0}, &info, sizeof info), STALE, "id is 0");
    FAILS(fp2_body_wake(arena, (FpBodyId){7}), STALE, "id 0v7 is stale");
    def.kind = 7;
    FAILS(fp2_add_body(arena, &def, NULL, 0, &body), INVALID, "7 is no FpBodyKind");
    def.kind = FP_BODY_KIND_DYNAMIC;
    def.gravity_scale = FP(101);
    FAILS(fp2_add_body(arena, &def, NULL, 0, &body), INVALID, "outside its range");
    def.size += 8;
    FAILS(fp2_add_body(arena, &def, NULL, 0, &body), INVALID, "later header");
    FAILS(fp_arena_restore(snapshot, arena), INVALID, "another kind");
    FAILS(fp_parse("\xff", &def.mass), INVALID, "not UTF-8");
    FAILS(fp_session_destroy((FpSession){arena.id}), STALE, "no session");
    CHECK(hash_of(arena) == hash_of(snapshot));

    OK(fp_arena_destroy(arena));
    OK(fp_arena_destroy(snapshot));
    FAILS(fp_arena_destroy(arena), STALE, "destroyed");
    FAILS(fp2_step(arena), STALE, "no arena");
}

// The context and the instance of a game that misbehaves.
typedef struct {
    FpSession session;
    FpArena view, kept_arena;
    FpTick kept_tick;
    FpStatus start_status;
    bool tick_fails;
    int ticks, prompts, releases;
} Probe;

static void check_session_is_busy(const Probe *probe) {
    uint64_t hash;
    FAILS(fp_session_update(probe->session, 0, NULL, NULL), BUSY, "in a callback");
    FAILS(fp_session_destroy(probe->session), BUSY, "in a callback");
    FAILS(fp_arena_get_hash(probe->view, &hash), BUSY, "in a callback");
}

static FpStatus start(void *context, FpArena arena, const FpSetup *setup, void **instance) {
    (void)setup;
    FAILS(fp_arena_destroy(arena), INVALID, "belongs to a session");
    *instance = context;
    return ((Probe *)context)->start_status;
}

static FpStatus run_tick(void *instance, FpArena arena, FpTick tick) {
    Probe *probe = instance;
    FpList list;
    uint64_t wide;
    check_session_is_busy(probe);
    FAILS(fp_arena_add_list(arena, "late", &FP_U8, &list), READ_ONLY, "a tick cannot");
    FAILS(fp_tick_get_input(tick, 0, &wide, sizeof wide), INVALID, "takes 1 bytes");
    FAILS(fp_tick_get_input(tick, 1, &wide, 1), INVALID, "none is 1");
    FAILS(fp_tick_emit_confirmed(tick, &wide, sizeof wide), INVALID, "takes 0 bytes");
    FAILS(fp_tick_finish(tick, &wide, sizeof wide), INVALID, "declares no outcome");
    probe->kept_arena = arena;
    probe->kept_tick = tick;
    probe->ticks++;
    return probe->tick_fails ? fp2_step(arena) : FP_STATUS_OK;
}

static void release(void *instance) {
    ((Probe *)instance)->releases++;
}

static FpStatus controls(void *context, const FpPrompt *prompt, void *input) {
    Probe *probe = context;
    CHECK(prompt->instance == probe);
    check_session_is_busy(probe);
    FAILS(fp2_install(prompt->arena, NULL), READ_ONLY, "only be read");
    *(uint8_t *)input = ++probe->prompts == 1 ? 2 : 1;
    return FP_STATUS_OK;
}

static void callbacks_cannot_reenter_or_keep_their_handles(void) {
    Probe probe = {.start_status = FP_STATUS_INVALID};
    DEF(FpGameDef, game, fp_game_def_init);
    DEF(FpSetup, setup, fp_setup_init);
    CHECK(game.version == SUMO.version);
    game.name = "probe";
    game.input = &FP_BOOL;
    game.context = &probe;
    game.start = start;
    game.release = release;
    FAILS(fp_session_start_local(&game, &setup, NULL, &probe.session), NULL, "`tick`");
    game.tick = run_tick;
    FAILS(fp_session_start_local(&game, &setup, NULL, &probe.session), CALLBACK, "start callback");
    probe.start_status = FP_STATUS_OK;
    OK(fp_session_start_local(&game, &setup, NULL, &probe.session));
    probe.view = view_of(probe.session, FP_VIEW_PREDICTED);

    FAILS(fp_session_update(probe.session, 0, NULL, NULL), NULL, "`controls`");
    FAILS(fp_session_seek(probe.session, 0), INVALID, "cannot seek");
    FAILS(fp_arena_destroy(probe.view), INVALID, "belongs to a session");
    OK(fp_session_update(probe.session, 0, controls, &probe));
    FAILS(fp_session_update(probe.session, 50000, controls, &probe), INVALID, "input is neither");
    OK(fp_session_update(probe.session, 100000, controls, &probe));
    CHECK(probe.ticks >= 5 && probe.prompts > 1);

    uint32_t number;
    FAILS(fp2_step(probe.kept_arena), STALE, "outlived its callback");
    FAILS(fp_tick_get_number(probe.kept_tick, &number), STALE, "outlived its callback");

    probe.tick_fails = true;
    FAILS(fp_session_update(probe.session, 150000, controls, &probe), CALLBACK, "no 2D world");
    FAILS(fp_session_update(probe.session, 200000, controls, &probe), BROKEN, "only be destroyed");
    OK(fp_session_destroy(probe.session));
    FAILS(fp2_step(probe.view), STALE, "no arena");
    CHECK(probe.releases == 1);
}

void test_misuse(void) {
    bad_pointers_sizes_and_handles_are_refused();
    callbacks_cannot_reenter_or_keep_their_handles();
}
