// Memory and timing for the CUDA programs.
#pragma once

#include <vector>

#include "output.h"

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
  exit(3);
}

template <class T> T *to_device(const std::vector<T> &values) {
  T *copy;
  check(cudaMalloc(&copy, values.size() * sizeof(T)));
  check(cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

// Runs the kernels that `launch` starts, says how long they took, and saves their `results`.
template <class Launch> void finish(Launch launch, const void *results, size_t count, const char *path) {
  double start = seconds();
  launch();
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
  printf("%.1f ms\n", (seconds() - start) * 1e3);
  std::vector<float> values(count);
  check(cudaMemcpy(values.data(), results, count * sizeof(float), cudaMemcpyDeviceToHost));
  save(path, values.data(), count);
}
