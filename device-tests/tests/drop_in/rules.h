// What OpenCL C prescribes beyond C, in its "Edge Case Behavior" and its table of math functions.
// SYCL takes both over. The including file defines the type T, RULE, and these:
//   V(x)        x as a T that the compiler cannot see
//   SAME(x, y)  whether they have the same bits as floats, or are both NaNs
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
  RULE(SAME(V(0x1.001p0f) * V(0x1.001p0f) + V(-0x1.002p0f), 0))
  RULE(SAME(V(0x1.002p0f) - V(0x1.001p0f) * V(0x1.001p0f), 0))
  RULE(imf_self_test((unsigned)V(0)) == 0)
#endif
}
