// The sums of rows of terms. A whole array is one row.
#pragma once

#include "bins.hpp"
#include "estimate.hpp"
#include "launch.hpp"

namespace imf::sums {

template <class T, int Factors> struct Rows {
  using Term = sums::Term<T, Factors>;
  struct Part {
    typename Term::Arrays arrays;
  };

  const T *arrays[Factors];
  size_t count, columns, stride;

  bool can_read() const {
    return is_usable(arrays[0], columns > 0) && is_usable(arrays[Factors - 1], columns > 0);
  }

  // A row, from a column on.
  IMF_SUM_DEVICE Part at(size_t row, size_t column = 0) const {
    Part part;
    for (int f = 0; f < Factors; f++)
      part.arrays[f] =
          reinterpret_cast<const typename Format<T>::Bits *>(arrays[f]) + row * stride + column;
    return part;
  }
};

// Rounds an accumulator whose words are below 2^54, and lie with the first threads of a block.
template <class T> class Rounder {
public:
  // All threads call this together.
  IMF_SUM_DEVICE void round(imf_sum_word word, Result<T> *out) {
    const unsigned i = thread_index();
    if (i < word_count<T>) total_.words[i] = word;
    if (i == 0) top_ = 0;
    const bool is_finite = !__imf_nvvm_bar0_or(word && i < minus_zeros);
    if (word) __imf_nvvm_atom_cta_max_gen_i(&top_, i);
    __imf_syncthreads();
    if (i == 0 && !(is_finite && top_ >= counters && leading().round(out))) *out = result(&total_);
  }

private:
  // The digits from the top down, until they make 104 bits or there are no more.
  IMF_SUM_DEVICE Leading leading() const {
    int i = top_;
    Wide value = Wide::of(total_.words[i]);
    while (i > counters && value.high >> 39 == value.high >> 63)
      value = (value << digit_bits) + Wide::of(total_.words[--i]);
    const int exponent = (i - counters) * digit_bits - 2 * Format<Result<T>>::least;
    return {value, exponent, i == counters, 54 - digit_bits + 1};
  }

  Accumulator<T> total_;
  int top_;
};

// Long rows. A block takes one part of a row. It adds to the row's total if there are `totals`, and
// the row's last block rounds if there is an `out`.
template <class T, int Factors> struct Parts {
  using Block = Bins<T, Factors>;
  struct Shared {
    Block block;
    Rounder<T> rounder;
  };

  Rows<T, Factors> rows;
  Result<T> *out;
  Accumulator<T> *totals;
  // For each row, how many of its parts are in its total.
  long long *arrived = nullptr;
  size_t parts = 1, part_size = 0;

  void submit(Work &work) {
    part_size = rows.columns;
    if (rows.columns > 2 * Block::tile) {
      // Whole waves of blocks, so that none runs half empty.
      const size_t wave = std::max<size_t>(work.capacity<Tasks<Parts>>() / rows.count, 1);
      const size_t wanted = wave * quotient_up(rows.columns, wave * Block::most_terms);
      part_size = quotient_up(rows.columns, wanted * Block::tile) * Block::tile;
      parts = quotient_up(rows.columns, part_size);
    }
    if (parts > 1 && out) {
      const size_t bytes = rows.count * (sizeof *totals + sizeof *arrived);
      if (!(totals = static_cast<Accumulator<T> *>(work.borrowed_zeros(bytes)))) return;
      arrived = reinterpret_cast<long long *>(totals + rows.count);
    }
    for_each_block(work, rows.count * parts, *this);
  }

  IMF_SUM_DEVICE void task(Shared &shared, size_t i) const {
    const size_t row = rows.count == 1 ? 0 : i / parts, first = (i - row * parts) * part_size;
    const unsigned n = unsigned(smaller(rows.columns - first, part_size));
    imf_sum_word word = shared.block.sum(rows.at(row, first).arrays, n);
    if (!out) return increase(totals + row, word);
    if (totals) {
      if (word) __imf_nvvm_atom_add_gen_ll(&totals[row].words[thread_index()], word);
      if (!is_last(row)) return;
      if (thread_index() < word_count<T>)
        word = __imf_nvvm_atom_xchg_gen_ll(&totals[row].words[thread_index()], 0);
    }
    shared.rounder.round(word, out + row);
  }

  // Adds to the thread's word of a user's accumulator, where an overflow counts as a NaN.
  static IMF_SUM_DEVICE void increase(Accumulator<T> *total, imf_sum_word amount) {
    if (amount == 0) return;
    const imf_sum_word old = __imf_nvvm_atom_add_gen_ll(total->words + thread_index(), amount);
    const auto sum = imf_sum_word(0ull + old + amount);
    if (((sum ^ old) & (sum ^ amount)) < 0) __imf_nvvm_atom_add_gen_ll(total->words + nans, 1);
  }

  // Whether all other parts of the row have arrived. If so, their words can be seen.
  IMF_SUM_DEVICE bool is_last(size_t row) const {
    __imf_syncthreads();
    bool is_last = false;
    if (thread_index() == 0) {
      is_last = size_t(count_in_order(arrived + row)) == parts - 1;
      if (is_last) arrived[row] = 0;
    }
    return __imf_nvvm_bar0_or(is_last);
  }
};

// Short rows. Each has a team of 4^levels threads, whose estimates merge four at a time.
template <class T, int Factors> struct Teams {
  using Estimate = sums::Estimate<T, Factors>;
  using Term = typename Estimate::Term;
  struct Shared {
    union {
      Estimate tree[4][threads / 3];
      Spares<T> spares;
      typename Parts<T, Factors>::Shared parts;
    };
    Undecided undecided;
  };
  static constexpr unsigned batch = sizeof(T) == 8 ? 4 : 8;

  Rows<T, Factors> rows;
  Result<T> *out;
  unsigned team = 1, levels = 0, room = 0;

  // Whether these rows are faster so than in parts.
  static bool suit(const Rows<T, Factors> &rows) {
    return rows.columns <= (rows.count >= 128 && sizeof(T) > 2 ? 16384 : Bins<T, Factors>::tile);
  }

  void submit(Work &work) {
    while (size_t(1) << room < rows.columns) room++;
    // Merging costs more than adding, so a thread takes more terms once the device is full.
    for (; team < threads; team *= 4, levels++) {
      const bool is_full = rows.count >= (1 << 17) / team;
      if (rows.columns <= team * (is_full ? std::min(16 * team, 128u) : 8)) break;
    }
    for_each_block(work, quotient_up(rows.count, threads >> 2 * levels), *this);
  }

  IMF_SUM_DEVICE void task(Shared &shared, size_t block) const {
    const unsigned thread = thread_index(), teams = threads >> 2 * levels;
    const size_t first = block * teams;
    const unsigned count = unsigned(smaller<size_t>(rows.count - first, teams));
    Estimate estimate = Estimate::empty();
    if (thread >> 2 * levels < count) {
      const auto row = rows.at(first + (thread >> 2 * levels));
      for_batches<Term, batch>(row.arrays, thread & (team - 1), columns(), team,
                               [&](const Term(&terms)[batch]) { estimate.add(terms, room); });
    }
    for (unsigned holders = threads, at = 0; holders > teams; holders /= 4, at += holders) {
      if (thread < holders) shared.tree[thread % 4][at + thread / 4] = estimate;
      __imf_syncthreads();
      if (thread < holders / 4) {
        const auto part = [&](int k) { return shared.tree[k][at + thread]; };
        estimate = Estimate::merged({part(0), part(1), part(2), part(3)});
      }
    }
    const bool is_undecided = thread < count && !estimate.round(out + first + thread, room);
    if (const unsigned left = shared.undecided.gather(is_undecided)) settle(shared, first, left);
  }

  IMF_SUM_DEVICE unsigned columns() const { return unsigned(rows.columns); }

  // The exact sums of the undecided rows: by a thread each if they are very short.
  IMF_SUM_DEVICE void settle(Shared &shared, size_t first, unsigned count) const {
    if (Factors == 1 && columns() <= 128) {
      shared.spares.for_each(count, [&](unsigned i, Accumulator<T> *total) {
        const size_t row = first + shared.undecided[i];
        const T *const x = rows.arrays[0] + row * rows.stride;
        for (unsigned k = 0; k < columns(); k++) add(total, widened(x + k));
        out[row] = result(total);
      });
    } else {
      for (unsigned i = 0; i < count; i++) {
        const size_t row = first + shared.undecided[i];
        shared.parts.rounder.round(shared.parts.block.sum(rows.at(row).arrays, columns()),
                                   out + row);
      }
    }
    __imf_syncthreads();
  }
};

template <class T, int Factors>
Outcome round_rows(Queue queue, const Rows<T, Factors> &rows, Result<T> *out) {
  Work work(queue);
  if (rows.count == 0) return work.finish();
  if (!rows.can_read() || !is_usable(out)) return work.refuse(unusable);
  if (rows.columns > most_terms) return work.refuse(too_long);
  if (rows.columns == 0)
    work.clear(out, rows.count * sizeof *out);
  else if (Teams<T, Factors>::suit(rows))
    Teams<T, Factors>{rows, out}.submit(work);
  else
    Parts<T, Factors>{rows, out, nullptr}.submit(work);
  return work.finish();
}

template <class T, int Factors>
Outcome add_row(Queue queue, const Rows<T, Factors> &row, Accumulator<T> *total) {
  Work work(queue);
  if (!row.can_read() || !is_usable(total)) return work.refuse(unusable);
  if (row.columns > most_terms) return work.refuse(too_long);
  Parts<T, Factors>{row, nullptr, total}.submit(work);
  return work.finish();
}

} // namespace imf::sums
