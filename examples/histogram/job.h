#pragma once

enum { SAMPLES = 1 << 20, BINS = 8, BLOCK = 256, THREADS = 64 * BLOCK };

typedef struct {
  long sum;
  int highest, bins[BINS];
  unsigned short samples[SAMPLES];
} Job;
