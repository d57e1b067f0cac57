#include "sumo.h"

#include <stdlib.h>

#define RING_RADIUS FP(5)
#define LAST_TICK 599
#define MAX_CRATES 256

typedef struct {
    int8_t x, y;
    bool dash;
} Pad;

typedef uint8_t Stance;
enum { READY, WINDED };

typedef struct {
    FpBodyId body;
    Stance stance;
    uint32_t falls;
} Player;

typedef struct {
    FpBodyId body;
    uint32_t expires;
} Crate;

static const FpField PAD_FIELDS[] = {
    FP_FIELD(Pad, x, FP_I8),
    FP_FIELD(Pad, y, FP_I8),
    FP_FIELD(Pad, dash, FP_BOOL),
};
static const FpType PAD = FP_STRUCT(Pad, PAD_FIELDS);

static const FpVariant STANCES[] = {{"Ready", READY}, {"Winded", WINDED}};
static const FpType STANCE = FP_ENUM(Stance, STANCES);

static const FpField PLAYER_FIELDS[] = {
    FP_FIELD(Player, body, FP_ID),
    FP_FIELD(Player, stance, STANCE),
    FP_FIELD(Player, falls, FP_U32),
};
static const FpType PLAYER = FP_STRUCT(Player, PLAYER_FIELDS);

static const FpField CRATE_FIELDS[] = {
    FP_FIELD(Crate, body, FP_ID),
    FP_FIELD(Crate, expires, FP_U32),
};
static const FpType CRATE = FP_STRUCT(Crate, CRATE_FIELDS);

typedef struct {
    FpValue rng;
    FpList players;
    FpPool crates;
} Sumo;

static FpStatus random_spot(const Sumo *sumo, FpArena arena, FpVec2 *spot) {
    FpRng rng;
    TRY(fp_value_get(arena, sumo->rng, &rng, sizeof rng));
    TRY(fp_rng_next_fp(&rng, FP(-3), FP(3), &spot->x));
    TRY(fp_rng_next_fp(&rng, FP(-3), FP(3), &spot->y));
    return fp_value_set(arena, sumo->rng, &rng, sizeof rng);
}

static FpStatus add_body(FpArena arena, FpVec2 at, const FpShapeDef2 *shape, FpBodyId *id) {
    FpBodyDef2 body;
    TRY(fp2_body_def_init(&body, sizeof body));
    body.kind = FP_BODY_KIND_DYNAMIC;
    body.position = at;
    body.linear_damping = FP(1.5);
    return fp2_add_body(arena, &body, shape, 1, id);
}

static FpStatus add_player(const Sumo *sumo, FpArena arena, FpVec2 at) {
    FpShapeDef2 ball;
    TRY(fp2_shape_def_init(&ball, sizeof ball));
    ball.radius = FP(0.5);
    Player player = {.stance = READY};
    TRY(add_body(arena, at, &ball, &player.body));
    return fp_list_add(arena, sumo->players, &player, sizeof player);
}

static FpStatus add_crate(const Sumo *sumo, FpArena arena, FpVec2 at, uint32_t now) {
    FpShapeDef2 box;
    TRY(fp2_shape_def_init(&box, sizeof box));
    box.kind = FP_SHAPE_KIND_BOX;
    box.half_extents = (FpVec2){FP(0.4), FP(0.4)};
    Crate crate = {.expires = now + 200};
    TRY(add_body(arena, at, &box, &crate.body));
    FpRecordId id;
    return fp_pool_add(arena, sumo->crates, &crate, sizeof crate, &id);
}

static FpStatus start(void *context, FpArena arena, const FpSetup *setup, void **instance) {
    (void)context;
    FpWorldDef2 world;
    TRY(fp2_world_def_init(&world, sizeof world));
    world.gravity = (FpVec2){0, 0};
    TRY(fp2_install(arena, &world));

    Sumo sumo;
    FpRng rng = {setup->seed};
    TRY(fp_arena_add_value(arena, "rng", &FP_RNG, &rng, sizeof rng, &sumo.rng));
    TRY(fp_arena_add_list(arena, "players", &PLAYER, &sumo.players));
    TRY(fp_arena_add_pool(arena, "crates", &CRATE, &sumo.crates));

    uint32_t crates = *(const uint32_t *)setup->config;
    for (uint32_t i = 0; i < setup->players + crates; i++) {
        FpVec2 spot;
        TRY(random_spot(&sumo, arena, &spot));
        TRY(i < setup->players ? add_player(&sumo, arena, spot) : add_crate(&sumo, arena, spot, 0));
    }

    Sumo *kept = malloc(sizeof sumo);
    if (!kept) return FP_STATUS_FULL;
    *kept = sumo;
    *instance = kept;
    return FP_STATUS_OK;
}

static FpStatus play(const Sumo *sumo, FpArena arena, FpTick tick, uint32_t seat, Player *player) {
    FpPose2 pose;
    TRY(fp2_body_get_pose(arena, player->body, &pose));
    if (fp_vec2_length(pose.position) > RING_RADIUS) {
        TRY(random_spot(sumo, arena, &pose.position));
        TRY(fp2_body_set_position(arena, player->body, pose.position));
        player->falls++;
        TRY(fp_tick_emit_predicted(tick, seat, &seat, sizeof seat));
    }

    Pad pad;
    TRY(fp_tick_get_input(tick, seat, &pad, sizeof pad));
    FpVec2 stick = fp_vec2_normalize((FpVec2){FP_FROM_INT(pad.x), FP_FROM_INT(pad.y)});
    TRY(fp2_body_apply_force(arena, player->body, fp_vec2_mul(stick, FP(6))));
    if (pad.dash) {
        if (player->stance == READY) {
            TRY(fp2_body_apply_impulse(arena, player->body, fp_vec2_mul(stick, FP(3))));
        }
        player->stance = player->stance == READY ? WINDED : READY;
    }
    return FP_STATUS_OK;
}

static FpStatus expire_crates(const Sumo *sumo, FpArena arena, uint32_t now) {
    FpRecordId ids[MAX_CRATES];
    size_t count;
    TRY(fp_pool_get_ids(arena, sumo->crates, ids, FP_COUNT(ids), &count));
    for (size_t i = 0; i < count; i++) {
        Crate crate;
        TRY(fp_pool_get(arena, sumo->crates, ids[i], &crate, sizeof crate));
        if (crate.expires == now) {
            TRY(fp2_body_remove(arena, crate.body));
            TRY(fp_pool_remove(arena, sumo->crates, ids[i]));
        }
    }
    return FP_STATUS_OK;
}

static FpStatus run_tick(void *instance, FpArena arena, FpTick tick) {
    const Sumo *sumo = instance;
    uint32_t now, players, falls = 0;
    TRY(fp_tick_get_number(tick, &now));
    TRY(fp_tick_get_players(tick, &players));
    for (uint32_t seat = 0; seat < players; seat++) {
        Player player;
        TRY(fp_list_get(arena, sumo->players, seat, &player, sizeof player));
        TRY(play(sumo, arena, tick, seat, &player));
        TRY(fp_list_set(arena, sumo->players, seat, &player, sizeof player));
        falls += player.falls;

        FpVec2 at;
        FpCommandSource source;
        TRY(fp_tick_get_command(tick, seat, &at, sizeof at, &source));
        if (source == FP_COMMAND_SOURCE_PLAYER) TRY(add_crate(sumo, arena, at, now));
    }
    TRY(expire_crates(sumo, arena, now));
    TRY(fp2_step(arena));
    return now == LAST_TICK ? fp_tick_finish(tick, &falls, sizeof falls) : FP_STATUS_OK;
}

const FpGameDef SUMO = {
    .size = sizeof(FpGameDef),
    .version = 1,
    .name = "sumo",
    .input = &PAD,
    .command = &FP_VEC2,
    .config = &FP_U32,
    .outcome = &FP_U32,
    .event_size = sizeof(uint32_t),
    .start = start,
    .tick = run_tick,
    .release = free,
};

static int8_t axis(uint32_t phase) {
    return (int8_t)((int)(phase % 3) - 1);
}

FpStatus sumo_controls(void *context, const FpPrompt *prompt, void *input) {
    (void)context;
    uint32_t seat = prompt->seat, tick = prompt->tick;
    *(Pad *)input = (Pad){axis(tick / 70 + seat), axis(tick / 45 + 2 * seat), tick % 25 == 0};
    return FP_STATUS_OK;
}
