// Random four-player rounds under the standard rules, turn by turn, in plain C: what the kernel is timed against.
// It has the kernel's advantages of bit masks, pdep and a fast generator.
//
//   cc -O3 -march=native playout.c -o playout && ./playout speed
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#ifdef __BMI2__
#include <immintrin.h>
#endif

typedef uint64_t Cards;  // Bit 16 * suit + rank - 1.

enum { PLAYERS = 4, PACK_SIZE = 51, COMET_POINTS = 18, ROUNDS = 2000000 };
static const Cards COMET = (Cards)1 << 24, PASS = (Cards)1 << 63, PACK = 0x1fff1fff1f7f1fff;

static uint64_t state = 2024;

static uint32_t random_below(uint32_t limit) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 32) * limit >> 32;
}

static Cards one_of(Cards cards) {
    uint32_t skip = random_below(__builtin_popcountll(cards));
#ifdef __BMI2__
    return _pdep_u64((Cards)1 << skip, cards);
#else
    while (skip--) cards &= cards - 1;
    return cards & -cards;
#endif
}

static int points_of(Cards cards) {
    int points = cards & COMET ? COMET_POINTS : 0;
    for (cards &= ~COMET; cards; cards &= cards - 1) points += __builtin_ctzll(cards) % 16 + 1;
    return points;
}

// Returns the cards that the losers are left with.
static Cards play_round(long long *moves) {
    Cards hands[PLAYERS] = {0}, undealt = PACK;
    for (int dealt = 0; dealt < PACK_SIZE; dealt++) {
        Cards card = one_of(undealt);
        hands[dealt % PLAYERS] |= card;
        undealt &= ~card;
    }

    Cards held = PACK, needed = 0;  // With no card needed, the seat leads.
    for (unsigned seat = 0;;) {
        Cards hand = hands[seat];
        Cards move = one_of(needed ? (hand & needed ? needed : PASS) | (hand & COMET) : hand);
        ++*moves;
        if (move != PASS) {
            held &= ~move;
            hands[seat] = hand & ~move;
            if (!hands[seat]) return held;
            needed = move == COMET ? 0 : move << 1 & held;
        }
        if (needed) seat = (seat + 1) % PLAYERS;
    }
}

int main(int count, char **arguments) {
    if (count != 2 || strcmp(arguments[1], "speed") != 0) {
        fputs("usage: playout speed\n", stderr);
        return 2;
    }
    long long moves = 0, points = 0;
    struct timespec began, ended;
    timespec_get(&began, TIME_UTC);
    for (int round = 0; round < ROUNDS; round++) points += points_of(play_round(&moves));
    timespec_get(&ended, TIME_UTC);
    double seconds = (ended.tv_sec - began.tv_sec) + (ended.tv_nsec - began.tv_nsec) / 1e9;
    printf("{\"rounds_per_second\": %.0f, \"moves_per_second\": %.0f, \"mean_points\": %.2f}\n", ROUNDS / seconds,
           moves / seconds, (double)points / ROUNDS);
    return 0;
}
