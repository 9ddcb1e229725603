// An OpenCL loader that passes each call to the one at REAL, until FAULT says "KIND NAME COUNT":
// the calls of NAME after the first COUNT then abort, hang, fail or garble what they read.
// With "lack NAME 0" no device has the extension NAME. A line FORWARD(name) follows for each name.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Every parameter and result of OpenCL's travels as a long does.
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i
#define ARGUMENTS a, b, c, d, e, f, g, h, i
#define FORWARD(name) long name(PARAMETERS) { return call(#name, ARGUMENTS); }

enum { INVALID_OPERATION = -59, DEVICE_EXTENSIONS = 0x1030 };

static long call(const char *name, PARAMETERS) {
  static int calls;
  char kind[16] = "", target[64] = "";
  int spared = 0;
  sscanf(getenv("FAULT"), "%15s %63s %d", kind, target, &spared);
  int is_hit = !strcmp(name, target) && calls++ >= spared;
  if (is_hit && !strcmp(kind, "abort")) abort();
  if (is_hit && !strcmp(kind, "hang")) sleep(100);
  if (is_hit && !strcmp(kind, "fail")) return INVALID_OPERATION;

  long (*real)(PARAMETERS) = dlsym(dlopen(getenv("REAL"), RTLD_NOW), name);
  long result = real(ARGUMENTS);
  if (is_hit && !strcmp(kind, "garble")) *(char *)f ^= 1;
  if (!strcmp(kind, "lack") && !strcmp(name, "clGetDeviceInfo") && (int)b == DEVICE_EXTENSIONS && d)
    for (char *place; (place = strstr((char *)d, target));) *place = '_';
  return result;
}
