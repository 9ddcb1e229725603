// Makes the calls from i on, for as long as whole vectors fit below n, and gives where it stopped.
// It stops sooner at a vector with lanes that it leaves untouched: `left` has a bit for each word.
typedef size_t imf_kernel(size_t i, size_t n, void *const *columns, unsigned *left);

enum { IMF_MOST_COLUMNS = 12, IMF_LONGEST_VECTOR = 64 };

// A function of arrays. Its columns are the inputs, then the outputs.
typedef struct {
  void (*one_by_one)(size_t i, size_t n, void *const *columns);
  imf_kernel *kernels[2]; // For each level above the portable one.
  unsigned char lane_bytes, inputs, sizes[IMF_MOST_COLUMNS];
} imf_array;

static void imf_whole_vectors(const imf_array *f, size_t lanes, size_t n, void *const *columns) {
  imf_kernel *kernel = f->kernels[imf_level - 1];
  const unsigned is_wide = f->lane_bytes == 8;
  for (size_t i = 0; n - i >= lanes;) {
    unsigned left = 0;
    i = kernel(i, n, columns, &left);
    if (!left) break;
    for (left &= is_wide ? 0x5555u : 0xffffu; left; left &= left - 1) {
      size_t lane = i + ((unsigned)__builtin_ctz(left) >> is_wide);
      f->one_by_one(lane, lane + 1, columns);
    }
    i += lanes;
  }
}

// The last vector overlaps the one before it. Its inputs are saved first, in case they are outputs.
static void imf_vectors(const imf_array *f, size_t lanes, size_t n, void *const *columns) {
  unsigned long long saved[IMF_MOST_COLUMNS][IMF_LONGEST_VECTOR / 8];
  void *last[IMF_MOST_COLUMNS];
  const bool has_rest = (n & (lanes - 1)) != 0;
  for (int c = 0; has_rest && c < IMF_MOST_COLUMNS && f->sizes[c]; c++) {
    last[c] = (char *)columns[c] + (n - lanes) * f->sizes[c];
    if (c < f->inputs) last[c] = memcpy(saved[c], last[c], lanes * f->sizes[c]);
  }
  imf_whole_vectors(f, lanes, n, columns);
  if (has_rest) imf_whole_vectors(f, lanes, lanes, last);
}

// Lanes also compute what they do not need, so the exception flags are put back.
IMF_APART void imf_map(const imf_array *f, size_t n, void *const *columns) {
#ifdef __aarch64__
  const size_t bytes = 16;
  unsigned long long flags;
  __asm__ volatile("mrs %0, fpsr" : "=r"(flags) : : "memory");
#else
  const size_t bytes = imf_level == IMF_AVX512 ? 64 : 32;
#endif
  const size_t lanes = f->lane_bytes == 8 ? bytes / 8 : bytes / 4;
  imf_environment caller = imf_enter();
  if (imf_level != IMF_PORTABLE && f->kernels[0] && n >= lanes) {
    imf_vectors(f, lanes, n, columns);
  } else {
    f->one_by_one(0, n, columns);
  }
#ifdef __aarch64__
  imf_leave(caller);
  __asm__ volatile("msr fpsr, %0" : : "r"(flags) : "memory");
#else
  IMF_WRITE_ENVIRONMENT(caller);
#endif
}

// Weak, so that a program may link several small libraries.
__attribute__((weak)) const char *imf_instruction_set(void) {
#ifdef __aarch64__
  const char *const names[] = {"portable", "neon"};
#else
  const char *const names[] = {"portable", "avx2", "avx512"};
#endif
  return names[imf_level];
}
