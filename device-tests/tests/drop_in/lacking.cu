// With a library that has little beside expf. Headers and host code may use any name.

#ifndef __CUDACC_RTC__
#include <complex>
#include <cuda/std/cmath>
#include <random>
#endif

inline __device__ double unused(double x) { return log(x); }

#ifndef __CUDACC_RTC__
double on_the_host(double x) { return sin(x) + std::tan(float(x)); }
#endif

__global__ void kernel(float *x) { *x = expf(*x) + __popc(__float_as_int(*x)) + CALL; }
