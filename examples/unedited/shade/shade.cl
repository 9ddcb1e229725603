// A rippled ball in fog, drawn by marching a ray for each pixel.

float surface(float3 p) {
  float3 wave = sin(9 * p);
  return length(p) - 1 + 0.03f * wave.x * wave.y * wave.z;
}

kernel void shade(global float *pixels, int side) {
  int i = get_global_id(0);
  float3 eye = (float3)(0.3f, 0.4f, -3), ahead = normalize(-eye);
  float3 right = normalize(cross((float3)(0, 1, 0), ahead)), up = cross(ahead, right);
  float u = (float)(i % side) / side - 0.5f, v = (float)(i / side) / side - 0.5f;
  float3 ray = normalize(ahead + u * right + v * up);
  float depth = 0;
  for (int step = 0; step < 48 && depth < 8; step++) depth += 0.7f * surface(eye + depth * ray);
  float3 normal = normalize(eye + depth * ray), light = normalize((float3)(1, 2, -2));
  float gloss = pow(fmax(dot(normal, normalize(light - ray)), 0.f), 20.f);
  pixels[i] = mix(0.5f, fmax(dot(normal, light), 0.f) + gloss, native_exp(-0.2f * depth));
}
