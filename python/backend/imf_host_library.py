"""Compiles the functions behind `imf_gpu.numpy` into a shared library, with $CC and $CFLAGS."""

import hashlib
import os
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def build(program: Path, groups: list[list[str]], optimise: bool, work: Path, out: Path) -> None:
    """Each group of symbols is one object. `work` keeps those for the next build."""
    compiler = [*shlex.split(os.environ.get("CC", "cc")), "-fPIC", "-O2" if optimise else "-O0"]
    compiler += ["-fno-semantic-interposition", *shlex.split(os.environ.get("CFLAGS", ""))]

    def compiled(patterns: list[str], source: Path) -> Path:
        with tempfile.TemporaryDirectory(dir=work) as scratch:
            small = [str(program), "build", *patterns, "--out", scratch]
            subprocess.run(small, check=True, stdout=subprocess.DEVNULL)
            # From inside, so that no path of this run is in the object or in its name.
            command = [*compiler, "-Iinclude", str(source)]
            text = subprocess.check_output([*command, "-E", "-P"], cwd=scratch)
            name = hashlib.sha256(text + shlex.join(compiler).encode()).hexdigest() + ".o"
            if not (work / name).exists():
                subprocess.run([*command, "-c", "-o", name], check=True, cwd=scratch)
                Path(scratch, name).rename(work / name)
        return work / name

    jobs = [(group, Path("src/imf.c")) for group in groups]
    jobs.append((["sums"], Path(__file__).resolve().with_name("sums.c")))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        objects = list(pool.map(compiled, *zip(*jobs)))
    # Every object has the same self-test and version.
    link = ["-shared", "-s", "-Wl,-Bsymbolic,--allow-multiple-definition", "-o", str(out)]
    subprocess.run([*compiler, *link, *map(str, objects), "-lm"], check=True)
