"""Triton kernels that between them call every symbol of `triton.language.extra.libdevice`.

    symbols.py list           prints the symbols
    symbols.py compile DIR    writes the kernels' PTX into DIR; it needs no GPU
    symbols.py run DIR        reads DIR/SYMBOL.in and writes DIR/SYMBOL.out

The files hold 64-bit words, one argument after the other.
device-tests/tests/devices/compilers/triton.rs makes the inputs and judges the results.
"""

import importlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.language.extra.cuda import libdevice

import imf_gpu

BLOCK = 128
CALLS_A_KERNEL = 40
MOST_ARGUMENTS = 4


@dataclass(frozen=True)
class Call:
    symbol: str
    function: str
    types: tuple[Any, ...]


def calls() -> list[Call]:
    """One call for each symbol, from the tables that Triton's own functions dispatch on."""
    found: dict[str, Call] = {}
    for name, function in vars(libdevice).items():
        if not tl.core.is_builtin(function):
            continue
        with mock.patch.object(tl.core, "extern_elementwise") as dispatch:
            arity = function.__wrapped__.__code__.co_argcount - 1
            function.__wrapped__(*[None] * arity)
        for types, (symbol, _) in dispatch.call_args.args[3].items():
            found.setdefault(symbol, Call(symbol, name, types))
    return list(found.values())


def statement(index: int, call: Call) -> str:
    def argument(place: int, dtype: Any) -> str:
        word = f"tl.load(inputs + {index * MOST_ARGUMENTS + place} * rows + row)"
        return f"{word}.to(tl.uint{dtype.primitive_bitwidth}).to({dtype!r}, bitcast=True)"

    arguments = ", ".join(argument(*each) for each in enumerate(call.types))
    return f"    store(outputs + {index} * rows + row, libdevice.{call.function}({arguments}))\n"


HEAD = f"""
import triton
import triton.language as tl
from triton.language.extra import libdevice

@triton.jit
def store(address, value):
    if value.dtype == tl.float32:
        tl.store(address, value.to(tl.uint32, bitcast=True).to(tl.int64))
    elif value.dtype.primitive_bitwidth == 64:
        tl.store(address, value.to(tl.int64, bitcast=True))
    else:
        tl.store(address, value.to(tl.uint32).to(tl.int64))

@triton.jit
def kernel(inputs, outputs, rows):
    row = tl.program_id(0) * {BLOCK} + tl.arange(0, {BLOCK})
"""


def kernels(folder: Path) -> Iterator[tuple[Any, list[Call]]]:
    """Triton reads a kernel's source from its file."""
    sys.path.append(str(folder))
    every = calls()
    for start in range(0, len(every), CALLS_A_KERNEL):
        group = every[start : start + CALLS_A_KERNEL]
        body = "".join(statement(*each) for each in enumerate(group))
        (folder / f"from_{start}.py").write_text(HEAD + body, encoding="utf-8")
        importlib.invalidate_caches()
        yield importlib.import_module(f"from_{start}").kernel, group


def compile_all(folder: Path) -> None:
    signature = {"inputs": "*i64", "outputs": "*i64", "rows": "i32"}
    for index, (kernel, _) in enumerate(kernels(folder)):
        source = triton.compiler.ASTSource(kernel, signature)
        compiled = triton.compile(source, target=GPUTarget("cuda", 90, 32))
        (folder / f"{index}.ptx").write_text(compiled.asm["ptx"], encoding="utf-8")


def run_all(folder: Path) -> None:
    import torch

    for kernel, group in kernels(folder):
        files = [bytearray((folder / f"{call.symbol}.in").read_bytes()) for call in group]
        rows = len(files[0]) // 8 // len(group[0].types)
        inputs = torch.zeros(len(group), MOST_ARGUMENTS * rows, dtype=torch.int64)
        for arguments, file in zip(inputs, files):
            arguments[: len(file) // 8] = torch.frombuffer(file, dtype=torch.int64)
        outputs = torch.full((len(group), rows), -1, dtype=torch.int64, device="cuda")
        kernel[(rows // BLOCK,)](inputs.cuda(), outputs, rows)
        for call, results in zip(group, outputs.cpu()):
            results.numpy().tofile(folder / f"{call.symbol}.out")


if __name__ == "__main__":
    imf_gpu.use_in_triton()
    if sys.argv[1:] == ["list"]:
        print("\n".join(call.symbol for call in calls()))
    elif len(sys.argv) == 3 and sys.argv[1] in ("compile", "run"):
        (compile_all if sys.argv[1] == "compile" else run_all)(Path(sys.argv[2]))
    else:
        sys.exit(__doc__)
