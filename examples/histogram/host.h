#include <stdio.h>
#include <string.h>

#include "job.h"

// Each sample is the sum of two random numbers, so the histogram is a triangle.
static void prepare(Job *job) {
  memset(job, 0, sizeof *job);
  unsigned state = 1;
  for (int i = 0; i < 2 * SAMPLES; i++) {
    state = state * 1664525 + 1013904223;
    job->samples[i / 2] += state >> 17;
  }
}

static void report(const Job *job) {
  printf("sum %ld, highest %d, bins", job->sum, job->highest);
  for (int i = 0; i < BINS; i++) printf(" %d", job->bins[i]);
  printf("\n");
}
