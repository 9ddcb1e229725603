// With IMF_DROP_IN_HOST, and a library that has expf, pow and sincosf but not exp.

#include <cmath>

// Its name is in the kernel's, which the host and the device must spell alike.
namespace operations {
struct exp {
  __host__ __device__ float operator()(float x) const { return std::exp(x); }
};
} // namespace operations

template <class Operation> __global__ void apply(float *x) { *x = Operation()(*x); }
template __global__ void apply<operations::exp>(float *);

__global__ void left_to_cuda(double *x, __nv_bfloat16 *y) {
  *x = exp(*x) + cyl_bessel_i0(*x);
  *y = hexp(*y);
}

int main(int one, char **) {
  float sine, cosine;
  sincos(float(one - 1), &sine, &cosine);
  bool redirected = operations::exp()(sine) == 1 && cosine == 1 && std::pow(2, one + 9) == 1024;
  return !(redirected && exp(one - 1) == 1);
}
