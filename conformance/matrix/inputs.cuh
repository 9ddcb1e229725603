// Matrices whose products cancel, underflow, overflow and saturate, as functions of a tile's number.

#pragma once

using u64 = unsigned long long;

// An integer has no exponent.
template <class Stored, int width, int exponent = 0> struct Type {
  using stored = Stored;
  static constexpr int bits = width, e = exponent, f = width - 1 - e;
  static constexpr int highest = (1 << e) / 2 - 1;
};
using f16 = Type<unsigned short, 16, 5>;
using bf16 = Type<unsigned short, 16, 8>;
using f32 = Type<unsigned, 32, 8>;
using f64 = Type<u64, 64, 11>;
using i32 = Type<unsigned, 32>;
template <int width> using packed = Type<unsigned char, width>;

// SplitMix64.
struct Random {
  u64 state;

  __device__ u64 next() {
    u64 z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  __device__ int below(unsigned limit) { return __umulhi(next(), limit); }
  __device__ int within(int reach) { return below(2 * reach + 1) - reach; }
  template <class First, class... Rest> __device__ First pick(First first, Rest... rest) {
    int turns = below(1 + sizeof...(rest));
    ((first = turns-- > 0 ? rest : first), ...);
    return first;
  }
};

// What the elements of one matrix are like.
struct Style {
  int centre, spread;             // Of the exponents.
  int zeros, specials, negatives; // How many of 256.
  u64 set, varied;                // The bits of a fraction, from the top of the word down.

  template <class T> __device__ u64 element(Random random) const {
    if constexpr (T::bits <= 8) { // A byte of factors, which may all be extreme.
      int tops = T::bits == 8 ? 0x80 : 0x88;
      return spread < 2 ? random.pick(0xff, tops, 0xff ^ tops) : random.next();
    } else if constexpr (T::e == 0) { // Mostly near the limits.
      return (zeros ? 0 : 1u << 31) + random.within(64 << spread);
    } else {
      u64 one = 1ull << T::f, fraction = (set | varied & random.next()) >> (64 - T::f);
      int field = T::highest + centre + random.within(spread), chance = random.below(256);
      u64 magnitude = field < 1 ? (one + fraction) >> min(1 - field, T::f)
                                : min(field, 2 * T::highest) * one + fraction;
      if (chance < zeros) magnitude = 0;
      if (chance < specials) magnitude = (2 * T::highest + 1) * one + random.pick(0ull, 0, 1, fraction);
      return magnitude | u64(random.below(256) < negatives) << (T::bits - 1);
    }
  }
};

struct Tile {
  Style a, b, c;
  bool cancels;
  u64 seed;
};

template <class T, class D> __device__ Tile aimed(u64 number, int k) {
  Random random{Random{number}.next()};
  int highest = max(1, min(D::highest, 2 * T::highest)), least = -highest - D::f;
  int anywhere = least + random.below(highest - least);
  int aim = random.pick(0, anywhere, anywhere, highest, -highest, least, least) + random.within(4);
  int part = random.pick(aim / 2, aim / 2, -T::highest - random.below(8));
  Style a{part, random.pick(0, 1, 3, 8, 14), random.pick(0, 0, 0, 128, 200, 240),
          random.pick(0, 0, 0, 0, 128 / k), random.pick(128, 128, 0, 256),
          random.pick(0ull, 0, 0, 0, ~0ull), random.pick(~0ull, ~0ull, 3ull << 62, 0)};
  Style b = a, c = a;
  b.centre = aim - part;
  b.zeros = random.pick(0, a.zeros);
  b.negatives = random.pick(128, 0);
  c.centre = aim + random.pick(0, 0, 3, 12, 24, -12, -24);
  c.zeros = random.pick(0, 0, 128, 256);
  c.negatives = 128;
  return {a, b, c, random.below(4) == 0, random.next()};
}

// Entry i of a line of a (0), b (1) or c (2), where lines have `length`. In a tile that cancels, all
// but the last two products do so in pairs.
template <class T> __device__ u64 entry(const Tile &tile, int matrix, int line, int i, int length) {
  bool mirrors = T::e && tile.cancels && matrix < 2 && i % 2 && i < length - 2;
  Style style = matrix == 0 ? tile.a : matrix == 1 ? tile.b : tile.c;
  Random random{Random{tile.seed + (matrix << 16 | line << 8 | (i - mirrors))}.next()};
  return style.element<T>(random) ^ u64(mirrors && matrix == 0) << (T::bits - 1);
}
