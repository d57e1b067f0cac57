// `sumo REPLAY` prints the events and hashes of a scripted local match, and records it.
#include "sumo.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAME_US 16667

static FpStatus print_events(FpSession session) {
    for (;;) {
        FpEvent event;
        TRY(fp_session_poll_event(session, &event, sizeof event));
        const uint32_t *data = event.data;
        if (event.kind == FP_EVENT_KIND_NONE) return FP_STATUS_OK;
        if (event.kind == FP_EVENT_KIND_CONFIRMED) {
            printf("tick %" PRIu32 " seat %" PRIu32 " fell\n", event.tick, *data);
        } else if (event.kind == FP_EVENT_KIND_FINISHED) {
            printf("finished with %" PRIu32 " falls, hash %016" PRIx64 "\n", *data, event.hash);
        }
    }
}

static FpStatus play(FpSession session) {
    FpArena confirmed;
    TRY(fp_session_get_view(session, FP_VIEW_CONFIRMED, &confirmed));
    for (uint64_t frame = 0;; frame++) {
        FpSessionInfo info;
        TRY(fp_session_get_info(session, &info, sizeof info));
        if (info.done) return FP_STATUS_OK;
        if (frame % 60 == 0) {
            uint64_t hash;
            TRY(fp_arena_get_hash(confirmed, &hash));
            printf("tick %" PRIu32 " hash %016" PRIx64 "\n", info.confirmed_tick, hash);
            FpVec2 at = {FP(1), FP(-2)};
            TRY(fp_session_command(session, 1, &at, sizeof at));
        }
        TRY(fp_session_update(session, frame * FRAME_US, sumo_controls, NULL));
        TRY(print_events(session));
    }
}

static FpStatus run(FILE *replay) {
    uint32_t crates = 6;
    FpSetup setup;
    TRY(fp_setup_init(&setup, sizeof setup));
    setup.players = 3;
    setup.seed = 7;
    setup.config = &crates;
    setup.config_size = sizeof crates;
    FpSettings settings;
    TRY(fp_settings_init(&settings, sizeof settings));
    settings.record = true;

    FpSession session;
    TRY(fp_session_start_local(&SUMO, &setup, &settings, &session));
    TRY(play(session));
    static uint8_t bytes[1 << 16];
    size_t count;
    TRY(fp_session_take_replay(session, bytes, sizeof bytes, &count));
    fwrite(bytes, 1, count, replay);
    return fp_session_destroy(session);
}

int main(int argc, char **argv) {
    FILE *replay = argc == 2 ? fopen(argv[1], "wb") : NULL;
    if (!replay) {
        fputs("usage: sumo REPLAY\n", stderr);
        return EXIT_FAILURE;
    }
    bool failed = run(replay) != FP_STATUS_OK;
    if (failed) fprintf(stderr, "error: %s\n", fp_last_error());
    return fclose(replay) != 0 || failed;
}
