// A struct of_NAME for each function, whose member is the body of a kernel. It does nothing on
// the host, and so an object file links with either library.

#include <cstdint>
#include <sycl/sycl.hpp>

constexpr int CALLS = 256;

#ifdef __SYCL_DEVICE_ONLY__

static float local_identity(float x) { return x; }
static float local_frexpf(float x) {
  int exponent;
  float fraction = __imf_frexpf(x, &exponent);
  return fraction + exponent;
}
static float local_normf(float x, float y, float z) {
  float all[] = {x, y, z};
  return __imf_normf(3, all);
}

template <class T>
using Bits = std::conditional_t<sizeof(T) == 8, uint64_t,
                                std::conditional_t<sizeof(T) == 4, uint32_t, uint16_t>>;

// Any integer, or a float whose magnitude is between 2^-3 and 2^5. The compiler cannot see that
// `zero` is 0, and so cannot drop a function's special cases.
template <class T> T argument(Bits<T> bits, bool is_signed, Bits<T> zero) {
  if constexpr (!std::is_integral_v<T>) {
    constexpr int fraction = sizeof(T) == 8 ? 52 : sizeof(T) == 4 ? 23 : 10;
    const Bits<T> sign = Bits<T>(is_signed) << (8 * sizeof(T) - 1);
    bits &= zero | sign | ((Bits<T>(8) << fraction) - 1);
    bits += sycl::bit_cast<Bits<T>>(T(0.125));
  }
  return sycl::bit_cast<T>(bits);
}

template <class Signature> struct Caller;
template <class R, class... A> struct Caller<R(A...)> {
  // `words` holds a seed and 0.
  // Every argument changes with every call. A lone one is positive, for roots and logarithms.
  template <class F, size_t... I>
  static void many(F f, uint64_t *words, std::index_sequence<I...>) {
    constexpr uint64_t steps[] = {0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9};
    std::tuple<Bits<A>...> states(words[0] * steps[I]...);
    const uint64_t zero = words[1];
    Bits<R> sum = 0;
    for (int call = 0; call < CALLS; call++)
      sum += sycl::bit_cast<Bits<R>>(
          f(argument<A>(std::get<I>(states) += Bits<A>(steps[I]), sizeof...(A) > 1, zero)...));
    words[0] += sum;
  }
  static constexpr auto places = std::index_sequence_for<A...>();
};

#define CALL(function)                                                                             \
  Caller<decltype(function)>::many([](auto... x) { return function(x...); }, words,                \
                                   Caller<decltype(function)>::places)
#else
#define CALL(function) (void)words
#endif

#define BODIES(name, function)                                                                     \
  struct of_##name {                                                                               \
    static void many(uint64_t *words) { CALL(function); }                                          \
  };
#define IMF(group, name) BODIES(name, __imf_##name)
#define LOCAL(group, name) BODIES(name, local_##name)
#include "functions.inc"
