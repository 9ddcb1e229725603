// Runs all 136 multimem reductions on memory that is multicast to every GPU that supports it, and
// holds each replica to the host's result. Exits with 3 if fewer than two GPUs do.
// With the argument `each`, it runs the _each forms on three replicas on one GPU instead.

#include <cuda.h>
#include <dlfcn.h>
#include <imf-sync.cuh>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

constexpr int THREADS = 256, SLOTS = 64, MOST = 16, NO_DEVICE = 3;

[[noreturn]] static void stop(int status, const char *why, int code = 0) {
  std::fprintf(stderr, code ? "%s: error %d\n" : "%s\n", why, code);
  std::exit(status);
}

#define CHECK(call) \
  if (int code = (call)) stop(1, #call, code)
// Looked up at run time, so that the program links on a machine without a driver.
#define DRIVER(name, ...) \
  CHECK(((decltype(&name))dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))(__VA_ARGS__))

struct Replicas {
  void *multicast; // Null for the _each forms.
  void *each[MOST];
  int count;
};

static void *map(CUmemGenericAllocationHandle handle, size_t size, int device) {
  CUdeviceptr address;
  CUmemAccessDesc access = {{CU_MEM_LOCATION_TYPE_DEVICE, device}, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  DRIVER(cuMemAddressReserve, &address, size, size, 0, 0);
  DRIVER(cuMemMap, address, size, 0, handle, 0);
  DRIVER(cuMemSetAccess, address, size, &access, 1);
  return (void *)address;
}

// A replica on each GPU, and their multicast address on the first, which becomes current.
static Replicas multicast(int gpus) {
  std::vector<int> devices;
  for (int device = 0; device < std::min(gpus, MOST); device++) {
    int supported = 0;
    CHECK(cudaSetDevice(device));
    DRIVER(cuDeviceGetAttribute, &supported, CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED, device);
    if (supported) devices.push_back(device);
  }
  if (devices.size() < 2) stop(NO_DEVICE, "fewer than two GPUs support multicast");

  CUmulticastObjectProp group = {};
  group.numDevices = devices.size();
  group.size = SLOTS * sizeof(long long);
  group.handleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
  size_t size;
  DRIVER(cuMulticastGetGranularity, &size, &group, CU_MULTICAST_GRANULARITY_RECOMMENDED);
  group.size = size;
  CUmemGenericAllocationHandle object;
  DRIVER(cuMulticastCreate, &object, &group);
  // Every device must join before any memory is bound.
  for (int device : devices) DRIVER(cuMulticastAddDevice, object, device);

  Replicas replicas = {};
  for (int device : devices) {
    CUmemAllocationProp properties = {};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, device};
    CUmemGenericAllocationHandle memory;
    CHECK(cudaSetDevice(device));
    DRIVER(cuMemCreate, &memory, size, &properties, 0);
    DRIVER(cuMulticastBindMem, object, 0, memory, 0, size, 0);
    replicas.each[replicas.count++] = map(memory, size, device);
  }
  CHECK(cudaSetDevice(devices[0]));
  replicas.multicast = map(object, size, devices[0]);
  return replicas;
}

static Replicas on_one_gpu() {
  Replicas replicas = {};
  for (; replicas.count < 3; replicas.count++)
    CHECK(cudaMalloc(&replicas.each[replicas.count], SLOTS * sizeof(long long)));
  return replicas;
}

__host__ __device__ unsigned long long scattered(unsigned long long n) {
  n = (n + 1) * 0x9e3779b97f4a7c15;
  return (n ^ n >> 31) * 0xbf58476d1ce4e5b9 ^ n >> 32;
}

// One block, which every scope covers. Four threads share a slot.
template <class T, void native(T *, T), void each(T *const *, int, T)>
__global__ void reduce(Replicas replicas) {
  T x = (T)scattered(threadIdx.x), *slots[MOST];
  for (int i = 0; i < replicas.count; i++) slots[i] = (T *)replicas.each[i] + threadIdx.x % SLOTS;
  if (replicas.multicast) native((T *)replicas.multicast + threadIdx.x % SLOTS, x);
  else each(slots, replicas.count, x);
}

static void wait_for_all(int gpus) {
  int current;
  CHECK(cudaGetDevice(&current));
  for (int i = 1; i <= gpus; i++) {
    CHECK(cudaSetDevice((current + i) % gpus));
    CHECK(cudaDeviceSynchronize());
  }
}

template <class T> bool agrees(void kernel(Replicas), const Replicas &replicas, int gpus, T combine(T, T)) {
  T expected[MOST][SLOTS], found[SLOTS];
  for (int i = 0; i < replicas.count; i++) {
    for (int slot = 0; slot < SLOTS; slot++) expected[i][slot] = (T)scattered(THREADS * (i + 1) + slot);
    CHECK(cudaMemcpy(replicas.each[i], expected[i], sizeof found, cudaMemcpyDefault));
    for (int t = 0; t < THREADS; t++)
      expected[i][t % SLOTS] = combine(expected[i][t % SLOTS], (T)scattered(t));
  }
  wait_for_all(gpus);
  kernel<<<1, THREADS>>>(replicas);
  CHECK(cudaGetLastError());
  wait_for_all(gpus);
  for (int i = 0; i < replicas.count; i++) {
    CHECK(cudaMemcpy(found, replicas.each[i], sizeof found, cudaMemcpyDefault));
    if (std::memcmp(found, expected[i], sizeof found)) return false;
  }
  return true;
}

#define ONE(name, T, result)                                                                     \
  if (agrees<T>(reduce<T, name, name##_each>, replicas, gpus, [](T a, T b) { return (T)(result); })) \
    passed++;                                                                                    \
  else                                                                                           \
    failed++, std::printf("FAILED: %s\n", #name);
#define ORDERS(scope, operation, T, result)                          \
  ONE(__imf_multimem_red_relaxed_##scope##_##operation, T, result) \
  ONE(__imf_multimem_red_release_##scope##_##operation, T, result)
#define SCOPES(...) \
  ORDERS(cta, __VA_ARGS__) ORDERS(cluster, __VA_ARGS__) ORDERS(gpu, __VA_ARGS__) ORDERS(sys, __VA_ARGS__)
#define NUMBERS(operation, result)                                                 \
  SCOPES(operation##s32, int, result) SCOPES(operation##u32, unsigned, result)     \
  SCOPES(operation##u64, unsigned long long, result)
#define ORDERED(operation, result) NUMBERS(operation, result) SCOPES(operation##s64, long long, result)
#define BITWISE(operation, result) \
  SCOPES(operation##b32, unsigned, result) SCOPES(operation##b64, unsigned long long, result)

int main(int argc, char **argv) {
  int gpus = 0, passed = 0, failed = 0;
  if (cudaGetDeviceCount(&gpus) || !gpus) stop(NO_DEVICE, "no CUDA device");
  cudaDeviceProp first;
  CHECK(cudaGetDeviceProperties(&first, 0));
  if (first.major < 9) stop(NO_DEVICE, "the GPU is older than sm_90");
  Replicas replicas = argc > 1 && !std::strcmp(argv[1], "each") ? on_one_gpu() : multicast(gpus);
  NUMBERS(add_, (unsigned long long)a + b)
  ORDERED(min_, std::min(a, b))
  ORDERED(max_, std::max(a, b))
  BITWISE(and_, a & b)
  BITWISE(or_, a | b)
  BITWISE(xor_, a ^ b)
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed != 0;
}
