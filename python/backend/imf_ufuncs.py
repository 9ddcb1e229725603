"""Which rows of `imf list` make which ufunc. A new row of these families joins by itself."""

import re
from typing import Optional, TypedDict

FAMILIES = """basic bessel classify complex correctly-rounded decompose error-function exp-log gamma
    hyperbolic math-dialect power-root remainder round-to-integral trig""".split()
# Second names, and what serves only C.
LEFT_OUT = "nearbyint scalbn remquo7 lrint lround llrint llround".split()
OPERATIONS = {"add": "add", "sub": "subtract", "mul": "multiply", "div": "divide"}
# Where the array API has another name than C, or means something else by C's.
NAMES = {
    **OPERATIONS,
    "arg": "angle",
    "clamp": "clip",
    "fabs": "abs",
    "fsigm": "sigmoid",
    "inv": "reciprocal",
    "remainder": "ieee_remainder",
    "rint": "round",
    "round": "round_away",
}
# NumPy's and SciPy's names.
ALIASES = {
    **{name: "arc" + name[1:] for name in "acos acosh asin asinh atan atan2 atanh".split()},
    "abs": "absolute",
    "cdfnorm": "ndtr",
    "cdfnorminv": "ndtri",
    "lgamma": "gammaln",
    "pow": "power",
    "round": "rint",
    "sigmoid": "expit",
    "tgamma": "gamma",
}
PREDICATES = {"isfinite", "isinf", "isnan", "isnormal", "signbit"}

SUFFIXES = {"f16": "f16", "bf16": "bf16", "f32": "f", "f64": ""}
TYPES = {"f16": "float16", "bf16": "bfloat16", "f32": "float32", "f64": "float64", "i32": "int32"}
COMPLEX = {"float32": "complex64", "float64": "complex128"}
# NumPy takes the first loop that fits.
ORDER = ["float16", "bfloat16", "float32", "float64", "complex64", "complex128"]
# From and to f32.
CONVERSIONS = {
    "float16": ("__imf_half2float", "__imf_float2half_rn"),
    "bfloat16": ("__imf_bfloat162float", "__imf_float2bfloat16"),
}


class Loop(TypedDict):
    symbol: Optional[str]  # None refuses these types.
    inputs: list[str]
    outputs: list[str]
    conversions: Optional[tuple[str, str]]  # For a 16-bit type that goes through f32.


class Ufunc(TypedDict):
    names: list[str]
    doc: str
    loops: list[Loop]


def chosen(rows: list[dict[str, str]]) -> list[Ufunc]:
    loops: dict[str, dict[str, Loop]] = {}
    docs: dict[str, dict[str, str]] = {}
    for row in rows:
        if row["symbol"] == row["primary"] and (found := _loop(row)):
            name, main, loop = found
            loops.setdefault(name, {})[main] = loop
            docs.setdefault(name, {})[main] = f"{row['summary']} ({row['accuracy']})"
    ufuncs = []
    for name, by_type in sorted(loops.items()):
        for narrow in CONVERSIONS.keys() - by_type.keys():
            if "float32" in by_type:
                by_type[narrow] = _narrow_loop(name, narrow, loops)
        ordered = [by_type[main] for main in ORDER if main in by_type]
        doc = "\n".join(f"{main}: {docs[name][main]}" for main in ORDER if main in docs[name])
        names = [name, *filter(None, [ALIASES.get(name)])]
        ufuncs.append(
            Ufunc(names=names, doc=doc, loops=[it for each in ordered for it in _ints(each)])
        )
    return ufuncs


def _loop(row: dict[str, str]) -> Optional[tuple[str, str, Loop]]:
    """The name of the ufunc, the type that chooses this function, and its loop."""
    stem = row["symbol"].removeprefix("__imf_")
    parameters, _, returned = row["signature"].partition(" -> ")
    kinds = parameters.strip("()").split(", ")
    inputs = [kind for kind in kinds if not kind.startswith("out ")]
    outputs = returned.split() + [kind[4:] for kind in kinds if kind.startswith("out ")]
    floats = [kind for kind in inputs if kind in SUFFIXES]
    if not floats or not TYPES.keys() >= {*inputs, *outputs}:
        return None
    if operation := re.fullmatch(rf"[fd]({'|'.join(OPERATIONS)})_rn", stem):
        stem = operation[1]
    elif row["family"] in FAMILIES:
        stem = stem.removesuffix(SUFFIXES[floats[0]])
    else:
        return None

    main = TYPES[floats[0]]
    inputs, outputs = [TYPES[kind] for kind in inputs], [TYPES[kind] for kind in outputs]
    if row["family"] == "complex":
        stem, main = stem[1:], COMPLEX[main]
        inputs = [main] * (len(inputs) // 2)
        outputs = [main] if len(outputs) == 2 else outputs
    if stem in LEFT_OUT:
        return None
    prefix = "cr_" * stem.startswith("cr_")
    name = prefix + NAMES.get(stem.removeprefix(prefix), stem.removeprefix(prefix))
    outputs = ["bool"] if name in PREDICATES else outputs
    return name, main, Loop(symbol=row["symbol"], inputs=inputs, outputs=outputs, conversions=None)


def _narrow_loop(name: str, narrow: str, loops: dict[str, dict[str, Loop]]) -> Loop:
    """For a 16-bit type that has no function of its own."""
    plain = name.removeprefix("cr_")
    # Those that there are are correctly rounded.
    if plain != name and (own := loops[plain].get(narrow)) and not own["conversions"]:
        return own
    wide = loops[name]["float32"]
    inputs, outputs = (
        [narrow if kind == "float32" else kind for kind in kinds]
        for kinds in (wide["inputs"], wide["outputs"])
    )
    # A second rounding would undo what these are for.
    symbol = None if plain != name or name == "nextafter" else wide["symbol"]
    return Loop(symbol=symbol, inputs=inputs, outputs=outputs, conversions=CONVERSIONS[narrow])


def _ints(loop: Loop) -> list[Loop]:
    """The loop, and one for NumPy's default integers if it takes any."""
    wide: Loop = {**loop, "inputs": [kind.replace("int32", "int64") for kind in loop["inputs"]]}
    return [loop] if wide == loop else [loop, wide]


def symbols(ufuncs: list[Ufunc]) -> list[list[str]]:
    """All that they call, in groups that compile in a few seconds each."""
    called = {loop["symbol"] for ufunc in ufuncs for loop in ufunc["loops"]}
    ordered = sorted(filter(None, called.union(*CONVERSIONS.values())))
    return [ordered[start : start + 40] for start in range(0, len(ordered), 40)]


def stubs(ufuncs: list[Ufunc]) -> str:
    """The text of `numpy.pyi`."""
    names = "".join(f"{name}: np.ufunc\n" for ufunc in ufuncs for name in ufunc["names"])
    return f"import numpy as np\n\nfrom ._sums import dot as dot, sum as sum\n\n{names}"
