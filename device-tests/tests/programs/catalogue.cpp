// Makes the calls of calls.inc on the device and on the host, each on a copy of the file `words`.

#include "calls.hpp"

#include <cstring>
#include <fstream>
#include <xmmintrin.h>

template <int Group> void call_everywhere(sycl::queue &queue, Word *device, Word *host) {
  queue.parallel_for(sycl::nd_range<1>(ROWS, 64), [=](sycl::nd_item<1> item) {
    call_group<Group>(device, item.get_global_id(0));
  }).wait_and_throw();
  for (size_t row = 0; row < ROWS; row++) call_group<Group>(host, row);
  if constexpr (Group + 1 < GROUPS) call_everywhere<Group + 1>(queue, device, host);
}

int main() {
  // Flush to zero, and denormals are zero.
  _mm_setcsr(_mm_getcsr() | 0x8040);
  sycl::queue queue;
  Word *device = sycl::malloc_shared<Word>(WORDS, queue), *host = new Word[WORDS];
  const size_t size = WORDS * sizeof(Word);
  std::ifstream("words").read(reinterpret_cast<char *>(host), size);
  std::memcpy(device, host, size);
  call_everywhere<0>(queue, device, host);
  std::ofstream("device").write(reinterpret_cast<char *>(device), size);
  std::ofstream("host").write(reinterpret_cast<char *>(host), size);
}
