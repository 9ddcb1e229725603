// Prints 2 * 3 * k + 1 for each type of imf-wmma.h, and for bits k + 1, since 0 and 1 always differ.

#include <imf-wmma.h>

using namespace nvcuda::wmma;

template <int m, int n, int k, class T, class Sum> int product() {
  fragment<matrix_a, m, n, k, T, row_major> a;
  fragment<matrix_b, m, n, k, T, col_major> b;
  fragment<accumulator, m, n, k, Sum> c;
  fill_fragment(a, 2);
  fill_fragment(b, 3);
  fill_fragment(c, 1);
  static_assert(c.num_elements == m * n / 32);
  if constexpr (k == 128) bmma_sync(c, a, b, c);
  else mma_sync(c, a, b, c);
  return c.x[c.num_elements - 1];
}

int main() {
  namespace narrow = experimental::precision;
  sycl::queue queue;
  int *r = sycl::malloc_shared<int>(7, queue);
  queue.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> item) IMF_WARP_KERNEL {
    int all[] = {product<16, 16, 16, sycl::half, sycl::half>(),
                 product<8, 32, 16, sycl::ext::oneapi::bfloat16, float>(),
                 product<16, 16, 8, precision::tf32, float>(),
                 product<8, 8, 4, double, double>(),
                 product<32, 8, 16, unsigned char, int>(),
                 product<8, 8, 32, narrow::s4, int>(),
                 product<8, 8, 128, narrow::b1, int>()};
    if (size_t i = item.get_local_id(0); i < 7) r[i] = all[i];
  }).wait_and_throw();
  for (int i = 0; i < 7; i++) printf("%d ", r[i]);
}
