// Screens one correctly rounded function on every f32, by CUDA's f64 function. Before this file come
// reference.cuh, and the definitions of RESULTS, ENVELOPE, `call` and `reference`.

// CUDA states at most 10 ULP for these f64 functions. This allows 256.
constexpr double RELATIVE_DOUBT = 0x1p-44;

// How far the reference may be off near a zero. From 8 on CUDA states 5e-12 for a Bessel function.
__device__ double absolute_doubt(double x) {
  bool is_rough = ENVELOPE != Envelope::lgamma && fabs(x) >= 8 && !cuda_side::is_far(fabs(x));
  return amplitude(ENVELOPE, x) * (is_rough ? 0x1p-34 : RELATIVE_DOUBT);
}

enum Verdict { agreed, undecided, disputed };

__device__ Verdict verdict(float result, double value, double absolute) {
  unsigned bits = __float_as_uint(result), quiet_nan = 0x7fc00000;
  if (isnan(value)) return (bits & quiet_nan) == quiet_nan ? agreed : disputed;
  double inward = fabs(value) * (1 - RELATIVE_DOUBT) - absolute, outward = fabs(value) * (1 + RELATIVE_DOUBT) + absolute;
  double sign = copysign(1.0, value);
  unsigned inner = __float_as_uint(sign * inward), outer = __float_as_uint(sign * outward);
  return inner != outer ? undecided : bits == outer ? agreed : disputed;
}

// Appends each input that is not agreed to `calls`, followed by its results. `counts` gets the
// number of inputs with each verdict, and then the number of rows.
extern "C" __global__ void screen(unsigned long long *counts, unsigned *calls, unsigned capacity) {
  unsigned long long tally[3] = {}, threads = gridDim.x * blockDim.x;
  for (unsigned long long input = blockIdx.x * blockDim.x + threadIdx.x; input >> 32 == 0; input += threads) {
    float x = __uint_as_float(input), results[RESULTS];
    double values[RESULTS];
    call(x, results);
    reference(x, values);
    int worst = agreed;
    for (int i = 0; i < RESULTS; i++) worst = max(worst, verdict(results[i], values[i], absolute_doubt(x)));
    for (int i = 0; i < 3; i++) tally[i] += worst == i;
    if (worst == agreed) continue;
    unsigned long long row = atomicAdd(&counts[3], 1);
    if (row >= capacity) continue;
    calls[row * (1 + RESULTS)] = input;
    for (int i = 0; i < RESULTS; i++) calls[row * (1 + RESULTS) + 1 + i] = __float_as_uint(results[i]);
  }
  for (int i = 0; i < 3; i++) atomicAdd(&counts[i], tally[i]);
}
