// A signal's power at each frequency, in decibels, and last the sum of those.
#include "../device.cuh"
#include "chirp.h"

__global__ void transform(const float *samples, float *levels, int count) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k >= count) return;
  float real = 0, imaginary = 0, step = 3.1415927f * k / count;
  for (int i = 0; i < count; i++) {
    real += samples[i] * cosf(step * i);
    imaginary -= samples[i] * sinf(step * i);
  }
  levels[k] = 20 * log10f(hypotf(real, imaginary));
}

__global__ void total(float *levels, int count) {
  float sum = 0;
  for (int k = 0; k < count; k++) sum += levels[k];
  levels[count] = sum;
}

int main(int argc, char **argv) {
  int count = job_size(argc, argv, 1001);
  float *samples = to_device(chirp(count)), *levels = to_device(std::vector<float>(count + 1));
  auto launch = [&] {
    transform<<<(count + 127) / 128, 128>>>(samples, levels, count);
    total<<<1, 1>>>(levels, count);
  };
  finish(launch, levels, count + 1, argv[1]);
}
