// Prints the milliseconds that a full device takes for a fixed number of each call.

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#ifdef BY_IMF_NAMES
#include <imf.h>
#define powf __imf_powf
#define pow __imf_pow
#define logf __imf_logf
#define log __imf_log
#define expf __imf_expf
#endif

constexpr int BLOCK = 256, BLOCKS = 8192, ROUNDS = 512;

// x lies in (1/2, 9/2). `sign` is 1 or -1, by lane.
template <class Call, class T> __global__ void repeat(T *totals, T step) {
  int thread = blockIdx.x * BLOCK + threadIdx.x;
  T x = T(0.5) + T(thread * 2654435761u >> 20) / 1024, sign = thread & 1 ? -1 : 1, total = 0;
#pragma unroll 8
  for (int round = 0; round < ROUNDS; round++, x += step) total += Call()(x, sign);
  totals[thread] = total;
}

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
  std::exit(3);
}

template <class Call, class T> static void report(const char *text) {
  T *totals;
  cudaEvent_t start, end;
  check(cudaMalloc(&totals, BLOCKS * BLOCK * sizeof(T)));
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&end));
  float best = 1e9, time;
  for (int run = 0; run < 6; run++) {
    check(cudaEventRecord(start));
    repeat<Call><<<BLOCKS, BLOCK>>>(totals, T(1e-6));
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));
    check(cudaEventElapsedTime(&time, start, end));
    best = std::min(best, time);
  }
  check(cudaFree(totals));
  std::printf("%s\t%f\n", text, best);
}

#define CALLS(X)                                 \
  X(SquareF, float, powf(sign * x, 2.f))         \
  X(CubeF, float, powf(sign * x, 3.f))           \
  X(RootF, float, powf(x, 0.5f))                 \
  X(GammaF, float, powf(x, 2.2f))                \
  X(BaseF, float, powf(10.f, x))                 \
  X(DecadesF, float, logf(x) / logf(10.f))       \
  X(ConstantF, float, x * logf(10.f) + expf(1.f)) \
  X(Square, double, pow(sign * x, 2.0))          \
  X(Gamma, double, pow(x, 2.2))                  \
  X(Decades, double, log(x) / log(10.0))

#define DEFINE(Name, T, expression) \
  struct Name { __device__ T operator()(T x, T sign) const { return expression; } };
CALLS(DEFINE)

#define REPORT(Name, T, expression) report<Name, T>(#expression);
int main() { CALLS(REPORT) }
