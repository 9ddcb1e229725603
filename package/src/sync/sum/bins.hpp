// How a block adds many terms, at one speed whatever their exponents.
//
// A term is cut into pieces of 16 bits, which go by 32-bit atomics to bins in shared memory. The
// row of a bin is a position, and its column is the lane, so that no two lanes meet in a bank.
#pragma once

#include "formats.hpp"

namespace imf::sums {

IMF_SUM_DEVICE unsigned thread_index() { return __imf_nvvm_read_ptx_sreg_tid_x(); }

// Each term is the product of an element of each of 1 or 2 arrays.
template <class T, int Factors> class Bins {
  using F = Format<T>;
  using Word = typename F::Word;
  using Term = Word[Factors];

  static constexpr int width = Factors * F::precision;
  // The bits from one row to the next, as many as add no piece to a term.
  static constexpr int step = width > 64 ? 16 : width == 11 ? 4 : 8;
  static constexpr int pieces = (width + step - 1 + 15) / 16;
  static constexpr unsigned rows = (Factors * (F::top_field - 1) + (pieces - 1) * 16) / step + 1;
  // The position of row 0 in the accumulator.
  static constexpr int origin = 2 * Format<Result<T>>::least - Factors * F::least;
  static constexpr unsigned pack = 16 / sizeof(T), packs = 4 / Factors;

public:
  using Array = const typename F::Bits *;
  // The terms that a block loads at a time.
  static constexpr unsigned tile = threads * packs * pack;
  // A column holds 2^15 pieces. This leaves room for uneven ends, and to take terms back.
  static constexpr unsigned most_terms = 1 << 18;

  // The sum of the last terms, in the words of an accumulator.
  int words[word_count<T>];

  // All threads call this together.
  IMF_SUM_DEVICE void sum(const Array (&arrays)[Factors], unsigned n) {
    const unsigned thread = thread_index();
    for (unsigned i = thread; i < rows * 32; i += threads) bins_[i] = 0;
    if (thread < word_count<T>) words[thread] = 0;
    __imf_syncthreads();

    // Wide loads need all arrays at a multiple of 16 bytes.
    const unsigned head = least(-unsigned(uintptr_t(arrays[0])) % 16 / sizeof(T), n);
    const bool are_alike = (uintptr_t(arrays[0]) ^ uintptr_t(arrays[Factors - 1])) % 16 == 0;
    const unsigned tail = are_alike ? n - (n - head) % tile : head;
    Seen seen;
    for (unsigned i = head; i < tail; i += tile) add_tile(arrays, i, seen);
    add_rest(arrays, head, tail - head, n, seen);
    if (n > 0) words[seen.signs & F::sign ? minus_zeros : others] = 1;

    if (__imf_nvvm_bar0_or(seen.field == F::top_field))
      for (unsigned i = thread; i < n; i += threads) set_aside(arrays, i);
    __imf_syncthreads();
    for (unsigned row = thread; row < rows; row += threads) collect(row);
    __imf_syncthreads();
  }

private:
  // What a thread knows of its terms: the highest exponent field, and whether all have a minus
  // sign.
  struct Seen {
    unsigned field = 0;
    Word signs = F::sign;
  };

  static IMF_SUM_DEVICE unsigned least(unsigned a, unsigned b) { return a < b ? a : b; }
  static IMF_SUM_DEVICE Word sign_of(const Term &term) {
    return Factors == 1 ? term[0] : term[0] ^ term[Factors - 1];
  }

  IMF_SUM_DEVICE void add_tile(const Array (&arrays)[Factors], unsigned first, Seen &seen) {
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
      for (int f = 0; f < Factors; f++) term[f] = loaded[i / pack][f].elements[i % pack];
      add(term, seen);
    }
  }

  // All terms but the `done` from `head` on. Past the end they are -0, which changes no sum.
  IMF_SUM_DEVICE void add_rest(const Array (&arrays)[Factors], unsigned head, unsigned done,
                               unsigned n, Seen &seen) {
    constexpr unsigned batch = 8 / Factors;
    for (unsigned first = thread_index(); first < n - done; first += batch * threads) {
      Term terms[batch];
#pragma unroll
      for (unsigned k = 0; k < batch; k++) {
        const unsigned i = first + k * threads + (k > 0 || first >= head ? done : 0);
        for (int f = 0; f < Factors; f++) terms[k][f] = i < n ? arrays[f][i] : f == 0 ? F::sign : 0;
      }
#pragma unroll
      for (unsigned k = 0; k < batch; k++) add(terms[k], seen);
    }
  }

  // Infinities and NaNs pass for large numbers here, which saves a branch.
  IMF_SUM_DEVICE void add(const Term &term, Seen &seen) {
    using Integer = std::conditional_t<(pieces > 2), long long, int>;
    using Factor = std::make_signed_t<Word>;
    Factor significands[Factors];
    unsigned position = 0;
    for (int f = 0; f < Factors; f++) {
      const Word magnitude = term[f] & (F::sign - 1);
      const unsigned field = unsigned(magnitude >> (F::precision - 1)),
                     own = (field > 1 ? field : 1) - 1;
      significands[f] = Factor(magnitude - (Word(own) << (F::precision - 1)));
      position += own;
      seen.field = field > seen.field ? field : seen.field;
    }
    seen.signs &= sign_of(term);

    // A factor has room for 7 bits of the shift, and the other for 8.
    const Factor shifted = significands[0] << position % step % 8;
    const Integer x = sign_of(term) & F::sign ? -shifted : shifted;
    const Integer y = Factors == 1 ? 1 : significands[Factors - 1] << (position % step & 8);
    Integer halves[2] = {Integer(std::make_unsigned_t<Integer>(x) * y), 0};
    if constexpr (pieces > 4) halves[1] = high_product(x, y);
    int *const bin = bins_ + position / step * 32 + thread_index() % 32;
#pragma unroll
    for (int i = 0; i < pieces; i++) {
      const int piece = int(halves[i / 4] >> i % 4 * 16);
      __imf_nvvm_atom_cta_add_gen_i(bin + i * 16 / step * 32,
                                    i + 1 < pieces ? piece & 0xffff : piece);
    }
  }

  // If a term is not finite, counts it, and takes back what passed for it.
  IMF_SUM_DEVICE void set_aside(const Array (&arrays)[Factors], unsigned i) {
    Term term;
    bool is_finite = true, is_nan = false;
    for (int f = 0; f < Factors; f++) {
      const Word magnitude = (term[f] = arrays[f][i]) & (F::sign - 1);
      is_finite &= magnitude < F::infinity;
      is_nan |= magnitude > F::infinity || magnitude == 0;
    }
    if (is_finite) return;
    words[is_nan ? nans : sign_of(term) & F::sign ? minus_infinities : infinities] = 1;
    term[0] ^= F::sign;
    Seen ignored;
    add(term, ignored);
  }

  // Adds a row to the digits that it overlaps. Each thread starts in another bank.
  IMF_SUM_DEVICE void collect(unsigned row) {
    long long total = 0;
#pragma unroll 8
    for (unsigned i = 0; i < 32; i++) total += bins_[row * 32 + (row + i) % 32];
    if (total == 0) return;
    words[others] = 1;
    const unsigned position = origin + row * step;
    int *word = words + counters + position / digit_bits;
    for (long long rest = (total < 0 ? -total : total) << position % digit_bits; rest;
         rest >>= digit_bits) {
      const int digit = int(rest) & ((1 << digit_bits) - 1);
      __imf_nvvm_atom_cta_add_gen_i(word++, total < 0 ? -digit : digit);
    }
  }

  int bins_[rows * 32];
};

} // namespace imf::sums
