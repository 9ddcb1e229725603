// Builds cases with any options, and runs them on the file `words`. Prints the self-test's result.

#include "program.h"

int main(int argc, char **argv) {
  Session session = open_session(argc, argv);
  size_t size;
  char *words = read_file("words", &size);
  run_kernel(&session, "group_0_kernel", ROWS, 64, words, size);
  FILE *results = fopen("results", "wb");
  if (!results || fwrite(words, size, 1, results) != 1 || fclose(results)) return 1;

  unsigned damage = 0;
  run_kernel(&session, "self_test", 1, 1, &damage, sizeof damage);
  printf("%u", damage);
}
