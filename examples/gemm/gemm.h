// d = a * b, for square matrices by rows whose side is a multiple of TILE. It is ordinary wmma code.
// The includer defines wmma, half, DEVICE and BARRIER.

// A block of four warps makes a tile of d, and each warp 2 x 2 fragments of that.
constexpr int TILE = 64, DEPTH = 32, THREADS = 128;
// This much padding spreads the rows of a tile over the banks.
constexpr int SKEW = 8;

struct alignas(32) Tiles {
  half a[TILE][DEPTH + SKEW], b[DEPTH][TILE + SKEW];
};

struct __attribute__((aligned(16), may_alias)) Eight {
  unsigned pairs[4];
};

template <int rows, int width>
DEVICE inline void stage(half (&tile)[rows][width], const half *from, int side, int thread) {
  constexpr int per_row = (width - SKEW) / 8;
  for (int i = thread; i < rows * per_row; i += THREADS) {
    int row = i / per_row, column = i % per_row * 8;
    *(Eight *)&tile[row][column] = *(const Eight *)(from + row * side + column);
  }
}

DEVICE inline void gemm(const half *a, const half *b, float *d, int side, int block, int thread,
                        Tiles &tiles) {
  int top = block / (side / TILE) * TILE, left = block % (side / TILE) * TILE;
  int row = thread / 64 * 32, column = thread / 32 % 2 * 32;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
  for (auto &sum : sums) wmma::fill_fragment(sum, 0.0f);

  for (int start = 0; start < side; start += DEPTH) {
    stage(tiles.a, a + top * side + start, side, thread);
    stage(tiles.b, b + start * side + left, side, thread);
    BARRIER;
    for (int k = 0; k < DEPTH; k += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> x[2];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> y[2];
#pragma unroll
      for (int i = 0; i < 2; i++) {
        wmma::load_matrix_sync(x[i], &tiles.a[row + 16 * i][k], DEPTH + SKEW);
        wmma::load_matrix_sync(y[i], &tiles.b[k][column + 16 * i], TILE + SKEW);
      }
#pragma unroll
      for (int i = 0; i < 4; i++) wmma::mma_sync(sums[i], x[i / 2], y[i % 2], sums[i]);
    }
    BARRIER;
  }

  float *corner = d + (top + row) * side + left + column;
#pragma unroll
  for (int i = 0; i < 4; i++)
    wmma::store_matrix_sync(corner + 16 * (i / 2 * side + i % 2), sums[i], side, wmma::mem_row_major);
}
