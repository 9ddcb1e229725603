// A sum of few terms, in registers. It keeps only the bits near those of its largest term: all of
// them for most data, and else enough to round, unless the terms cancel.
#pragma once

#include "term.hpp"
#include "wide.hpp"

namespace imf::sums {

// There are at most 2^room terms. Its functions are all given the same `room`.
template <class T, int Factors> class Estimate {
public:
  using Term = sums::Term<T, Factors>;

  static IMF_SUM_DEVICE Estimate empty() {
    Estimate estimate;
    estimate.sum_ = {};
    estimate.top_ = 0;
    estimate.bottom_ = no_position;
    estimate.are_negative_ = true;
    return estimate;
  }

  template <unsigned count> IMF_SUM_DEVICE void add(const Term (&terms)[count], unsigned room) {
    unsigned top = top_, highest = 0, smallest = ~0u;
    typename Term::Word signs = F::sign;
#pragma unroll
    for (const Term &term : terms) {
      top = larger(top, term.position());
      smallest = smaller(smallest, size(term));
      highest = larger(highest, term.highest());
      signs &= term.signs();
    }
    if (Factors > 1 && highest == Term::special) top = not_finite;
    bottom_ = smaller(bottom_, Factors > 1 ? smallest : less_one(smallest >> field_start));
    are_negative_ &= signs != 0;
    sum_ = cut(sum_, top - top_);
    top_ = top;
#pragma unroll
    for (const Term &term : terms) sum_ = sum_ + cut(aligned(term), top + room - term.position());
  }

  template <unsigned count> static IMF_SUM_DEVICE Estimate merged(const Estimate (&parts)[count]) {
    Estimate whole = empty();
#pragma unroll
    for (const Estimate &part : parts) {
      whole.top_ = larger(whole.top_, part.top_);
      whole.bottom_ = smaller(whole.bottom_, part.bottom_);
      whole.are_negative_ &= part.are_negative_;
    }
#pragma unroll
    for (const Estimate &part : parts)
      whole.sum_ = whole.sum_ + cut(part.sum_, whole.top_ - part.top_);
    return whole;
  }

  // Stores the rounded sum of one term or more, if the estimate tells it.
  IMF_SUM_DEVICE bool round(Result<T> *out, unsigned room) const {
    using Out = Format<Result<T>>;
    if (top_ >= not_finite) return false;
    const bool is_exact = top_ + room + Term::width <= bottom_ + 126 - unused;
    if (is_exact && sum_.is_zero()) {
      *out = with_bits<Result<T>>(are_negative_ ? Out::sign : 0);
      return true;
    }
    // Each cut loses less than the lowest bit in use. A term brings at most four that lose
    // anything: its own, its thread's for a new top, and two where estimates meet.
    const int exponent = int(top_ + room) + Term::width - 126 - Term::least;
    return Leading{sum_, exponent, is_exact, int(unused + room + 2)}.round(out);
  }

private:
  using F = Format<T>;
  static constexpr int bits = 8 * sizeof(typename Term::Word);
  static constexpr int field_start = F::precision + 31 - bits;
  // A float needs only the high half.
  static constexpr unsigned unused = sizeof(T) == 8 ? 0 : 64;
  static constexpr unsigned not_finite = Factors * Term::special, no_position = 1 << 16;

  static IMF_SUM_DEVICE Wide cut(Wide x, unsigned shift) {
    x = x >> shift;
    return {unused ? 0 : x.low, x.high};
  }

  // A product's position, or the upper word of the float below a magnitude. A zero has all ones.
  static IMF_SUM_DEVICE unsigned size(const Term &term) {
    if (Factors > 1) return term.is_zero() ? ~0u : term.position();
    return (term.magnitude(0) - 1) >> (bits - 32);
  }

  // The signed product of the significands, in units that keep it below 2^126.
  static IMF_SUM_DEVICE Wide aligned(const Term &term) {
    if constexpr (Factors == 1) {
      const auto x = term.with_sign(term.significand(0) << (bits - 2 - F::precision));
      return {0, x * (1ll << (64 - bits))};
    } else {
      constexpr int shift = bits - 1 - F::precision;
      const long long x = term.with_sign(term.significand(0) << shift);
      const long long y = term.significand(1) << shift;
      if constexpr (bits == 32) return {0, x * y};
      return {Wide::Half(x) * y, high_product(x, y)};
    }
  }

  Wide sum_;
  // The highest position of a term, and at most the lowest of one that is not zero.
  unsigned top_, bottom_;
  unsigned are_negative_;
};

// The threads of a block whose estimates did not tell their sums.
class Undecided {
public:
  // All threads call this together, and learn how many there are.
  IMF_SUM_DEVICE unsigned gather(bool is_undecided) {
    if (thread_index() == 0) count_ = 0;
    if (!__imf_nvvm_bar0_or(is_undecided)) return 0;
    if (is_undecided) threads_[__imf_nvvm_atom_cta_add_gen_i(&count_, 1)] = thread_index();
    return __imf_nvvm_bar0_popc(is_undecided);
  }

  IMF_SUM_DEVICE unsigned operator[](unsigned i) const { return threads_[i]; }

private:
  int count_;
  unsigned char threads_[threads];
};

// Accumulators in shared memory, with which a few threads settle short sums.
template <class T> class Spares {
public:
  // Calls settle(i, an empty accumulator) for each i below `count`.
  template <class Settle> IMF_SUM_DEVICE void for_each(unsigned count, Settle settle) {
    if (thread_index() >= size) return;
    Accumulator<T> *const total = &spares_[thread_index()].total;
    for (unsigned i = thread_index(); i < count; i += size) {
      for (imf_sum_word &word : total->words) word = 0;
      settle(i, total);
    }
  }

private:
  static constexpr unsigned size = sizeof(T) == 8 ? 20 : 32;
  struct {
    Accumulator<T> total;
    imf_sum_word to_the_next_bank;
  } spares_[size];
};

} // namespace imf::sums
