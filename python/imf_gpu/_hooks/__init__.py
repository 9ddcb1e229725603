"""Changes how Triton, Inductor, CuPy and NVRTC's bindings compile, once each is imported.

The hooks take their settings from the environment, so processes that this one starts agree with it.
`imf run` carries a copy of this folder, which therefore needs nothing else of the package.
"""

from . import cupy_compiler, nvrtc_bindings, triton_compiler
from .patching import when_imported


def install() -> None:
    """It imports none of them, and may be called again."""
    when_imported({**triton_compiler.HOOKS, **cupy_compiler.HOOKS, **nvrtc_bindings.HOOKS})
