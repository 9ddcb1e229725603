"""Times some Triton kernels, and their compilation, with libdevice and with imf.

It needs a GPU, PyTorch and the wheel. Each time is the best median of several rounds, in which the
libraries take turns. Compilation is the first call, with the cache bypassed.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
import triton
import triton.language as tl
from triton.language.extra import libdevice

import imf_gpu

ELEMENTS = 1 << 26
BLOCK = 1024
COLUMNS = 4096
ROUNDS = 5


@triton.jit
def gelu(xs, ys, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(xs + i)
    tl.store(ys + i, 0.5 * x * (1 + libdevice.erf(x * 0.7071067811865476)))


@triton.jit
def gelu_tanh(xs, ys, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(xs + i)
    inner = 0.7978845608028654 * (x + 0.044715 * x * x * x)
    tl.store(ys + i, 0.5 * x * (1 + libdevice.tanh(inner)))


@triton.jit
def softmax(xs, ys, COLUMNS: tl.constexpr):
    i = tl.program_id(0) * COLUMNS + tl.arange(0, COLUMNS)
    x = tl.load(xs + i)
    weight = libdevice.exp(x - tl.max(x))
    tl.store(ys + i, weight / tl.sum(weight))


@triton.jit
def normal(x, BY_ERF: tl.constexpr):
    return 0.5 + 0.5 * libdevice.erf(x * 0.7071067811865476) if BY_ERF else libdevice.normcdf(x)


@triton.jit
def black_scholes(
    spots, strikes, terms, calls, puts, rate, volatility, BLOCK: tl.constexpr, BY_ERF: tl.constexpr
):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    spot, strike, term = tl.load(spots + i), tl.load(strikes + i), tl.load(terms + i)
    spread = volatility * libdevice.sqrt(term)
    d1 = (libdevice.log(spot / strike) + rate * term) / spread + 0.5 * spread
    discounted = strike * libdevice.exp(-rate * term)
    call = spot * normal(d1, BY_ERF) - discounted * normal(d1 - spread, BY_ERF)
    tl.store(calls + i, call)
    tl.store(puts + i, call - spot + discounted)


def launches() -> dict[str, Callable[..., Any]]:
    def uniform(low: float, high: float) -> Any:
        return torch.empty(ELEMENTS, device="cuda").uniform_(low, high)

    x, y, z = torch.randn(ELEMENTS, device="cuda"), uniform(0, 1), uniform(0, 1)
    options = uniform(5, 30), uniform(1, 100), uniform(0.25, 10)
    grid = (ELEMENTS // BLOCK,)
    price = partial(black_scholes[grid], *options, y, z, 0.02, 0.3, BLOCK)
    return {
        "GELU, erf": partial(gelu[grid], x, y, BLOCK),
        "GELU, tanh": partial(gelu_tanh[grid], x, y, BLOCK),
        "softmax": partial(softmax[(ELEMENTS // COLUMNS,)], x, y, COLUMNS, num_warps=8),
        "Black-Scholes, erf": partial(price, BY_ERF=True),
        "Black-Scholes, normcdf": partial(price, BY_ERF=False),
    }


def compile_seconds(launch: Callable[[], Any]) -> float:
    with triton.knobs.compilation.scope():
        triton.knobs.compilation.always_compile = True
        start = time.perf_counter()
        launch()
        return time.perf_counter() - start


def main() -> int:
    # A launch's own library decides: Triton's, that of `fast=True`, and the default.
    imf_gpu.use_in_triton()
    del os.environ["TRITON_LIBDEVICE_PATH"]
    paths = (imf_gpu.llvm_ir("nvptx"), imf_gpu.libdevice())
    libraries = [{}, *({"libdevice": str(path)} for path in paths)]
    missed = False
    print(f"{torch.cuda.get_device_name()}, Triton {triton.__version__}")
    print(f"{'kernel':22} {'libdevice ms':>12} {'fast':>6} {'default':>7} compile s, each")
    for name, launch in launches().items():
        # This call builds the launcher, which both sides share.
        launch(num_stages=1)
        sides = [partial(launch, extern_libs=library) for library in libraries]
        compiled = [compile_seconds(side) for side in sides]
        bench = partial(triton.testing.do_bench, warmup=2, rep=20, return_mode="median")
        rounds = ([bench(side) for side in sides] for _ in range(ROUNDS))
        theirs, fast, default = map(min, zip(*rounds))
        missed |= theirs / max(fast, default) < 0.95 or max(compiled) - compiled[0] >= 1
        times = f"{theirs:12.4f} {theirs / fast:6.3f} {theirs / default:7.3f}"
        print(f"{name:22} {times}", *(f"{seconds:.2f}" for seconds in compiled), flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
