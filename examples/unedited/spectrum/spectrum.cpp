// spectrum.cu in SYCL.
#include <sycl/sycl.hpp>

#include "../output.h"
#include "chirp.h"

int main(int argc, char **argv) {
  int count = job_size(argc, argv, 1001);
  sycl::queue queue{sycl::property::queue::in_order()};
  float *samples = sycl::malloc_device<float>(count, queue);
  float *levels = sycl::malloc_shared<float>(count + 1, queue);
  queue.copy(chirp(count).data(), samples, count).wait();
  queue.parallel_for(count, [=](sycl::id<1> id) {
    int k = id;
    float real = 0, imaginary = 0, step = 3.1415927f * k / count;
    for (int i = 0; i < count; i++) {
      real += samples[i] * sycl::cos(step * i);
      imaginary -= samples[i] * sycl::sin(step * i);
    }
    levels[k] = 20 * sycl::log10(sycl::hypot(real, imaginary));
  });
  queue.single_task([=] {
    float sum = 0;
    for (int k = 0; k < count; k++) sum += levels[k];
    levels[count] = sum;
  });
  queue.wait();
  save(argv[1], levels, count + 1);
}
