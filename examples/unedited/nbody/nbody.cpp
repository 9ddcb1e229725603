// nbody.cu in SYCL.
#include <sycl/sycl.hpp>

#include "../output.h"
#include "galaxy.h"

int main(int argc, char **argv) {
  int count = job_size(argc, argv, 500);
  sycl::queue queue{sycl::property::queue::in_order()};
  Body *bodies[2] = {sycl::malloc_shared<Body>(count, queue), sycl::malloc_shared<Body>(count, queue)};
  queue.copy(galaxy(count).data(), bodies[0], count).wait();
  for (int t = 0; t < STEPS; t++) {
    Body *before = bodies[t % 2], *after = bodies[1 - t % 2];
    queue.parallel_for(count, [=](sycl::id<1> i) {
      Body b = before[i];
      float ax = 0, ay = 0, az = 0;
      for (int j = 0; j < count; j++) {
        float dx = before[j].x - b.x, dy = before[j].y - b.y, dz = before[j].z - b.z;
        float square = dx * dx + dy * dy + dz * dz + SOFTENING, inverse = sycl::rsqrt(square);
        float pull = sycl::native::exp(-0.1f * square) * inverse * inverse * inverse;
        ax += pull * dx, ay += pull * dy, az += pull * dz;
      }
      b.vx += DT * ax / count, b.vy += DT * ay / count, b.vz += DT * az / count;
      b.x += DT * b.vx, b.y += DT * b.vy, b.z += DT * b.vz;
      after[i] = b;
    });
  }
  queue.wait();
  save(argv[1], &bodies[STEPS % 2]->x, 6 * count);
}
