// What OpenCL C prescribes beyond C, in its "Edge Case Behavior" and its table of math functions.
// SYCL takes both over. The including file defines the type T, RULE, and these:
//   V(x)        x as a T that the compiler cannot see
//   SAME(x, y)  whether they have the same bits as floats, or are both NaNs
//   POINT(n)    what makes a vector of T from the n values in brackets after it
//   R(x)        x rounded to W, the type in which T computes, and hidden likewise
{
  int n;
  T whole;
  RULE(SAME(remquo(V(-1000), V(9), &n), -1) && n == -111)
  RULE(SAME(remquo(V(2000), V(-9), &n), 2) && n == -94)
  RULE(SAME(remquo(V(-255), V(2), &n), 1) && n == 0)
  RULE(SAME(remquo(V(INFINITY), V(1), &n), NAN) && n == 0)
  RULE(SAME(remquo(V(1), V(0), &n), NAN) && n == 0)
  RULE(SAME(remquo(V(9), V(NAN), &n), NAN) && n == 0)
  RULE(SAME(remainder(V(-4), V(2)), -0.f) && SAME(fmod(V(0), V(NAN)), NAN))
  RULE(ilogb(V(NAN)) == FP_ILOGBNAN && ilogb(V(0)) == FP_ILOGB0 && ilogb(V(INFINITY)) == INT_MAX)
  RULE(SAME(frexp(V(-INFINITY), &n), -INFINITY) && n == 0)
  RULE(SAME(frexp(V(NAN), &n), NAN) && n == 0)
  RULE(SAME(modf(V(-INFINITY), &whole), -0.f) && SAME(whole, -INFINITY))
  RULE(SAME(modf(V(-0.5f), &whole), -0.5f) && SAME(whole, -0.f))
  RULE(SAME(ceil(V(-0.25f)), -0.f) && SAME(trunc(V(-0.75f)), -0.f))
  RULE(SAME(rint(V(-0.5f)), -0.f) && SAME(round(V(-0.25f)), -0.f) && SAME(round(V(2.5f)), 3))
  RULE(SAME(cospi(V(-0.f)), 1) && SAME(cospi(V(INFINITY)), NAN))
  RULE(SAME(cospi(V(0.5f)), 0) && SAME(cospi(V(1.5f)), 0) && SAME(cospi(V(-2.5f)), 0))
  RULE(SAME(sinpi(V(-0.f)), -0.f) && SAME(sinpi(V(-INFINITY)), NAN))
  RULE(SAME(sinpi(V(1)), 0) && SAME(sinpi(V(2)), 0))
  RULE(SAME(sinpi(V(-1)), -0.f) && SAME(sinpi(V(-2)), -0.f))
  RULE(SAME(exp10(V(-INFINITY)), 0) && SAME(exp10(V(INFINITY)), INFINITY))
  RULE(SAME(fdim(V(INFINITY), V(NAN)), NAN) && SAME(fdim(V(NAN), V(1)), NAN))
  RULE(SAME(fmax(V(NAN), V(-1)), -1) && SAME(fmin(V(1), V(NAN)), 1))
  RULE(SAME(pow(V(-0.f), V(-INFINITY)), INFINITY) && SAME(pow(V(-2), V(2)), 4))
  RULE(SAME(pown(V(NAN), 0), 1) && SAME(pown(V(0), 0), 1) && SAME(pown(V(-INFINITY), 0), 1))
  RULE(SAME(pown(V(-0.f), -3), -INFINITY) && SAME(pown(V(-0.f), -2), INFINITY))
  RULE(SAME(pown(V(-0.f), 3), -0.f) && SAME(pown(V(-0.f), 2), 0))
  RULE(SAME(acospi(V(1)), 0) && SAME(acospi(V(-1)), 1) && SAME(acospi(V(1.5f)), NAN))
  RULE(SAME(asinpi(V(-0.f)), -0.f) && SAME(asinpi(V(-1)), -0.5f) && SAME(asinpi(V(-2)), NAN))
  RULE(SAME(atanpi(V(-0.f)), -0.f) && SAME(atanpi(V(-INFINITY)), -0.5f))
  RULE(SAME(atan2pi(V(-0.f), V(-0.f)), -1) && SAME(atan2pi(V(-0.f), V(0)), -0.f))
  RULE(SAME(atan2pi(V(-3), V(0)), -0.5f) && SAME(atan2pi(V(3), V(-INFINITY)), 1))
  RULE(SAME(atan2pi(V(INFINITY), V(-INFINITY)), 0.75f))
  RULE(SAME(tanpi(V(-2)), -0.f) && SAME(tanpi(V(3)), -0.f) && SAME(tanpi(V(-3)), 0))
  RULE(SAME(tanpi(V(2.5f)), INFINITY) && SAME(tanpi(V(1.5f)), -INFINITY))
  RULE(SAME(rootn(V(-0.f), -3), -INFINITY) && SAME(rootn(V(-0.f), -2), INFINITY))
  RULE(SAME(rootn(V(-0.f), 3), -0.f) && SAME(rootn(V(-0.f), 2), 0) && SAME(rootn(V(-27), 3), -3))
  RULE(SAME(rootn(V(-4), 2), NAN) && SAME(rootn(V(1), 0), NAN))
  RULE(SAME(nextafter(V(-0.f), V(0)), 0) && nextafter(V(1), V(2)) > V(1))
  RULE(SAME(lgamma_r(V(2), &n), 0) && n == 1)
  RULE(lgamma_r(V(-0.5f), &n) == lgamma(V(-0.5f)) && n == -1)
  RULE(lgamma_r(V(-1.5f), &n) == lgamma(V(-1.5f)) && n == 1)
  RULE(SAME(lgamma_r(V(0), &n), INFINITY) && n == 0)
  RULE(SAME(lgamma_r(V(-3), &n), INFINITY) && n == 0)
  RULE(SAME(fract(V(-0.f), &whole), -0.f) && SAME(whole, -0.f))
  RULE(SAME(fract(V(-INFINITY), &whole), -0.f) && SAME(whole, -INFINITY))
  RULE(SAME(fract(V(NAN), &whole), NAN) && SAME(whole, NAN))
  RULE(fract(nextafter(V(0), V(-1)), &whole) == nextafter(V(1), V(0)) && SAME(whole, -1))
  RULE(SAME(maxmag(V(-3), V(2)), -3) && SAME(maxmag(V(-2), V(2)), 2))
  RULE(SAME(minmag(V(-3), V(2)), 2) && SAME(minmag(V(NAN), V(2)), 2))
  RULE(SAME(sign(V(-0.f)), -0.f) && SAME(sign(V(NAN)), 0) && SAME(sign(V(-7)), -1))
  RULE(SAME(step(V(1), V(1)), 1) && SAME(step(V(1), V(0)), 0) && SAME(step(V(1), V(NAN)), 1))
  RULE(SAME(max(V(-0.f), V(0)), -0.f) && SAME(min(V(0), V(-0.f)), 0))
  RULE(SAME(max(V(NAN), V(2)), 2) && SAME(min(V(2), V(NAN)), 2) && SAME(max(V(1), V(2)), 2))
  RULE(SAME(clamp(V(NAN), V(1), V(2)), 1) && SAME(clamp(V(3), V(1), V(2)), 2))
  RULE(SAME(smoothstep(V(1), V(2), V(0)), 0) && SAME(smoothstep(V(1), V(2), V(9)), 1))

  // Lengths neither overflow nor underflow on the way.
  const T least = nextafter(V(0), V(1)), largest = nextafter(V(INFINITY), V(0));
  const T large = ldexp(V(1), ilogb(largest) - 2);
  RULE(length(POINT(2)(V(3) * least, V(-4) * least)) == V(5) * least && length(-largest) == largest)
  RULE(distance(POINT(2)(V(3) * large, V(0)), POINT(2)(V(0), V(4) * large)) == V(5) * large)
  RULE(SAME(length(POINT(2)(V(1), V(-INFINITY))), INFINITY))
  RULE(SAME(normalize(POINT(2)(-least, V(0)))[0], -1) && SAME(normalize(largest), 1))
  RULE(SAME(normalize(POINT(2)(V(0), V(-0.f)))[1], -0.f))
  RULE(SAME(normalize(POINT(2)(V(INFINITY), V(NAN)))[0], NAN))
  RULE(SAME(normalize(POINT(2)(V(-INFINITY), V(-9)))[0], -1))
  RULE(SAME(normalize(POINT(2)(V(-INFINITY), V(-9)))[1], -0.f))

  // The order of operations that docs/drop-in.md gives.
  for (unsigned round = 0, seed = 1; round < R(50); round++) {
    T x[8];
    for (int j = 0; j < 8; j++) x[j] = R((int)(seed = seed * 1664525 + 1013904223) * R(0x1p-31f));
#define A POINT(4)(x[0], x[1], x[2], x[3])
#define B POINT(4)(x[4], x[5], x[6], x[7])
#define SUM(term) R(R(R(term(0) + term(1)) + term(2)) + term(3))
#define PRODUCT(j) R(R(x[j]) * R(x[j + 4]))
#define SQUARE(j) R(R(x[j]) * R(x[j]))
#define GAP(j) R(R(R(x[j]) - R(x[j + 4])) * R(R(x[j]) - R(x[j + 4])))
    const W t = fmin(fmax(QUOTIENT(R(R(x[2]) - R(x[0])), R(R(x[1]) - R(x[0]))), R(0)), R(1));
    RULE(dot(A, B) == (T)SUM(PRODUCT) && length(A) == (T)sqrt(SUM(SQUARE)))
    RULE(distance(A, B) == (T)sqrt(SUM(GAP)))
    RULE(normalize(A)[3] == (T)QUOTIENT(x[3], sqrt(SUM(SQUARE))))
    RULE(cross(A, B)[1] == (T)R(R(R(x[2]) * R(x[4])) - R(R(x[0]) * R(x[6]))))
    RULE(SAME(cross(A, B)[3], 0))
    RULE(mix(A, B, x[1])[2] == (T)R(R(x[2]) + R(R(R(x[6]) - R(x[2])) * R(x[1]))))
    RULE(smoothstep(x[0], x[1], A)[2] == (T)R(R(t * t) * R(3 - R(2 * t))))
    RULE(degrees(x[0]) == (T)R(R(x[0]) * R(57.295779513082320877)))
    RULE(radians(x[0]) == (T)R(R(x[0]) * R(0.017453292519943295769)))
#ifdef POWR
    RULE(fast_length(A) == length(A) && fast_distance(A, B) == distance(A, B))
    RULE(fast_normalize(A)[1] == R(x[1] * rsqrt(SUM(SQUARE))))
#endif
  }
#ifdef POWR
  RULE(SAME(POWR(V(2), V(-0.f)), 1) && SAME(POWR(V(1), V(-7)), 1) && SAME(POWR(V(2), V(3)), 8))
  RULE(SAME(POWR(V(-0.f), V(-3)), INFINITY) && SAME(POWR(V(-0.f), V(-INFINITY)), INFINITY))
  RULE(SAME(POWR(V(-0.f), V(3)), 0) && SAME(POWR(V(INFINITY), V(-1)), 0))
  RULE(SAME(POWR(V(-2), V(2)), NAN) && SAME(POWR(V(-2), V(0)), NAN))
  RULE(SAME(POWR(V(-INFINITY), V(2)), NAN) && SAME(POWR(V(-1), V(INFINITY)), NAN))
  RULE(SAME(POWR(V(-0.f), V(0)), NAN) && SAME(POWR(V(INFINITY), V(-0.f)), NAN))
  RULE(SAME(POWR(V(1), V(INFINITY)), NAN) && SAME(POWR(V(1), V(-INFINITY)), NAN))
  RULE(SAME(POWR(V(1), V(NAN)), NAN) && SAME(POWR(V(NAN), V(0)), NAN))

  // The header's own promises: no fusing, and options that leave imf whole.
  RULE(!fuses(V(0x1.001p0f), V(0x1.001p0f), V(0x1.002p0f)))
  RULE(imf_self_test((unsigned)V(0)) == 0)
#endif
}
