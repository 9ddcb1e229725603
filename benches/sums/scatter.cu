// imf::scatter_add, for scatter.py.

#include <imf-sum.hpp>

extern "C" int float32(const float *x, const int64_t *index, size_t n, float *out, size_t outputs) {
  return imf::scatter_add(0, x, index, n, out, outputs);
}

extern "C" int float64(const double *x, const int64_t *index, size_t n, double *out,
                       size_t outputs) {
  return imf::scatter_add(0, x, index, n, out, outputs);
}
