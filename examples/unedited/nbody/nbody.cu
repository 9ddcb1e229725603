// Bodies under a screened gravity, with every pair summed.
#include "../device.cuh"
#include "galaxy.h"

__global__ void step(const Body *before, Body *after, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  Body b = before[i];
  float ax = 0, ay = 0, az = 0;
  for (int j = 0; j < count; j++) {
    float dx = before[j].x - b.x, dy = before[j].y - b.y, dz = before[j].z - b.z;
    float square = dx * dx + dy * dy + dz * dz + SOFTENING, inverse = rsqrtf(square);
    float pull = __expf(-0.1f * square) * inverse * inverse * inverse;
    ax += pull * dx, ay += pull * dy, az += pull * dz;
  }
  b.vx += DT * ax / count, b.vy += DT * ay / count, b.vz += DT * az / count;
  b.x += DT * b.vx, b.y += DT * b.vy, b.z += DT * b.vz;
  after[i] = b;
}

int main(int argc, char **argv) {
  int count = job_size(argc, argv, 500);
  std::vector<Body> start = galaxy(count);
  Body *bodies[2] = {to_device(start), to_device(start)};
  auto launch = [&] {
    for (int t = 0; t < STEPS; t++)
      step<<<(count + 127) / 128, 128>>>(bodies[t % 2], bodies[1 - t % 2], count);
  };
  finish(launch, bodies[STEPS % 2], 6 * count, argv[1]);
}
