// Every number is bit for bit Rust's.
#include "check.h"

#include <stdlib.h>

#define SAME(expected, found) CHECK(memcmp(expected, found, sizeof(found)) == 0)

static void check_arithmetic(const Fp *line) {
    Fp a = line[0], b = line[1];
    Fp found[] = {fp_add(a, b), fp_sub(a, b), fp_mul(a, b), fp_div(a, b), fp_rem(a, b)};
    SAME(line + 2, found);

    char text[24];
    size_t count;
    Fp parsed;
    OK(fp_format(a, text, sizeof text, &count));
    CHECK(count == strlen(text) + 1);
    CHECK(a == FP_UNSET || (fp_parse(text, &parsed) == FP_STATUS_OK && parsed == a));
}

static void check_functions(const Fp *line) {
    Fp a = line[0], b = line[1], c = line[2];
    Fp found[] = {fp_mul_div(a, b, c), fp_lerp(a, b, c), fp_floor(a),    fp_ceil(a),
                  fp_round(a),         fp_sqrt(a),       fp_exp(a),      fp_ln(a),
                  fp_pow(a, b),        fp_sin(a),        fp_cos(a),      fp_tan(a),
                  fp_asin(a),          fp_acos(a),       fp_atan2(a, b), fp_wrap_angle(a)};
    SAME(line + 3, found);
}

static void check_vec2(const Fp *line) {
    Fp a = line[0];
    FpVec2 u = {line[1], line[2]}, v = {line[3], line[4]};
    FpVec2 vectors[] = {fp_vec2_add(u, v),    fp_vec2_sub(u, v),
                        fp_vec2_mul(u, a),    fp_vec2_div(u, a),
                        fp_vec2_normalize(u), fp_rot2_rotate(fp_rot2_from_angle(a), v)};
    Fp numbers[] = {fp_vec2_cross(u, v), fp_vec2_dot(u, v), fp_vec2_length(u)};
    SAME(line + 5, vectors);
    SAME(line + 17, numbers);
}

static void check_vec3(const Fp *line) {
    Fp a = line[0];
    FpVec3 u = {line[1], line[2], line[3]}, v = {line[4], line[5], line[6]};
    FpVec3 vectors[] = {fp_vec3_add(u, v),
                        fp_vec3_sub(u, v),
                        fp_vec3_mul(u, a),
                        fp_vec3_div(u, a),
                        fp_vec3_cross(u, v),
                        fp_vec3_normalize(u),
                        fp_quat_rotate(fp_quat_from_axis_angle(u, a), v)};
    Fp numbers[] = {fp_vec3_dot(u, v), fp_vec3_length(u)};
    SAME(line + 7, vectors);
    SAME(line + 28, numbers);
}

static void check_rotations(const Fp *line) {
    Fp a = line[0], b = line[1], c = line[2];
    FpVec2 u = {line[3], line[4]}, v = {line[5], line[6]};
    FpRot2 from = fp_rot2_from_angle(a), to = fp_rot2_from_angle(b);
    FpRot2 plane[] = {fp_rot2_mul(from, to), fp_rot2_inverse(from), fp_rot2_normalize(from),
                      fp_rot2_slerp(from, to, c)};
    FpQuat arc = fp_quat_from_rotation_arc((FpVec3){u.x, u.y, a}, (FpVec3){v.x, v.y, b});
    FpQuat turn = fp_quat_from_axis_angle((FpVec3){u.x, u.y, a}, c);
    FpQuat space[] = {fp_quat_mul(arc, turn), fp_quat_inverse(arc), fp_quat_normalize(arc),
                      fp_quat_slerp(arc, turn, FP(0.5))};
    FpVec2 vectors[] = {fp_vec2_clamp_length_max(u, a), fp_vec2_lerp(u, v, a),
                        fp_vec2_move_towards(u, v, a)};
    Fp numbers[] = {fp_rot2_to_angle(from), fp_vec2_distance(u, v)};
    SAME(line + 7, plane);
    SAME(line + 15, space);
    SAME(line + 31, vectors);
    SAME(line + 37, numbers);
}

static void check_rng(const Fp *line) {
    FpRng rng = {(uint64_t)line[0]};
    uint64_t bits;
    int32_t whole;
    Fp number;
    OK(fp_rng_next_bits(&rng, &bits));
    OK(fp_rng_next_int(&rng, -5, 1000, &whole));
    OK(fp_rng_next_fp(&rng, line[1], line[2], &number));
    CHECK(bits == (uint64_t)line[3] && whole == line[4] && number == line[5]);
}

static void check_physics(const Fp *line) {
    CHECK(build_physics() == (uint64_t)line[0]);
}

static void check_vehicles(const Fp *line) {
    CHECK(build_vehicles() == (uint64_t)line[0]);
}

static void check_edits(const Fp *line) {
    CHECK(build_edits() == (uint64_t)line[0]);
}

static void check_navigation(const Fp *line) {
    CHECK(build_navigation() == (uint64_t)line[0]);
}

void test_vectors(FILE *vectors) {
    struct {
        const char *name;
        void (*check)(const Fp *line);
        int cases;
    } kinds[] = {
        {"arithmetic", check_arithmetic, 0},
        {"functions", check_functions, 0},
        {"vec2", check_vec2, 0},
        {"vec3", check_vec3, 0},
        {"rng", check_rng, 0},
        {"physics", check_physics, 0},
        {"navigation", check_navigation, 0},
        {"vehicles", check_vehicles, 0},
        {"edits", check_edits, 0},
        {"rotations", check_rotations, 0},
    };
    char text[1024];
    while (fgets(text, sizeof text, vectors)) {
        const char *name = strtok(text, " ");
        Fp line[40] = {0};
        for (size_t i = 0; i < FP_COUNT(line); i++) {
            const char *number = strtok(NULL, " ");
            if (number) line[i] = strtoll(number, NULL, 10);
        }
        for (size_t i = 0; i < FP_COUNT(kinds); i++) {
            if (strcmp(name, kinds[i].name) != 0) continue;
            kinds[i].check(line);
            kinds[i].cases++;
        }
    }
    for (size_t i = 0; i < FP_COUNT(kinds); i++) {
        CHECK(kinds[i].cases > 0);
    }
    CHECK(FP(-9.81) == fp_from_double(-9.81) && FP_PI == fp_acos(FP(-1)));
}
