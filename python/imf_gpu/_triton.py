"""Points Triton at a library, and keeps it from running code that was built with another."""

import gc
import hashlib
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

OLDEST = (3, 0)


def use(library: Path) -> None:
    """Makes `library` the libdevice of this process and of those that it starts."""
    os.environ["TRITON_LIBDEVICE_PATH"] = str(library)
    if "triton" in sys.modules:
        _forget_other_libraries()


def refuse_an_old_version() -> None:
    """Reads the version without an import, which would fix Triton's settings too early."""
    spec = find_spec("triton")
    source = Path(spec.origin).read_text(encoding="utf-8") if spec and spec.origin else ""
    version = re.search(r"__version__ = .(\d+)\.(\d+)", source)
    if version and (int(version[1]), int(version[2])) < OLDEST:
        oldest, found = ".".join(map(str, OLDEST)), ".".join(version.groups())
        raise RuntimeError(f"imf needs Triton {oldest} or newer, and this is {found}")


def joined_under_digest(library: Path, addition: Path) -> Path:
    """Both in one file of Triton's cache, whose path changes whenever its content does."""
    from triton.runtime.cache import get_cache_manager

    content = library.read_bytes() + addition.read_bytes()
    cache = get_cache_manager(hashlib.sha256(content).hexdigest())
    return Path(cache.get_file(library.name) or cache.put(content, library.name))


def _forget_other_libraries() -> None:
    import triton

    # A knob that was set from Python wins over the environment. Triton has knobs from 3.4 on.
    for backend in ("nvidia", "intel"):
        knobs = getattr(getattr(triton, "knobs", None), backend, None)
        if knobs and hasattr(knobs, "libdevice_path"):
            del knobs.libdevice_path
    # The cache on disk knows the library, but that of each kernel in memory does not. Unlike
    # `isinstance`, `type` wakes no lazy object.
    for kernel in gc.get_objects():
        if issubclass(type(kernel), triton.JITFunction):
            # The second name is that of Triton before 3.3.
            (kernel.device_caches if hasattr(kernel, "device_caches") else kernel.cache).clear()
