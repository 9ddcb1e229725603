// The vector functions that OpenCL C has built in.
#pragma once

inline __device__ float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline __device__ float3 operator-(float3 a, float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline __device__ float3 operator*(float k, float3 a) { return {k * a.x, k * a.y, k * a.z}; }
inline __device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline __device__ float length(float3 a) { return sqrtf(dot(a, a)); }
inline __device__ float mix(float a, float b, float t) { return a + (b - a) * t; }

inline __device__ float3 cross(float3 a, float3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline __device__ float3 normalize(float3 a) {
  float size = length(a);
  return {a.x / size, a.y / size, a.z / size};
}
