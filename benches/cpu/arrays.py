"""Times the array functions of the library in argv[1] beside NumPy and SciPy, on one core."""

import ctypes
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import geometric_mean

import numpy as np
import scipy.special
from numpy.typing import NDArray

Draw = Callable[[int], NDArray[np.float64]]
Case = tuple[str, str, list[Draw]]

LENGTHS = [1 << 10, 1 << 20]
RANDOM = np.random.default_rng(0)


def uniform(low: float, high: float) -> Draw:
    return lambda n: RANDOM.uniform(low, high, n)


def mixed(draw: Draw, share: float, value: float) -> Draw:
    return lambda n: np.where(RANDOM.random(n) < share, value, draw(n))


POSITIVE = uniform(0.01, 100)
NUMPY: list[Case] = [
    ("exp", "", [uniform(-20, 20)]),
    ("exp", "masked softmax", [mixed(uniform(-20, 0), 0.5, -np.inf)]),
    ("exp", "Gaussian tail", [uniform(-200, 0)]),
    ("log", "", [POSITIVE]),
    ("log", "zeros", [mixed(POSITIVE, 0.1, 0)]),
    ("sin", "", [uniform(-10, 10)]),
    ("sin", "phases", [uniform(0, 1e6)]),
    ("cos", "", [uniform(-10, 10)]),
    ("tanh", "", [uniform(-5, 5)]),
    ("pow", "", [POSITIVE, uniform(-8, 8)]),
    ("pow", "zeros", [mixed(POSITIVE, 0.1, 0), uniform(0.5, 3)]),
    ("pow", "square", [uniform(-100, 100), uniform(2, 2)]),
]
SCIPY: list[Case] = [
    ("erf", "", [uniform(-4, 4)]),
    ("erfc", "", [uniform(-4, 9)]),
    ("erfinv", "", [uniform(-1, 1)]),
    ("tgamma", "", [uniform(0.1, 30)]),
    ("lgamma", "", [POSITIVE]),
    *[(name, "", [uniform(0.1, 50)]) for name in ["j0", "j1", "y0", "y1"]],
    *[(name, "", [uniform(0, 50)]) for name in ["i0", "i1"]],
]
THEIR_NAMES = {"tgamma": "gamma", "lgamma": "gammaln"}


def nanoseconds(call: Callable[[], object], length: int) -> float:
    calls = max(1, (1 << 16) // length)
    start = time.thread_time_ns()
    for _ in range(calls):
        call()
    return (time.thread_time_ns() - start) / (calls * length)


def speedup(library: ctypes.CDLL, peer: object, case: Case, suffix: str, length: int) -> float:
    name, _, draws = case
    inputs = [draw(length).astype(np.float32 if suffix else np.float64) for draw in draws]
    out = np.empty_like(inputs[0])
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in [*inputs, out]]
    sides = [
        partial(library[f"__imf_{name}{suffix}_array"], ctypes.c_size_t(length), *pointers),
        partial(getattr(peer, THEIR_NAMES.get(name, name)), *inputs, out),
    ]
    times = [[nanoseconds(side, length) for side in sides] for _ in range(3)]
    ours, theirs = map(min, zip(*times))
    print(f"  {ours:6.2f} {theirs:6.2f} {theirs / ours:5.2f}", end="")
    return theirs / ours


def main() -> None:
    library = ctypes.CDLL(sys.argv[1])
    np.seterr(all="ignore")
    print(f"ns an element: imf, its peer, and the speed-up; at the lengths {LENGTHS}")
    for peer, cases in [(np, NUMPY), (scipy.special, SCIPY)]:
        ratios: dict[bool, list[float]] = {}
        for case in cases:
            for suffix in ["f", ""]:
                print(f"{case[0] + suffix + ' ' + case[1]:20}", end="")
                found = [speedup(library, peer, case, suffix, length) for length in LENGTHS]
                ratios.setdefault(bool(case[1]), []).extend(found)
                print()
        for is_mix, found in ratios.items():
            kind = "mixes" if is_mix else "ordinary"
            print(f"{peer.__name__}, {kind}: {geometric_mean(found):.2f}, lowest {min(found):.2f}")


if __name__ == "__main__":
    main()
