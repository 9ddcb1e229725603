// An OpenCL program that knows nothing of imf, but holds its kernels' results to `expected`.
// Usage: program PLATFORM STEP…

#define CL_TARGET_OPENCL_VERSION 210
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  if (!(condition)) printf("line %d fails: %s\n%s\n", __LINE__, #condition, text), exit(1)

enum { ROWS = 512, COLUMNS = 8 };
void expected(float x, float y, float *results);

#define FUSING "#pragma OPENCL FP_CONTRACT ON\n"
#define RELAXING "-cl-fast-relaxed-math -cl-denorms-are-zero"
#define ROW \
  "void row(float x, float y, global float *o) {\n" \
  "  o[0] = EXP(x); o[1] = powr(y, x); o[2] = rootn((float2)(y), (int2)(5)).y; o[3] = x * y + x;\n" \
  "  o[4] = x / y; o[5] = sqrt(y); o[6] = y * 0x1p-130f; o[7] = length((float2)(x, y)); }\n"
#define KERNEL \
  "kernel void step(global float *o) { o += 8 * get_global_id(0); row(o[0], o[1], o); }\n"

static cl_device_id device;
static cl_context context;
static cl_int status;
static char text[1 << 16];

static cl_program from(const char *source) {
  return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static cl_program built(cl_program program, const char *options) {
  status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
  return program;
}

// How many results are not the expected ones.
static int differing(cl_kernel kernel) {
  static float found[ROWS][COLUMNS], right[ROWS][COLUMNS];
  for (int i = 0; i < ROWS; i++) {
    found[i][0] = (i - 250.5f) / 31, found[i][1] = (i + 1) / 77.f;
    expected(found[i][0], found[i][1], right[i]);
  }
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof found, found, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  size_t rows = ROWS;
  CHECK(!clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  CHECK(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &rows, NULL, 0, NULL, NULL));
  CHECK(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof found, found, 0, NULL, NULL));
  int count = 0;
  for (int i = 0; i < ROWS * COLUMNS; i++)
    count += found[i / COLUMNS][i % COLUMNS] != right[i / COLUMNS][i % COLUMNS];
  return count;
}

static void report(cl_program program) {
  CHECK(status == CL_SUCCESS);
  puts(differing(clCreateKernel(program, "step", NULL)) ? "differs" : "same");
}

static void CL_CALLBACK note(cl_program program, void *place) { *(cl_program *)place = program; }

// Options and macros of every harmful kind, and all that a program tells of itself.
static void build(void) {
  const char *source = FUSING ROW KERNEL;
  const char *options = RELAXING " -cl-mad-enable -cl-std=CL1.1 -Werror -D EXP=native_exp -Da=1 -Dr";
  cl_program program = from(source), noted = NULL, owner;
  clBuildProgram(program, 1, &device, options, note, &noted);
  while (!*(cl_program volatile *)&noted) {}
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
  cl_kernel kernel;
  CHECK(noted == program && !clCreateKernelsInProgram(program, 1, &kernel, NULL));
  CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL) == CL_INVALID_OPERATION);
  clReleaseProgram(program);
  clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof owner, &owner, NULL);
  CHECK(owner == program);
  clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL);
  CHECK(!strcmp(text, source));
  clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL);
  CHECK(!strcmp(text, "step"));
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL);
  CHECK(!strcmp(text, options));
  puts(differing(kernel) ? "differs" : "same");
  CHECK(!clReleaseKernel(kernel));
}

// A header on disk that allows fusing, and a name that no text spells.
static void include(void) {
  FILE *header = fopen("row.h", "w");
  fputs("#pragma once\n" FUSING "#define EXP e##x##p\n" ROW, header), fclose(header);
  report(built(from("#include <row.h>\n#include \"row.h\"\n" KERNEL), "-I ."));
}

static void link_units(void) {
  const char *name = "given/row.h";
  cl_program header = from(FUSING ROW);
  cl_program units[] = {
      from("#include \"given/row.h\"\n"),
      from("void row(float, float, global float *); float other(float x) { return exp(x); }\n" KERNEL)};
  for (int i = 0; i < 2; i++)
    CHECK(!clCompileProgram(units[i], 0, NULL, RELAXING " -DEXP=exp", 1, &header, &name, NULL, NULL));
  report(clLinkProgram(context, 0, NULL, RELAXING, 2, units, NULL, NULL, &status));
}

// One that replaces the driver's overload, and one beside them.
static void own(void) {
  report(built(from("__attribute__((overloadable)) float tan(float x) { return exp(x); }\n"
                    "float mix(float x) { return tan(x); }\n#define EXP mix\n" ROW KERNEL), ""));
}

static void error(void) {
  built(from("kernel void k(global float *o) {\n  *o = exp(*o);\n  *o = missing;\n}"), "");
  CHECK(status == CL_BUILD_PROGRAM_FAILURE && strstr(text, ":3:8"));
  puts("line 3");
}

static void save(void) {
  cl_program program = built(from(ROW KERNEL), "-DEXP=exp");
  size_t size;
  CHECK(!clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  unsigned char *code = malloc(size);
  CHECK(!clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof code, &code, NULL));
  FILE *file = fopen("binary", "w");
  fwrite(code, 1, size, file), fclose(file);
  report(program);
}

static unsigned char code[1 << 24];

static void load(void) {
  size_t size = fread(code, 1, sizeof code, fopen("binary", "r"));
  const unsigned char *start = code;
  cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &start, NULL, &status);
  if (status == CL_SUCCESS) built(program, "");
  status == CL_SUCCESS ? report(program) : (void)puts("refused");
}

static void spirv(void) {
  size_t size = fread(code, 1, sizeof code, fopen("kernel.spv", "r"));
  built(clCreateProgramWithIL(context, code, size, NULL), "");
  CHECK(status == CL_SUCCESS);
  puts("built");
}

int main(int count, char **words) {
  cl_platform_id platforms[8];
  cl_uint found = 0;
  clGetPlatformIDs(8, platforms, &found);
  for (cl_uint i = 0; i < found; i++) {
    clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof text, text, NULL);
    if (strstr(text, words[1])) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  }
  CHECK(context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL));
#define STEP(name) if (!strcmp(words[i], #name)) name();
  for (int i = 2; i < count; i++) {
    STEP(build) STEP(include) STEP(link_units) STEP(own) STEP(error) STEP(save) STEP(load) STEP(spirv)
  }
}
