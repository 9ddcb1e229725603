// The elements of arrays, as bits, and the accumulators that take them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace imf::sums {

// The first words of an accumulator.
enum Counter { nans, infinities, minus_infinities, minus_zeros, others, counters };
constexpr int digit_bits = 22;

template <class Stored, int Precision> struct Binary {
  using Bits = Stored;
  // What holds them in a register.
  using Word = std::conditional_t<sizeof(Bits) == 8, unsigned long long, unsigned>;
  static constexpr int precision = Precision;
  static constexpr Word sign = Word(1) << (8 * sizeof(Bits) - 1);
  // The exponent's field in infinities and NaNs.
  static constexpr unsigned top_field = unsigned((sign - 1) >> (precision - 1));
  static constexpr Word infinity = Word(top_field) << (precision - 1);
  // The least subnormal is 2^-least.
  static constexpr int least = top_field / 2 + precision - 2;
};

template <class T> struct Format {
  static_assert(sizeof(T) == 0, "imf: sums take float, double, f16 or bf16");
};
template <> struct Format<F16> : Binary<unsigned short, 11> {};
template <> struct Format<BF16> : Binary<unsigned short, 8> {};
template <> struct Format<float> : Binary<unsigned, 24> {};
template <> struct Format<double> : Binary<unsigned long long, 53> {};

template <class T> using Result = std::conditional_t<std::is_same_v<T, double>, double, float>;
template <class T>
using Accumulator = std::conditional_t<std::is_same_v<T, double>, imf_sum, imf_sumf>;
template <class T> constexpr unsigned word_count = sizeof(Accumulator<T>) / sizeof(imf_sum_word);

IMF_SUM_DEVICE unsigned thread_index() { return __imf_nvvm_read_ptx_sreg_tid_x(); }

template <class T> IMF_SUM_DEVICE T smaller(T a, T b) { return a < b ? a : b; }
template <class T> IMF_SUM_DEVICE T larger(T a, T b) { return a < b ? b : a; }

template <class To, class From> IMF_SUM_DEVICE To with_bits(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// By bits, since the program's options may flush subnormals.
template <class T> IMF_SUM_DEVICE Result<T> widened(const T *x) {
  if constexpr (sizeof(T) > 2) {
    return *x;
  } else {
    const unsigned bits = *reinterpret_cast<const unsigned short *>(x), size = bits & 0x7fff;
    if (std::is_same_v<T, BF16>) return with_bits<float>(bits << 16);
    const unsigned wide = size == 0      ? 0
                          : size < 0x400 ? with_bits<unsigned>(float(size)) - (24 << 23)
                                         : (size << 13) + ((size < 0x7c00 ? 112 : 224) << 23);
    return with_bits<float>(wide | (bits ^ size) << 16);
  }
}

IMF_SUM_DEVICE void add(imf_sumf *s, float x) { __imf_sumf_add(s, x); }
IMF_SUM_DEVICE void add(imf_sum *s, double x) { __imf_sum_add(s, x); }
IMF_SUM_DEVICE void atomic_add(imf_sumf *s, float x) { __imf_sumf_atomic_add(s, x); }
IMF_SUM_DEVICE void atomic_add(imf_sum *s, double x) { __imf_sum_atomic_add(s, x); }
IMF_SUM_DEVICE float result(const imf_sumf *s) { return __imf_sumf_result(s); }
IMF_SUM_DEVICE double result(const imf_sum *s) { return __imf_sum_result(s); }

} // namespace imf::sums
