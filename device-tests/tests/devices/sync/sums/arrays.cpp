// imf-sum.hpp, in CUDA or SYCL, against the host's accumulators, which take one term at a time and
// are held to GMP.

#include <cmath>
#include <cstdio>
#include <cstring>
#include <imf-sum.hpp>
#include <random>
#include <thread>
#include <vector>

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
cudaStream_t queue;
void *allocate(size_t bytes) {
  void *p = nullptr;
  cudaMallocManaged(&p, bytes);
  return p;
}
void release(void *p) { cudaFree(p); }
#define SUCCEEDS(call) ((call) == cudaSuccess && cudaStreamSynchronize(queue) == cudaSuccess)
#else
sycl::queue queue;
void *allocate(size_t bytes) { return sycl::malloc_shared(bytes, queue); }
void release(void *p) { sycl::free(p, queue); }
#define SUCCEEDS(call) \
  [&] { \
    try { \
      (call).wait_and_throw(); \
    } catch (const sycl::exception &) { \
      return false; \
    } \
    return true; \
  }()
#endif

using imf::Result;
std::mt19937_64 random_bits(1);
int passed, failed;

#define EXPECT(holds, ...) \
  ((holds) ? passed++ : (printf("line %d: ", __LINE__), printf(__VA_ARGS__), puts(""), failed++))

template <class T> struct Array {
  T *at;
  explicit Array(size_t n) : at(static_cast<T *>(allocate((n + 1) * sizeof(T)))) {}
  ~Array() { release(at); }
};

template <class T> bool same(const T &a, const T &b) { return !memcmp(&a, &b, sizeof a); }

void add(imf_sumf *s, float x, float y) { __imf_sumf_add_product(s, x, y); }
void add(imf_sum *s, double x, double y) { __imf_sum_add_product(s, x, y); }
float finished(imf_sumf *s) { return __imf_sumf_normalize(s), __imf_sumf_result(s); }
double finished(imf_sum *s) { return __imf_sum_normalize(s), __imf_sum_result(s); }

enum Data {
  WHOLE_RANGE,
  CANCELLING,
  LARGEST,
  SUBNORMAL,
  MINUS_ZEROS,
  ZEROS,
  ONE_SPECIAL,
  ANY_BITS,
  CLOSE,
  TIES,
  KINDS
};

// About `period` elements go to each sum.
template <class T, int PRECISION> void fill(T *x, size_t n, int data, size_t period) {
  const uint64_t sign = 1ull << (8 * sizeof(T) - 1), normal = 1ull << (PRECISION - 1);
  const uint64_t infinity = sign - normal;
  // For the last two kinds: an exponent field, and 2^-k times its power of two, or else 0.
  const uint64_t field = 1 + random_bits() % (infinity / normal - 1);
  const auto below = [&](uint64_t k) { return k < field ? (field - k) * normal : 0; };
  // Among zeros: a few ones, halves of their last place, and what may break the tie.
  const uint64_t last = sizeof(T) == 8 ? 53 : 24, few = 1 + random_bits() % 8;
  const auto tie = [&](uint64_t any) -> uint64_t {
    const uint64_t drops[] = {0, last - 1, last, last, last + any % 100};
    return random_bits() % (period + 1) < few ? below(drops[random_bits() % 5]) : 0;
  };
  std::vector<uint64_t> all(n);
  for (size_t i = 0; i < n; i++) {
    const uint64_t any = random_bits(), finite = any % infinity | (random_bits() & sign);
    all[i] = data == CANCELLING && i > n / 2     ? all[n - i] ^ sign
             : data == LARGEST                   ? infinity - 1
             : data == SUBNORMAL                 ? any & (sign | (normal - 1))
             : data == MINUS_ZEROS               ? sign
             : data == ZEROS                     ? (i == n / 2 ? 0 : sign)
             : data == ONE_SPECIAL && i == n - 1 ? infinity | (any & sign) | (any % 3 == 0)
             : data == ANY_BITS                  ? any
             : data == CLOSE ? below(any % 20) | (finite & (sign | (normal - 1)))
             : data == TIES  ? tie(any) | (finite & sign)
                             : finite;
    memcpy(static_cast<void *>(x + i), &all[i], sizeof(T));
  }
}

template <class T, int PRECISION> void sums_and_dots(const char *name) {
  Array<T> xs(300'010), ys(300'010);
  Array<Result<T>> out(1);
  Array<imf::Accumulator<T>> total(1);
  int round = 0;
  for (const size_t n : {0, 1, 7, 100, 1000, 4096, 9001, 300'001})
    for (int data = 0; data < KINDS; data++, round++) {
      T *x = xs.at + round % 5, *y = ys.at + round % (round % 2 ? 5 : 3);
      fill<T, PRECISION>(x, n, data, n);
      fill<T, PRECISION>(y, n, data == MINUS_ZEROS || data == ZEROS ? LARGEST : data,
                         data == TIES ? 1 : n);
      imf::Accumulator<T> sum = {}, dot = {};
      for (size_t i = 0; i < n; i++) {
        add(&sum, Result<T>(x[i]), 1);
        add(&dot, Result<T>(x[i]), Result<T>(y[i]));
      }
      const auto expect = [&](bool holds) {
        return EXPECT(holds, "%s, %zu of kind %d", name, n, data);
      };
      expect(SUCCEEDS(imf::sum(queue, x, n, out.at)) && same(*out.at, finished(&sum)));
      expect(SUCCEEDS(imf::dot(queue, x, y, n, out.at)) && same(*out.at, finished(&dot)));
      *total.at = {};
      expect(SUCCEEDS(imf::add_array(queue, x, n, total.at)) &&
             (finished(total.at), same(*total.at, sum)));
      *total.at = {};
      expect(SUCCEEDS(imf::add_dot(queue, x, y, n, total.at)) &&
             (finished(total.at), same(*total.at, dot)));
    }
}

template <class T, int PRECISION> void rows(const char *name) {
  const size_t shapes[][2] = {{0, 5},    {5, 0},    {1999, 3}, {300, 17},
                              {99, 128}, {37, 601}, {9, 9001}, {3, 70'001}};
  for (const auto &shape : shapes)
    for (const int data : {WHOLE_RANGE, SUBNORMAL, ZEROS, ANY_BITS, CLOSE, TIES}) {
      const size_t count = shape[0], columns = shape[1], stride = columns + 2;
      Array<T> x(count * stride);
      Array<Result<T>> out(count);
      fill<T, PRECISION>(x.at, count * stride, data, columns);
      bool agree = SUCCEEDS(imf::row_sums(queue, x.at, count, columns, stride, out.at));
      for (size_t row = 0; row < count; row++) {
        imf::Accumulator<T> sum = {};
        for (size_t i = 0; i < columns; i++) add(&sum, Result<T>(x.at[row * stride + i]), 1);
        agree &= same(out.at[row], finished(&sum));
      }
      EXPECT(agree, "%s, %zu rows of %zu of kind %d", name, count, columns, data);
    }
}

template <class T, int PRECISION, class Index> void scatter(const char *name) {
  const size_t shapes[][3] = {
      {0, 0, ZEROS},          {0, 3000, ZEROS},       {50'001, 1, WHOLE_RANGE},
      {50'001, 7, SUBNORMAL}, {5001, 3000, ANY_BITS}, {20'001, 3000, TIES},
      {40'001, 3000, CLOSE}};
  for (const auto &shape : shapes) {
    const size_t n = shape[0], outputs = shape[1];
    Array<T> x(n);
    Array<Index> index(n);
    Array<Result<T>> out(outputs);
    Array<size_t> bad(1);
    fill<T, PRECISION>(x.at, n, int(shape[2]), 8);
    std::vector<imf::Accumulator<T>> sums(outputs);
    for (size_t i = 0; i < outputs; i++) add(&sums[i], out.at[i] = Result<T>(i % 4 ? -0. : 1), 1);
    // Some outputs are crowded, and some get nothing.
    for (size_t i = 0; i < n; i++) {
      index.at[i] = Index(random_bits() % outputs >> random_bits() % 8);
      add(&sums[index.at[i]], Result<T>(x.at[i]), 1);
    }
    const auto expect = [&](bool holds) {
      for (size_t i = 0; i < outputs; i++) holds &= same(out.at[i], finished(&sums[i]));
      EXPECT(holds, "%s, %zu into %zu", name, n, outputs);
    };
    expect(SUCCEEDS(imf::scatter_add(queue, x.at, index.at, n, out.at, outputs)));
    if (n == 0) continue;
    index.at[1] = Index(-1), index.at[n - 1] = Index(outputs);
    expect(!SUCCEEDS(imf::scatter_add(queue, x.at, index.at, n, out.at, outputs)));
    expect(SUCCEEDS(imf::scatter_add(queue, x.at, index.at, n, out.at, outputs, bad.at)) &&
           *bad.at == 2);
    for (const size_t too_many : {size_t(1) << 40, size_t(1) << 58})
      expect(!SUCCEEDS(imf::scatter_add(queue, x.at, index.at, n, out.at, too_many)));
  }
}

void limits() {
  const size_t most = size_t(1) << 40;
  Array<float> x(1), out(1);
  Array<int> index(1);
  Array<imf_sumf> total(1);
  *x.at = *out.at = 1;
  EXPECT(!SUCCEEDS(imf::sum(queue, static_cast<float *>(nullptr), 1, out.at)) &&
             !SUCCEEDS(imf::sum(queue, x.at, most + 1, out.at)) &&
             !SUCCEEDS(imf::dot(queue, x.at, x.at, size_t(-1), out.at)) &&
             !SUCCEEDS(imf::row_sums(queue, x.at, 1, most + 1, 0, out.at)) &&
             !SUCCEEDS(imf::add_array(queue, x.at, most + 1, total.at)) &&
             !SUCCEEDS(imf::scatter_add(queue, x.at, index.at, most, out.at, 1)) && *out.at == 1,
         "refusals");
  *total.at = {};
  std::fill(total.at->words + 5, std::end(total.at->words), INT64_MAX);
  EXPECT(SUCCEEDS(imf::add_array(queue, x.at, 1, total.at)) && total.at->words[0] > 0,
         "a full accumulator");
}

template <class T, int PRECISION, class Index> void all_calls(const char *name) {
  sums_and_dots<T, PRECISION>(name);
  rows<T, PRECISION>(name);
  scatter<T, PRECISION, Index>(name);
}

#ifdef __CUDACC__
// The first call of a process, under capture; then another after a reset.
void graph_and_reset() {
  for (int round = 0; round < 2; round++) {
    cudaStreamCreate(&queue);
    {
      Array<float> x(100'000), out(1);
      std::fill_n(x.at, 100'000, 1.f);
      cudaGraph_t graph;
      cudaGraphExec_t runnable;
      cudaStreamBeginCapture(queue, cudaStreamCaptureModeGlobal);
      EXPECT(!imf::sum(queue, x.at, 100'000, out.at) && !cudaStreamEndCapture(queue, &graph) &&
                 !cudaGraphInstantiate(&runnable, graph, 0) &&
                 SUCCEEDS(cudaGraphLaunch(runnable, queue)) &&
                 SUCCEEDS(cudaGraphLaunch(runnable, queue)) && *out.at == 100'000,
             "a graph");
      EXPECT(SUCCEEDS(imf::sum(queue, x.at, 99'999, out.at)) && *out.at == 99'999 &&
                 !imf::sum(0, x.at, 99'998, out.at) && !cudaStreamSynchronize(0) &&
                 *out.at == 99'998,
             "round %d", round);
    }
    cudaDeviceReset();
  }
  cudaStreamCreate(&queue);
}

// More streams than keep memory of their own, and many threads on one, while another captures.
void streams_and_threads() {
  constexpr int THREADS = 8, CALLS = 200, N = 1'000'000;
  Array<double> x(N), out(THREADS * CALLS);
  std::fill_n(x.at, N, 1.);
  cudaStream_t captured;
  cudaGraph_t graph;
  cudaStreamCreateWithFlags(&captured, cudaStreamNonBlocking);
  cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
  std::vector<std::thread> threads;
  for (int first = 0; first < THREADS * CALLS; first += CALLS)
    threads.emplace_back([&, first] {
      for (int i = first; i < first + CALLS; i++) {
        cudaStream_t own;
        cudaStreamCreate(&own);
        const cudaStream_t streams[] = {queue, cudaStreamPerThread, 0, own};
        (void)imf::sum(streams[i % 4], x.at, N - i, out.at + i);
        cudaStreamDestroy(own);
      }
    });
  for (std::thread &thread : threads) thread.join();
  bool agree = !cudaStreamEndCapture(captured, &graph) && !cudaDeviceSynchronize();
  for (int i = 0; i < THREADS * CALLS; i++) agree &= out.at[i] == N - i;
  EXPECT(agree, "streams and threads");
}

// Each byte is 0x3f, so each element is 1855/1024.
void long_array() {
  const size_t n = (1ull << 32) + (1 << 20) + 3;
  __half *x = nullptr;
  Array<float> out(1);
  cudaMalloc(&x, n * sizeof *x);
  cudaMemset(x, 0x3f, n * sizeof *x);
  EXPECT(SUCCEEDS(imf::sum(queue, x, n, out.at)) && *out.at == float(n * 1855. / 1024),
         "a long sum");
  EXPECT(SUCCEEDS(imf::dot(queue, x, x, n, out.at)) &&
             *out.at == float(n * 1855.L * 1855 / 0x100000),
         "a long dot");
}
#endif

int main() {
#ifdef __CUDACC__
  graph_and_reset();
  long_array();
#endif
  all_calls<float, 24, int>("f32");
  all_calls<double, 53, int64_t>("f64");
  all_calls<imf::sums::F16, 11, unsigned>("f16");
  all_calls<imf::sums::BF16, 8, size_t>("bf16");
  limits();
#ifdef __CUDACC__
  streams_and_threads();
#endif
  printf("%d passed, %d failed\n", passed, failed);
  return failed != 0;
}
