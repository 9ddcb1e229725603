"""Makes CuPy's 16-bit and complex ufuncs, and `exp2`, call the functions that `imf_gpu.numpy` does.

The drop-in header alone would leave them their own formulas, in f32, in real numbers and
with `pow`.
"""

import re
from functools import cache
from pathlib import Path

_UFUNC = re.compile(r"__global__ void cupy_(\w+?)__\w+\(")
_TYPE = re.compile(r"typedef (?:thrust::)?(.+?) (in\d|out0)_type;")
_OPERATION = re.compile(r"\bout0 = [^;]*;")
_STEMS = {
    "power": "pow",
    "multiply": "mul",
    "true_divide": "div",
    "angle": "arg",
    "absolute": "abs",
}
# The suffix of each 16-bit type's functions, and its conversions from and to f32.
_NARROW = {
    "float16": ("f16", "__imf_float2half_rn", "__imf_half2float"),
    "bfloat16": ("bf16", "__imf_float2bfloat16", "__imf_bfloat162float"),
}
_REAL = {"float": "f", "double": ""}
_COMPLEX = {"complex<float>": ("f", "float"), "complex<double>": ("", "double")}


@cache
def _functions(library: Path) -> set[str]:
    return set(re.findall(r"\b(__imf_\w+)\(", library.read_text(encoding="utf-8")))


def redirected(source: str, library: Path) -> str:
    """The source of any other kernel stays as it is."""
    ufunc = _UFUNC.search(source)
    types = {name: kind for kind, name in _TYPE.findall(source)}
    # NumPy's `remainder` is not C's.
    if not ufunc or ufunc[1] == "remainder" or "in0" not in types or "out0" not in types:
        return source
    head, body = source[: ufunc.end()], source[ufunc.end() :]
    stem = _STEMS.get(ufunc[1], re.sub("^arc", "a", ufunc[1]))
    inputs, kind = sorted(types.keys() - {"out0"}), types["in0"]
    if len(_OPERATION.findall(body)) != 1 or any(types[name] != kind for name in inputs):
        return source

    if kind in _NARROW and types["out0"] == kind:
        suffix, narrow, widen = _NARROW[kind]
        function = f"__imf_{stem}{suffix}"
        arguments = ", ".join(f"{narrow}(float({name}))" for name in inputs)
        operation = f"out0 = {widen}({function}({arguments}));"
    elif kind in _COMPLEX:
        suffix, part = _COMPLEX[kind]
        function = f"__imf_c{stem}{suffix}"
        arguments = ", ".join(f"{name}.real(), {name}.imag()" for name in inputs)
        operation = f"out0 = {function}({arguments});"
        if types["out0"] == kind:
            call = f"{function}({arguments}, &imf_re, &imf_im)"
            operation = f"{{ {part} imf_re, imf_im; {call}; out0 = out0_type(imf_re, imf_im); }}"
    elif stem == "exp2" and kind in _REAL:
        function = f"__imf_exp2{_REAL[kind]}"
        operation = f"out0 = {function}(in0);"
    else:
        return source
    return head + _OPERATION.sub(operation, body) if function in _functions(library) else source
