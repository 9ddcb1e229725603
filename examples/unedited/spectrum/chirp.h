#pragma once

#include <vector>

// A rising tone under a Gaussian window.
std::vector<float> chirp(int count);
