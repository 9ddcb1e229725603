"""imf, math functions with the same bits on every GPU: its files, and switches for GPU Python."""

from pathlib import Path
from typing import Literal

from . import _switch

__all__ = [
    "cmake_dir",
    "fatbin",
    "host_source",
    "include_dir",
    "libdevice",
    "llvm_ir",
    "mlir_dir",
    "opencl_source",
    "pkgconfig_dir",
    "prefix",
    "ptx",
    "spirv",
    "sycl_object",
    "use_in_cupy",
    "use_in_triton",
]

_SPIRV = {
    "base": "lib/imf.spv",
    "f16": "lib/imf-f16.spv",
    "f64": "lib/imf-f64.spv",
    "f64-no-f16": "lib/imf-f64-no-f16.spv",
}
_LLVM_IR = {"nvptx": "lib/imf-nvptx.ll", "spir": "lib/imf-spir.ll"}


def _shipped(name: str) -> Path:
    path = Path(__file__).resolve().parent / "dist" / name
    if not path.exists():
        raise FileNotFoundError(f"this build of imf-gpu has no {path}")
    return path


def _chosen(choice: str, names: dict[str, str]) -> Path:
    if choice not in names:
        raise ValueError(f"{choice!r} is none of {', '.join(names)}")
    return _shipped(names[choice])


def prefix() -> Path:
    """The folder that holds everything, as `imf build` writes it."""
    return _shipped(".")


def include_dir() -> Path:
    """The folder of imf.h and imf.cuh."""
    return _shipped("include")


def spirv(part: Literal["base", "f16", "f64", "f64-no-f16"] = "base") -> Path:
    """A SPIR-V library: the functions that need neither Float16 nor Float64, or those that do.

    On a device without Float16, "f64-no-f16" takes the place of "f64".
    """
    return _chosen(part, _SPIRV)


def ptx() -> Path:
    """The CUDA library, by C ABI."""
    return _shipped("lib/imf.ptx")


def libdevice() -> Path:
    """What nvcc takes in place of its own math, by `-Xcicc -nvvmir-library=PATH`."""
    return _shipped("lib/imf-libdevice.bc")


def fatbin() -> Path:
    """The library for `nvcc -dlto`. A build made without NVIDIA's tools lacks it."""
    return _shipped("lib/imf.fatbin")


def sycl_object() -> Path:
    """The object for the link line of `icpx -fsycl`."""
    return _shipped("lib/imf-sycl.o")


def llvm_ir(target: Literal["nvptx", "spir"]) -> Path:
    """The library as LLVM IR text."""
    return _chosen(target, _LLVM_IR)


def mlir_dir() -> Path:
    """The folder of the transform script for MLIR's math dialect, and of its adapters."""
    return _shipped("lib/mlir")


def opencl_source() -> Path:
    """The library as OpenCL C."""
    return _shipped("src/imf.cl")


def host_source() -> Path:
    """The library as C11, for the CPU."""
    return _shipped("src/imf.c")


def cmake_dir() -> Path:
    """The value for CMake's `imf_DIR`."""
    return _shipped("lib/cmake/imf")


def pkgconfig_dir() -> Path:
    """The folder for `PKG_CONFIG_PATH`."""
    return _shipped("lib/pkgconfig")


def use_in_triton(target: Literal["nvptx", "spir"] = "nvptx", *, fast: bool = False) -> None:
    """Gives Triton and `torch.compile` imf's math and IEEE arithmetic from now on.

    The target is NVIDIA's GPUs, or with "spir" Intel's. With `fast`, only calls of the library
    change: `tl.exp`, `/`, `libdevice.fast_*` and fusing stay the hardware's.
    """
    _switch.refuse_an_old_triton()
    library = llvm_ir(target)
    if target == "spir":
        parts = [library.read_bytes(), _shipped("lib/imf-spir-triton.ll").read_bytes()]
        mark = b"" if fast else b"; imf_mark_full\n"
        # Intel's backend puts only the library's path in its cache keys.
        library = _switch.under_digest(library.name, b"".join([*parts, mark]))
    elif not fast:
        library = libdevice()
    _switch.triton(library, fast)


def use_in_cupy(*, fast: bool = False) -> None:
    """Gives CuPy's ufuncs and kernels imf's math and IEEE arithmetic from now on.

    With `fast`, only the standard functions change: `__expf` and its kin, fusing and the flushing
    of subnormals stay the hardware's.
    """
    _switch.cupy(_shipped("include/imf_drop_in_cuda.h"), fast)
