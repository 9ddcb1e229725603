// shade.cl in CUDA.
#include "../device.cuh"
#include "vector.cuh"

__device__ float surface(float3 p) {
  return length(p) - 1 + 0.03f * sinf(9 * p.x) * sinf(9 * p.y) * sinf(9 * p.z);
}

__global__ void shade(float *pixels, int side) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= side * side) return;
  float3 eye = {0.3f, 0.4f, -3}, ahead = normalize(-1 * eye);
  float3 right = normalize(cross({0, 1, 0}, ahead)), up = cross(ahead, right);
  float u = (float)(i % side) / side - 0.5f, v = (float)(i / side) / side - 0.5f;
  float3 ray = normalize(ahead + u * right + v * up);
  float depth = 0;
  for (int step = 0; step < 48 && depth < 8; step++) depth += 0.7f * surface(eye + depth * ray);
  float3 normal = normalize(eye + depth * ray), light = normalize({1, 2, -2});
  float gloss = powf(fmaxf(dot(normal, normalize(light - ray)), 0.f), 20.f);
  pixels[i] = mix(0.5f, fmaxf(dot(normal, light), 0.f) + gloss, __expf(-0.2f * depth));
}

int main(int argc, char **argv) {
  int side = job_size(argc, argv, 96), count = side * side;
  float *pixels = to_device(std::vector<float>(count));
  finish([&] { shade<<<(count + 127) / 128, 128>>>(pixels, side); }, pixels, count, argv[1]);
}
