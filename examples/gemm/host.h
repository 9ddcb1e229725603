#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>

constexpr int SIDE = 256;

// Halves of either sign, from 1/16 up to 16, so that nearly every sum is inexact.
inline void fill(void *halves, size_t count) {
  uint32_t state = 1;
  for (size_t i = 0; i < count; i++) {
    state = state * 1664525 + 1013904223;
    uint16_t bits = (state >> 16 & 0x9fff) + (11 << 10);
    memcpy((char *)halves + 2 * i, &bits, 2);
  }
}

// FNV-1a, of every byte.
inline void report(const float *d, size_t count) {
  unsigned long long hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < 4 * count; i++) hash = (hash ^ ((const uint8_t *)d)[i]) * 0x100000001b3;
  printf("checksum %016llx\n", hash);
}
