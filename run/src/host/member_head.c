// One function of imf's, under the names that a C library gives it.
#include <errno.h>
#include <imf.h>

// A program may link imf.c as well.
#undef IMF_API
#define IMF_API static inline __attribute__((unused))
#define imf_self_test imf_unused_self_test
#define IMF_NO_ARRAYS
#include "imf.c"

// A shared library keeps these to itself, and a program's own definitions win.
#define EXPORT __attribute__((weak, visibility("hidden")))

