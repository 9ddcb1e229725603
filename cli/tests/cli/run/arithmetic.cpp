// Prints the bits of what compilers fold, vectorise, merge, fuse, reorder and flush, and of what C
// leaves to each library.
#ifdef BY_PRAGMA
#pragma GCC optimize("Ofast")
#endif
#include <cmath>
#include <cstdio>
#include <cstring>

static void print(float value) {
  unsigned bits;
  memcpy(&bits, &value, sizeof bits);
  printf("%08x\n", bits);
}

#define EIGHT(f, x) f(x), f(x + 1), f(x + 2), f(x + 3), f(x + 4), f(x + 5), f(x + 6), f(x + 7)
static const float FOLDED[] = {EIGHT(std::tan, 0.3f), EIGHT(sinhf, 0.3f), EIGHT(std::lgamma, 0.3f)};

float values[256];

int main(int one, char **) {
  for (float value : FOLDED) print(value);
  for (int i = 0; i < 256; i++) {
    float x = i * one / 7.f;
    values[i] = std::sin(x) * cosf(x) + std::exp(-x);
  }
  float sum = 0;
  for (float value : values) sum += value;
  for (float value : values) print(value);
  print(sum);
  volatile float tiny = 1e-38f;
  print(tiny / 64);
  float zero = one - 1;
  print(std::fmax(zero, -zero)), print(std::fmax(-zero, zero));
  print(std::fmin(zero, -zero)), print(fminf(-zero, zero));
  int quotient;
  std::remquo(one * 2000.f, 9.f, &quotient);
  print(quotient);
}
