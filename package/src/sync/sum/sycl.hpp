// What imf-sum.hpp needs of SYCL. Link lib/imf-sync-sycl.o.
#pragma once

#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/sycl.hpp>

#include "../../imf-sync.h"

#define IMF_SUM_DEVICE inline __attribute__((always_inline))
#define IMF_SUM_CHECKED

namespace imf::sums {

using Queue = sycl::queue &;
using Outcome = sycl::event;
using F16 = sycl::half;
using BF16 = sycl::ext::oneapi::bfloat16;

constexpr unsigned threads = 256;

IMF_SUM_DEVICE long long high_product(long long a, long long b) {
  return sycl::mul_hi(int64_t(a), int64_t(b));
}

// x - 1, but 0 for 0.
IMF_SUM_DEVICE unsigned less_one(int x) { return sycl::max(x - 1, 0); }

IMF_SUM_DEVICE int leading_zeros(long long x) { return int(sycl::clz(uint64_t(x))); }

// Adds 1 after the thread's earlier accesses and before its later ones, and gives the old count.
IMF_SUM_DEVICE long long count_in_order(long long *count) {
  __imf_nvvm_membar_gl();
  const long long old = __imf_nvvm_atom_add_gen_ll(count, 1);
  __imf_nvvm_membar_gl();
  return old;
}

// The steps of one call, each after the last.
class Work {
public:
  explicit Work(Queue queue) : queue_(queue) {
    if (!queue.is_in_order()) last_ = queue.ext_oneapi_submit_barrier();
  }
  Work(const Work &) = delete;

  // There is memory left only if a step has thrown.
  ~Work() {
    if (!memory_) return;
    last_.wait();
    sycl::free(memory_, queue_);
  }

  Outcome refuse(const char *why) { throw sycl::exception(sycl::errc::invalid, why); }

  // How many blocks keep the device busy.
  template <class Kernel> size_t capacity() {
    return 2 * size_t(queue_.get_device().get_info<sycl::info::device::max_compute_units>());
  }

  // Memory that lasts until the work is done. A call has one such block.
  void *allocate(size_t bytes) {
    if (bytes <= queue_.get_device().get_info<sycl::info::device::global_mem_size>())
      memory_ = sycl::malloc_device(bytes, queue_);
    if (!memory_)
      throw sycl::exception(sycl::errc::memory_allocation, "imf: no memory for the sums");
    return memory_;
  }

  void clear(void *memory, size_t bytes) { last_ = queue_.memset(memory, 0, bytes, last_); }

  // Zero bytes for one kernel, which leaves them zero.
  void *borrowed_zeros(size_t bytes) {
    clear(allocate(bytes), bytes);
    return memory_;
  }

  template <class Kernel> void launch(size_t blocks, Kernel kernel) {
    last_ = queue_.submit([&](sycl::handler &handler) {
      const sycl::local_accessor<typename Kernel::Shared> shared(1, handler);
      handler.depends_on(last_);
      handler.parallel_for(sycl::nd_range<1>(blocks * threads, threads),
                           [=](sycl::nd_item<1>) { kernel(shared[0]); });
    });
  }

  // Waits for the steps so far.
  long long read(const long long *word) {
    long long value = 0;
    queue_.memcpy(&value, word, sizeof value, last_).wait_and_throw();
    return value;
  }

  Outcome finish() {
    if (!memory_) return last_;
    last_ = queue_.submit([&](sycl::handler &handler) {
      handler.depends_on(last_);
      handler.host_task(
          [memory = memory_, context = queue_.get_context()] { sycl::free(memory, context); });
    });
    memory_ = nullptr;
    return last_;
  }

private:
  sycl::queue &queue_;
  sycl::event last_;
  void *memory_ = nullptr;
};

} // namespace imf::sums
