// Eigen in a CUDA kernel.
#include "../device.cuh"
#include "reach.h"

__global__ void poses(float *polar, int count) {
  int pose = blockIdx.x * blockDim.x + threadIdx.x;
  if (pose < count) reach(pose, polar + 3 * pose);
}

int main(int argc, char **argv) {
  int count = job_size(argc, argv, 5000);
  float *polar = to_device(std::vector<float>(3 * count));
  finish([&] { poses<<<(count + 127) / 128, 128>>>(polar, count); }, polar, 3 * count, argv[1]);
}
