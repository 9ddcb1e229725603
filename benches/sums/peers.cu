#include "peers.h"

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

static size_t room = 1 << 24;
static void *const space = [] {
  void *memory = nullptr;
  cudaMalloc(&memory, room);
  return memory;
}();

template <class Function> auto of_index(Function function) {
  return thrust::make_transform_iterator(thrust::make_counting_iterator(0), function);
}

template <class Result> struct Plus {
  __device__ Result operator()(Result x, Result y) const { return x + y; }
};

template <class T, class Result> struct Product {
  const T *x, *y;
  __host__ __device__ Result operator()(int i) const { return Result(x[i]) * Result(y[i]); }
};

struct RowStart {
  int columns;
  __host__ __device__ int operator()(int row) const { return row * columns; }
};

// CUB has tunings and a warp's reduction of its own for the standard addition.
template <class T, class Result>
using Add = std::conditional_t<std::is_same_v<T, Result>, cuda::std::plus<>, Plus<Result>>;

template <class T, class R> cudaError_t Cub<T, R>::sum(const T *x, int n, R *out) {
  return cub::DeviceReduce::Reduce(space, room, x, out, n, Add<T, R>(), R());
}

template <class T, class R> cudaError_t Cub<T, R>::dot(const T *x, const T *y, int n, R *out) {
  return cub::DeviceReduce::Sum(space, room, of_index(Product<T, R>{x, y}), out, n);
}

template <class T, class R>
cudaError_t Cub<T, R>::row_sums(const T *x, int rows, int columns, R *out) {
  const auto starts = of_index(RowStart{columns});
  return cub::DeviceSegmentedReduce::Reduce(space, room, x, out, rows, starts, starts + 1,
                                            Add<T, R>(), R());
}

template struct Cub<float, float>;
template struct Cub<double, double>;
template struct Cub<__half, float>;
template struct Cub<__nv_bfloat16, float>;
