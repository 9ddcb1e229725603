"""imf's functions as NumPy ufuncs, with the bits that they have on every GPU, and exact sums.

The names are the array API's, and else C's. `help(ufunc)` gives the accuracy for each type.
"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from . import _loops, _ufunc
from ._sums import dot, sum

__all__ = ["dot", "sum"]


def _define() -> None:
    for entry in json.loads(Path(__file__).with_name("_ufuncs.json").read_bytes()):
        names, loops = entry["names"], entry["loops"]
        inputs = len(loops[0]["inputs"])
        ufunc = _ufunc.ufunc(names[0], entry["doc"], inputs, _loops.overloads(loops))
        # For pickle, which would find NumPy's function of this name. It can be set from 2.2 on.
        getattr(ufunc, "__dict__", {}).update(__module__=__name__, __qualname__=names[0])
        globals().update(dict.fromkeys(names, ufunc))
        __all__.extend(names)


_define()

# In the wheel, numpy.pyi has each name.
if TYPE_CHECKING:

    def __getattr__(name: str) -> np.ufunc: ...
