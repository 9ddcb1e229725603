// Lists the inputs at which CUDA's f64 function does not vouch for imf's 16-bit result. FUNCTION,
// REFERENCE, FORMAT, NARROWED and IS_WHOLE are defined before this text.

__device__ double value_of(unsigned short bits) { return (float)reinterpret_cast<FORMAT &>(bits); }

__device__ unsigned short nearest(double value) {
    FORMAT narrow = NARROWED(value);
    return reinterpret_cast<unsigned short &>(narrow);
}

// doubts[0] counts the pairs of input and result that follow it.
extern "C" __global__ void screen(unsigned capacity, unsigned *doubts) {
    unsigned short x = blockIdx.x * blockDim.x + threadIdx.x;
    for (unsigned y = 0; y < 1 << 16; y++) {
#if IS_WHOLE
        int n = 2 * (short)y + (IS_WHOLE - 1);
        unsigned short result = FUNCTION(x, n);
        double reference = REFERENCE(value_of(x), (double)n);
#else
        unsigned short result = FUNCTION(x, (unsigned short)y);
        double reference = REFERENCE(value_of(x), value_of(y));
#endif
        // The margin is 16 ULP of f64, and CUDA promises 2.
        double margin = 1.0 / (1ull << 48);
        bool is_sure = isnan(reference) ? isnan(value_of(result))
                                        : result == nearest(reference * (1 - margin)) &&
                                              result == nearest(reference * (1 + margin));
        if (is_sure) continue;
        unsigned place = atomicAdd(doubts, 1);
        if (place >= capacity) return;
        doubts[2 * place + 1] = y << 16 | x;
        doubts[2 * place + 2] = result;
    }
}
