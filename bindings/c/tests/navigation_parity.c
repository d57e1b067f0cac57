// The navigation of `bindings/rust/src/bin/vectors/worlds.rs`. A field or a default that reaches
// the engine otherwise than Rust's does gives another hash.
#include "check.h"

static FpNav add_navigations(FpArena arena) {
    uint8_t cells[8][16];
    for (int z = 0; z < 8; z++) {
        for (int x = 0; x < 16; x++) {
            cells[z][x] = x == 8 && z != 1 ? 0 : x == 3 ? 2 : 1;
        }
    }
    FpNavMesh mesh;
    OK(fp_nav_mesh_bake_grid((uint8_t *)cells, sizeof cells, 16, V2(-1, -2), FP(2), FP(0.25),
                             &mesh));
    DEF(FpNavDef, def, fp_nav_def_init);
    def.tick_rate = 30;
    def.step_budget = 900;
    def.carve_budget = 50;
    def.horizon = FP(2);
    def.patience = FP(3);
    FpNav land, sea;
    OK(fp_arena_add_nav(arena, "land", mesh, &def, &land));
    OK(fp_arena_add_nav(arena, "sea", mesh, NULL, &sea));
    OK(fp_nav_mesh_destroy(mesh));
    return land;
}

static void change_surface(FpArena arena, FpNav nav) {
    DEF(FpObstacleDef, rectangle, fp_obstacle_def_init);
    FpObstacleDef circle = rectangle;
    rectangle.position = V3(9, 0, 5);
    rectangle.half_extents = V2(1, 2);
    rectangle.angle = FP(0.5);
    rectangle.height = FP(3);
    circle.position = V3(22, 0, 5);
    circle.radius = FP(1);
    FpObstacleId obstacle;
    OK(fp_nav_add_obstacle(arena, nav, &rectangle, &obstacle));
    OK(fp_nav_add_obstacle(arena, nav, &circle, &obstacle));

    DEF(FpLinkDef, def, fp_link_def_init);
    def.start = V3(14, 0, 11);
    def.end = V3(18, 0, 11);
    def.cost = FP(1);
    def.area = 3;
    def.one_way = true;
    def.traversal = FP_TRAVERSAL_INSTANT;
    FpLinkId link;
    OK(fp_nav_add_link(arena, nav, &def, &link));
}

static void take_changes_back(FpArena arena, FpNav nav) {
    DEF(FpObstacleDef, circle, fp_obstacle_def_init);
    FpObstacleId obstacle;
    circle.radius = FP(1);
    circle.position = V3(22, 0, 9);
    OK(fp_nav_add_obstacle(arena, nav, &circle, &obstacle));
    circle.position.x = FP(24);
    OK(fp_nav_set_obstacle(arena, nav, obstacle, &circle));
    OK(fp_nav_add_obstacle(arena, nav, &circle, &obstacle));
    OK(fp_nav_remove_obstacle(arena, nav, obstacle));

    DEF(FpLinkDef, def, fp_link_def_init);
    FpLinkId link;
    def.end.x = FP(1);
    OK(fp_nav_add_link(arena, nav, &def, &link));
    OK(fp_nav_set_link_open(arena, nav, link, false));
    OK(fp_nav_add_link(arena, nav, &def, &link));
    OK(fp_nav_remove_link(arena, nav, link));
    OK(fp_nav_set_region_open(arena, nav, 7, false));
}

uint64_t build_navigation(void) {
    FpArena arena;
    OK(fp_arena_create(&arena));
    FpNav nav = add_navigations(arena);

    DEF(FpAgentDef, def, fp_agent_def_init);
    OK(fp_nav_add_area_costs(arena, nav, (Fp[]){FP(1), FP(4), FP(-1)}, 3, &def.costs));
    def.radius = FP(0.25);
    def.speed = FP(5);
    def.acceleration = FP(20);
    def.arrival_distance = FP(0.5);
    def.user_data = 3;
    def.layers = 2;
    def.avoids = 6;
    def.priority = 4;
    FpAgentId agents[3];
    OK(fp_nav_add_agent(arena, nav, V3(1, 0, 9), &def, &agents[0]));
    OK(fp_nav_add_agent(arena, nav, V3(2, 0, 2), NULL, &agents[1]));
    OK(fp_nav_add_agent(arena, nav, V3(3, 0, 5), NULL, &agents[2]));
    change_surface(arena, nav);

    OK(fp_nav_set_group_goal(arena, nav, agents, 2, V3(27, 0, 9), FP_FORMATION_KEPT));
    OK(fp_nav_follow(arena, nav, agents[2], agents[0]));
    for (int tick = 0; tick < 120; tick++) {
        OK(fp_nav_step(arena, nav));
    }
    OK(fp_nav_steer(arena, nav, agents[0], V3(1, 0, 0)));
    OK(fp_nav_stop(arena, nav, agents[2]));
    OK(fp_nav_teleport(arena, nav, agents[1], V3(4, 0, 4)));
    OK(fp_nav_follow_body(arena, nav, agents[2], V3(5, 0, 5)));
    OK(fp_agent_def_init(&def, sizeof def));
    OK(fp_nav_set_agent(arena, nav, agents[0], &def));
    take_changes_back(arena, nav);
    return finish(arena);
}
