// Eigen in a SYCL kernel.
#include <sycl/sycl.hpp>

#include "../output.h"
#include "reach.h"

int main(int argc, char **argv) {
  int count = job_size(argc, argv, 5000);
  sycl::queue queue;
  float *polar = sycl::malloc_shared<float>(3 * count, queue);
  queue.parallel_for(count, [=](sycl::id<1> pose) { reach(pose, polar + 3 * pose[0]); }).wait();
  save(argv[1], polar, 3 * count);
}
