// Prints calls on LIBRARY::complex, each as a name and the bits of four arguments and two results.
// They run in a kernel under SYCL and with -DKERNEL, and else on the host.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include HEADER
#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#endif
#ifdef __CUDACC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

#define OF_ONE(f) CALL(c##f, z, w, f(z))
#define CALLS \
  CALL(cmul, z, w, z * w) CALL(cmul, z, w, (t = z, t *= w)) \
  CALL(cdiv, z, w, z / w) CALL(cdiv, z, w, (t = z, t /= w)) CALL(cdiv, C(a), w, a / w) \
  CALL(cpow, z, w, LIBRARY::pow(z, w)) CALL(cpow, z, C(a), pow(z, a)) CALL(cpow, C(a), w, pow(a, w)) \
  CALL(cpow, z, C(3), pow(z, 3)) CALL(cexp, C(.5f, 2), w, LIBRARY::exp(C(.5f, 2))) \
  OF_ONE(abs) OF_ONE(arg) OF_ONE(sqrt) OF_ONE(exp) OF_ONE(log) \
  OF_ONE(sin) OF_ONE(cos) OF_ONE(tan) OF_ONE(sinh) OF_ONE(cosh) OF_ONE(tanh) \
  OF_ONE(asin) OF_ONE(acos) OF_ONE(atan) OF_ONE(asinh) OF_ONE(acosh) OF_ONE(atanh)

#define CALL(name, first, second, value) #name,
const char *const NAMES[] = {CALLS};
#undef CALL
constexpr int COUNT = sizeof NAMES / sizeof *NAMES, POINTS = 64;

template <class T> ANYWHERE void calls(int i, LIBRARY::complex<T> *out) {
  typedef LIBRARY::complex<T> C;
  // Whole numbers times powers of two, which no option changes.
  T a = T(i * 7919 % 2003 - 1001) / 256, scale = T(1) / (1 << 20);
  C z(a, (i * i * 31337 % 999983 + 1) * 4 * scale), w((i * 104729 % 1000003) * scale, 3 - a), t;
  out += 3 * COUNT * i;
#define CALL(name, first, second, value) *out++ = first, *out++ = second, *out++ = C(value);
  CALLS
}

#ifdef KERNEL
template <class T> __global__ void kernel(LIBRARY::complex<T> *out) { calls(threadIdx.x, out); }
#endif

template <class T> void print(const char *suffix) {
  typedef LIBRARY::complex<T> C;
  const int size = 3 * COUNT * POINTS;
#if defined(SYCL_LANGUAGE_VERSION)
  sycl::queue queue;
  C *out = sycl::malloc_shared<C>(size, queue);
  queue.parallel_for(POINTS, [=](sycl::id<1> i) { calls(i, out); }).wait();
#elif defined(KERNEL)
  C *out;
  cudaMallocManaged(&out, size * sizeof(C));
  kernel<<<1, POINTS>>>(out);
  if (cudaDeviceSynchronize()) std::exit(3);
#else
  C *out = new C[size];
  for (int i = 0; i < POINTS; i++) calls(i, out);
#endif
  for (int row = 0; row < COUNT * POINTS; row++) {
    std::printf("%s%s", NAMES[row % COUNT], suffix);
    for (int i = 0; i < 6; i++) {
      unsigned long long bits = 0;
      std::memcpy(&bits, reinterpret_cast<T *>(out + 3 * row) + i, sizeof(T));
      std::printf(" %llx", bits);
    }
    std::puts("");
  }
}

// Only GCC computes libstdc++'s product while it compiles.
#if __cplusplus > 201703L && !defined(__CUDACC__) && !defined(__clang__)
static_assert(LIBRARY::complex<double>(1, 2) * LIBRARY::complex<double>(3, 4) == LIBRARY::complex<double>(-5, 10));
#endif

int main() {
  print<float>("f");
  print<double>("");
}
