// What is read from a navigation, against geometry. `navigation_parity.c` covers writing.
#include "check.h"

// A room of 10 by 10, with a wall from (4, 0) to (6, 5).
static FpNavMesh bake_room(void) {
    uint8_t cells[100];
    for (int i = 0; i < 100; i++) {
        cells[i] = i % 10 < 4 || i % 10 >= 6 || i / 10 >= 5;
    }
    FpNavMesh baked, loaded;
    FAILS(fp_nav_mesh_bake_grid(cells, 99, 10, V2(0, 0), FP(1), 0, &baked), INVALID, "whole rows");
    OK(fp_nav_mesh_bake_grid(cells, 100, 10, V2(0, 0), FP(1), 0, &baked));

    uint8_t file[1024];
    size_t count;
    OK(fp_nav_mesh_save(baked, file, sizeof file, &count));
    OK(fp_nav_mesh_destroy(baked));
    CHECK(fp_nav_mesh_load(file, count - 1, &loaded) == FP_STATUS_INVALID);
    OK(fp_nav_mesh_load(file, count, &loaded));
    return loaded;
}

static FpNav install(FpArena *arena, FpNavMesh mesh) {
    FpNav nav;
    OK(fp_arena_create(arena));
    OK(fp_arena_add_nav(*arena, "land", mesh, NULL, &nav));
    OK(fp_nav_mesh_destroy(mesh));
    return nav;
}

static void a_path_and_an_agent_go_round_the_wall(void) {
    FpArena arena;
    FpNav nav = install(&arena, bake_room());
    FpVec3 from = V3(1, 0, 1), to = V3(9, 0, 1), points[4];
    FpPathInfo path;
    FpNavHit hit;
    size_t count;
    OK(fp_nav_find_path(arena, nav, from, to, points, FP_COUNT(points), &count));
    CHECK(count == 4 && points[1].x == FP(4) && points[1].z == FP(5));
    OK(fp_nav_measure_path(arena, nav, from, to, &path, sizeof path));
    CHECK(path.complete && path.length == FP(12));
    OK(fp_nav_cast_ray(arena, nav, from, to, &hit, sizeof hit));
    CHECK(hit.found && hit.distance == FP(3) && hit.normal.x == FP(-1));
    OK(fp_nav_move_along_surface(arena, nav, from, V3(5, 0, 2), points));
    CHECK(is_near(points[0].x, FP(4), FP(0.01)) && is_near(points[0].z, FP(2), FP(0.01)));

    FpAgentId agent;
    FpNavEvent event;
    OK(fp_nav_add_agent(arena, nav, from, NULL, &agent));
    OK(fp_nav_set_goal(arena, nav, agent, to));
    count = 0;
    // 12 m at 3 m/s takes 240 ticks.
    int ticks = 0;
    for (; count == 0 && ticks < 400; ticks++) {
        OK(fp_nav_step(arena, nav));
        OK(fp_nav_get_events(arena, nav, &event, sizeof event, 1, &count));
    }
    CHECK(ticks > 230 && count == 1 && event.kind == FP_NAV_EVENT_KIND_ARRIVED);

    FpAgentInfo info;
    OK(fp_nav_get_agents(arena, nav, &info, sizeof info, 1, &count));
    CHECK(info.agent.bits == agent.bits && info.status == FP_AGENT_STATUS_ARRIVED);
    CHECK(fp_vec3_distance(info.position, to) < FP(0.1));
    bool existed, exists;
    OK(fp_nav_contains_agent(arena, nav, agent, &existed));
    OK(fp_nav_remove_agent(arena, nav, agent));
    OK(fp_nav_contains_agent(arena, nav, agent, &exists));
    CHECK(existed && !exists);
    FAILS(fp_nav_get_agent(arena, nav, agent, &info, sizeof info), STALE, "no such agent");
    OK(fp_arena_destroy(arena));
}

static FpAgentInfo walk(FpArena arena, FpNav nav, FpAgentId agent, int ticks) {
    FpAgentInfo info;
    while (ticks-- > 0) {
        OK(fp_nav_step(arena, nav));
    }
    OK(fp_nav_get_agent(arena, nav, agent, &info, sizeof info));
    return info;
}

static void an_agent_waits_on_a_manual_link_until_it_is_finished(void) {
    FpArena arena;
    FpNav nav = install(&arena, bake_room());
    DEF(FpLinkDef, def, fp_link_def_init);
    def.traversal = FP_TRAVERSAL_MANUAL;
    def.start = V3(3, 0, 1);
    def.end = V3(7, 0, 1);
    FpLinkId link;
    FpAgentId agent;
    OK(fp_nav_add_link(arena, nav, &def, &link));
    OK(fp_nav_add_agent(arena, nav, V3(2, 0, 1), NULL, &agent));
    OK(fp_nav_set_goal(arena, nav, agent, V3(9, 0, 1)));
    FAILS(fp_nav_finish_link(arena, nav, agent), INVALID, "not on a link");

    FpAgentInfo info = walk(arena, nav, agent, 200);
    CHECK(info.status == FP_AGENT_STATUS_CROSSING && info.link.bits == link.bits);
    CHECK(info.position.x < FP(4));
    OK(fp_nav_finish_link(arena, nav, agent));
    info = walk(arena, nav, agent, 1);
    CHECK(fp_vec3_distance(info.position, def.end) < FP(0.1) && info.link.bits == 0);
    OK(fp_arena_destroy(arena));
}

static void a_baked_floor_keeps_the_radius_from_its_edge(void) {
    FpVec3 corners[] = {V3(0, 2, 0), V3(0, 2, 10), V3(10, 2, 10), V3(10, 2, 0)}, nearest;
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    DEF(FpBakeDef, def, fp_bake_def_init);
    def.radius = FP(1.5);
    def.cell_size = FP(0.25);
    FpNavMesh mesh;
    FAILS(fp_nav_mesh_bake(corners, 4, indices, 5, &def, &mesh), INVALID, "whole triangles");
    OK(fp_nav_mesh_bake(corners, 4, indices, 6, &def, &mesh));

    FpArena arena;
    FpNav nav = install(&arena, mesh);
    OK(fp_nav_get_nearest_point(arena, nav, V3(0, 2, 5), &nearest));
    CHECK(is_near(nearest.x, def.radius, 2 * def.cell_size) && is_near(nearest.y, FP(2), FP(0.2)));
    OK(fp_arena_destroy(arena));
}

void test_navigation(void) {
    a_path_and_an_agent_go_round_the_wall();
    an_agent_waits_on_a_manual_link_until_it_is_finished();
    a_baked_floor_keeps_the_radius_from_its_edge();
}
