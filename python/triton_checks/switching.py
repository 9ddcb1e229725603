"""Which library a Triton kernel gets. It compiles for an H100, and needs no GPU."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.language.extra import libdevice
from triton.runtime.jit import MockTensor

import imf_gpu

VARIABLE = "TRITON_LIBDEVICE_PATH"


@triton.jit
def add_down(values):
    tl.store(values, libdevice.add_rd(tl.load(values), libdevice.exp(tl.load(values + 1))))


@triton.jit
def operators(values):
    x, y = tl.load(values), tl.load(values + 1)
    tl.store(values, tl.exp(x) / y + libdevice.fast_logf(x))
    tl.store(values + 1, x * y + x)


HARDWARE = ["div.full", "ex2.approx", "lg2.approx"]


def approximations(ptx: str) -> list[str]:
    return [instruction for instruction in HARDWARE if instruction in ptx]


def ptx(kernel=add_down) -> str:
    """Goes through both caches, as a launch does."""
    driver = mock.Mock()
    driver.get_current_target.return_value = GPUTarget("cuda", 90, 32)
    driver.get_current_device.return_value = 0
    triton.runtime.driver.set_active(driver)
    return str(kernel.warmup(MockTensor(tl.float32), grid=(1,), enable_fp_fusion=True).asm["ptx"])


class Switching(unittest.TestCase):
    def test_one_line_replaces_a_kernel_that_is_compiled_already(self) -> None:
        os.environ.pop(VARIABLE, None)
        if hasattr(triton, "knobs"):
            triton.knobs.nvidia.libdevice_path = None
        self.assertRegex(ptx(), r"(?s)ex2\.approx.*add\.rm\.ftz\.f32")
        imf_gpu.use_in_triton()
        self.assertIn("add.rm.f32", ptx())
        self.assertNotRegex(ptx(), r"ex2\.approx|\.ftz")

    def test_the_operators_are_the_hardwares_only_if_fast(self) -> None:
        for fast in (True, False, True):
            imf_gpu.use_in_triton(fast=fast)
            self.assertEqual(approximations(ptx(operators)), HARDWARE if fast else [])
        self.assertIn("fma.rn.f32", ptx(operators))

    def test_a_process_that_this_one_starts_agrees_and_keeps_its_sitecustomize(self) -> None:
        with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ):
            Path(folder, "sitecustomize.py").write_text("print('own')\n", encoding="utf-8")
            imf_gpu.use_in_triton()
            os.environ["PYTHONPATH"] += os.pathsep + folder
            os.environ["TRITON_CACHE_DIR"] = folder
            text = subprocess.check_output([sys.executable, __file__, "operators"], text=True)
        self.assertTrue(text.startswith("own\n"))
        self.assertEqual(approximations(text), [])
        self.assertRegex(text, r"(?s)mul\.rn\.f32[^;]*;(?!.*fma).*add\.rn\.f32.*st\.global")

    def test_the_variable_follows_a_library_that_changes_in_place(self) -> None:
        text = imf_gpu.llvm_ir("nvptx").read_text(encoding="utf-8")
        with tempfile.TemporaryDirectory() as folder:
            library = Path(folder, "imf-nvptx.ll")
            for add in ("add.rm.f32", "add.rp.f32"):
                library.write_text(text.replace("add.rm.f32", add), encoding="utf-8")
                environment = {**os.environ, VARIABLE: str(library)}
                command = [sys.executable, __file__, "add_down"]
                self.assertIn(add, subprocess.check_output(command, env=environment, text=True))

    def test_it_works_on_a_triton_without_knobs(self) -> None:
        with mock.patch.dict(vars(triton)), mock.patch.dict(os.environ):
            vars(triton).pop("knobs", None)
            imf_gpu.use_in_triton()
            self.assertEqual(os.environ[VARIABLE], str(imf_gpu.libdevice()))

    def test_an_older_triton_is_refused(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "triton.py").write_text("__version__ = '2.3.1'\n", encoding="utf-8")
            command = [sys.executable, "-c", "import imf_gpu; imf_gpu.use_in_triton()"]
            outcome = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        self.assertIn(
            "RuntimeError: imf needs Triton 3.0 or newer, and this is 2.3", outcome.stderr
        )

    def test_the_path_of_the_spir_library_changes_with_its_content(self) -> None:
        paths = set()
        with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ):
            library = Path(folder, "imf-spir.ll")
            for content in (b"; old", b"; new", b"; old"):
                library.write_bytes(content)
                with mock.patch.object(imf_gpu, "llvm_ir", return_value=library):
                    imf_gpu.use_in_triton("spir")
                paths.add(os.environ[VARIABLE])
                given = Path(os.environ[VARIABLE]).read_bytes()
                self.assertTrue(given.startswith(content) and b"void @__assert_fail(" in given)
        self.assertEqual(len(paths), 2)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(ptx(globals()[sys.argv[1]]))
    else:
        unittest.main()
