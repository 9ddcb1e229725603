// The sum, the maximum and a histogram of a million samples. CUDA, OpenCL and SYCL share this text.
// GLOBAL and LOCAL are OpenCL's address spaces, and empty elsewhere.

#include "job.h"

static DEVICE void survey(GLOBAL Job *job, LOCAL int *bins) {
  const unsigned all = 0xffffffff;
  int thread = __imf_nvvm_read_ptx_sreg_tid_x(), lane = __imf_nvvm_read_ptx_sreg_laneid();
  if (thread < BINS) bins[thread] = 0;
  __imf_syncthreads();

  int sum = 0, highest = 0;
  for (int i = __imf_nvvm_read_ptx_sreg_ctaid_x() * BLOCK + thread; i < SAMPLES; i += THREADS) {
    int sample = __imf_nvvm_ldg_us(job->samples + i), bin = sample / (65536 / BINS);
    sum += sample;
    highest = sample > highest ? sample : highest;
    // Of the lanes that share a bin, the lowest counts for all.
    unsigned peers = __imf_nvvm_match_any_sync_i32(all, bin);
    if (!(peers & __imf_nvvm_read_ptx_sreg_lanemask_lt()))
      __imf_nvvm_atom_cta_add_gen_i(bins + bin, POPCOUNT(peers));
  }

  for (int distance = 16; distance > 0; distance /= 2)
    sum += __imf_nvvm_shfl_sync_down_i32(all, sum, distance, 31);
  highest = __imf_nvvm_redux_sync_max(highest, all);
  if (lane == 0) {
    __imf_nvvm_atom_add_gen_l(&job->sum, sum);
    __imf_nvvm_atom_max_gen_i(&job->highest, highest);
  }

  __imf_syncthreads();
  if (thread < BINS) __imf_nvvm_atom_add_gen_i(job->bins + thread, bins[thread]);
}
