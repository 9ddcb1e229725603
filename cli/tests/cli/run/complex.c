// Prints what complex.cpp does, for some of C's names. One is called on constants.
#include <complex.h>
#include <stdio.h>
#include <string.h>

static void print(const char *name, double complex z, double complex w, double complex result) {
  double complex all[] = {z, w, result};
  unsigned long long b[6];
  memcpy(b, all, sizeof b);
  printf("%s %llx %llx %llx %llx %llx %llx\n", name, b[0], b[1], b[2], b[3], b[4], b[5]);
}

int main(void) {
  for (int i = 0; i < 64; i++) {
    double complex z = (i - 30.5) / 7 + (i * i % 37 + 1) / 11. * I, w = i / 13. - 0.3 * I;
    print("cdiv", z, w, z / w);
    print("cpow", z, w, cpow(z, w));
    print("cabs", z, w, cabs(z));
    print("ctanh", z, w, ctanh(z));
    print("casin", z, w, casin(z));
    print("cexp", 0.3 + 2 * I, w, cexp(0.3 + 2 * I));
  }
}
