"""`imf_gpu.numpy` of an installed wheel."""

import json
import math
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from ml_dtypes import bfloat16

import imf_gpu
import imf_gpu.numpy as imf
from samples import differing, floats

REALS = (np.float16, bfloat16, np.float32, np.float64)
COMPLEXES = (np.complex64, np.complex128)


def some(dtype: Any, seed: int = 0) -> Any:
    """More than two of the loop's blocks, and an odd number."""
    return floats(dtype, seed).ravel()[::50].copy()


def parts(array: Any) -> list[Any]:
    return [array.real, array.imag] if array.dtype.kind == "c" else [array]


def evaluated(symbol: str, *arguments: Any) -> list[list[int]]:
    """The bits of each result, from the evaluator of the wheel's `imf`."""
    columns = [part for argument in arguments for part in parts(argument)]
    cells = [[f"{bits:#x}" for bits in it.view(f"u{it.itemsize}").tolist()] for it in columns]
    with tempfile.NamedTemporaryFile("w", suffix=".tsv") as cases:
        cases.writelines("\t".join((symbol, *row)) + "\n" for row in zip(*cells))
        cases.flush()
        command = [str(Path(sys.executable).with_name("imf")), "eval", "--format=bits", "--file"]
        lines = subprocess.check_output([*command, cases.name], text=True).splitlines()
    rows = [line.split() for line in lines]
    return [[int(cell, 16) for cell in column] for column in zip(*rows)]


class Case(unittest.TestCase):
    def setUp(self) -> None:
        warnings.simplefilter("error")

    def same(self, found: Any, expected: Any) -> None:
        self.assertEqual(differing(np.asarray(found), np.asarray(expected)), 0)


class Results(Case):
    def test_they_are_the_evaluators(self) -> None:
        suffixes = dict(zip(REALS, ("f16", "bf16", "f", "")))
        calls = [(name, name + end, t) for name in ("exp", "pow") for t, end in suffixes.items()]
        calls += [("gamma", "tgamma", np.float64), ("sincos", "sincosf", np.float32)]
        calls += [("sigmoid", "fsigmf", np.float32), ("cr_log", "cr_logf", np.float32)]
        calls += [("divide", "cdivf", np.complex64), ("abs", "cabs", np.complex128)]
        for name, symbol, dtype in calls:
            ufunc = getattr(imf, name)
            arguments = [some(dtype, seed) for seed in range(ufunc.nin)]
            results = ufunc(*arguments)
            found = [*results] if ufunc.nout > 1 else parts(results)
            expected = evaluated(symbol, *arguments)
            with self.subTest(symbol):
                self.assertEqual(len(found), len(expected))
                for ours, bits in zip(found, expected):
                    self.same(ours, np.array(bits, f"u{ours.itemsize}").view(ours.dtype))

    def test_each_of_numpys_names_means_what_it_does_there(self) -> None:
        shared = [name for name in imf.__all__ if isinstance(getattr(np, name, None), np.ufunc)]
        self.assertGreater(len(shared), 45)
        for name in {*shared, "round", "clip"} - {"ldexp"}:
            ours = getattr(imf, name)
            for dtype, tolerance in ((np.float16, 2e-3), (np.float64, 1e-14), (complex, 1e-14)):
                if not any(types[0] == np.dtype(dtype).char for types in ours.types):
                    continue
                x = np.array([-2.5, -0.3, 0.5, 0.9, 1.5, 7]) + (0.25j if dtype is complex else 0)
                arguments = [np.roll(x, i).astype(dtype) for i in range(ours.nin)]
                arguments[1:] = np.sort(arguments[1:], 0)
                found = ours(*arguments)
                with self.subTest(name, dtype=dtype), np.errstate(all="ignore"):
                    expected = getattr(np, name)(*arguments)
                    np.testing.assert_allclose(found, expected, tolerance, strict=True)

    def test_no_input_draws_a_warning(self) -> None:
        for ufunc in {getattr(imf, name) for name in imf.__all__} - {imf.sum, imf.dot}:
            for types in ufunc.types:
                arguments = [
                    some(code, seed)[::8] if code in "efdFD" else np.array(3, code)
                    for seed, code in enumerate(types[: ufunc.nin])
                ]
                if ufunc.__name__.startswith("cr_") and "e" in types:
                    continue
                with self.subTest(ufunc, types=types), np.errstate(all="raise"):
                    ufunc(*arguments)


class Arrays(Case):
    def test_the_layout_changes_nothing(self) -> None:
        for ufunc, dtype in [(imf.hypot, bfloat16), *((imf.pow, t) for t in REALS + COMPLEXES)]:
            x, y = some(dtype), some(dtype, 1)
            expected = ufunc(x, y)
            self.assertEqual(expected.dtype, dtype)
            self.same(ufunc(x[::-2], y[::-2]), expected[::-2])
            self.same(ufunc(x[:40, None], y[:40]).diagonal(), expected[:40])
            self.same(ufunc(x, y[0]), ufunc(x, np.full_like(y, y[0])))
            self.same(ufunc(x[3], y[3]), expected[3])
            for n in range(66):
                self.same(ufunc(x[1 : n + 1], y[1 : n + 1]), expected[1 : n + 1])
            unaligned = np.frombuffer(b"\0" + x.tobytes(), dtype, offset=1)
            self.same(ufunc(unaligned, y), expected)
            self.same(ufunc(x, y, out=np.empty((len(x), 2), dtype)[:, 0]), expected)
            self.same(ufunc(own := x.copy(), y, out=own), expected)
            self.same(ufunc((own := x.copy())[1:], y[1:], out=own[:-1]), expected[1:])
            self.same(ufunc((own := x.copy())[:-1], y[:-1], out=own[1:]), expected[:-1])
            kept = ufunc(x, y, out=y.copy(), where=np.arange(len(x)) % 2 == 0)
            self.same(kept[::2], expected[::2])
            self.same(kept[1::2], y[1::2])

    def test_a_reduction_takes_one_element_after_the_other(self) -> None:
        x = np.linspace(1, 2, 1000)
        self.same(imf.add.accumulate(x), np.cumsum(x))
        self.same(imf.add.reduce(x), np.cumsum(x)[-1])

    def test_other_threads_run_meanwhile(self) -> None:
        x, out = np.full(1 << 21, 30.5), np.zeros(1 << 21)
        thread = threading.Thread(target=imf.j0, args=(x, out))
        thread.start()
        saw_it_half_done = False
        while thread.is_alive():
            saw_it_half_done |= out[0] != 0 and out[-1] == 0
        self.assertTrue(saw_it_half_done)

    def test_a_ufunc_can_be_pickled(self) -> None:
        self.assertIs(pickle.loads(pickle.dumps(imf.exp)), imf.exp)


class Types(Case):
    def test_one_that_has_no_function_is_refused(self) -> None:
        for x in (np.ones(2, np.longdouble), np.ones(2, object), np.array(["1"])):
            self.assertRaises(TypeError, imf.exp, x)
            self.assertRaises(TypeError, imf.sum, x)
        self.assertRaises(TypeError, imf.erf, 1j)
        self.assertRaises(TypeError, imf.sigmoid, np.ones(2))
        self.assertRaises(TypeError, imf.nextafter, *[np.ones(600, bfloat16)] * 2)
        self.assertRaises(TypeError, imf.jn, 1.5, 1.0)
        self.assertRaises(TypeError, imf.sum, [2**53 + 1])
        self.assertRaises(TypeError, imf.sum, np.ma.array([1.0, 2.0], mask=[False, True]))

    def test_they_are_promoted_as_by_numpy(self) -> None:
        x = np.ones(2, np.float32)
        self.same(imf.pow(x, 2.5), x)
        self.same(imf.pow(x, np.ones(2)), np.ones(2))
        self.same(imf.sqrt([4, 9]), [2.0, 3.0])
        self.same(imf.ldexp(x, 3), 8 * x)
        self.same(imf.jn(np.arange(2), 0 * x), np.array([1, 0], np.float32))
        self.assertRaises(OverflowError, imf.pown, np.ones(600), np.full(600, 2**32))

    def test_the_stubs_name_every_function(self) -> None:
        folder = Path(imf_gpu.__file__).parent
        stubs = (folder / "numpy.pyi").read_text(encoding="utf-8")
        for entry in json.loads((folder / "_ufuncs.json").read_bytes()):
            self.assertIn(f"\n{entry['names'][-1]}: np.ufunc\n", stubs)


class Sums(Case):
    def setUp(self) -> None:
        super().setUp()
        random = np.random.default_rng(0)
        self.x = np.ldexp(random.normal(size=(3, 4, 50)), random.integers(-60, 60, (3, 4, 50)))

    def test_a_sum_rounds_once_along_any_axes(self) -> None:
        x = self.x
        self.same(imf.sum(x), math.fsum(x.flat))
        self.same(imf.sum(x[::-1, :, ::3].T), math.fsum(x[:, :, ::3].flat))
        self.same(imf.sum(x, 1), np.apply_along_axis(math.fsum, 1, x))
        self.same(
            imf.sum(x, (0, -1), keepdims=True), [[[math.fsum(it.flat)] for it in x.swapaxes(0, 1)]]
        )
        self.same(imf.sum(np.empty((2, 0)), 1), np.zeros(2))
        self.same(imf.sum([1e308, 1e308, -1e308]), 1e308)
        self.same(imf.sum(np.array([2**24, 1, 2**-30], np.float32)), np.float32(2**24 + 2))
        self.same(imf.sum(np.ones(3000, bfloat16)), np.float32(3000))
        self.same(imf.sum([1e20, complex(1, np.inf), -1e20]), complex(1, np.inf))

    def test_blocks_of_few_binades_lose_no_bit(self) -> None:
        random = np.random.default_rng(1)
        for dtype in (np.float32, np.float64):
            info: Any = np.finfo(dtype)
            for span in range(14, 26):
                for low in (info.minexp - 9, info.minexp + info.nmant + 1, 0, info.maxexp - 36):
                    # One small term among many large ones, which the second half cancels.
                    large = np.ldexp(random.uniform(1.9, 1.99, 1023), low + span).astype(dtype)
                    small = np.ldexp(1 + info.eps, low, dtype=dtype)
                    self.same(imf.sum(np.r_[small, large, -random.permutation(large)]), small)
            self.same(imf.sum(np.full(600, -0.0, dtype)), dtype(-0.0))
            self.same(imf.sum(np.tile(np.array([1, -1], dtype), 300)), dtype(0))
            self.same(
                imf.sum(np.repeat([info.max, -info.max, np.inf], 512).astype(dtype)), dtype("inf")
            )

    def test_a_dot_product_rounds_once(self) -> None:
        def exact(x: Any, y: Any) -> float:
            return float(sum(Fraction(a) * Fraction(b) for a, b in zip(x, y)))

        a, b = self.x[:2]
        self.same(imf.dot(a[0], b[0]), exact(a[0], b[0]))
        self.same(imf.dot(a, b.T), [[exact(row, column) for column in b] for row in a])
        self.same(imf.dot([1 + 2**-30 + 1j], [1 - 2**-30 + 1j]), complex(-(2**-60), 2))
        whole = np.arange(24.0).reshape(2, 3, 4)
        for x, y in ((whole, whole.swapaxes(1, 2)), (whole, whole[0, 0]), (2.0, whole)):
            self.same(imf.dot(x, y), np.dot(x, y))
        self.assertRaisesRegex(ValueError, "not aligned", imf.dot, a, b)


if __name__ == "__main__":
    unittest.main()
