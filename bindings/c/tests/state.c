// Regions, snapshots, diffs and saved worlds.
#include "check.h"

#include <stdlib.h>

typedef struct {
    bool alive;
    uint32_t health;
    FpVec2 path[2];
} Unit;

static const FpField UNIT_FIELDS[] = {
    FP_FIELD(Unit, alive, FP_BOOL),
    FP_FIELD(Unit, health, FP_U32),
    FP_ARRAY_FIELD(Unit, path, FP_VEC2),
};
static const FpType UNIT = FP_STRUCT(Unit, UNIT_FIELDS);

// Its padding is undefined, which valgrind would follow into a hash.
static void make_unit(Unit *unit, uint32_t health) {
    unit->alive = true;
    unit->health = health;
    unit->path[0] = unit->path[1] = V2(1, 2);
}

static void lists_and_pools_keep_what_they_are_given(void) {
    FpArena arena;
    FpList list;
    FpPool pool;
    OK(fp_arena_create(&arena));
    OK(fp_arena_add_list(arena, "list", &UNIT, &list));
    OK(fp_arena_add_pool(arena, "pool", &UNIT, &pool));
    Unit unit, all[4];
    FpRecordId ids[4];
    for (uint32_t i = 0; i < 4; i++) {
        make_unit(&unit, i);
        OK(fp_list_add(arena, list, &unit, sizeof unit));
        OK(fp_pool_add(arena, pool, &unit, sizeof unit, &ids[i]));
    }

    size_t count;
    OK(fp_list_remove(arena, list, 1));
    OK(fp_list_truncate(arena, list, 2));
    OK(fp_list_get_count(arena, list, &count));
    CHECK(count == 2);
    OK(fp_list_get_all(arena, list, all, sizeof *all, FP_COUNT(all), &count));
    CHECK(count == 2 && all[0].health == 0 && all[1].health == 2);
    FAILS(fp_list_get(arena, list, 2, &unit, sizeof unit), INVALID, "none at 2");

    bool found;
    OK(fp_pool_remove(arena, pool, ids[1]));
    OK(fp_pool_set(arena, pool, ids[0], &unit, sizeof unit));
    OK(fp_pool_contains(arena, pool, ids[1], &found));
    CHECK(!found);
    FAILS(fp_pool_get(arena, pool, ids[1], &unit, sizeof unit), STALE, "1v1");
    FAILS(fp_pool_get_all(arena, pool, all, sizeof *all, 2, &count), CAPACITY, "3 items");
    CHECK(count == 3 && all[0].health == 3 && all[1].health == 2);
    OK(fp_arena_destroy(arena));
}

static void a_snapshot_restores_and_a_diff_names_the_field(void) {
    FpArena arena, before;
    FpValue hero;
    Unit unit;
    make_unit(&unit, 5);
    OK(fp_arena_create(&arena));
    OK(fp_arena_add_value(arena, "hero", &UNIT, &unit, sizeof unit, &hero));
    OK(fp_arena_snapshot(arena, &before));
    unit.path[1].y = FP(2.5);
    OK(fp_value_set(arena, hero, &unit, sizeof unit));
    CHECK(hash_of(arena) != hash_of(before));

    char text[64];
    size_t count;
    OK(fp_arena_diff(before, arena, 10, text, sizeof text, &count));
    CHECK(strcmp(text, "hero.path[1].y: 2 != 2.5\n") == 0);
    FAILS(fp_arena_diff(before, arena, 10, text, 5, &count), CAPACITY, "26 items");
    CHECK(strcmp(text, "hero") == 0);

    OK(fp_arena_restore(arena, before));
    CHECK(hash_of(arena) == hash_of(before));
    OK(fp_value_set(arena, hero, &unit, sizeof unit));
    OK(fp_arena_save(arena, before));
    OK(fp_arena_destroy(arena));
    OK(fp_value_get(before, hero, &unit, sizeof unit));
    CHECK(unit.path[1].y == FP(2.5));
    OK(fp_arena_destroy(before));
}

static void a_saved_world_loads_into_a_changed_type(void) {
    typedef struct {
        uint64_t armour, health;
    } Later;
    static const FpField LATER_FIELDS[] = {FP_FIELD(Later, armour, FP_U64),
                                           FP_FIELD(Later, health, FP_U64)};
    static const FpType LATER = FP_STRUCT(Later, LATER_FIELDS);

    FpArena old, next;
    FpValue hero;
    Unit unit;
    Later later = {3, 0};
    make_unit(&unit, 5);
    OK(fp_arena_create(&old));
    OK(fp_arena_create(&next));
    OK(fp_arena_add_value(old, "hero", &UNIT, &unit, sizeof unit, &hero));
    OK(fp_arena_add_value(next, "hero", &LATER, &later, sizeof later, &hero));

    size_t count;
    FAILS(fp_arena_save_world(old, NULL, 0, &count), CAPACITY, "holds 0");
    uint8_t *bytes = malloc(count);
    OK(fp_arena_save_world(old, bytes, count, &count));
    CHECK(fp_arena_load_world(next, bytes, count - 1) == FP_STATUS_INVALID);
    OK(fp_arena_load_world(next, bytes, count));
    free(bytes);

    char changes[256];
    OK(fp_value_get(next, hero, &later, sizeof later));
    OK(fp_arena_get_load_changes(next, changes, sizeof changes, &count));
    CHECK(later.armour == 3 && later.health == 5);
    CHECK(strstr(changes, "hero.armour") && strstr(changes, "hero.path"));
    FAILS(fp_value_get(old, hero, &later, sizeof later), STALE, "no such value");
    OK(fp_arena_destroy(old));
    OK(fp_arena_destroy(next));
}

static void a_wrong_description_or_value_is_refused(void) {
    FpArena arena;
    FpList list;
    OK(fp_arena_create(&arena));
    FpField fields[3];
    FpType type = FP_STRUCT(Unit, fields);

    memcpy(fields, UNIT_FIELDS, sizeof fields);
    fields[1].element = &FP_U16;
    FAILS(fp_arena_add_list(arena, "units", &type, &list), INVALID, "units.health takes 4 bytes");
    fields[1] = fields[0];
    FAILS(fp_arena_add_list(arena, "units", &type, &list), INVALID, "out of order");
    fields[1] = UNIT_FIELDS[1];
    type.count = 2;
    FAILS(fp_arena_add_list(arena, "units", &type, &list), INVALID, "in no field");
    fields[0] = (FpField){"itself", 0, sizeof(Unit), 0, &type};
    FAILS(fp_arena_add_list(arena, "units", &type, &list), INVALID, "nests deeper");
    type.kind = 99;
    FAILS(fp_arena_add_list(arena, "units", &type, &list), INVALID, "99 is no FpTypeKind");

    OK(fp_arena_add_list(arena, "units", &UNIT, &list));
    FAILS(fp_arena_add_list(arena, "units", &UNIT, &list), INVALID, "installed already");
    uint8_t bytes[sizeof(Unit)] = {2};
    FAILS(fp_list_add(arena, list, bytes, sizeof bytes), INVALID, "units.alive is neither");
    FAILS(fp_list_add(arena, list, bytes, 8), INVALID, "takes 40 bytes, and 8 were given");
    OK(fp_arena_destroy(arena));
}

void test_state(void) {
    lists_and_pools_keep_what_they_are_given();
    a_snapshot_restores_and_a_diff_names_the_field();
    a_saved_world_loads_into_a_changed_type();
    a_wrong_description_or_value_is_refused();
}
