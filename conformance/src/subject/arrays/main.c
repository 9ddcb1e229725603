// JOB FUNCTION ROWS: reads a column of 64-bit words for each argument of a function, and prints
//   array, scalar   one for each result, from calls of every length, alignment and environment;
//   time            the least nanoseconds that imf takes for all rows, and then the C library;
//   name            nothing but the instruction set.
#define _GNU_SOURCE
#include "imf.c"

#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { LONGEST = 65, ROOM = 8 * LONGEST + 192, UNTOUCHED = 0xa5, REPEATS = 10 };

typedef void Caller(size_t first, size_t n, void *const *columns);
typedef struct {
  Caller *array, *scalar, *peer;
  int inputs, columns, sizes[IMF_MOST_COLUMNS];
} Function;

#include "functions.h"

// The default, flushing, rounding up, and all of flushing, truncating and trapping.
#if defined(__x86_64__)
static const unsigned ENVIRONMENTS[] = {0x1f80, 0x9fc0, 0x5f80, 0xe040};
#elif defined(__aarch64__)
static const unsigned ENVIRONMENTS[] = {0, 0x1000000, 0x400000, 0x3c00000};
#else
static const unsigned ENVIRONMENTS[] = {0, 0, 0, 0};
#endif

static uint64_t *words[IMF_MOST_COLUMNS];

static void require(bool holds, const char *fault) {
  if (!holds) fprintf(stderr, "%s\n", fault), exit(1);
}

// Between words and the values of a column, both little-endian. They touch 8 bytes at each value.
static void pack(char *to, const uint64_t *from, size_t n, int size) {
  for (size_t i = 0; i < n; i++) memcpy(to + i * size, from + i, 8);
}
static void unpack(uint64_t *to, const char *from, size_t n, int size) {
  for (size_t i = 0; i < n; i++) memcpy(to + i, from + i * size, 8), to[i] &= ~0ull >> (64 - 8 * size);
}

// The counts of lengths, offsets, environments and placings have no common factor.
static void call_piece(const Function *f, Caller *caller, size_t turn, size_t first, size_t n) {
  static _Alignas(64) char room[IMF_MOST_COLUMNS][ROOM];
  char *columns[IMF_MOST_COLUMNS];
  for (int c = 0; c < f->columns; c++) {
    int size = f->sizes[c], input = c - f->inputs;
    bool is_in_place = turn % 5 < 2 && 0 <= input && input < f->inputs && f->sizes[input] == size;
    columns[c] = is_in_place ? columns[input] : room[c] + 8 + (turn + c) % 13 * size;
    if (c < f->inputs) pack(columns[c], words[c] + first, n, size);
    memset(columns[c] - 8, UNTOUCHED, 8), memset(columns[c] + n * size, UNTOUCHED, 64);
  }
  imf_environment set = ENVIRONMENTS[turn % 7 % 4], after, usual = ENVIRONMENTS[0];
  IMF_WRITE_ENVIRONMENT(set);
  // One call at a time: Clang makes float conversions of the shifts in a loop that it vectorises.
  if (caller == f->array) caller(0, n, (void *const *)columns);
  for (size_t i = 0; caller == f->scalar && i < n; i++) caller(i, i + 1, (void *const *)columns);
  IMF_READ_ENVIRONMENT(after);
  IMF_WRITE_ENVIRONMENT(usual);
  require(((after ^ set) & (caller == f->array ? ~0u : IMF_CONTROLS)) == 0, "the environment changed");
  for (int c = f->inputs; c < f->columns; c++) {
    const unsigned char *values = (unsigned char *)columns[c];
    require(values[-1] == UNTOUCHED && values[n * f->sizes[c]] == UNTOUCHED, "it wrote too much");
    unpack(words[c] + first, columns[c], n, f->sizes[c]);
  }
}

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1000000000ull + time.tv_nsec;
}

static void print_times(const Function *f, size_t rows) {
  Caller *sides[] = {f->array, f->peer};
  uint64_t best[] = {UINT64_MAX, UINT64_MAX};
  void *columns[IMF_MOST_COLUMNS];
  for (int c = 0; c < f->columns; c++) {
    pack(columns[c] = calloc(rows, 8), words[c], rows, f->sizes[c]);
  }
  for (int turn = 0; turn < 2 * REPEATS; turn++) {
    uint64_t start = now(), *least = &best[turn % 2];
    if (sides[turn % 2]) sides[turn % 2](0, rows, columns);
    uint64_t taken = now() - start + 1;
    if (taken < *least) *least = taken;
  }
  fwrite(best, 8, f->peer ? 2 : 1, stdout);
}

int main(int count, char **arguments) {
  require(count == 4, "it takes JOB FUNCTION ROWS");
  const char *job = arguments[1];
  const Function *f = &FUNCTIONS[atoi(arguments[2])];
  const size_t rows = atol(arguments[3]);
  if (!strcmp(job, "name")) return printf("%s", imf_instruction_set()) < 0;
  for (int c = 0; c < f->columns; c++) {
    require((words[c] = calloc(rows, 8)) != NULL, "there is no memory");
    require(c >= f->inputs || fread(words[c], 8, rows, stdin) == rows, "the inputs are cut short");
  }
  if (!strcmp(job, "time")) return print_times(f, rows), 0;
  for (size_t turn = 0, first = 0, n; first < rows; turn++, first += n) {
    n = LONGEST - turn % (LONGEST + 1);
    if (n > rows - first) n = rows - first;
    call_piece(f, strcmp(job, "array") ? f->scalar : f->array, turn, first, n);
  }
  for (int c = f->inputs; c < f->columns; c++) fwrite(words[c], 8, rows, stdout);
  return 0;
}
