// option.cu in SYCL, ported by hand in SYCLomatic's manner. Nothing here knows of imf.

#include <sycl/sycl.hpp>
#include <cmath>

#include "market.h"

// A number in (0, 1].
float uniform(unsigned n) {
  n *= 2654435761u;
  n = (n ^ n >> 15) * 2246822519u;
  return (((n ^ n >> 13) >> 8) + 1) * 0x1p-24f;
}

void simulate(float *payoffs, const sycl::nd_item<3> &item_ct1) {
  unsigned path = item_ct1.get_group(2) * item_ct1.get_local_range(2) + item_ct1.get_local_id(2);
  float drift = (RATE - VOLATILITY * VOLATILITY / 2) / STEPS;
  float spot = SPOT, sum = 0;
  for (unsigned step = 0; step < STEPS; step++) {
    unsigned n = 2 * (path * STEPS + step);
    float normal = sycl::sqrt(-2 * sycl::log(uniform(n))) * std::cos(6.2831853f * uniform(n + 1));
    spot *= sycl::native::exp(drift + VOLATILITY * sycl::rsqrt((float)STEPS) * normal);
    sum += spot;
  }
  payoffs[path] = sycl::exp(-RATE) * sycl::fmax(sum / STEPS - STRIKE, 0.0f);
}

int main() try {
  sycl::device dev_ct1;
  sycl::queue q_ct1(dev_ct1, sycl::property_list{sycl::property::queue::in_order()});
  float *payoffs = sycl::malloc_shared<float>(PATHS, q_ct1);
  q_ct1.parallel_for(
      sycl::nd_range<3>(sycl::range<3>(1, 1, PATHS / BLOCK) * sycl::range<3>(1, 1, BLOCK),
                        sycl::range<3>(1, 1, BLOCK)),
      [=](sycl::nd_item<3> item_ct1) { simulate(payoffs, item_ct1); });
  q_ct1.wait_and_throw();
  report(payoffs);
  sycl::free(payoffs, q_ct1);
} catch (sycl::exception const &exc) {
  std::fprintf(stderr, "%s\n", exc.what());
  return 1;
}
