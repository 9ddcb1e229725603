"""Checks an installed imf-gpu against the folder that it was made from, which is the argument."""

import subprocess
import sys
import unittest
from importlib import metadata
from pathlib import Path

import imf_gpu


def contents(root: Path) -> dict[Path, bytes]:
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


class Installed(unittest.TestCase):
    def test_it_holds_the_library_and_nothing_else(self) -> None:
        self.assertTrue(imf_gpu.prefix().is_relative_to(Path(sys.prefix).resolve()))
        self.assertTrue(contents(imf_gpu.prefix()) == contents(Path(sys.argv[1])))

    def test_each_function_names_its_file(self) -> None:
        paths = {
            "imf.h": imf_gpu.include_dir() / "imf.h",
            "imf.spv": imf_gpu.spirv(),
            "imf-f16.spv": imf_gpu.spirv("f16"),
            "imf-f64.spv": imf_gpu.spirv("f64"),
            "imf-f64-no-f16.spv": imf_gpu.spirv("f64-no-f16"),
            "imf.ptx": imf_gpu.ptx(),
            "imf-sycl.o": imf_gpu.sycl_object(),
            "imf-nvptx.ll": imf_gpu.llvm_ir("nvptx"),
            "imf-spir.ll": imf_gpu.llvm_ir("spir"),
            "imf-lower.mlir": imf_gpu.mlir_dir() / "imf-lower.mlir",
            "imf.cl": imf_gpu.opencl_source(),
            "imf.c": imf_gpu.host_source(),
            "imf-config.cmake": imf_gpu.cmake_dir() / "imf-config.cmake",
            "imf.pc": imf_gpu.pkgconfig_dir() / "imf.pc",
        }
        for name, path in paths.items():
            self.assertTrue(path.is_file() and path.name == name, path)

    def test_the_fatbin_is_there_or_is_refused(self) -> None:
        if Path(sys.argv[1], "lib/imf.fatbin").exists():
            self.assertEqual(imf_gpu.fatbin().name, "imf.fatbin")
        else:
            self.assertRaisesRegex(FileNotFoundError, "imf.fatbin", imf_gpu.fatbin)

    def test_the_program_runs_with_nothing_on_the_path(self) -> None:
        command = [str(Path(sys.executable).with_name("imf")), "eval", "fadd_rd", "1", "-1e-10"]
        self.assertIn("0x3f7fffff", subprocess.check_output(command, env={}, text=True))

    def test_a_wrong_choice_lists_the_right_ones(self) -> None:
        self.assertRaisesRegex(ValueError, "base, f16, f64", imf_gpu.spirv, "f32")

    def test_it_is_typed_and_has_the_version_of_the_header(self) -> None:
        self.assertTrue(Path(imf_gpu.__file__).with_name("py.typed").is_file())
        header = (imf_gpu.include_dir() / "imf.h").read_text(encoding="utf-8")
        self.assertTrue(f'IMF_VERSION "{metadata.version("imf-gpu")}"' in header)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
