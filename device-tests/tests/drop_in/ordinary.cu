// What ordinary programs do with the names that the header turns into macros.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <fstream>
#include <random>
#include <type_traits>
#include <valarray>

#include <cub/block/block_reduce.cuh>
#include <cuda/std/complex>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <thrust/complex.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

// Defined in a file that is compiled without the header.
struct Logger {
  int log(int line);
  int logf(int line);
};

struct Curve {
  float y0, y1, exp;
  __host__ __device__ Curve(float y0, float y1) : y0(y0), y1(y1), exp(2) {}
  __host__ __device__ float log(float x) const { return y0 + ::log(x) * (y1 - y0) * exp; }
};

__device__ float2 expf(float2 v) { return {expf(v.x), expf(v.y)}; }

template <class T> __device__ T generic(T x) {
  using std::exp;
  return exp(x);
}

__device__ float (*table[])(float) = {expf, std::exp, &exp};

enum { WAYS = 12 };

// Each way must give imf's e^x.
template <float (*F)(float)> __global__ void ways(float x, float *out) {
  *out++ = __imf_expf(x);
  *out++ = F(x);
  for (auto function : table) *out++ = function(x);
  *out++ = expf(make_float2(0, x)).y;
  *out++ = generic(x);
  *out++ = (exp)(x);
  float re, im;
  __imf_cexpf(x, 1, &re, &im);
  *out++ = exp(cuda::std::complex<float>(x, 1)).real() == re ? __imf_expf(x) : 0;
  *out++ = exp(thrust::complex<float>(x, 1)).imag() == im ? __imf_expf(x) : 0;
  thrust::transform(thrust::seq, &x, &x + 1, out++, [](float v) { return std::exp(v); });
  *out++ = cub::BlockReduce<float, 1>().Sum(expf(x));
}

__global__ void others(Curve curve, float *out, __half *narrow) {
  float log = curve.log(*out), round(log), j0 = round;
  *out = j0 + pow(*out, 2) + __hadd(1, 3);
  *narrow = __hadd(hexp(*narrow), __half(__nv_fp8_e4m3(*out)));
}

static_assert(std::is_same<decltype(std::pow(2.f, 2)), double>::value, "");
static_assert(std::is_same<decltype(std::pow(2.f, 2.L)), long double>::value, "");
static_assert(std::fabs(-1.f) == 1 && std::ceil(1.5f) == 2, "");

#define CHECK(condition) \
  if (!(condition)) return std::fprintf(stderr, "%s\n", #condition), 1

int main(int, char **) {
  using namespace std;
  mt19937 random;
  CHECK(isfinite(normal_distribution<double>()(random)));
  CHECK(Logger().log(1) == 2 && Logger().logf(1) == 3 && Curve(1, 2).log(1) == 1);
  CHECK(exp(complex<double>()) == 1.0 && norm(complex<float>(3, 4)) == 25 && exp(0.L) == 1);
  CHECK(pow(complex<double>(0, 1), 2) == -1.0 && hypot(2, 3, 6) == 7 && max(1, 2) == 2);
  CHECK(pow(2.f, 3.L) == 8 && ldexp(1.L, 2) == 4);
  CHECK(exp(valarray<double>(3)).sum() == 3 && ios::trunc != ios::app);
  CHECK(chrono::floor<chrono::seconds>(chrono::milliseconds(1500)).count() == 1);

  float *out;
  if (cudaMallocManaged(&out, WAYS * sizeof *out) != cudaSuccess) return 3;
  for (float x = -20; x < 20; x += 0.37f) {
    ways<expf><<<1, 1>>>(x, out);
    CHECK(cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess);
    CHECK(count(out, out + WAYS, *out) == WAYS && *out > 0);
  }
}
