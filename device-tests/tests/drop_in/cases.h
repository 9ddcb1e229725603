// What the generated cases need in CUDA and SYCL.

typedef unsigned long long Word;

template <class A, class B> struct same_type;
template <class A> struct same_type<A, A> {};

#define RECORD(start, width) Word *record = words + start + width * row
#define AT(T, place) (*(T *)(record + place))
#define PRIVATE(T, name) T name##_value, *name = &name##_value
#define RESULT(T, call) \
  auto value = call; \
  (void)sizeof(same_type<T, decltype(value)>)
#define CALL(index) case_##index(words, ROW)
