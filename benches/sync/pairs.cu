// Each function of imf-sync.cuh that CUDA has an intrinsic for, beside it. Of names that differ
// only in the spelling of a type, one stands for all.

#include <imf-sync.cuh>

#include "harness.cuh"

#define NVVM(name) __imf_nvvm_##name
#define FLOAT __uint_as_float
#define BITS __float_as_uint

#define SHUFFLE(mode, intrinsic, c)                                                              \
  PAIR("warp", shfl_##mode, x += NVVM(shfl_sync_##mode##_i32)(~0u, x, i & 7, c),                 \
       x += intrinsic(~0u, x, i & 7))                                                            \
  PAIR("warp", shfl_##mode##_f32, x += BITS(NVVM(shfl_sync_##mode##_f32)(mask, FLOAT(x), 3, c)), \
       x += BITS(intrinsic(mask, FLOAT(x), 3)))                                                  \
  PAIR("warp", shfl_##mode##_active, x += NVVM(shfl_##mode##_i32)(x, 3, c),                      \
       x += intrinsic(__activemask(), x, 3))
SHUFFLE(up, __shfl_up_sync, 0)
SHUFFLE(down, __shfl_down_sync, 31)
SHUFFLE(bfly, __shfl_xor_sync, 31)
SHUFFLE(idx, __shfl_sync, 31)

#define VOTE(kind)                                                                   \
  PAIR("warp", vote_##kind, x += NVVM(vote_##kind##_sync)(~0u, x > i) + i,           \
       x += __##kind##_sync(~0u, x > i) + i)                                         \
  PAIR("warp", vote_##kind##_active, x += NVVM(vote_##kind)(x > i) + i,              \
       x += __##kind##_sync(__activemask(), x > i) + i)
VOTE(all) VOTE(any) VOTE(uni) VOTE(ballot)

#define MATCH(bits, T)                                                                        \
  PAIR("warp", match_any_##bits, x += NVVM(match_any_sync_i##bits)(~0u, x & 3),               \
       x += __match_any_sync(~0u, (T)(x & 3)))                                                \
  PAIR("warp", match_all_##bits, int p; x += NVVM(match_all_sync_i##bits##p)(~0u, x, &p);     \
       x += p, int p; x += __match_all_sync(~0u, (T)x, &p); x += p)
MATCH(32, unsigned) MATCH(64, u64)

#define REDUX(name, operation, T)                                 \
  PAIR("warp", redux_##name, x += NVVM(redux_sync_##name)(x, ~0), \
       x += __reduce_##operation##_sync(~0u, (T)x))
REDUX(add, add, int) REDUX(min, min, int) REDUX(max, max, int) REDUX(umin, min, unsigned)
REDUX(umax, max, unsigned) REDUX(and, and, unsigned) REDUX(or, or, unsigned) REDUX(xor, xor, unsigned)

// Passes x through shared memory, across a barrier or fence.
#define ACROSS(barrier) *shared = x; barrier; x += tile[threadIdx.x ^ 1]
PAIR("warp", activemask, x = x * 3 + NVVM(activemask)(), x = x * 3 + __activemask())
PAIR("warp", bar_warp_sync, ACROSS(NVVM(bar_warp_sync)(mask)), ACROSS(__syncwarp(mask)))
PAIR("block", syncthreads, ACROSS(__imf_syncthreads()), ACROSS(__syncthreads()))
PAIR("block", bar0_and, x += NVVM(bar0_and)(x > i), x += __syncthreads_and(x > i))
PAIR("block", bar0_or, x += NVVM(bar0_or)(x > i), x += __syncthreads_or(x > i))
PAIR("block", bar0_popc, x += NVVM(bar0_popc)(x > i), x += __syncthreads_count(x > i))
PAIR("block", membar_cta, ACROSS(NVVM(membar_cta)()), ACROSS(__threadfence_block()))
PAIR("block", membar_gl, ACROSS(NVVM(membar_gl)()), ACROSS(__threadfence()))
PAIR("block", membar_sys, ACROSS(NVVM(membar_sys)()), ACROSS(__threadfence_system()))

#define INDEX(name, variable) \
  PAIR("index", name, x = x * x + NVVM(read_ptx_sreg_##name)(), x = x * x + variable)
INDEX(tid_x, threadIdx.x) INDEX(ntid_x, blockDim.x) INDEX(ctaid_x, blockIdx.x)
INDEX(nctaid_x, gridDim.x) INDEX(warpsize, warpSize)

#define ATOMIC_AT(place, name, intrinsic, T, ...)                                      \
  PAIR("atomic", name##_##place, x += (unsigned)NVVM(atom_##name)((T *)place, __VA_ARGS__), \
       x += (unsigned)intrinsic((T *)place, __VA_ARGS__))
#define ATOMIC(name, intrinsic, T, ...)                               \
  ATOMIC_AT(global, name, intrinsic, T, __VA_ARGS__)                  \
  ATOMIC_AT(shared, name, intrinsic, T, __VA_ARGS__)                  \
  ATOMIC_AT(unknown, name, intrinsic, T, __VA_ARGS__)
#define SCOPED(name, intrinsic, T, ...)                               \
  ATOMIC(name, intrinsic, T, __VA_ARGS__)                             \
  ATOMIC_AT(global, cta_##name, intrinsic##_block, T, __VA_ARGS__)    \
  ATOMIC_AT(global, sys_##name, intrinsic##_system, T, __VA_ARGS__)
SCOPED(add_gen_i, atomicAdd, int, (int)x)
SCOPED(add_gen_f, atomicAdd, float, (float)i)
SCOPED(add_gen_d, atomicAdd, double, (double)i)
ATOMIC(sub_gen_i, atomicSub, int, (int)x)
SCOPED(and_gen_i, atomicAnd, int, (int)x)
SCOPED(or_gen_i, atomicOr, int, (int)x)
SCOPED(xor_gen_ll, atomicXor, long long, (long long)x)
SCOPED(min_gen_i, atomicMin, int, (int)x)
SCOPED(max_gen_ull, atomicMax, u64, (u64)x)
SCOPED(xchg_gen_i, atomicExch, int, (int)x)
SCOPED(cas_gen_i, atomicCAS, int, i, i + 1)
ATOMIC(cas_gen_us, atomicCAS, unsigned short, (unsigned short)i, (unsigned short)(i + 1))
SCOPED(inc_gen_ui, atomicInc, unsigned, x)
SCOPED(dec_gen_ui, atomicDec, unsigned, x)

// Counting, where the old value is not read.
#define COUNT(name, address)                                          \
  PAIR("atomic", count_##name, NVVM(atom_add_gen_i)((int *)(address), 1), \
       atomicAdd((int *)(address), 1))
COUNT(global, global) COUNT(unknown, unknown) COUNT(one_address, words + blockIdx.x)
COUNT(histogram, tile + (x = x * 5 + 1) % BLOCK)

#define LOAD(name, T, sum)                                                      \
  PAIR("load", ldg_##name, T v = NVVM(ldg_##name)((const T *)table + (x + i) % 32); x += sum, \
       T v = __ldg((const T *)table + (x + i) % 32); x += sum)
#define LOADS(name, T, stem) LOAD(name, T, v) LOAD(name##2, stem##2, v.x + v.y)
#define LOADS_TO_4(name, T, stem) LOADS(name, T, stem) LOAD(name##4, stem##4, v.x + v.y + v.z + v.w)
LOADS_TO_4(sc, signed char, char) LOADS_TO_4(uc, unsigned char, uchar)
LOADS_TO_4(s, short, short) LOADS_TO_4(us, unsigned short, ushort)
LOADS_TO_4(i, int, int) LOADS_TO_4(f, float, float)
LOADS(ll, long long, longlong) LOADS(d, double, double)

#define BYTES(pointer) ((unsigned char *)(pointer))
#define FILL(name, start, size)                                                                  \
  PAIR("bytes", memcpy_##name,                                                                   \
       NVVM(memcpy)(BYTES(global) + start, BYTES(table + i % TABLE), mask & size, 1),            \
       memcpy(BYTES(global) + start, BYTES(table + i % TABLE), mask & size))                     \
  PAIR("bytes", memset_##name, NVVM(memset)(BYTES(words + (t ^ i & 31)) + start, i, mask & size, 1), \
       memset(BYTES(words + (t ^ i & 31)) + start, i, mask & size))
FILL(aligned, 0, 8) FILL(unaligned, 1, 7)

#define REPLICAS ((unsigned *const *)addresses + (t & ~3))
PAIR("each", add_each, __imf_multimem_red_relaxed_gpu_add_u32_each(REPLICAS, mask & 4, i),
     for (int k = 0; k < (mask & 4); k++) atomicAdd(REPLICAS[k], i))
