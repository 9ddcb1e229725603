// Arguments of whatever type a function takes, and a sink for its result.
struct Value {
  char *p;
  template <class T> __device__ operator T() const { return *(volatile T *)p; }
};
struct Address {
  char *p;
  template <class T> __device__ operator T *() const { return (T *)p; }
};
template <class T> __device__ void keep(char *p, T value) { *(volatile T *)p = value; }
