#include <imf-wmma.h>
using namespace nvcuda;
using sycl::half;

#define DEVICE
#define BARRIER sycl::group_barrier(sycl::ext::oneapi::this_work_item::get_work_group<1>())
#include "host.h"

#include "gemm.h"

int main() {
  constexpr int count = SIDE * SIDE;
  sycl::queue queue;
  half *factors = sycl::aligned_alloc_shared<half>(32, 2 * count, queue);
  float *d = sycl::aligned_alloc_shared<float>(32, count, queue);
  fill(factors, 2 * count);
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<Tiles> tiles(1, handler);
    sycl::nd_range<1> range(count / (TILE * TILE) * THREADS, THREADS);
    handler.parallel_for(range, [=](sycl::nd_item<1> item) IMF_WARP_KERNEL {
      gemm(factors, factors + count, d, SIDE, item.get_group(0), item.get_local_id(0), tiles[0]);
    });
  }).wait_and_throw();
  report(d, count);
  sycl::free(factors, queue);
  sycl::free(d, queue);
}
