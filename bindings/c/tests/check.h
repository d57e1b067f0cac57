// What the tests share.
#ifndef CHECK_H
#define CHECK_H

#include "../sumo/sumo.h"

#include <stdio.h>
#include <string.h>

void check(bool holds, const char *claim, const char *file, int line);

#define CHECK(claim) check(claim, #claim, __FILE__, __LINE__)
#define OK(call) check((call) == FP_STATUS_OK, #call, __FILE__, __LINE__)

// The call fails with this status, and its message has these words.
#define FAILS(call, status, words)                                                                 \
    check((call) == FP_STATUS_##status && strstr(fp_last_error(), words), #call, __FILE__, __LINE__)

// Declares a definition with its defaults.
#define DEF(Type, name, init)                                                                      \
    Type name;                                                                                     \
    OK(init(&(name), sizeof(name)))

#define V2(x, y) ((FpVec2){FP(x), FP(y)})
#define V3(x, y, z) ((FpVec3){FP(x), FP(y), FP(z)})

bool is_near(Fp found, Fp expected, Fp tolerance);
uint64_t hash_of(FpArena arena);
// Destroys an arena, and returns its hash.
uint64_t finish(FpArena arena);
FpSessionInfo info_of(FpSession session);
FpArena view_of(FpSession session, FpView view);
FpEvent next_event(FpSession session);
FpSetup sumo_setup(uint32_t players);

// The hashes of the worlds in `bindings/rust`.
uint64_t build_physics(void);
uint64_t build_edits(void);
uint64_t build_vehicles(void);
uint64_t build_navigation(void);

void test_vectors(FILE *vectors);
void test_state(void);
void test_physics(void);
void test_navigation(void);
void test_game(void);
void test_sessions(void);
void test_network(void);
void test_misuse(void);

#endif
