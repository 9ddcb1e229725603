// Reads sums from standard input: a count, then the bits of each term's two factors. For each it
// prints the bits of the sum of the first factors, of the products, and of 2^40 times the first
// term. It fails if any other way of adding them has another normal form.
// The macros T, BITS, SUM and CALL(job) give the format.

#include <assert.h>
#include <imf-sync.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = sizeof(SUM) / sizeof(imf_sum_word), RANKS = 5 };

static T next(void) {
  unsigned long long read;
  assert(scanf("%llx", &read) == 1);
  const BITS bits = (BITS)read;
  T x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static void print(const SUM *s) {
  const T x = CALL(result)(s);
  BITS bits;
  memcpy(&bits, &x, sizeof x);
  printf("%llx ", (unsigned long long)bits);
}

static void assert_equal(SUM a, SUM b) {
  CALL(normalize)(&a);
  CALL(normalize)(&b);
  assert(!memcmp(&a, &b, sizeof a));
}

// What 2^doublings additions of its words leave, none of which may overflow. Merges must agree.
static SUM multiplied(SUM s, int doublings) {
  SUM merged = s;
  for (int i = 0; i < doublings; i++) CALL(merge)(&merged, &merged);
  for (int i = 0; i < WORDS; i++)
    assert(!__builtin_mul_overflow(s.words[i], 1LL << doublings, &s.words[i]));
  assert_equal(s, merged);
  return s;
}

// The terms go backwards to random ranks, whose sums are added as integers.
static void add_up(size_t n, const T *x, const T *y) {
  SUM forwards = {{0}}, array = {{0}}, reduced = {{0}}, ranks[RANKS] = {{{0}}};
  for (size_t i = 0, j = n - 1; i < n; i++, j--) {
    if (y)
      CALL(add_product)(&forwards, x[i], y[i]),
          CALL(add_product)(&ranks[rand() % RANKS], y[j], x[j]);
    else
      CALL(add)(&forwards, x[i]), CALL(add)(&ranks[rand() % RANKS], x[j]);
  }
  if (y)
    CALL(add_dot)(&array, n, x, y);
  else
    CALL(add_array)(&array, n, x);
  for (int rank = 0; rank < RANKS; rank++) {
    CALL(normalize)(&ranks[rank]);
    for (int i = 0; i < WORDS; i++) reduced.words[i] += ranks[rank].words[i];
  }
  assert_equal(forwards, array);
  assert_equal(forwards, reduced);
  assert(!memcmp((T[]){CALL(result)(&forwards), CALL(result)(&array)},
                 (T[]){CALL(result)(&reduced), CALL(result)(&reduced)}, 2 * sizeof(T)));
  print(&forwards);
}

// Each way of passing the limit of terms gives NaN.
static void overflow(void) {
  SUM one = {{0}}, full = {{0}};
  CALL(add)(&one, 1);
  for (int i = 5; i < WORDS; i++) full.words[i] = one.words[i] ? LLONG_MAX : 0;
  SUM sums[4] = {full, full, full, one};
  const T ones[] = {1};
  CALL(add)(&sums[0], 1);
  CALL(add_product)(&sums[1], 1, 1);
  CALL(add_array)(&sums[2], 1, ones);
  for (int i = 0; i < 2300; i++) CALL(merge)(&sums[3], &sums[3]);
  for (int i = 0; i < 4; i++) assert(sums[i].words[0] > 0);
}

int main(void) {
  overflow();
  static T x[1 << 14], y[1 << 14];
  for (size_t n; scanf("%zu", &n) == 1; puts("")) {
    for (size_t i = 0; i < n; i++) x[i] = next(), y[i] = next();
    add_up(n, x, NULL);
    add_up(n, x, y);
    SUM one = {{0}}, product = {{0}};
    CALL(add)(&one, x[0]);
    CALL(add_product)(&product, x[0], y[0]);
    one = multiplied(one, 40);
    print(&one);
    // 2^20 ranks, each with 2^40 terms.
    product = multiplied(product, 40);
    CALL(normalize)(&product);
    multiplied(product, 20);
  }
}
