// A server and two clients on loopback.
#include "check.h"

#include <sys/select.h>

// Long enough for valgrind on a machine that is busy with other work.
#define PATIENCE_MS 60000
#define FRAME_MS 10

void test_network(void) {
    DEF(FpSettings, settings, fp_settings_init);
    settings.timeout_ms = settings.connect_timeout_ms = PATIENCE_MS;
    FpSetup setup = sumo_setup(2);
    DEF(FpServerDef, def, fp_server_def_init);
    def.team_size = 1;
    def.ticks = 60;
    def.max_wait_ms = PATIENCE_MS;
    def.config = setup.config;
    def.config_size = setup.config_size;
    FpServer server;
    OK(fp_server_start(&SUMO, &def, &settings, &server));

    FpServerInfo info;
    char address[32], fingerprint[128], code[64];
    size_t count;
    OK(fp_server_get_info(server, &info, sizeof info));
    OK(fp_server_get_fingerprint(server, fingerprint, sizeof fingerprint, &count));
    snprintf(address, sizeof address, "127.0.0.1:%d", info.port);
    DEF(FpConnectDef, connect, fp_connect_def_init);
    connect.address = address;
    connect.fingerprint = fingerprint;
    connect.join = FP_JOIN_ROOM;
    FpSession clients[2];
    FAILS(fp_session_connect(&SUMO, &connect, &settings, clients), NULL, "`code`");
    connect.code = "ROOM";
    OK(fp_session_connect(&SUMO, &connect, &settings, &clients[0]));
    OK(fp_session_connect(&SUMO, &connect, &settings, &clients[1]));
    FAILS(fp_session_leave(clients[0]), INVALID, "no match yet");

    uint64_t hashes[2] = {0, 0};
    for (int frame = 0; hashes[0] == 0 || hashes[1] == 0; frame++) {
        CHECK(frame < 2 * PATIENCE_MS / FRAME_MS);
        for (int i = 0; i < 2; i++) {
            OK(fp_session_update(clients[i], 0, sumo_controls, NULL));
            for (FpEvent event; (event = next_event(clients[i])).kind != FP_EVENT_KIND_NONE;) {
                CHECK(event.kind != FP_EVENT_KIND_DESYNC && event.kind != FP_EVENT_KIND_CLOSED);
                if (event.kind == FP_EVENT_KIND_FINISHED) hashes[i] = event.hash;
            }
        }
        select(0, NULL, NULL, NULL, &(struct timeval){0, FRAME_MS * 1000L});
    }
    CHECK(hashes[0] == hashes[1]);
    OK(fp_session_get_code(clients[0], code, sizeof code, &count));
    CHECK(strcmp(code, "ROOM") == 0);
    OK(fp_session_get_token(clients[0], code, sizeof code, &count));
    CHECK(strncmp(code, "ROOM-", 5) == 0);

    OK(fp_session_destroy(clients[0]));
    OK(fp_session_destroy(clients[1]));
    OK(fp_server_destroy(server));
}
