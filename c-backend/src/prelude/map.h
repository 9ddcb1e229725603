// A kernel takes so many vectors at a time.
enum { IMF_BLOCK = 16, IMF_MOST_COLUMNS = 12, IMF_LONGEST_VECTOR = 64 };

// A function of arrays. Its columns are the inputs, then the outputs.
typedef struct imf_array {
  void (*one_by_one)(size_t i, size_t n, void *const *columns);
  // For each level above the portable one. They make the calls that fill whole vectors.
  void (*kernels[2])(const struct imf_array *f, size_t n, void *const *columns);
  unsigned char lane_bytes, inputs, sizes[IMF_MOST_COLUMNS];
} imf_array;

// Makes the calls that a kernel has left, in the vectors from i on. `left` has a bit for each word.
IMF_APART void imf_finish(const imf_array *f, void *const *columns, size_t i, size_t lanes,
                          size_t vectors, const unsigned *left) {
  const unsigned is_wide = f->lane_bytes == 8;
  for (size_t k = 0; k < vectors; k++, i += lanes) {
    for (unsigned rest = left[k] & (is_wide ? 0x5555u : 0xffffu); rest; rest &= rest - 1) {
      size_t lane = i + ((unsigned)__builtin_ctz(rest) >> is_wide);
      f->one_by_one(lane, lane + 1, columns);
    }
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
  f->kernels[imf_level - 1](f, n, columns);
  if (has_rest) f->kernels[imf_level - 1](f, lanes, last);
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
