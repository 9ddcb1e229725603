// What every program here does with its results, in C and C++.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// The size of the job: the second argument, if there is one.
static inline int job_size(int argc, char **argv, int usual) {
  int size = argc > 2 ? atoi(argv[2]) : usual;
  if (argc >= 2 && size > 0) return size;
  fprintf(stderr, "usage: %s OUTPUT.npy [SIZE]\n", argv[0]);
  exit(2);
}

static inline double seconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

// Writes a NumPy array, whose header is padded to 128 bytes.
static inline void save(const char *path, const float *values, size_t count) {
  char header[118];
  snprintf(header, sizeof header, "{'descr': '<f4', 'fortran_order': False, 'shape': (%zu,), }", count);
  FILE *file = fopen(path, "wb");
  if (file && fprintf(file, "\x93NUMPY\x01%c\x76%c%-117s\n", 0, 0, header) > 0 &&
      fwrite(values, sizeof *values, count, file) == count && fclose(file) == 0)
    return;
  perror(path);
  exit(2);
}
