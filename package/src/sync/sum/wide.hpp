// The leading 128 bits of a sum, which nearly always tell how it rounds.
#pragma once

#include "formats.hpp"

namespace imf::sums {

// An integer in two's complement.
struct Wide {
  using Half = unsigned long long;
  Half low;
  long long high;

  static IMF_SUM_DEVICE Wide of(long long x) { return {Half(x), x >> 63}; }

  IMF_SUM_DEVICE bool is_zero() const { return (low | high) == 0; }
  IMF_SUM_DEVICE Wide operator+(Wide other) const {
    const Half sum = low + other.low;
    return {sum, (long long)(Half(high) + other.high + (sum < low))};
  }
  IMF_SUM_DEVICE Wide magnitude() const { return high < 0 ? Wide{~low, ~high} + of(1) : *this; }
  // By less than 64.
  IMF_SUM_DEVICE Wide operator<<(unsigned shift) const {
    return {low << shift, (long long)(Half(high) << shift | low >> 1 >> (63 - shift))};
  }
  // By any amount, rounding down.
  IMF_SUM_DEVICE Wide operator>>(unsigned shift) const {
    const unsigned within = smaller(shift, 63u), beyond = smaller(shift - 64, 63u);
    return {shift < 64 ? low >> within | Half(high) << 1 << (63 - within) : Half(high >> beyond),
            high >> within};
  }
};

// A number that is value·2^exponent if it is exact, and else less than 2^doubt units from that.
struct Leading {
  Wide value;
  int exponent;
  bool is_exact;
  int doubt;

  // Stores the nearest float, if that is certain. It leaves out numbers below the least subnormal.
  template <class R> IMF_SUM_DEVICE bool round(R *out) const {
    using F = Format<R>;
    using Half = Wide::Half;
    if (value.is_zero()) return false;
    Wide normal = value.magnitude();
    const bool is_short = normal.high == 0;
    if (is_short) normal = {0, (long long)normal.low};
    const int zeros = leading_zeros(normal.high), shift = zeros + (is_short ? 64 : 0);
    normal = normal << zeros;

    // The positions of the first bit and of the last that is kept, above the least subnormal.
    const int first = exponent + 127 - shift + F::least;
    if (first < 0) return false;
    const int last = larger(first - (F::precision - 1), 0), dropped = 63 - (first - last);
    const Half kept = Half(normal.high) >> dropped, tie = Half(1) << 63;
    const Half rest = (normal >> dropped).low | (normal.low << (64 - dropped) != 0);

    // Twice the error must be less than the way to a tie, since floats below a power of 2 are
    // closer.
    const int margin = smaller(larger(doubt + shift - dropped, 0) + 2, 63);
    if (!is_exact && (rest < tie ? ~rest - tie : rest - tie) >> margin == 0) return false;
    const Half size = (Half(last) << (F::precision - 1)) + kept + ((rest | (kept & 1)) > tie);
    const auto bits = typename F::Bits(smaller(size, Half(F::infinity)));
    *out = with_bits<R>(value.high < 0 ? bits | F::sign : bits);
    return true;
  }
};

} // namespace imf::sums
