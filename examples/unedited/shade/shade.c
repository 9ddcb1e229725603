// Runs shade.cl, from the current folder, on the first device of the first platform.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>

#include "../output.h"

static cl_int status;

static void check(const char *what) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL error %d: %s\n", status, what);
  exit(3);
}

#define TRY(call) (status = call, check(#call))

static cl_kernel build(cl_context context) {
  static char text[1 << 14];
  const char *source = text;
  FILE *file = fopen("shade.cl", "r");
  if (!file || !fread(text, 1, sizeof text - 1, file)) perror("shade.cl"), exit(2);
  fclose(file);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check("program");
  TRY(clBuildProgram(program, 0, NULL, "-cl-fast-relaxed-math", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "shade", &status);
  check("kernel");
  return kernel;
}

int main(int argc, char **argv) {
  int side = job_size(argc, argv, 96);
  size_t count = (size_t)side * side, size = count * sizeof(float);
  cl_platform_id platform;
  cl_device_id device;
  TRY(clGetPlatformIDs(1, &platform, NULL));
  TRY(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check("context");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check("queue");
  cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, size, NULL, &status);
  check("buffer");

  cl_kernel kernel = build(context);
  float *pixels = malloc(size);
  TRY(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  TRY(clSetKernelArg(kernel, 1, sizeof side, &side));
  TRY(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, pixels, 0, NULL, NULL));
  save(argv[1], pixels, count);
}
