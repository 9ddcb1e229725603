// Kernels that are compiled and never launched: the test takes their SPIR-V.

#include "calls.hpp"

// A record of an expression holds its result, two floats and two doubles.
struct Operands {
  float x, y;
  double u, v;
  Operands(Word *r) : x(Slot{r + 1}), y(Slot{r + 2}), u(Slot{r + 3}), v(Slot{r + 4}) {}
};

template <int> class group;
template <int> class expression;

template <int Group> void submit_groups(sycl::queue &queue, Word *words) {
  queue.parallel_for<group<Group>>(sycl::nd_range<1>(ROWS, 64), [=](sycl::nd_item<1> item) {
    call_group<Group>(words, item.get_global_id(0));
  });
  if constexpr (Group + 1 < GROUPS) submit_groups<Group + 1>(queue, words);
}

#define EXPRESSION(number, ...)                                                                    \
  queue.parallel_for<expression<number>>(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {   \
    Word *r = words + 5 * item.get_global_id(0);                                                   \
    auto [x, y, u, v] = Operands(r);                                                               \
    store(r, __VA_ARGS__);                                                                         \
  });

int main() {
  sycl::queue queue;
  Word *words = sycl::malloc_shared<Word>(WORDS, queue);
  submit_groups<0>(queue, words);
#include "expressions.inc"
}
