"""Patches of other packages. Every Python under `imf run` loads this, so it imports little."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    Hooks = dict[str, Callable[[Any], None]]

_DIGESTS: dict[tuple[str, ...], str] = {}


def when_imported(hooks: Hooks) -> None:
    """Calls each hook with the module of its name: now, or as soon as that has been run."""
    for name in hooks.keys() & sys.modules.keys():
        hooks[name](sys.modules[name])
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder(hooks))


class _Finder:
    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.hooks:
            return None
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (other.find_spec(name, path, target) for other in others)), None)
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_hook(module: ModuleType) -> None:
                run(module)
                if module.__name__ == name:
                    self.hooks[name](module)

            spec.loader.exec_module = run_and_hook  # type: ignore[method-assign]
        return spec


def wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """Sends calls of `owner.name` to `wrapper`, with the original first. Only the first counts."""
    original = getattr(owner, name)
    if hasattr(original, "imf_wrapper"):
        return

    def wrapped(*arguments: Any, **keywords: Any) -> Any:
        return wrapper(original, *arguments, **keywords)

    vars(wrapped).update(imf_wrapper=wrapper, __wrapped__=original)
    setattr(owner, name, wrapped)


def digest(*files: str) -> str:
    """For the keys of caches. Each set of files is read once."""
    import hashlib
    from pathlib import Path

    if files not in _DIGESTS:
        content = b"".join(Path(file).read_bytes() for file in files)
        _DIGESTS[files] = hashlib.sha256(content).hexdigest()
    return _DIGESTS[files]
