// What the solver is timed against: alpha-beta search with a transposition table, move ordering and null windows,
// for two players under the standard rules.
//
//   cc -O3 -march=native solve.c -o reference
//   echo "STARTER OTHER" | ./reference solve
//
// A hand is a decimal bit mask, with a card at bit 16 * suit + rank - 1. Each answer is a line: value, nodes, seconds.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef uint64_t Cards;

#define COMET ((Cards)1 << 24)
#define IN_EVERY_SUIT(ranks) ((ranks) * UINT64_C(0x0001000100010001))
#define TABLE_BITS 22
#define UNBOUNDED 1000

// What is known of a lead. The key stands in for the hands.
typedef struct {
    uint64_t key;
    int16_t at_least, at_most;
    uint8_t best_card;
} Known;

static Known *table;
static uint64_t nodes;

static int count(Cards cards) { return __builtin_popcountll(cards); }

static int points(Cards cards) {
    Cards plain = cards & ~COMET;
    return count(plain & IN_EVERY_SUIT(0x1555)) + count(plain & IN_EVERY_SUIT(0x0666)) * 2 +
           count(plain & IN_EVERY_SUIT(0x1878)) * 4 + count(plain & IN_EVERY_SUIT(0x1f80)) * 8 + (plain != cards) * 18;
}

static uint64_t hash(Cards mine, Cards theirs) {
    uint64_t mixed = mine * UINT64_C(0xbf58476d1ce4e5b9);
    return (mixed ^ mixed >> 31 ^ theirs) * UINT64_C(0x94d049bb133111eb);
}

// Each search asks whether the holder of `mine` can get `goal`. A result of `goal` or more is a lower bound on the
// value, and any other is an upper bound.
static int search_lead(Cards mine, Cards theirs, int goal);
static int search_turn(Cards mine, Cards theirs, Cards needed, int goal);

static int search_card(Cards mine, Cards theirs, Cards card, int goal) {
    mine &= ~card;
    if (!mine) return points(theirs);
    Cards needed = card == COMET ? 0 : card << 1 & (mine | theirs);
    return needed ? -search_turn(theirs, mine, needed, 1 - goal) : search_lead(mine, theirs, goal);
}

static int search_turn(Cards mine, Cards theirs, Cards needed, int goal) {
    int plain = mine & needed ? search_card(mine, theirs, needed, goal) : -search_turn(theirs, mine, needed, 1 - goal);
    if (plain >= goal || !(mine & COMET)) return plain;
    int wild = search_card(mine, theirs, COMET, goal);
    return wild > plain ? wild : plain;
}

// A lead looks good if it sheds my cards and not theirs, and if the lead comes back to me. The Comet is tried last.
static int promise(Cards mine, Cards theirs, Cards card) {
    if (card == COMET) return -UNBOUNDED;
    Cards live = (mine | theirs) & ~COMET;
    Cards beyond = (live + card) & ~live;
    Cards sequence = beyond - card;
    return count(sequence & mine) - 2 * count(sequence & theirs) + (beyond >> 1 & mine ? 6 : 0);
}

static int search_lead(Cards mine, Cards theirs, int goal) {
    nodes++;
    Known known = {hash(mine, theirs), -points(mine), points(theirs), 63};
    if (known.at_least >= goal) return known.at_least;
    if (known.at_most < goal) return known.at_most;
    Known *slot = &table[known.key >> (64 - TABLE_BITS)];
    if (slot->key == known.key) {
        known = *slot;
        if (known.at_least >= goal) return known.at_least;
        if (known.at_most < goal) return known.at_most;
    }

    // A candidate is its promise and its bit in one number, so that sorting moves both.
    int candidates[52], total = 0;
    for (Cards left = mine; left; left &= left - 1) {
        int bit = __builtin_ctzll(left);
        int rating = bit == known.best_card ? UNBOUNDED : promise(mine, theirs, (Cards)1 << bit);
        int candidate = (rating + UNBOUNDED) * 64 + 63 - bit, place = total++;
        for (; place && candidates[place - 1] < candidate; place--) candidates[place] = candidates[place - 1];
        candidates[place] = candidate;
    }

    int best = -UNBOUNDED;
    for (int tried = 0; tried < total && best < goal; tried++) {
        int bit = 63 - candidates[tried] % 64;
        int value = search_card(mine, theirs, (Cards)1 << bit, goal);
        if (value > best) best = value, known.best_card = bit;
    }
    if (best >= goal) known.at_least = best;
    else known.at_most = best;
    *slot = known;
    return best;
}

static int solve(Cards mine, Cards theirs) {
    int at_least = -points(mine), at_most = points(theirs);
    while (at_least < at_most) {
        int goal = at_most - (at_most - at_least) / 2;
        int bound = search_lead(mine, theirs, goal);
        if (bound >= goal) at_least = bound;
        else at_most = bound;
    }
    return at_least;
}

int main(int argc, char **argv) {
    if (argc != 2 || strcmp(argv[1], "solve")) {
        fprintf(stderr, "usage: %s solve < deals\n", argv[0]);
        return 2;
    }
    Cards starter, other;
    while (scanf("%" SCNu64 " %" SCNu64, &starter, &other) == 2) {
        if (!(table = calloc((size_t)1 << TABLE_BITS, sizeof *table))) return 1;
        nodes = 0;
        clock_t began = clock();
        int value = solve(starter, other);
        printf("%d %" PRIu64 " %.6f\n", value, nodes, (double)(clock() - began) / CLOCKS_PER_SEC);
        free(table);
    }
    return 0;
}
