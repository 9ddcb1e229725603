// What both programs share: the contract and the report.

#include <cstdio>

constexpr unsigned PATHS = 1 << 16, BLOCK = 256, STEPS = 16;
constexpr float SPOT = 100, STRIKE = 95, RATE = 0.05f, VOLATILITY = 0.2f;

// Prints the mean, and the FNV-1a hash of all bytes.
inline void report(const float *payoffs) {
  const unsigned char *bytes = reinterpret_cast<const unsigned char *>(payoffs);
  unsigned long long checksum = 0xcbf29ce484222325;
  double sum = 0;
  for (unsigned i = 0; i < PATHS; i++) sum += payoffs[i];
  for (unsigned i = 0; i < PATHS * sizeof(float); i++) checksum = (checksum ^ bytes[i]) * 0x100000001b3;
  std::printf("price %.3f, checksum %016llx\n", sum / PATHS, checksum);
}
