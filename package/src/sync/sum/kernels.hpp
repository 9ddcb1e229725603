// The kernels of imf-sum.hpp, and how each call launches them.
#pragma once

#include <algorithm>

#include "bins.hpp"

namespace imf::sums {

constexpr size_t most_blocks = 1 << 20;

constexpr size_t quotient_up(size_t a, size_t b) { return a / b + (a % b != 0); }

template <class T> bool is_usable(const T *array, bool is_needed = true) {
  return !is_needed || (array && uintptr_t(array) % alignof(T) == 0);
}
constexpr char unusable[] = "imf: an array of a sum is null, or not aligned to its elements";

// The kernel that calls job.step(Step(), i) for each i below `count`, a thread each.
template <class Job, class Step> struct Each {
  struct Shared {};
  Job job;
  size_t count;

  IMF_SUM_DEVICE void operator()(Shared &) const {
    const size_t stride = size_t(__imf_nvvm_read_ptx_sreg_nctaid_x()) * threads;
    const size_t first = size_t(__imf_nvvm_read_ptx_sreg_ctaid_x()) * threads + thread_index();
    for (size_t i = first; i < count; i += stride) job.step(Step(), i);
  }
};

template <class Step, class Job> void for_each(Work &work, size_t count, const Job &job) {
  if (count)
    work.launch(std::min(quotient_up(count, threads), most_blocks), Each<Job, Step>{job, count});
}

// The sum of each row's terms, into `out` or else into `totals`. A block takes one part of a row.
template <class T, int Factors> struct Rows {
  using Block = Bins<T, Factors>;
  struct Shared {
    Block block;
    Accumulator<T> total;
  };
  struct ShortRow {};

  const T *arrays[Factors];
  size_t rows, columns, stride;
  Result<T> *out;
  Accumulator<T> *totals = nullptr;
  // For each row, how many of its parts are in its total.
  long long *arrived = nullptr;
  size_t parts = 1, part_size = 0;

  Outcome submit(Queue queue) {
    Work work(queue);
    if (rows == 0) return work.finish();
    const bool can_read =
        is_usable(arrays[0], columns > 0) && is_usable(arrays[Factors - 1], columns > 0);
    if (!can_read || !(out ? is_usable(out) : is_usable(totals))) return work.refuse(unusable);
    if constexpr (Factors == 1) {
      // A block's fixed costs outweigh a short row, so many of those get a thread each.
      if (columns <= 512 && rows > 32 * columns + 1) {
        for_each<ShortRow>(work, rows, *this);
        return work.finish();
      }
    }
    part_size = columns;
    if (columns > 4 * Block::tile) {
      // Whole waves of blocks, so that none runs half empty.
      const size_t wave = quotient_up(work.capacity<Rows>(), rows);
      const size_t wanted = wave * quotient_up(columns, wave * Block::most_terms);
      part_size = quotient_up(columns, wanted * Block::tile) * Block::tile;
      parts = quotient_up(columns, part_size);
    }
    if (parts > 1 && out) {
      totals = static_cast<Accumulator<T> *>(work.zeros(rows * (sizeof *totals + sizeof *arrived)));
      arrived = reinterpret_cast<long long *>(totals + rows);
    }
    work.launch(std::min(rows * parts, most_blocks), *this);
    return work.finish();
  }

  IMF_SUM_DEVICE void step(ShortRow, size_t row) const {
    Accumulator<T> total = {};
    for (size_t i = 0; i < columns; i++) add(&total, widened(arrays[0] + row * stride + i));
    out[row] = result(&total);
  }

  IMF_SUM_DEVICE void operator()(Shared &shared) const {
    const size_t blocks = __imf_nvvm_read_ptx_sreg_nctaid_x();
    for (size_t i = __imf_nvvm_read_ptx_sreg_ctaid_x(); i < rows * parts; i += blocks)
      add_part(shared, i / parts, i % parts * part_size);
  }

  IMF_SUM_DEVICE void add_part(Shared &shared, size_t row, size_t first) const {
    typename Block::Array part[Factors];
    for (int f = 0; f < Factors; f++)
      part[f] = reinterpret_cast<typename Block::Array>(arrays[f]) + row * stride + first;
    shared.block.sum(part, unsigned(columns - first < part_size ? columns - first : part_size));

    // Each of the first threads has a word.
    const unsigned i = thread_index();
    const bool has_word = i < word_count<T>;
    imf_sum_word word = has_word ? shared.block.words[i] : 0;
    if (totals) {
      if (word) __imf_nvvm_atom_add_gen_ll(&totals[row].words[i], word);
      if (!out || !is_last(row)) return;
      if (has_word) word = __imf_nvvm_atom_add_gen_ll(&totals[row].words[i], 0);
    }
    if (has_word) shared.total.words[i] = word;
    __imf_syncthreads();
    if (i == 0) out[row] = result(&shared.total);
  }

  // Whether all other parts of the row have arrived. If so, their words can be seen.
  IMF_SUM_DEVICE bool is_last(size_t row) const {
    __imf_syncthreads();
    bool is_last = false;
    if (thread_index() == 0) {
      __imf_nvvm_membar_gl();
      is_last = size_t(__imf_nvvm_atom_add_gen_ll(arrived + row, 1)) == parts - 1;
      __imf_nvvm_membar_gl();
    }
    return __imf_nvvm_bar0_or(is_last);
  }
};

// An accumulator for each output takes the values by atomics. Few outputs have several copies of
// each, so that few threads meet.
template <class T, class Index> struct Scatter {
  struct Add {};
  struct Merge {};
  struct Round {};

  const T *x;
  const Index *index;
  size_t n;
  Result<T> *out;
  size_t outputs;
  size_t *bad_indices;
  Accumulator<T> *totals = nullptr;
  long long *bad = nullptr;
  // A power of two.
  size_t copies = 1;

  Outcome submit(Queue queue) {
    Work work(queue);
    if (!is_usable(x, n > 0) || !is_usable(index, n > 0) || !is_usable(out, outputs > 0) ||
        !is_usable(bad_indices, bad_indices != nullptr))
      return work.refuse(unusable);
    while (outputs > 0 && outputs <= 1024 / copies && outputs * copies < n / 1024) copies *= 2;
    // No device has half of all addresses, so a size that would wrap fails as any too large one
    // does.
    const size_t count = std::min(outputs * copies, SIZE_MAX / 2 / sizeof *totals);
    totals = static_cast<Accumulator<T> *>(work.zeros(count * sizeof *totals + sizeof *bad));
    if (!totals) return work.finish();
    bad = reinterpret_cast<long long *>(totals + count);
    for_each<Add>(work, n, *this);
    for_each<Merge>(work, (count - outputs) * word_count<T>, *this);
    for_each<Round>(work, std::max<size_t>(outputs, 1), *this);
    if (!bad_indices && work.read(bad) != 0)
      return work.refuse("imf: an index of scatter_add is out of range");
    return work.finish();
  }

  IMF_SUM_DEVICE void step(Add, size_t i) const {
    const size_t output = size_t(index[i]);
    if (output < outputs)
      atomic_add(totals + (i & (copies - 1)) * outputs + output, widened(x + i));
    else
      __imf_nvvm_atom_add_gen_ll(bad, 1);
  }

  // Word i of the copies after the first.
  IMF_SUM_DEVICE void step(Merge, size_t i) const {
    const unsigned total = unsigned(i) / word_count<T>, place = unsigned(i) % word_count<T>;
    const imf_sum_word word = totals[outputs + total].words[place];
    if (word) __imf_nvvm_atom_add_gen_ll(&totals[total % unsigned(outputs)].words[place], word);
  }

  IMF_SUM_DEVICE void step(Round, size_t output) const {
    if (output == 0 && bad_indices) *bad_indices = size_t(*bad);
    if (*bad != 0 || outputs == 0) return;
    add(totals + output, out[output]);
    out[output] = result(totals + output);
  }
};

} // namespace imf::sums
