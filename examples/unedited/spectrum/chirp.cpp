#include "chirp.h"

#include <cmath>

static const float LOUDNESS = std::pow(10.f, 0.35f);

std::vector<float> chirp(int count) {
  std::vector<float> samples(count);
  for (int i = 0; i < count; i++) {
    float t = float(i) / count, offset = 5 * (t - 0.5f);
    samples[i] = LOUDNESS * std::exp(-offset * offset) * std::sin(900 * t * t + 40 * t);
  }
  return samples;
}
