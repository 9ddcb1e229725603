"""Prints the speed of `imf_gpu.numpy` on one core, as a multiple of its peer's.

Each time is the least processor time of several runs, with the two sides taking turns.
"""

import math
import statistics
import time
import timeit
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import special

import imf_gpu.numpy as imf

SIZES = (1_000, 1_000_000)
TYPES = (np.float32, np.float64)
RANDOM = np.random.default_rng(0)

Draw = Callable[[int], Any]


def uniform(low: float, high: float) -> Draw:
    return lambda n: RANDOM.uniform(low, high, n)


def magnitudes(low: float, high: float) -> Draw:
    return lambda n: np.exp(RANDOM.uniform(math.log(low), math.log(high), n))


def mixed(draw: Draw, share: float, value: float) -> Draw:
    return lambda n: np.where(RANDOM.random(n) < share, value, draw(n))


def orders(n: int) -> Any:
    return RANDOM.integers(0, 16, n)


def scalar(value: float) -> Draw:
    return lambda n: value


NUMPY: list[tuple[str, str, Sequence[Draw]]] = [
    ("exp", "-10 to 10", [uniform(-10, 10)]),
    ("exp", "-200 to 0", [uniform(-200, 0)]),
    ("exp", "half are -inf", [mixed(uniform(-20, 0), 0.5, -np.inf)]),
    ("log", "10^-3 to 10^3", [magnitudes(1e-3, 1e3)]),
    ("log", "a tenth are 0", [mixed(uniform(0, 1), 0.1, 0)]),
    ("sin", "-10 to 10", [uniform(-10, 10)]),
    ("sin", "0 to 10^5", [uniform(0, 1e5)]),
    ("cos", "-10 to 10", [uniform(-10, 10)]),
    ("tanh", "-3 to 3", [uniform(-3, 3)]),
    ("tanh", "-30 to 30", [uniform(-30, 30)]),
    ("pow", "0.1 to 10, -5 to 5", [magnitudes(0.1, 10), uniform(-5, 5)]),
    ("pow", "a tenth are 0, to the 2.2", [mixed(uniform(0, 1), 0.1, 0), scalar(2.2)]),
]
SCIPY: list[tuple[str, str, Sequence[Draw]]] = [
    ("erf", "-3 to 3", [uniform(-3, 3)]),
    ("erfc", "-3 to 9", [uniform(-3, 9)]),
    ("erfinv", "-1 to 1", [uniform(-1, 1)]),
    ("ndtr", "-5 to 5", [uniform(-5, 5)]),
    ("ndtri", "0 to 1", [uniform(0, 1)]),
    ("gamma", "0 to 30", [uniform(0, 30)]),
    ("gammaln", "0.1 to 10^5", [magnitudes(0.1, 1e5)]),
    ("j0", "0 to 30", [uniform(0, 30)]),
    ("j1", "0 to 200", [uniform(0, 200)]),
    ("y0", "0 to 30", [uniform(0, 30)]),
    ("i0", "0 to 30", [uniform(0, 30)]),
    ("jn", "orders under 16, 0 to 30", [orders, uniform(0, 30)]),
    ("yn", "orders under 16, 0 to 30", [orders, uniform(0, 30)]),
]
SUMS = [
    ("-1 to 1, against `math.fsum` of the array", uniform(-1, 1), False),
    ("the same, of a list", uniform(-1, 1), True),
    ("10^-20 to 10^20, of a list", magnitudes(1e-20, 1e20), True),
]


def ratio(ours: Callable[[], object], theirs: Callable[[], object], size: int) -> float:
    timers = [timeit.Timer(side, timer=time.process_time) for side in (ours, theirs)]
    runs = [[timer.timeit(max(1, 200_000 // size)) for timer in timers] for _ in range(5)]
    our_time, their_time = map(min, zip(*runs))
    return float(their_time / our_time)


def of_ufuncs(peer: Any, name: str, draws: Sequence[Draw], dtype: Any, size: int) -> float:
    arguments = [np.asarray(draw(size), None if draw is orders else dtype) for draw in draws]
    arguments.append(np.empty(size, dtype))
    ours, theirs = getattr(imf, name), getattr(peer, name)
    return ratio(lambda: ours(*arguments), lambda: theirs(*arguments), size)


def of_sums(draw: Draw, as_list: bool, dtype: Any, size: int) -> float:
    x = draw(size).astype(dtype)
    terms = x.tolist() if as_list else x
    return ratio(lambda: imf.sum(x), lambda: math.fsum(terms), size)


def row(label: str, cells: Sequence[float]) -> None:
    print(f"| {label} |", " | ".join(f"{cell:.2f}" for cell in cells), "|", flush=True)


def main() -> None:
    columns = [(dtype, size) for dtype in TYPES for size in SIZES]
    print("| |", " | ".join(f"{dtype.__name__}, {size:,}" for dtype, size in columns), "|")
    for peer, cases in ((np, NUMPY), (special, SCIPY)):
        rows = []
        for name, inputs, draws in cases:
            rows.append([of_ufuncs(peer, name, draws, *column) for column in columns])
            row(f"`{name}`, {inputs}", rows[-1])
        means = [statistics.geometric_mean(column) for column in zip(*rows)]
        row(f"**Geometric mean, against {peer.__name__}**", means)
    for inputs, draw, as_list in SUMS:
        row(f"`sum`, {inputs}", [of_sums(draw, as_list, *column) for column in columns])
    # The first case of each function is within float16's range.
    for name, draws in {name: draws for name, _, draws in reversed(NUMPY)}.items():
        row(f"`{name}` of float16", [of_ufuncs(np, name, draws, np.float16, n) for n in SIZES])


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        main()
