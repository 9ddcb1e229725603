// With IMF_DROP_IN_HOST, and a library that has expf, pow, sincosf and half2ll_rn.

#include <climits>
#include <cmath>

// Its name is in the kernel's, which the host and the device must spell alike.
namespace operations {
struct exp {
  __host__ __device__ float operator()(float x) const { return std::exp(x); }
};
} // namespace operations

template <class Operation> __global__ void apply(float *x) { *x = Operation()(*x); }
template __global__ void apply<operations::exp>(float *);

int main(int one, char **) {
  float sine, cosine;
  sincos(float(one - 1), &sine, &cosine);
  bool redirected = operations::exp()(sine) == 1 && cosine == 1 && std::pow(2, one + 9) == 1024;
  // CUDA's rule for a NaN, which imf's own function does not have.
  __half_raw nan = {(unsigned short)(0x7c00 + one)};
  return !(redirected && __half2ll_rn(nan) == LLONG_MIN);
}
