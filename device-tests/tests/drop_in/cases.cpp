// Makes the calls of cases.inc in kernels, on the contents of the file `words`. With RULES and an
// argument, it checks those of rules.h instead.

#include <cmath>
#include <complex>
#include <cstdio>
#include <fstream>
#include <random>
#include <sycl/sycl.hpp>

#include "cases.h"

using sycl::half;

static_assert(std::fabs(-1.f) == 1 && std::fmax(1.f, 2.f) == 2);

template <int Group> void calls(Word *words, size_t row);
#define ROW row
#define CASE(index) extern "C" SYCL_EXTERNAL void case_##index(Word *words, size_t row)
#define KERNEL(group) template <> void calls<group>(Word * words, size_t row)
#ifdef __SYCL_DEVICE_ONLY__
#include "cases.inc"
#else
template <int Group> void calls(Word *, size_t) {}
#endif

template <int Group> void launch(sycl::queue &queue, Word *words) {
  queue.parallel_for(sycl::nd_range<1>(ROWS, 64), [=](sycl::nd_item<1> item) {
    calls<Group>(words, item.get_global_id(0));
  }).wait_and_throw();
  if constexpr (Group + 1 < GROUPS) launch<Group + 1>(queue, words);
}

#if defined(RULES) && defined(__SYCL_DEVICE_ONLY__)
#define BITS sycl::bit_cast<unsigned>
#define POINT(n) vec<T, n>
#define HALF_POWR half_precision::powr
#define NATIVE_POWR native::powr
namespace sycl {
#include "rules.inc"
} // namespace sycl
#else
namespace sycl {
int failed_rule() { return 0; }
} // namespace sycl
#endif

int check_rules(sycl::queue &queue) {
  int *line = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *line = sycl::failed_rule(); }).wait_and_throw();
  if (*line) std::fprintf(stderr, "line %d of rules.h fails\n", *line);
  return *line != 0;
}

int main(int count, char **) {
  sycl::queue queue;
  if (count > 1) return check_rules(queue);

  Word *words = sycl::malloc_shared<Word>(WORDS, queue);
  std::ifstream("words").read(reinterpret_cast<char *>(words), WORDS * sizeof(Word));
  launch<0>(queue, words);
  std::ofstream("results").write(reinterpret_cast<char *>(words), WORDS * sizeof(Word));
}
