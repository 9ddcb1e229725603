// What imf-sum.hpp needs of CUDA.
#pragma once

#include <cuda_runtime.h>

#include <map>
#include <mutex>
#include <utility>

#include "../../imf-sync.cuh"

#define IMF_SUM_DEVICE __device__ __forceinline__
#define IMF_SUM_CHECKED [[nodiscard]]

struct __half;
struct __nv_bfloat16;

namespace imf::sums {

using Queue = cudaStream_t;
using Outcome = cudaError_t;
using F16 = __half;
using BF16 = __nv_bfloat16;

constexpr unsigned threads = 256;

IMF_SUM_DEVICE long long high_product(long long a, long long b) { return __mul64hi(a, b); }

// x - 1, but 0 for 0. Of the plain expression nvcc makes selects, and more of them at each use.
IMF_SUM_DEVICE unsigned less_one(int x) {
  asm("max.s32 %0, %1, 0;" : "=r"(x) : "r"(x - 1));
  return x;
}

IMF_SUM_DEVICE int leading_zeros(long long x) { return __clzll(x); }

// Adds 1 after the thread's earlier accesses and before its later ones, and gives the old count.
IMF_SUM_DEVICE long long count_in_order(long long *count) {
  long long old;
  asm volatile("atom.acq_rel.gpu.add.u64 %0, [%1], 1;" : "=l"(old) : "l"(count) : "memory");
  return old;
}

template <class Kernel> __global__ void __launch_bounds__(threads, 4) run(const Kernel kernel) {
  __shared__ typename Kernel::Shared shared;
  kernel(shared);
}

// The steps of one call. After an error, the others do nothing.
class Work {
public:
  // While any stream is under capture, CUDA by default forbids calls that are safe here.
  explicit Work(Queue stream) : stream_(stream) { ok(cudaThreadExchangeStreamCaptureMode(&mode_)); }
  ~Work() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  Work(const Work &) = delete;

  Outcome refuse(const char * /* why */) {
    ok(cudaErrorInvalidValue);
    return finish();
  }

  // How many blocks of a kernel run at a time.
  template <class Kernel> size_t capacity() {
    static thread_local int known_device = -1, units = 1, each = 1;
    const int current = device();
    if (current != known_device &&
        ok(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, current)) &&
        ok(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, run<Kernel>, threads, 0)))
      known_device = current;
    return size_t(units) * (each > 0 ? each : 1);
  }

  // Memory that lasts until the work is done. A call has one such block.
  void *allocate(size_t bytes) {
    const cudaMemPool_t from = pool();
    if (ok() && !ok(cudaMallocFromPoolAsync(&memory_, bytes, from, stream_))) memory_ = nullptr;
    return memory_;
  }

  void clear(void *memory, size_t bytes) {
    if (ok()) ok(cudaMemsetAsync(memory, 0, bytes, stream_));
  }

  // Zero bytes for one kernel, which leaves them zero. Allocating and clearing them takes as long
  // as most sums, so a stream keeps its own. A graph may run in any stream, and cannot use those.
  void *borrowed_zeros(size_t bytes) {
    constexpr size_t kept_bytes = 256 << 10, most_streams = 128;
    static std::mutex mutex;
    static std::map<std::pair<int, unsigned long long>, void *> kept;
    cudaStreamCaptureStatus capture;
    unsigned long long id;
    if (bytes <= kept_bytes && ok(cudaStreamIsCapturing(stream_, &capture)) &&
        capture == cudaStreamCaptureStatusNone && ok(cudaStreamGetId(stream_, &id))) {
      const std::pair key(device(), id);
      const std::lock_guard<std::mutex> lock(mutex);
      if (const auto found = kept.find(key); found != kept.end()) return found->second;
      if (kept.size() < most_streams) {
        clear(allocate(kept_bytes), kept_bytes);
        return ok() ? kept[key] = std::exchange(memory_, nullptr) : nullptr;
      }
    }
    clear(allocate(bytes), bytes);
    return memory_;
  }

  template <class Kernel> void launch(size_t blocks, Kernel kernel) {
    void *arguments[] = {&kernel};
    if (ok()) ok(cudaLaunchKernel(run<Kernel>, unsigned(blocks), threads, arguments, 0, stream_));
  }

  // Waits for the steps so far.
  long long read(const long long *word) {
    long long value = 0;
    if (ok() && ok(cudaMemcpyAsync(&value, word, sizeof value, cudaMemcpyDeviceToHost, stream_)))
      ok(cudaStreamSynchronize(stream_));
    return value;
  }

  Outcome finish() {
    if (memory_) ok(cudaFreeAsync(memory_, stream_));
    return status_;
  }

private:
  bool ok(cudaError_t status = cudaSuccess) {
    if (status_ == cudaSuccess) status_ = status;
    return status_ == cudaSuccess;
  }

  int device() {
    int device = 0;
    ok(cudaGetDevice(&device));
    return device;
  }

  // The device's own pool gives its memory back at each wait, and mapping it anew takes longer than
  // most sums. This one keeps some.
  cudaMemPool_t pool() {
    static std::mutex mutex;
    static std::map<int, cudaMemPool_t> pools;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device();
    const std::lock_guard<std::mutex> lock(mutex);
    cudaMemPool_t &pool = pools[properties.location.id];
    unsigned long long kept = 128 << 20;
    if (!pool && ok() && ok(cudaMemPoolCreate(&pool, &properties)))
      ok(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
    return pool;
  }

  cudaStream_t stream_;
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
  cudaError_t status_ = cudaSuccess;
  void *memory_ = nullptr;
};

} // namespace imf::sums
