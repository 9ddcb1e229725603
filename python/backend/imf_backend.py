"""Builds the wheel: first the program and all that it writes, then maturin's part.

Its settings, as in `pip wheel -C profile=dev .`:

    profile   Cargo's profile; with `dev`, the C code is not optimised either
    program   a built `imf`, in place of a new one
    library   a folder that `imf build` wrote, in place of a new one
"""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Optional

import maturin

import imf_host_library
import imf_ufuncs

WORK = Path("target/wheel")
DATA = WORK / "data"


def build_wheel(
    wheel_directory: str,
    config_settings: Optional[dict[str, str]] = None,
    metadata_directory: Optional[str] = None,
) -> str:
    settings = config_settings or {}
    profile = settings.get("profile", "release")
    built = settings.get("program") or _build_program(profile)

    package = _emptied(DATA) / "platlib/imf_gpu"
    package.mkdir(parents=True)
    (DATA / "scripts").mkdir()
    program = Path(shutil.copy(built, DATA / "scripts/imf"))
    if "library" in settings:
        for part in ("include", "lib", "share", "src"):
            shutil.copytree(Path(settings["library"], part), package / "dist" / part)
    else:
        _run(program, "build", "--out", package / "dist")

    ufuncs = imf_ufuncs.chosen(json.loads(_run(program, "list", "--format", "json")))
    (package / "_ufuncs.json").write_text(json.dumps(ufuncs), encoding="utf-8")
    (package / "numpy.pyi").write_text(imf_ufuncs.stubs(ufuncs), encoding="utf-8")
    groups = imf_ufuncs.symbols(ufuncs)
    imf_host_library.build(program, groups, profile != "dev", WORK, package / "_functions.so")
    arguments = {"maturin.build-args": f"--profile {profile}"}
    return str(maturin.build_wheel(wheel_directory, arguments))


def build_sdist(sdist_directory: str, config_settings: Optional[dict[str, str]] = None) -> str:
    _emptied(DATA)
    return str(maturin.build_sdist(sdist_directory, config_settings))


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _run(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), encoding="utf-8")


def _build_program(profile: str) -> str:
    if not shutil.which("cargo"):
        raise SystemExit("imf-gpu is built from source with Rust, and cargo is not on PATH")
    format = "--message-format=json-render-diagnostics"
    messages = _run("cargo", "build", "--locked", "--profile", profile, format).splitlines()
    return str(next(filter(None, (json.loads(line).get("executable") for line in messages))))
