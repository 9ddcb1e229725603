#include "../opencl/program.h"
#include "host.h"

int main(int argc, char **argv) {
  static Job job;
  Session session = open_session(argc, argv);
  prepare(&job);
  run_kernel(&session, "run", THREADS, BLOCK, &job, sizeof job);
  report(&job);
}
