#include <imf-sync.h>
#include <sycl/sycl.hpp>

#define DEVICE
#define GLOBAL
#define LOCAL
#define POPCOUNT sycl::popcount
#include "host.h"
#include "kernel.h"

int main() {
  sycl::queue queue;
  Job *job = sycl::malloc_shared<Job>(1, queue);
  prepare(job);
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> bins(BINS, handler);
    handler.parallel_for(sycl::nd_range<1>(THREADS, BLOCK),
                         [=](sycl::nd_item<1>) IMF_WARP_KERNEL { survey(job, &bins[0]); });
  }).wait_and_throw();
  report(job);
  sycl::free(job, queue);
}
