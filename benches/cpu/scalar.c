// Nanoseconds a call of ten common functions, in imf's shared library and in the C library.
#include <imf.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Too many for the branch predictor to learn.
enum { CALLS = 1 << 16, REPEATS = 30 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static double uniform(double low, double high) { return low + drand48() * (high - low); }

static double logarithms;
static int compared;

#define KEEP_BEST(best, call)                       \
  {                                                 \
    double start = now();                           \
    for (int i = 0; i < CALLS; i++) out[i] = call;  \
    __asm__ volatile("" : : "r"(out) : "memory");   \
    best = fmin(best, (now() - start) / CALLS);     \
  }

#define COMPARE(T, name, low, high, ...)                                          \
  {                                                                               \
    static T x[CALLS], y[CALLS], out[CALLS];                                      \
    double ours = INFINITY, theirs = INFINITY;                                    \
    for (int i = 0; i < CALLS; i++) x[i] = uniform(low, high), y[i] = uniform(-8, 8); \
    for (int repeat = 0; repeat < REPEATS; repeat++) {                            \
      KEEP_BEST(ours, __imf_##name(__VA_ARGS__))                                  \
      KEEP_BEST(theirs, name(__VA_ARGS__))                                        \
    }                                                                             \
    printf("%-6s %6.2f %6.2f %6.2f\n", #name, ours, theirs, ours / theirs);       \
    logarithms += log(ours / theirs), compared++;                                 \
  }

#define BOTH(name, ...) COMPARE(float, name##f, __VA_ARGS__) COMPARE(double, name, __VA_ARGS__)

int main(void) {
  printf("ns a call: imf, the C library, and their ratio\n");
  BOTH(exp, -20, 20, x[i])
  BOTH(log, 0.01, 100, x[i])
  BOTH(sin, -10, 10, x[i])
  BOTH(cos, -10, 10, x[i])
  BOTH(pow, 0.01, 100, x[i], y[i])
  printf("geometric mean %.2f\n", exp(logarithms / compared));
}
