// Times two statements in the same loop, on a full device.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

typedef unsigned long long u64;
constexpr int BLOCK = 256, TABLE = 1024;

struct Memory {
  u64 *words;       // One for each thread.
  u64 **addresses;  // Those of the words: pointers whose space the compiler cannot know.
  const uint4 *table;
};
typedef void Kernel(u64 *, u64 **, const uint4 *, int, unsigned);

struct Pair {
  const char *family, *name;
  Kernel *sides[2];
};
static std::vector<Pair> pairs;

// The statement updates x in round i. `mask` is all lanes, unknown to the compiler.
#define KERNEL(name, ...)                                                                      \
  __global__ void name(u64 *words, u64 **addresses, const uint4 *table, int rounds,            \
                       unsigned mask) {                                                        \
    __shared__ u64 tile[BLOCK];                                                                \
    unsigned t = blockIdx.x * BLOCK + threadIdx.x, x = t * 2654435761u;                        \
    [[maybe_unused]] u64 *global = words + t, *shared = tile + threadIdx.x;                    \
    [[maybe_unused]] u64 *unknown = addresses[t];                                              \
    tile[threadIdx.x] = 0;                                                                     \
    __syncthreads();                                                                           \
    _Pragma("unroll 4") for (int i = 0; i < rounds; i++) { __VA_ARGS__; }                      \
    __syncthreads();                                                                           \
    words[t] = x + tile[threadIdx.x ^ 1];                                                      \
  }

#define PAIR(family, name, ours, theirs) \
  KERNEL(imf_##name, ours)               \
  KERNEL(cuda_##name, theirs)            \
  static bool listed_##name = (pairs.push_back({family, #name, {imf_##name, cuda_##name}}), true);

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
  std::exit(3);
}

static float milliseconds(Kernel *kernel, int blocks, const Memory &memory, int rounds) {
  static cudaEvent_t start, end;
  if (!start) check(cudaEventCreate(&start)), check(cudaEventCreate(&end));
  check(cudaEventRecord(start));
  kernel<<<blocks, BLOCK>>>(memory.words, memory.addresses, memory.table, rounds, ~0u);
  check(cudaEventRecord(end));
  check(cudaEventSynchronize(end));
  float time;
  check(cudaEventElapsedTime(&time, start, end));
  return time;
}

// Each side's best of twelve runs of at least 2 ms, taken in turns.
int main() {
  int multiprocessors;
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  int blocks = 8 * multiprocessors, threads = blocks * BLOCK;
  Memory memory;
  check(cudaMalloc(&memory.words, threads * sizeof(u64)));
  check(cudaMalloc(&memory.addresses, threads * sizeof(u64 *)));
  check(cudaMalloc(&memory.table, TABLE * sizeof(uint4)));
  check(cudaMemset((void *)memory.table, 1, TABLE * sizeof(uint4)));
  std::vector<u64 *> addresses;
  for (int t = 0; t < threads; t++) addresses.push_back(memory.words + t);
  check(cudaMemcpy(memory.addresses, addresses.data(), threads * sizeof(u64 *), cudaMemcpyDefault));

  std::printf("family\tpair\tspeed\n");
  for (const Pair &pair : pairs) {
    int rounds = 4;
    milliseconds(pair.sides[1], blocks, memory, rounds);
    while (rounds < 1 << 20 && milliseconds(pair.sides[1], blocks, memory, rounds) < 2) rounds *= 2;
    float best[2] = {1e9, 1e9};
    for (int run = 0; run < 24; run++)
      best[run % 2] =
          std::min(best[run % 2], milliseconds(pair.sides[run % 2], blocks, memory, rounds));
    std::printf("%s\t%s\t%.3f\n", pair.family, pair.name, best[1] / best[0]);
    std::fflush(stdout);
  }
}
