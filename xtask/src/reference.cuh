// An f64 function for each of imf's stems that shares no code with imf. NVRTC compiles it.
#define M_PI 3.141592653589793

namespace cuda_side {

__device__ inline double fsigm(double x) { return 1 / (1 + exp(-x)); }
__device__ inline double cdfnorm(double x) { return normcdf(x); }
__device__ inline double i0(double x) { return cyl_bessel_i0(x); }
__device__ inline double i1(double x) { return cyl_bessel_i1(x); }

// These cross zero at a positive x, where the right zero is +0.
__device__ inline double cdfnorminv(double x) { return ::normcdfinv(x) + 0.0; }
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

#define OSCILLATING(stem, is_far_out, far_value) \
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
