// Sumo: discs push each other and some crates out of a ring. It is also written in Rust and in C#.
#ifndef SUMO_H
#define SUMO_H

#include <fp.h>

// Returns the status of a call that fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        FpStatus status_ = (call);                                                                 \
        if (status_ != FP_STATUS_OK) return status_;                                               \
    } while (0)

// Its configuration is how many crates there are at first, and its command where to drop one. Its
// event is the seat that fell, and its outcome the falls of all players.
extern const FpGameDef SUMO;

// Plays every local seat from a script.
FpStatus sumo_controls(void *context, const FpPrompt *prompt, void *input);

#endif
