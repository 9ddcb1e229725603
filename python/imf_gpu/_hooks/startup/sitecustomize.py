"""Python runs this at its start, where this folder is on PYTHONPATH.

It installs the hooks of the folder above, and then runs the `sitecustomize` that it hides.
"""

import os
import sys

# Under `imf run` any Python gets here, and those before 3.9 can run neither Triton nor CuPy.
if sys.version_info >= (3, 9):
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec, spec_from_file_location

    here = os.path.dirname(__file__)
    later = sys.path[sys.path.index(here) + 1 :] if here in sys.path else []
    hooks = spec_from_file_location("_imf_hooks", os.path.join(here, os.pardir, "__init__.py"))
    if hooks and hooks.loader and hooks.name not in sys.modules:
        sys.modules[hooks.name] = module_from_spec(hooks)
        hooks.loader.exec_module(sys.modules[hooks.name])
        sys.modules[hooks.name].install()

    hidden = PathFinder.find_spec("sitecustomize", [path for path in later if path != here])
    if hidden and hidden.loader:
        sys.modules[hidden.name] = module_from_spec(hidden)
        hidden.loader.exec_module(sys.modules[hidden.name])
