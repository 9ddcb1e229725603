// Makes the calls of cases.inc in kernels, on the contents of the file `words`.

#include <cmath>
#include <complex>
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

int main() {
  sycl::queue queue;
  Word *words = sycl::malloc_shared<Word>(WORDS, queue);
  std::ifstream("words").read(reinterpret_cast<char *>(words), WORDS * sizeof(Word));
  launch<0>(queue, words);
  std::ofstream("results").write(reinterpret_cast<char *>(words), WORDS * sizeof(Word));
}
