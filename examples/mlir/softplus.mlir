// y = log(1 + e^x) in f32, and its derivative in f16, for one block of threads. Nothing here names imf.

!buffer = !llvm.ptr<1>

gpu.module @kernels {
  gpu.func @softplus(%xs: !buffer, %ys: !buffer, %slopes: !buffer) kernel {
    %thread = gpu.thread_id x
    %i = arith.index_cast %thread : index to i64
    %x_at = llvm.getelementptr %xs[%i] : (!buffer, i64) -> !buffer, f32
    %y_at = llvm.getelementptr %ys[%i] : (!buffer, i64) -> !buffer, f32
    %slope_at = llvm.getelementptr %slopes[%i] : (!buffer, i64) -> !buffer, f16

    %x = llvm.load %x_at : !buffer -> f32
    %growth = math.exp %x : f32
    %y = math.log1p %growth : f32
    llvm.store %y, %y_at : f32, !buffer

    // The derivative is 1 - e^-y.
    %short = arith.truncf %y : f32 to f16
    %down = arith.negf %short : f16
    %drop = math.expm1 %down : f16
    %slope = math.absf %drop : f16
    llvm.store %slope, %slope_at : f16, !buffer
    gpu.return
  }
}
