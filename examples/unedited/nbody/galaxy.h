// The bodies of a spiral galaxy, made on the host.
#pragma once

#include <cmath>
#include <vector>

constexpr int STEPS = 8;
constexpr float DT = 0.01f, SOFTENING = 0.01f;

struct Body { float x, y, z, vx, vy, vz; };

inline std::vector<Body> galaxy(int count) {
  std::vector<Body> bodies;
  for (int i = 0; i < count; i++) {
    float radius = -logf((i + 0.5f) / count), angle = 2.4f * i, speed = tanhf(radius);
    float c = cosf(angle), s = sinf(angle);
    bodies.push_back({radius * c, radius * s, 0.1f * sinf(7.f * i), -speed * s, speed * c, 0});
  }
  return bodies;
}
