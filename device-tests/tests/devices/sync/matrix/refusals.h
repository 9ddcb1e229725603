// A call that must be refused ends in a word of its error.

#include <imf-matrix.h>

#ifdef __CUDACC__
__device__
#endif
void calls(int *x, const int *memory, unsigned stride) {
  alignas(32) short tile[512];
  __imf_hmma_m16n16k16_ld_a(x, memory, stride, 1);
  __imf_hmma_m16n16k16_ld_a(x, (const int *)(tile + 8), 24, 0);
  __imf_imma_m32n8k16_ld_b_s8(x, memory, 8, 0);
  __imf_hmma_m16n16k16_ld_a(x, memory, 20, 0); // stride
  __imf_imma_m8n8k32_st_c_i32(x, x, 10, 0); // stride
  __imf_bmma_m8n8k128_ld_a_b1(x, memory, 64, 0); // stride
  __imf_imma_m8n8k32_ld_a_s4(x, memory, 32, 1); // layout
  __imf_bmma_m8n8k128_mma_xor_popc_b1(x, x, x, x, 0); // layout
  __imf_hmma_m16n16k16_mma_f16f16(x, x, x, x, 4, 0); // layout
  __imf_hmma_m16n16k16_ld_b(x, (const int *)(tile + 2), 16, 0); // address
}
