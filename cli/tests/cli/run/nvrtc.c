// Prints the PTX that NVRTC makes of its first argument, under the others as options.
#include <dlfcn.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef BY_NAME
#define CALL(name) ((__typeof__(name) *)dlsym(dlopen("libnvrtc.so.13", RTLD_NOW), #name))
#else
#define CALL(name) name
#endif

int main(int count, const char **words) {
  const char *header = "#define HALF 0.5f", *name = "half.h";
  nvrtcProgram program;
  size_t size;
  if (CALL(nvrtcCreateProgram)(&program, words[1], "k.cu", 1, &header, &name)) return 2;
  int failed = CALL(nvrtcCompileProgram)(program, count - 2, words + 2) != NVRTC_SUCCESS;
  (failed ? CALL(nvrtcGetProgramLogSize) : CALL(nvrtcGetPTXSize))(program, &size);
  char *text = malloc(size);
  (failed ? CALL(nvrtcGetProgramLog) : CALL(nvrtcGetPTX))(program, text);
  puts(text);
  free(text);
  return failed;
}
