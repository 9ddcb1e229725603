// Precedes the generated cases.

#define CASE(index) \
  __attribute__((noinline)) void case_##index(__global ulong *words, __local ulong16 *group, uint row)
// The hint spares the time that a CPU driver takes to vectorise.
#define KERNEL(group) \
  void calls_##group(__global ulong *words, __local ulong16 *shared); \
  __kernel __attribute__((vec_type_hint(float8))) void group_##group##_kernel(__global ulong *words) { \
    __local ulong16 shared[256]; \
    calls_##group(words, shared); \
  } \
  void calls_##group(__global ulong *words, __local ulong16 *shared)
#define CALL(index) case_##index(words, shared + get_local_id(0), get_global_id(0))
#define RECORD(start, width) __global ulong *record = words + start + width * row
#define AT(T, place) (*(__global T *)(record + place))
#define RESULT(T, call) T value = call

#define PRIVATE(T, name) \
  T name##_value; \
  __private T *name = &name##_value
#define LOCAL(T, name) __local T *name = (__local T *)group
#define GLOBAL(T, name) __global T *name = (__global T *)(words + 16 * row)
// Where the language has generic pointers, one without a space is such.
#define GENERIC(T, name) T name##_value, *name = &name##_value
