// imf::sum, dot and row_sums beside CUB's plain reductions, whose workspace is made beforehand.

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <algorithm>
#include <cstdio>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <imf-sum.hpp>
#include <limits>

constexpr size_t LONGEST = 1 << 28;

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s\n", cudaGetErrorString(status));
  exit(3);
}

// Random signs and fractions, and exponents spread evenly over the `binades` around 1.
template <class T> __global__ void fill(T *x, int binades, unsigned long long seed) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  unsigned long long bits = i + seed * LONGEST;
  for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
  const T size = ldexp(1 + (bits >> 12) * 0x1p-52, int((bits >> 20) % binades) - binades / 2);
  x[i] = bits >> 11 & 1 ? -size : size;
}

// The median time of a call on an idle stream, in microseconds.
template <class Call> float microseconds(Call call) {
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  float times[9];
  for (float &time : times) {
    check(cudaEventRecord(start));
    check(call());
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    check(cudaEventElapsedTime(&time, start, stop));
  }
  std::sort(times, times + 9);
  return 1000 * times[4];
}

template <class T> struct Product {
  const T *x, *y;
  __host__ __device__ T operator()(int i) const { return x[i] * y[i]; }
};

struct RowStart {
  int columns;
  __host__ __device__ int operator()(int row) const { return row * columns; }
};

template <class T> void measure(const char *format) {
  T *x, *y, *out;
  void *space;
  size_t room = 1 << 24;
  for (T **array : {&x, &y, &out}) check(cudaMalloc(array, (LONGEST + 1) * sizeof(T)));
  check(cudaMalloc(&space, room));
  const auto counting = thrust::make_counting_iterator(0);
  const auto products = thrust::make_transform_iterator(counting, Product<T>{x, y});
  for (const int binades : {2 * std::numeric_limits<T>::max_exponent - 2, 20}) {
    fill<<<LONGEST / 256, 256>>>(x, binades, 1);
    fill<<<LONGEST / 256, 256>>>(y, binades, 2);
    const auto row = [&](const char *job, int n, auto exact, auto plain) {
      const float ours = microseconds(exact), theirs = microseconds(plain);
      printf("%s\t%s\t%d\t%d\t%.1f\t%.1f\t%.3f\n", format, job, binades, n, ours, theirs,
             theirs / ours);
    };
    for (const int n : {1 << 10, 1 << 16, 1 << 20, 1 << 24, 1 << 26, 1 << 28}) {
      if (binades != 20 && n < 1 << 26) continue;
      row(
          "sum", n, [&] { return imf::sum(0, x, n, out); },
          [&] { return cub::DeviceReduce::Sum(space, room, x, out, n); });
      row(
          "dot", n, [&] { return imf::dot(0, x, y, n, out); },
          [&] { return cub::DeviceReduce::Sum(space, room, products, out, n); });
    }
    if (binades != 20) continue;
    row(
        "sum, unaligned", LONGEST, [&] { return imf::sum(0, x + 1, LONGEST, out); },
        [&] { return cub::DeviceReduce::Sum(space, room, x + 1, out, int(LONGEST)); });
    for (const int columns : {16, 256, 4096, 1 << 20}) {
      const int rows = (1 << 24) / columns;
      const auto starts = thrust::make_transform_iterator(counting, RowStart{columns});
      row(
          "rows of 2^24", columns, [&] { return imf::row_sums(0, x, rows, columns, columns, out); },
          [&] {
            return cub::DeviceSegmentedReduce::Sum(space, room, x, out, rows, starts, starts + 1);
          });
    }
  }
  for (void *array : std::initializer_list<void *>{x, y, out, space}) check(cudaFree(array));
}

int main() {
  printf("format\tjob\tbinades\tlength\timf, us\tCUB %d, us\tratio\n", CUB_VERSION);
  measure<float>("f32");
  measure<double>("f64");
}
