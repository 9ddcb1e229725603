from collections.abc import Sequence

import numpy as np

from ._loops import Overload

def ufunc(
    name: str, doc: str, inputs: int, overloads: Sequence[Overload], signature: str | None = None
) -> np.ufunc: ...
