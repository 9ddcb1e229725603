#include <imf-sync.h>

#define DEVICE
#define GLOBAL __global
#define LOCAL __local
#define POPCOUNT popcount
#include "kernel.h"

IMF_WARP_KERNEL __kernel void run(__global Job *job) {
  __local int bins[BINS];
  survey(job, bins);
}
