// Finds the largest error of a first path. Before this file come `real`, `share_of_bound`, and the
// ordinary ranges of x and y.

using word = unsigned long long;

// SplitMix64.
__device__ word next(word &state) {
  word z = state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

// Any significand and sign, in one of `count` binades from 2^lowest on.
__device__ double in_binades(word &state, int lowest, int count) {
  word exponent = 1023 + lowest + unsigned(next(state)) % count;
  return __longlong_as_double(next(state) & 0x800fffffffffffff | exponent << 52);
}

__device__ real draw(word &state, unsigned kind, double low, double high) {
  constexpr int WIDEST = sizeof(real) == 8 ? 1023 : 127;
  switch (kind % 8) {
    case 0: return in_binades(state, -WIDEST, 2 * WIDEST + 1);
    case 1: return in_binades(state, -60, 104);
    case 2: case 3: return in_binades(state, -11, 21);
    case 4: return copysign(1.0, in_binades(state, 0, 1)) + in_binades(state, kind & 8 ? -53 : -12, kind & 8 ? 53 : 12);
    default: return low + (high - low) * (next(state) * 0x1p-64);
  }
}

// `found` gets the number of inputs with an error, and the bits of the largest share.
extern "C" __global__ void measure(word *found, unsigned launch, unsigned rounds) {
  word seed = word(launch) << 32 | blockIdx.x * blockDim.x + threadIdx.x, state = next(seed), count = 0;
  double largest = 0;
  for (unsigned round = 0; round < rounds; round++) {
    real x = draw(state, round, X_LOW, X_HIGH), y = draw(state, round / 16, Y_LOW, Y_HIGH);
    double share = share_of_bound(x, y);
    count += share > 0;
    largest = fmax(largest, share);
  }
  atomicAdd(&found[0], count);
  atomicMax(&found[1], word(__double_as_longlong(largest)));
}
