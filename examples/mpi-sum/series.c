// A million terms of 1 - 1/2 + 1/3 - ..., dealt to the ranks, and added plainly and exactly.

#include <imf-sync.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  double plain = 0;
  imf_sum exact = {{0}};
  for (int k = 1 + rank; k <= 1000000; k += ranks) {
    const double term = (k % 2 ? 1.0 : -1.0) / k;
    plain += term;
    __imf_sum_add(&exact, term);
  }

  MPI_Allreduce(MPI_IN_PLACE, &plain, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  __imf_sum_normalize(&exact);
  MPI_Allreduce(MPI_IN_PLACE, exact.words, IMF_SUM_WORDS, MPI_LONG_LONG, MPI_SUM, MPI_COMM_WORLD);

  if (rank == 0)
    printf("ranks %d, exact %.17g, plain %.17g\n", ranks, __imf_sum_result(&exact), plain);
  MPI_Finalize();
}
