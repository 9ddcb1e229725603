// A term of a sum, taken apart.
#pragma once

#include "formats.hpp"

namespace imf::sums {

// The product of an element of each of 1 or 2 arrays: that of the significands, times
// 2^(position() - least). Infinities and NaNs pass for large numbers.
template <class T, int Factors> struct Term {
  using F = Format<T>;
  using Word = typename F::Word;
  using Arrays = const typename F::Bits *[Factors];

  static constexpr int width = Factors * F::precision, least = Factors * F::least;
  static constexpr unsigned special = F::top_field - 1;

  Word bits[Factors];

  // Term i. If it is not there, -0, which changes no sum.
  static IMF_SUM_DEVICE Term read(const Arrays &arrays, unsigned i, bool is_there = true) {
    Term term;
    for (int f = 0; f < Factors; f++) term.bits[f] = is_there ? arrays[f][i] : f == 0 ? F::sign : 0;
    return term;
  }

  IMF_SUM_DEVICE Word magnitude(int f) const { return bits[f] & (F::sign - 1); }
  IMF_SUM_DEVICE unsigned position(int f) const {
    return less_one(magnitude(f) >> (F::precision - 1));
  }
  IMF_SUM_DEVICE std::make_signed_t<Word> significand(int f) const {
    return magnitude(f) - (Word(position(f)) << (F::precision - 1));
  }

  IMF_SUM_DEVICE unsigned position() const {
    return position(0) + (Factors > 1 ? position(last) : 0);
  }
  // The higher of the factors' positions, which is `special` for an infinity or a NaN.
  IMF_SUM_DEVICE unsigned highest() const {
    return Factors > 1 ? larger(position(0), position(last)) : position(0);
  }
  IMF_SUM_DEVICE bool is_zero() const { return magnitude(0) == 0 || magnitude(last) == 0; }
  // Its sign is in the place of F::sign.
  IMF_SUM_DEVICE Word signs() const { return bits[0] ^ (Factors > 1 ? bits[last] : 0); }
  template <class Integer> IMF_SUM_DEVICE Integer with_sign(Integer x) const {
    return signs() & F::sign ? -x : x;
  }

private:
  static constexpr int last = Factors - 1;
};

// Gives `take` the terms from `first` to `end` that are `step` apart, with the loads of a batch
// under way together.
template <class Term, unsigned batch, class Take>
IMF_SUM_DEVICE void for_batches(const typename Term::Arrays &arrays, unsigned first, unsigned end,
                                unsigned step, Take take) {
  typename Term::Arrays rest;
  for (unsigned f = 0; f < std::extent_v<typename Term::Arrays>; f++) rest[f] = arrays[f] + first;
  for (int left = end - first; left > 0; left -= batch * step) {
    Term terms[batch];
#pragma unroll
    for (unsigned k = 0; k < batch; k++)
      terms[k] = Term::read(rest, k * step, int(k * step) < left);
    take(terms);
    for (auto &array : rest) array += batch * step;
  }
}

} // namespace imf::sums
