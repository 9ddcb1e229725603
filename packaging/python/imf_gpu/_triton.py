"""Points Triton at a library, and keeps it from running code that was built with another."""

import gc
import hashlib
import os
import sys
from pathlib import Path


def use(library: Path, *, is_hashed_by_triton: bool) -> None:
    """Makes `library` the libdevice of this process and of those that it starts."""
    if not is_hashed_by_triton:
        library = _under_its_digest(library)
    os.environ["TRITON_LIBDEVICE_PATH"] = str(library)
    if "triton" in sys.modules:
        _forget_other_libraries()


def _under_its_digest(library: Path) -> Path:
    """A copy in Triton's cache, whose path changes whenever its content does."""
    from triton.runtime.cache import get_cache_manager

    content = library.read_bytes()
    cache = get_cache_manager(hashlib.sha256(content).hexdigest())
    return Path(cache.get_file(library.name) or cache.put(content, library.name))


def _forget_other_libraries() -> None:
    import triton

    # A knob that was set from Python wins over the environment.
    for backend in ("nvidia", "intel"):
        if hasattr(getattr(triton.knobs, backend, None), "libdevice_path"):
            del getattr(triton.knobs, backend).libdevice_path
    # The cache on disk knows the library, but that of each kernel in memory does not. Unlike
    # `isinstance`, `type` wakes no lazy object.
    for kernel in gc.get_objects():
        if issubclass(type(kernel), triton.JITFunction):
            kernel.device_caches.clear()
