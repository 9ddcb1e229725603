// imf::sum, dot and row_sums beside CUB's plain reductions.

#include <algorithm>
#include <cstdio>
#include <imf-sum.hpp>

#include "peers.h"

constexpr int LONGEST = 1 << 28, RUNS = 41;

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
  const double size = ldexp(1 + (bits >> 12) * 0x1p-52, int((bits >> 20) % binades) - binades / 2);
  x[i] = T(bits >> 11 & 1 ? -size : size);
}

// The two take turns on an idle stream. Prints the median time of each call, and their ratio.
template <class Exact, class Plain> void compare(Exact exact, Plain plain) {
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  float times[2][RUNS];
  for (int run = 0; run < 2 * RUNS; run++) {
    check(cudaEventRecord(start));
    check(run % 2 ? plain() : exact());
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    check(cudaEventElapsedTime(&times[run % 2][run / 2], start, stop));
  }
  for (float *side : times) std::sort(side, side + RUNS);
  const float ours = 1000 * times[0][RUNS / 2], theirs = 1000 * times[1][RUNS / 2];
  printf("\t%.1f\t%.1f\t%.3f\n", ours, theirs, theirs / ours);
}

template <class T> void measure(const char *format, int all_binades) {
  using Peer = Cub<T, imf::Result<T>>;
  T *x, *y;
  imf::Result<T> *out;
  for (T **array : {&x, &y}) check(cudaMalloc(array, LONGEST * sizeof(T)));
  check(cudaMalloc(&out, LONGEST / 16 * sizeof *out));
  for (const int binades : {20, all_binades}) {
    fill<<<LONGEST / 256, 256>>>(x, binades, 1);
    fill<<<LONGEST / 256, 256>>>(y, binades, 2);
    const auto name = [&](const char *job, int rows, int columns) {
      printf("%s\t%d\t%s\t%d\t%d", format, binades, job, rows, columns);
    };
    for (const int n :
         {1, 1000, 3333, 20'011, 100'000, 1 << 20, 3'000'000, 1 << 24, 70'000'001, LONGEST}) {
      // Odd lengths start at odd addresses, and those of x and y differ.
      const T *const a = x + n % 2, *const b = y + n % 2 * 2;
      name("sum", 1, n);
      compare([&] { return imf::sum(0, a, n, out); }, [&] { return Peer::sum(a, n, out); });
      name("dot", 1, n);
      compare([&] { return imf::dot(0, a, b, n, out); }, [&] { return Peer::dot(a, b, n, out); });
    }
    for (const int elements : {300'000, 1 << 24})
      for (const int columns : {3, 16, 100, 256, 1001, 4096, 10'000, 50'257, 1 << 20}) {
        const int rows = elements / columns;
        if (rows == 0) continue;
        name("rows", rows, columns);
        compare([&] { return imf::row_sums(0, x, rows, columns, columns, out); },
                [&] { return Peer::row_sums(x, rows, columns, out); });
      }
  }
  for (void *array : std::initializer_list<void *>{x, y, out}) check(cudaFree(array));
}

int main() {
  puts("format\tbinades\tjob\trows\tlength\timf, us\tCUB, us\tratio");
  measure<float>("f32", 254);
  measure<double>("f64", 2046);
  measure<__half>("f16", 30);
  measure<__nv_bfloat16>("bf16", 254);
}
