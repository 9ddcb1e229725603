// What imf-sum.hpp needs of CUDA.
#pragma once

#include <cuda_runtime.h>

#include <map>
#include <mutex>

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

template <class Kernel> __global__ void __launch_bounds__(threads, 4) run(const Kernel kernel) {
  __shared__ typename Kernel::Shared shared;
  kernel(shared);
}

// The steps of one call. After an error, the others do nothing.
class Work {
public:
  explicit Work(Queue stream) : stream_(stream) {}

  Outcome refuse(const char * /* why */) {
    ok(cudaErrorInvalidValue);
    return finish();
  }

  // How many blocks of a kernel run at a time.
  template <class Kernel> size_t capacity() {
    int device = 0, units = 1, each = 1;
    if (ok(cudaGetDevice(&device)) &&
        ok(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, device)))
      ok(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, run<Kernel>, threads, 0));
    return size_t(units) * (each > 0 ? each : 1);
  }

  // Zero bytes that last until the work is done. A call has one such block.
  void *zeros(size_t bytes) {
    const cudaMemPool_t from = pool();
    if (ok() && ok(cudaMallocFromPoolAsync(&memory_, bytes, from, stream_)))
      ok(cudaMemsetAsync(memory_, 0, bytes, stream_));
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

  // The device's own pool gives its memory back at each wait, and mapping it anew takes longer than
  // most sums. This one keeps some.
  cudaMemPool_t pool() {
    static std::mutex mutex;
    static std::map<int, cudaMemPool_t> pools;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    if (!ok(cudaGetDevice(&properties.location.id))) return nullptr;
    const std::lock_guard<std::mutex> lock(mutex);
    cudaMemPool_t &pool = pools[properties.location.id];
    if (pool) return pool;
    // The stream may be under capture, which by default forbids these calls.
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    unsigned long long kept = 128 << 20;
    ok(cudaThreadExchangeStreamCaptureMode(&mode));
    if (ok(cudaMemPoolCreate(&pool, &properties)))
      ok(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
    ok(cudaThreadExchangeStreamCaptureMode(&mode));
    return pool;
  }

  cudaStream_t stream_;
  cudaError_t status_ = cudaSuccess;
  void *memory_ = nullptr;
};

} // namespace imf::sums
