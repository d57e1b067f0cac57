// `tests network` runs the test that uses sockets, and `tests VECTORS` all the others. The file is
// what the `vectors` program of `bindings/rust` prints.
#include "check.h"

#include <stdlib.h>

void check(bool holds, const char *claim, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, claim, fp_last_error());
    exit(EXIT_FAILURE);
}

bool is_near(Fp found, Fp expected, Fp tolerance) {
    return found >= expected - tolerance && found <= expected + tolerance;
}

uint64_t hash_of(FpArena arena) {
    uint64_t hash;
    OK(fp_arena_get_hash(arena, &hash));
    return hash;
}

uint64_t finish(FpArena arena) {
    uint64_t hash = hash_of(arena);
    OK(fp_arena_destroy(arena));
    return hash;
}

FpSessionInfo info_of(FpSession session) {
    FpSessionInfo info;
    OK(fp_session_get_info(session, &info, sizeof info));
    return info;
}

FpArena view_of(FpSession session, FpView view) {
    FpArena arena;
    OK(fp_session_get_view(session, view, &arena));
    return arena;
}

FpEvent next_event(FpSession session) {
    FpEvent event;
    OK(fp_session_poll_event(session, &event, sizeof event));
    return event;
}

FpSetup sumo_setup(uint32_t players) {
    static const uint32_t CRATES = 2;
    DEF(FpSetup, setup, fp_setup_init);
    setup.players = players;
    setup.ticks = 150;
    setup.config = &CRATES;
    setup.config_size = sizeof CRATES;
    return setup;
}

static void run(void (*test)(void)) {
    test();
    // The library's table keeps a leaked object in reach, so valgrind alone would not report it.
    CHECK(fp_handle_count() == 0);
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && fp_api_version() == FP_API_VERSION);
    if (strcmp(argv[1], "network") == 0) {
        run(test_network);
        return EXIT_SUCCESS;
    }
    FILE *vectors = fopen(argv[1], "r");
    CHECK(vectors != NULL);
    test_vectors(vectors);
    fclose(vectors);
    run(test_state);
    run(test_physics);
    run(test_navigation);
    run(test_game);
    run(test_sessions);
    run(test_misuse);
    return EXIT_SUCCESS;
}
