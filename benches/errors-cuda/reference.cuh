// CUDA's function for each of imf's stems, in f32 and f64, and the error of a result.
// NVRTC compiles it too, for host-tests/examples/rounding.
#ifdef __CUDACC_RTC__
#define M_PI 3.141592653589793
#define INFINITY __int_as_float(0x7f800000)
#else
#pragma once
#include <cmath>
#endif

namespace cuda_side {

template <class T> __device__ T fsigm(T x) { return 1 / (1 + exp(-x)); }
#define SPELLED(stem, name)                                      \
  __device__ inline float stem(float x) { return ::name##f(x); } \
  __device__ inline double stem(double x) { return ::name(x); }
SPELLED(cdfnorm, normcdf)
SPELLED(i0, cyl_bessel_i0)
SPELLED(i1, cyl_bessel_i1)

// These cross zero at a positive x, where the right zero is +0.
__device__ inline float cdfnorminv(float x) { return ::normcdfinvf(x); }
__device__ inline double cdfnorminv(double x) { return ::normcdfinv(x) + 0.0; }
__device__ inline float erfcinv(float x) { return ::erfcinvf(x); }
__device__ inline double erfcinv(double x) { return ::erfcinv(x) + 0.0; }

// Far out, CUDA promises its f64 Bessel functions only an absolute error, and that exceeds an ULP
// of their amplitude. Hankel's expansion stands in there, good to 2^-49 of the amplitude.
__device__ inline bool is_far(double x) { return x >= 32 && isfinite(x); }

// J of an order with `quarters` = order, and Y with order + 1: the phase lags by so many π/2.
__device__ inline double hankel(double x, int order, int quarters) {
  double t = 1 / (8 * x), term = 1, p = 1, q = 0;
#pragma unroll
  for (int k = 1; k <= 16; k++) {
    term *= t * ((4.0 * order * order - (2 * k - 1) * (2 * k - 1)) / k);
    (k % 2 ? q : p) += k & 2 ? -term : term;
  }
  double cosine = cos(x) + sin(x), sine = sin(x) - cos(x);
  for (int i = 0; i < quarters; i++) {
    double turned = sine;
    sine = -cosine;
    cosine = turned;
  }
  return (p * cosine - q * sine) * rsqrt(M_PI * x);
}

#define OSCILLATING(stem, is_far_out, far_value)                 \
  __device__ inline float stem(float x) { return ::stem##f(x); } \
  __device__ inline double stem(double x) { return is_far_out ? far_value : ::stem(x); }
OSCILLATING(j0, is_far(fabs(x)), hankel(fabs(x), 0, 0))
OSCILLATING(j1, is_far(fabs(x)), copysign(1.0, x) * hankel(fabs(x), 1, 1))
OSCILLATING(y0, is_far(x), hankel(x, 0, 1))
OSCILLATING(y1, is_far(x), hankel(x, 1, 2))

}  // namespace cuda_side

// Where a function has zeros that its error is not relative to.
enum class Envelope { none, bessel, y0, lgamma };

// The least magnitude in whose ULP the error at x is counted.
__device__ inline double amplitude(Envelope envelope, double x) {
  if (envelope == Envelope::lgamma) return x < -2;
  bool oscillates = envelope == Envelope::y0 ? x >= 0.4 : envelope == Envelope::bessel && fabs(x) > 2;
  return oscillates ? fmin(0.5, sqrt(2 / (M_PI * fabs(x)))) : 0;
}

// The distance in ULP of f32, with 2^128 for an overflow. A wrong NaN, a finite result in place of
// an infinity, and a zero of the wrong sign are infinitely far.
__device__ inline float error_of(float result, double value, double amplitude) {
  if (isnan(result) || isnan(value)) return isnan(result) && isnan(value) ? 0 : INFINITY;
  if (isinf(value)) return result == value ? 0 : INFINITY;
  bool sign_counts = amplitude == 0 && (result == 0 || value == 0);
  if (sign_counts && !signbit(result) != !signbit(value)) return INFINITY;
  auto limited = [](double x) { return fmax(-0x1p128, fmin(x, 0x1p128)); };
  int binade = min(ilogb(fmax(fmax(fabs(value), amplitude), 0x1p-126)), 127);
  return __double2float_rz(scalbn(fabs(limited(result) - limited(value)), 23 - binade));
}
