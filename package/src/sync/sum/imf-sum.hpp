// imf: exact sums of device arrays, for CUDA and SYCL, in C++17. See docs/sums.md.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// T is float, double, or the language's f16 or bf16. Result<T> is double for double, and else
// float. All pointers are to device memory. A Queue is a cudaStream_t or a sycl::queue &, and the
// work follows what was given to it before. In CUDA an Outcome is a cudaError_t. In SYCL it is the
// event of the work, and errors are thrown.

#ifndef IMF_SUM_HPP
#define IMF_SUM_HPP

#if defined(__CUDACC__)
#include "imf/sum/cuda.hpp"
#elif defined(SYCL_LANGUAGE_VERSION)
#include "imf/sum/sycl.hpp"
#else
#error "imf: imf-sum.hpp is for CUDA and SYCL; on the host, call __imf_sum_add_array of imf-sync.h"
#endif
#include "imf/sum/rows.hpp"
#include "imf/sum/scatter.hpp"

namespace imf {

using sums::Accumulator;
using sums::Outcome;
using sums::Queue;
using sums::Result;

// *out = x[0] + ... + x[n - 1], rounded once.
template <class T> IMF_SUM_CHECKED Outcome sum(Queue queue, const T *x, size_t n, Result<T> *out) {
  return sums::round_rows<T, 1>(queue, {{x}, 1, n, 0}, out);
}

// *out = x[0] y[0] + ... + x[n - 1] y[n - 1], rounded once.
template <class T>
IMF_SUM_CHECKED Outcome dot(Queue queue, const T *x, const T *y, size_t n, Result<T> *out) {
  return sums::round_rows<T, 2>(queue, {{x, y}, 1, n, 0}, out);
}

// These two add the same terms to *total, atomically, and round nothing.
template <class T>
IMF_SUM_CHECKED Outcome add_array(Queue queue, const T *x, size_t n, Accumulator<T> *total) {
  return sums::add_row<T, 1>(queue, {{x}, 1, n, 0}, total);
}
template <class T>
IMF_SUM_CHECKED Outcome add_dot(Queue queue, const T *x, const T *y, size_t n,
                                Accumulator<T> *total) {
  return sums::add_row<T, 2>(queue, {{x, y}, 1, n, 0}, total);
}

// out[r] = the sum of the `columns` elements from x[r * stride] on, for each r below `rows`.
template <class T>
IMF_SUM_CHECKED Outcome row_sums(Queue queue, const T *x, size_t rows, size_t columns,
                                 size_t stride, Result<T> *out) {
  return sums::round_rows<T, 1>(queue, {{x}, rows, columns, stride}, out);
}

// Adds each x[i] to out[index[i]], and rounds each of the `outputs` once. If an index is out of
// range, `out` keeps its values. The call waits for the work, to give that error; but if there is a
// `bad_indices`, the device stores their number there instead.
template <class T, class Index>
IMF_SUM_CHECKED Outcome scatter_add(Queue queue, const T *x, const Index *index, size_t n,
                                    Result<T> *out, size_t outputs, size_t *bad_indices = nullptr) {
  static_assert(std::is_integral_v<Index>, "imf: indices are integers");
  return sums::scatter<T, Index>(queue, {x, index, n, out, outputs, bad_indices});
}

} // namespace imf

#endif // IMF_SUM_HPP
