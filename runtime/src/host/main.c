// LIBRARY... -- [KERNEL THREADS ARGUMENT...]: opens each shared library, and runs a kernel of theirs.
// An argument is a number or the absolute path of a buffer's file. It prints the time taken.

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <signal.h>
#include <sys/prctl.h>
#endif

static void *mapped(const char *path) {
  int file = open(path, O_RDWR);
  void *bytes = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (bytes == MAP_FAILED) {
    perror(path);
    exit(1);
  }
  return bytes;
}

static long long nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ll + now.tv_nsec;
}

static long long run(int count, char **words) {
  void (*kernel)(unsigned, void **);
  *(void **)&kernel = dlsym(dlopen(NULL, RTLD_NOW), words[0]);
  if (!kernel) {
    fputs("no such kernel", stderr);
    exit(1);
  }
  unsigned threads = strtoul(words[1], NULL, 10), numbers[count];
  void *arguments[count];
  for (int i = 2; i < count; i++) {
    numbers[i] = strtoul(words[i], NULL, 10);
    arguments[i] = words[i][0] == '/' ? mapped(words[i]) : &numbers[i];
  }
  long long start = nanoseconds();
  for (unsigned thread = 0; thread < threads; thread++) kernel(thread, arguments + 2);
  return nanoseconds() - start;
}

int main(int count, char **words) {
#ifdef __linux__
  // A library that hangs must not outlive the caller.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  int next = 1;
  // By path: a linked library would be looked for under its soname, which another file may have.
  for (; strcmp(words[next], "--") != 0; next++) {
    if (!dlopen(words[next], RTLD_NOW | RTLD_GLOBAL)) {
      fputs(dlerror(), stderr);
      return 1;
    }
  }
  next++;
  printf("\nimf-nanoseconds %lld\n", next < count ? run(count - next, words + next) : 0);
  return 0;
}
