// What the calls share: their refusals, and the shapes of their grids.
#pragma once

#include <algorithm>

#include "formats.hpp"

namespace imf::sums {

constexpr size_t most_terms = size_t(1) << 40;
constexpr char too_long[] = "imf: a sum has more than 2^40 terms";

template <class T> bool is_usable(const T *array, bool is_needed = true) {
  return !is_needed || (array && uintptr_t(array) % alignof(T) == 0);
}
constexpr char unusable[] = "imf: an array of a sum is null, or not aligned to its elements";

constexpr size_t quotient_up(size_t a, size_t b) { return a / b + (a % b != 0); }

// The kernel in which a block calls job.task(shared, i), for each i below `count`.
template <class Job> struct Tasks {
  using Shared = typename Job::Shared;
  Job job;
  size_t count;

  IMF_SUM_DEVICE void operator()(Shared &shared) const {
    const size_t blocks = __imf_nvvm_read_ptx_sreg_nctaid_x();
    for (size_t i = __imf_nvvm_read_ptx_sreg_ctaid_x(); i < count; i += blocks) job.task(shared, i);
  }
};

template <class Job> void for_each_block(Work &work, size_t count, const Job &job) {
  if (count) work.launch(std::min<size_t>(count, 1 << 20), Tasks<Job>{job, count});
}

// The job in which a thread calls job.step(Step(), i), for each i below `count`.
template <class Job, class Step> struct Steps {
  struct Shared {};
  Job job;
  size_t count;

  IMF_SUM_DEVICE void task(Shared &, size_t block) const {
    const size_t i = block * threads + thread_index();
    if (i < count) job.step(Step(), i);
  }
};

template <class Step, class Job> void for_each(Work &work, size_t count, const Job &job) {
  for_each_block(work, quotient_up(count, threads), Steps<Job, Step>{job, count});
}

} // namespace imf::sums
