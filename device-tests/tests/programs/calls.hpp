// What the generated file calls.inc needs, and that file.

#include <imf.h>

#include <cstring>
#include <sycl/ext/intel/math.hpp>
#include <sycl/sycl.hpp>

using Word = unsigned long long;

// Becomes what a parameter takes: the value in a word, or a pointer to it.
struct Slot {
  Word *word;
  template <class T> operator T *() const { return reinterpret_cast<T *>(word); }
  template <class T> operator T() const {
    T value;
    std::memcpy(&value, word, sizeof value);
    return value;
  }
};

template <class T> void store(Word *word, T value) { std::memcpy(word, &value, sizeof value); }

template <int Group> void call_group(Word *words, size_t row);
#include "calls.inc"
