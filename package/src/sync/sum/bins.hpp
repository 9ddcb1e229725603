// How a block adds many terms, at one speed whatever their exponents.
//
// A term is cut into pieces of 16 bits, which go by 32-bit atomics to bins in shared memory. The
// row of a bin is a position, and its column is the lane, so that no two lanes meet in a bank.
#pragma once

#include "term.hpp"

namespace imf::sums {

template <class T, int Factors> class Bins {
  using F = Format<T>;
  using Term = sums::Term<T, Factors>;
  using Arrays = typename Term::Arrays;

  static constexpr int width = Term::width;
  // The bits from one row to the next. Where the rows can be 1 apart, a term needs no shift.
  static constexpr int step = width > 64                                       ? 16
                              : sizeof(T) == 2 && Factors * F::top_field < 256 ? 1
                                                                               : 8;
  static constexpr int pieces = (width + step - 1 + 15) / 16;
  static constexpr unsigned rows = (Factors * (F::top_field - 1) + (pieces - 1) * 16) / step + 1;
  // The position of row 0 in the accumulator.
  static constexpr int origin = 2 * Format<Result<T>>::least - Term::least;
  static constexpr unsigned pack = 16 / sizeof(T), packs = 4 / Factors;

public:
  // The terms that a block loads at a time.
  static constexpr unsigned tile = threads * packs * pack;
  // A column holds 2^15 pieces. This leaves room for uneven ends, and to take terms back.
  static constexpr unsigned most_terms = 1 << 18;

  // All threads call this together. The first ones each get a word of the sum's accumulator.
  IMF_SUM_DEVICE int sum(const Arrays &arrays, unsigned n) {
    const unsigned thread = thread_index();
    for (unsigned i = thread; i < rows * 8; i += threads) bins_[i] = {};
    if (thread < word_count<T>) words_[thread] = 0;
    __imf_syncthreads();

    // Wide loads need all arrays at a multiple of 16 bytes.
    const unsigned head = -unsigned(uintptr_t(arrays[0])) % 16 / sizeof(T);
    const bool are_alike = (uintptr_t(arrays[0]) ^ uintptr_t(arrays[Factors - 1])) % 16 == 0;
    const unsigned tail = are_alike && n >= head + tile ? n - (n - head) % tile : 0;
    const Term first = Term::read(arrays, thread, tail > 0 && thread < head);
    Seen seen;
    for (unsigned i = head; i < tail; i += tile) add_tile(arrays, i, seen);
    add(first, seen);
    constexpr unsigned batch = (sizeof(T) == 8 ? 8 : 16) / Factors;
    for_batches<Term, batch>(arrays, tail + thread, n, threads, [&](const Term(&terms)[batch]) {
#pragma unroll
      for (const Term &term : terms) add(term, seen);
    });
    if (n > 0) words_[seen.signs & F::sign ? minus_zeros : others] = 1;

    if (__imf_nvvm_bar0_or(seen.highest == Term::special)) {
      for (unsigned i = thread; i < n; i += threads) set_aside(Term::read(arrays, i));
      __imf_syncthreads();
    }
    for (unsigned row = thread; row < rows; row += threads) collect(row);
    __imf_syncthreads();
    return thread < word_count<T> ? words_[thread] : 0;
  }

private:
  // What a thread knows of its terms: the highest position of a factor, and whether all have a
  // minus sign.
  struct Seen {
    unsigned highest = 0;
    typename F::Word signs = F::sign;
  };

  IMF_SUM_DEVICE void add_tile(const Arrays &arrays, unsigned first, Seen &seen) {
    struct alignas(16) Pack {
      typename F::Bits elements[pack];
    } loaded[packs][Factors];
#pragma unroll
    for (unsigned i = 0; i < packs; i++)
      for (int f = 0; f < Factors; f++)
        loaded[i][f] =
            reinterpret_cast<const Pack *>(arrays[f] + first)[thread_index() + i * threads];
#pragma unroll
    for (unsigned i = 0; i < packs * pack; i++) {
      Term term;
      for (int f = 0; f < Factors; f++) term.bits[f] = loaded[i / pack][f].elements[i % pack];
      add(term, seen);
    }
  }

  // Infinities and NaNs pass for large numbers here, which saves a branch.
  IMF_SUM_DEVICE void add(const Term &term, Seen &seen) {
    using Integer = std::conditional_t<(pieces > 2), long long, int>;
    seen.highest = larger(seen.highest, term.highest());
    seen.signs &= term.signs();

    // A factor has room for 7 bits of the shift, and the other for 8.
    const unsigned position = term.position();
    const Integer x = term.with_sign(term.significand(0) << position % step % 8);
    const Integer y = Factors == 1 ? 1 : term.significand(Factors - 1) << (position % step & 8);
    Integer halves[2] = {Integer(std::make_unsigned_t<Integer>(x) * y), 0};
    if constexpr (pieces > 4) halves[1] = high_product(x, y);
    int *const bin = &reinterpret_cast<int (*)[32]>(bins_)[position / step][thread_index() % 32];
#pragma unroll
    for (int i = 0; i < pieces; i++) {
      const int piece = int(halves[i / 4] >> i % 4 * 16);
      __imf_nvvm_atom_cta_add_gen_i(bin + i * 16 / step * 32,
                                    i + 1 < pieces ? piece & 0xffff : piece);
    }
  }

  // If a term is not finite, counts it, and takes back what passed for it.
  IMF_SUM_DEVICE void set_aside(Term term) {
    if (term.highest() < Term::special) return;
    const bool is_nan =
        term.is_zero() || larger(term.magnitude(0), term.magnitude(Factors - 1)) > F::infinity;
    words_[is_nan ? nans : term.signs() & F::sign ? minus_infinities : infinities] = 1;
    term.bits[0] ^= F::sign;
    Seen ignored;
    add(term, ignored);
  }

  // Adds a row to the digits that it overlaps. Each thread starts in another bank.
  IMF_SUM_DEVICE void collect(unsigned row) {
    long long total = 0;
#pragma unroll
    for (unsigned i = 0; i < 8; i++) {
      const Four four = bins_[row * 8 + (row + i) % 8];
      total += 0ll + four.bins[0] + four.bins[1] + four.bins[2] + four.bins[3];
    }
    if (total == 0) return;
    words_[others] = 1;
    const unsigned position = origin + row * step;
    int *word = words_ + counters + position / digit_bits;
    for (long long rest = (total < 0 ? -total : total) << position % digit_bits; rest;
         rest >>= digit_bits) {
      const int digit = int(rest) & ((1 << digit_bits) - 1);
      __imf_nvvm_atom_cta_add_gen_i(word++, total < 0 ? -digit : digit);
    }
  }

  struct alignas(16) Four {
    int bins[4];
  } bins_[rows * 8];
  int words_[word_count<T>];
};

} // namespace imf::sums
