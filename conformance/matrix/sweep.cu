// Holds the portable form of every product, with its loads and its store, to the GPU's tensor cores,
// as nvcc's own builtins reach them. Each tile takes the next layouts and satf.

#define IMF_MATRIX_PORTABLE
#include <imf-matrix.cuh>
#include <mma.h>

#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>
#include <vector>

#include "inputs.cuh"

constexpr u64 RESULTS = 1 << 30;

// Each KIND adds its name and its sweep.
static std::vector<std::pair<const char *, bool (*)(const char *)>> kinds;

struct Counts {
  u64 results, differences, zeros, subnormals, infinities, nans, limits;
};

template <class T> using Word =
    std::conditional_t<T::bits == 64, double, std::conditional_t<std::is_same_v<T, f32>, float, int>>;
template <class T> using FactorWord = std::conditional_t<T::bits == 64, double, int>;

// nvcc's builtins take only constants.
#define IF_SO(condition, name, ...) \
  if (condition) { constexpr int name = 1; __VA_ARGS__; } else { constexpr int name = 0; __VA_ARGS__; }
#define ANY_LAYOUT(ld_a, ld_b, mma)                                                        \
  IF_SO(layout & 2, left, IF_SO(layout & 1, right, IF_SO(satf, limit,                      \
    ld_a(x, a, left ? m : k, left); ld_b(y, b, right ? k : n, right); mma(w, x, y, z, 2 * left + right, limit))))
#define NIBBLES(ld_a, ld_b, mma) \
  ld_a(x, a, k, 0); ld_b(y, b, k, 1); IF_SO(satf, limit, mma(w, x, y, z, 1, limit))
#define BITS(ld_a, ld_b, mma) ld_a(x, a, k, 0); ld_b(y, b, k, 1); mma(w, x, y, z, 1)
// imf's take variables too, which spares compiling each product eight times.
#define IMF_ANY_LAYOUT(ld_a, ld_b, mma) \
  ld_a(x, a, layout & 2 ? m : k, layout / 2); ld_b(y, b, layout & 1 ? k : n, layout % 2); mma(w, x, y, z, layout, satf)
#define IMF_NIBBLES(ld_a, ld_b, mma) ld_a(x, a, k, 0); ld_b(y, b, k, 1); mma(w, x, y, z, 1, satf)
#define IMF_BITS BITS

#ifdef __CUDA_ARCH__
#define FUNCTION(name, ld_c, st_c, product)                                                          \
  static __device__ void name(Word<D> *d, const FactorWord<T> *a, const FactorWord<T> *b,            \
                              const Word<C> *c, int layout, bool satf, bool by_columns) {            \
    FactorWord<T> x[8], y[8];                                                                        \
    Word<C> z[8];                                                                                    \
    Word<D> w[8];                                                                                    \
    IF_SO(by_columns, flag, ld_c(z, c, flag ? m : n, flag));                                         \
    product;                                                                                         \
    IF_SO(by_columns, flag, st_c(d, w, flag ? m : n, flag));                                         \
  }
#else // The host's pass does not know the builtins.
#define FUNCTION(name, ...) template <class... All> static __device__ void name(All...) {}
#endif

#define KIND(M, N, K, Factor, Addend, Result, CALLS, ld_a, ld_b, ld_c, st_c, mma)                    \
  struct mma {                                                                                       \
    static constexpr int m = M, n = N, k = K;                                                        \
    using T = Factor;                                                                                \
    using C = Addend;                                                                                \
    using D = Result;                                                                                \
    FUNCTION(theirs, __##ld_c, __##st_c, CALLS(__##ld_a, __##ld_b, __##mma))                         \
    FUNCTION(ours, __imf_##ld_c, __imf_##st_c, IMF_##CALLS(__imf_##ld_a, __imf_##ld_b, __imf_##mma)) \
  };                                                                                                 \
  static const auto mma##_row = kinds.emplace_back(#mma, sweep<mma>);

template <class T>
__device__ void fill(void *matrix, const Tile &tile, int which, int lines, int length, bool by_lines) {
  for (int at = threadIdx.x; at < lines * length; at += 32) {
    int line = by_lines ? at / length : at % lines, i = by_lines ? at % length : at / lines;
    ((typename T::stored *)matrix)[at] = entry<T>(tile, which, line, i, length);
  }
}

template <class D> __device__ void count(Counts &counts, u64 expected, u64 found) {
  counts.results++;
  counts.differences += found != expected;
  if constexpr (D::e == 0) {
    counts.limits += expected == 0x7fffffff || expected == 0x80000000;
  } else {
    u64 magnitude = expected << (65 - D::bits) >> (65 - D::bits), one = 1ull << D::f;
    counts.zeros += magnitude == 0;
    counts.subnormals += magnitude && magnitude < one;
    counts.infinities += magnitude == (2 * D::highest + 1) * one;
    counts.nans += magnitude > (2 * D::highest + 1) * one;
  }
}

// A block is one warp.
template <class Kind, class T = typename Kind::T, class C = typename Kind::C, class D = typename Kind::D>
__global__ void compare(Counts *total) {
  constexpr int m = Kind::m, n = Kind::n, k = Kind::k, length = T::bits < 8 ? k * T::bits / 8 : k;
  __shared__ __align__(32) FactorWord<T> a[256], b[256];
  __shared__ __align__(32) Word<C> c[256];
  __shared__ __align__(32) typename D::stored d[2][256];
  Counts counts = {};
  for (u64 number = blockIdx.x; number < RESULTS / (m * n); number += gridDim.x) {
    Tile tile = aimed<T, D>(number, k);
    int layout = T::bits < 8 ? 1 : number % 4;
    bool satf = number & 4, by_columns = number & 8;
    fill<T>(a, tile, 0, m, length, !(layout & 2));
    fill<T>(b, tile, 1, n, length, layout & 1);
    fill<C>(c, tile, 2, m, n, !by_columns);
    __syncwarp();
    Kind::theirs((Word<D> *)d[0], a, b, c, layout, satf, by_columns);
    Kind::ours((Word<D> *)d[1], a, b, c, layout, satf, by_columns);
    __syncwarp();
    for (int i = threadIdx.x; i < m * n; i += 32) count<D>(counts, d[0][i], d[1][i]);
    __syncwarp();
  }
  u64 each[sizeof counts / 8];
  memcpy(each, &counts, sizeof counts);
  for (int i = 0; i < sizeof counts / 8; i++) atomicAdd((u64 *)total + i, each[i]);
}

template <class Kind> bool sweep(const char *name) {
  Counts *total, it = {};
  cudaMalloc(&total, sizeof it);
  cudaMemset(total, 0, sizeof it);
  compare<Kind><<<1 << 14, 32>>>(total);
  cudaMemcpy(&it, total, sizeof it, cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    exit(3);
  }
  printf("%s\t%llu\t%llu\t%llu\t%llu\t%llu\t%llu\t%llu\n", name, it.results, it.differences, it.zeros,
         it.subnormals, it.infinities, it.nans, it.limits);
  return it.results == RESULTS && it.differences == 0;
}

#define HALVES(m, n, shape, D, C)                                                                    \
  KIND(m, n, 16, f16, C, D, ANY_LAYOUT, hmma_##shape##_ld_a, hmma_##shape##_ld_b,                    \
       hmma_##shape##_ld_c_##C, hmma_##shape##_st_c_##D, hmma_##shape##_mma_##D##C)
#define INTEGERS(m, n, k, shape, bits, CALLS, type)                                                  \
  KIND(m, n, k, packed<bits>, i32, i32, CALLS, imma_##shape##_ld_a_##type, imma_##shape##_ld_b_##type, \
       imma_##shape##_ld_c, imma_##shape##_st_c_i32, imma_##shape##_mma_##type)
#define SHAPE(m, n, shape)                                                                           \
  HALVES(m, n, shape, f16, f16) HALVES(m, n, shape, f16, f32)                                        \
  HALVES(m, n, shape, f32, f16) HALVES(m, n, shape, f32, f32)                                        \
  KIND(m, n, 16, bf16, f32, f32, ANY_LAYOUT, mma_bf16_##shape##_ld_a, mma_bf16_##shape##_ld_b,       \
       hmma_##shape##_ld_c_f32, hmma_##shape##_st_c_f32, mma_bf16_##shape##_mma_f32)                 \
  INTEGERS(m, n, 16, shape, 8, ANY_LAYOUT, s8) INTEGERS(m, n, 16, shape, 8, ANY_LAYOUT, u8)
#define COUNTS(mma)                                                                                  \
  KIND(8, 8, 128, packed<1>, i32, i32, BITS, bmma_m8n8k128_ld_a_b1, bmma_m8n8k128_ld_b_b1,           \
       bmma_m8n8k128_ld_c, bmma_m8n8k128_st_c_i32, mma)

SHAPE(16, 16, m16n16k16)
SHAPE(32, 8, m32n8k16)
SHAPE(8, 32, m8n32k16)
KIND(16, 16, 8, f32, f32, f32, ANY_LAYOUT, mma_tf32_m16n16k8_ld_a, mma_tf32_m16n16k8_ld_b,
     mma_tf32_m16n16k8_ld_c, mma_m16n16k8_st_c_f32, mma_tf32_m16n16k8_mma_f32)
KIND(8, 8, 4, f64, f64, f64, ANY_LAYOUT, dmma_m8n8k4_ld_a, dmma_m8n8k4_ld_b, dmma_m8n8k4_ld_c,
     dmma_m8n8k4_st_c_f64, dmma_m8n8k4_mma_f64)
INTEGERS(8, 8, 32, m8n8k32, 4, NIBBLES, s4)
INTEGERS(8, 8, 32, m8n8k32, 4, NIBBLES, u4)
COUNTS(bmma_m8n8k128_mma_and_popc_b1)
COUNTS(bmma_m8n8k128_mma_xor_popc_b1)

int main() {
  puts("function\tresults\tdifferences\tzeros\tsubnormals\tinfinities\tNaNs\tat a limit");
  bool agree = true;
  for (auto [name, run] : kinds) agree &= run(name);
  return !agree;
}
