// Sessions over a transport of the caller's, the sync test and replays.
#include "check.h"

#define FRAME_US 16667
#define MAX_FRAMES 1000
#define DELAY_FRAMES 6

// Delays every packet, and loses every fifth. A machine's peer number is its index.
typedef struct {
    struct {
        uint8_t bytes[FP_MAX_PACKET_SIZE];
        size_t count;
        uint32_t from, to;
    } packets[DELAY_FRAMES][32];
    size_t counts[DELAY_FRAMES];
    unsigned sent;
} Link;

typedef struct {
    FpSession sessions[3];
    uint32_t count;
    // The index of the authority, if there is one.
    uint32_t authority;
    uint64_t hashes[3];
    char desync[256];
} Match;

static void read_events(Match *match, uint32_t machine) {
    FpSession session = match->sessions[machine];
    for (FpEvent event; (event = next_event(session)).kind != FP_EVENT_KIND_NONE;) {
        CHECK(event.kind != FP_EVENT_KIND_CLOSED);
        if (event.kind == FP_EVENT_KIND_FINISHED) match->hashes[machine] = event.hash;
        if (event.kind == FP_EVENT_KIND_DESYNC && machine != match->authority) {
            snprintf(match->desync, sizeof match->desync, "%s", event.text);
            CHECK(hash_of(view_of(session, FP_VIEW_DESYNC_OURS)) !=
                  hash_of(view_of(session, FP_VIEW_DESYNC_THEIRS)));
        }
    }
}

static void send_packets(const Match *match, uint32_t machine, Link *link, size_t slot) {
    for (;;) {
        FpPacket packet;
        OK(fp_session_poll_packet(match->sessions[machine], &packet, sizeof packet));
        if (packet.count == 0) return;
        size_t at = link->counts[slot];
        if (++link->sent % 5 == 0 || at == FP_COUNT(link->packets[slot])) continue;
        memcpy(link->packets[slot][at].bytes, packet.bytes, packet.count);
        link->packets[slot][at].count = packet.count;
        link->packets[slot][at].from = machine == match->authority ? FP_PEER_AUTHORITY : machine;
        link->packets[slot][at].to =
            packet.peer == FP_PEER_AUTHORITY ? match->authority : packet.peer;
        link->counts[slot]++;
    }
}

static void play(Match *match) {
    static Link link;
    memset(&link, 0, sizeof link);
    uint32_t done = 0;
    for (uint64_t frame = 0; done < match->count; frame++) {
        CHECK(frame < MAX_FRAMES);
        size_t slot = frame % DELAY_FRAMES;
        for (size_t i = 0; i < link.counts[slot]; i++) {
            OK(fp_session_receive(match->sessions[link.packets[slot][i].to],
                                  link.packets[slot][i].from, link.packets[slot][i].bytes,
                                  link.packets[slot][i].count, frame * FRAME_US));
        }
        link.counts[slot] = done = 0;
        for (uint32_t machine = 0; machine < match->count; machine++) {
            OK(fp_session_update(match->sessions[machine], frame * FRAME_US, sumo_controls, NULL));
            send_packets(match, machine, &link, slot);
            read_events(match, machine);
            done += info_of(match->sessions[machine]).done;
        }
    }
    for (uint32_t machine = 0; machine < match->count; machine++) {
        CHECK(match->hashes[machine] != 0 && match->hashes[machine] == match->hashes[0]);
    }
    CHECK(info_of(match->sessions[0]).rollbacks > 0);
}

static void destroy(const Match *match) {
    for (uint32_t machine = 0; machine < match->count; machine++) {
        OK(fp_session_destroy(match->sessions[machine]));
    }
}

static void a_mesh_stays_in_sync_and_its_replay_seeks(void) {
    FpSetup setup = sumo_setup(2);
    DEF(FpSettings, settings, fp_settings_init);
    settings.record = true;
    settings.keyframe_interval = 60;
    Match match = {.count = 2, .authority = FP_PEER_AUTHORITY};
    OK(fp_session_start_mesh(&SUMO, &setup, (uint32_t[]){FP_PEER_LOCAL, 1}, 2, &settings,
                             &match.sessions[0]));
    OK(fp_session_start_mesh(&SUMO, &setup, (uint32_t[]){0, FP_PEER_LOCAL}, 2, NULL,
                             &match.sessions[1]));
    OK(fp_session_command(match.sessions[1], 1, &V2(0, 0), sizeof(FpVec2)));
    play(&match);
    CHECK(match.desync[0] == 0 && info_of(match.sessions[1]).local_seats == 2);

    static uint8_t file[1 << 16];
    size_t count;
    FAILS(fp_session_take_replay(match.sessions[0], file, 10, &count), CAPACITY, "holds 10");
    OK(fp_session_take_replay(match.sessions[0], file, sizeof file, &count));
    destroy(&match);

    FpSession replay;
    OK(fp_session_start_replay(&SUMO, file, count, &replay));
    FpArena state = view_of(replay, FP_VIEW_PREDICTED);
    uint64_t middle = 0;
    while (!info_of(replay).done) {
        OK(fp_session_step(replay, NULL, NULL));
        if (info_of(replay).confirmed_tick == 100) middle = hash_of(state);
    }
    CHECK(next_event(replay).kind == FP_EVENT_KIND_FINISHED && hash_of(state) == match.hashes[0]);
    OK(fp_session_seek(replay, 100));
    CHECK(hash_of(state) == middle && !info_of(replay).approximate);
    OK(fp_session_destroy(replay));
}

// Sumo, with a score on top that a fault can be planted in. The instance is sumo's.
static FpValue score;
static uint32_t ticks_run;

static FpStatus start_with_score(void *context, FpArena arena, const FpSetup *setup,
                                 void **instance) {
    TRY(fp_arena_add_value(arena, "score", &FP_U32, &(uint32_t){0}, sizeof(uint32_t), &score));
    return SUMO.start(context, arena, setup, instance);
}

static FpStatus tick_that_cheats(void *instance, FpArena arena, FpTick tick) {
    uint32_t now;
    TRY(fp_tick_get_number(tick, &now));
    if (now == 20) TRY(fp_value_set(arena, score, &now, sizeof now));
    return SUMO.tick(instance, arena, tick);
}

static FpStatus tick_that_counts_outside(void *instance, FpArena arena, FpTick tick) {
    ticks_run++;
    TRY(fp_value_set(arena, score, &ticks_run, sizeof ticks_run));
    return SUMO.tick(instance, arena, tick);
}

static void an_authority_repairs_a_client_and_the_report_names_the_field(void) {
    FpSetup setup = sumo_setup(2);
    FpGameDef honest = SUMO;
    honest.start = start_with_score;
    FpGameDef cheat = honest;
    cheat.tick = tick_that_cheats;

    Match match = {.count = 3, .authority = 2};
    OK(fp_session_start_client(&honest, &setup, 1, NULL, &match.sessions[0]));
    OK(fp_session_start_client(&cheat, &setup, 2, NULL, &match.sessions[1]));
    OK(fp_session_start_authority(&honest, &setup, false, NULL, &match.sessions[2]));
    OK(fp_session_admit_peer(match.sessions[2], 0, 1));
    OK(fp_session_admit_peer(match.sessions[2], 1, 2));
    play(&match);
    CHECK(strstr(match.desync, "score: 20 != 0") != NULL);
    destroy(&match);
}

static void the_sync_test_passes_sumo_and_finds_state_outside_the_arena(void) {
    FpSetup setup = sumo_setup(2);
    FpSession test;
    OK(fp_session_start_sync_test(&SUMO, &setup, 2, &test));
    while (!info_of(test).done) {
        OK(fp_session_step(test, sumo_controls, NULL));
    }
    CHECK(info_of(test).phase == FP_PHASE_FINISHED && next_event(test).tick == setup.ticks);
    OK(fp_session_destroy(test));

    FpGameDef leaky = SUMO;
    leaky.start = start_with_score;
    leaky.tick = tick_that_counts_outside;
    OK(fp_session_start_sync_test(&leaky, &setup, 2, &test));
    FAILS(fp_session_step(test, sumo_controls, NULL), DESYNC, "score: 1 != 2");
    CHECK(info_of(test).phase == FP_PHASE_CLOSED && info_of(test).done);
    CHECK(next_event(test).kind == FP_EVENT_KIND_NONE);
    FAILS(fp_session_step(test, sumo_controls, NULL), DESYNC, "score: 1 != 2");
    OK(fp_session_destroy(test));
}

void test_sessions(void) {
    a_mesh_stays_in_sync_and_its_replay_seeks();
    an_authority_repairs_a_client_and_the_report_names_the_field();
    the_sync_test_passes_sumo_and_finds_state_outside_the_arena();
}
