//! The headers, under the compilers that they are for.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use imf_abi::Parameter;
use imf_catalogue::{NUMERICS_VERSION, definitions};
use imf_host_tests::Project;
use imf_host_tests::tools::run;
use imf_needs::needs;
use imf_package::{File, Options, Ptx, fatbin, files, write};

static FILES: LazyLock<Vec<File>> =
    LazyLock::new(|| files(&Vec::from_iter(definitions()), &Options::default()));

/// A folder with the built library and some sources.
fn project(sources: &[(&str, &str)]) -> Project {
    let project = Project::new(&[]).holding(sources);
    write(&project.path(""), &FILES).unwrap();
    project
}

fn nvcc(project: &Project, arguments: &str) -> String {
    project.run_tool("nvcc", &format!("-arch=sm_90 -Iinclude -Werror all-warnings {arguments}"))
}

/// A CUDA kernel that calls every export, with arguments that no compiler knows.
fn calling_every_export() -> String {
    let mut calls = String::new();
    for symbol in imf_abi::symbols() {
        let arguments = symbol.signature.parameters.iter().map(|parameter| match parameter {
            Parameter::In(_) => "Value{p}",
            _ => "Address{p}",
        });
        let arguments = Vec::from_iter(arguments).join(", ");
        let sink = if symbol.signature.returns.is_some() { "keep(p, " } else { "(" };
        calls.extend(symbol.exports().iter().map(|e| format!("{sink}{}({arguments}));\n", e.name)));
    }
    calls += "keep(p, imf_self_test(Value{p}));\n";
    format!("{}__global__ void all(char *p) {{\n{calls}}}\n", include_str!("headers/values.cu"))
}

#[needs("c++")]
#[test]
fn imf_h_compiles_alone_as_c_and_as_cpp() {
    let source = format!(
        "#include <imf.h>\n#include <imf.h>\n\
         typedef char check[IMF_NUMERICS_VERSION == {NUMERICS_VERSION} ? 1 : -1];\n\
         const char *version(void) {{ return IMF_VERSION; }}\n\
         float add(float x) {{ return __imf_fadd_rd(x, x); }}\n"
    );
    let project = project(&[("alone.c", &source)]);
    for (compiler, language) in [("cc", "-std=c11"), ("c++", "-std=c++17 -xc++")] {
        let flags = "-Wall -Wextra -Wpedantic -Wundef -Werror -Iinclude -S -o -";
        let code = project.run_tool(compiler, &format!("{language} {flags} alone.c"));
        assert!(code.contains("\t__imf_fadd_rd"), "the name is mangled:\n{code}");
    }
}

#[needs("nvcc")]
#[test]
fn every_export_links_against_imf_ptx() {
    let project = project(&[("all.cu", &format!("#include <imf.h>\n{}", calling_every_export()))]);
    nvcc(&project, "-dc all.cu -o all.o");
    nvcc(&project, "-dc lib/imf.ptx -o imf.o");
    nvcc(&project, "-dlink all.o imf.o -o linked.o");
}

#[needs("nvcc")]
#[test]
fn every_export_is_inlined_from_imf_fatbin() {
    let source = format!("#include <imf.h>\n{}", calling_every_export());
    let project = project(&[("all.cu", &source)]);
    let fatbin = fatbin(
        &Vec::from_iter(definitions()),
        &Options { arch: Ptx { sm: 90 }, ..Options::default() },
    );
    write(&project.path(""), &[fatbin.unwrap_or_else(|why| panic!("{why}"))]).unwrap();
    nvcc(&project, "-dlto -dc all.cu");
    nvcc(&project, "-dlto -dlink -cubin all.o lib/imf.fatbin -o all.cubin");
    let code = project.run_tool("cuobjdump", "-sass all.cubin");
    assert!(code.contains("FADD.RM") && !code.contains("__imf_"));
}

#[needs("nvcc")]
#[test]
fn the_family_headers_stand_alone_and_together() {
    let families = FILES.iter().filter(|file| file.path.starts_with("include/imf"));
    let includes = families.map(|file| format!("#include \"{}\"\n", file.path.display()));
    let kernel = "__global__ void k(float *p) { *p = __imf_logf(*p); }\n";
    let project = project(&[
        ("all.cu", &format!("{}#include <imf.cuh>\n{kernel}", String::from_iter(includes))),
        ("one.cu", &format!("#include <imf/exp-log.cuh>\n{kernel}")),
    ]);
    for source in ["all.cu", "one.cu"] {
        let ptx = nvcc(&project, &format!("-ptx {source} -o -"));
        assert!(ptx.contains("fma.rn.f32") && !ptx.contains("call.uni"), "{ptx}");
    }
}

#[needs("nvcc")]
#[test]
fn imf_cuh_leaves_no_call() {
    let source = format!("#include <imf.cuh>\n{}", calling_every_export());
    let project = project(&[("all.cu", &source)]);
    for sm in [75, 80, 90] {
        let arguments = format!("-arch=sm_{sm} -Iinclude -Werror all-warnings -ptx all.cu");
        project.run_tool("nvcc", &arguments);
        let ptx = fs::read_to_string(project.path("all.ptx")).unwrap();
        assert!(ptx.contains("add.rm.f32") && !ptx.contains("call.uni"));
        project.run_tool("ptxas", &format!("-arch=sm_{sm} -O0 --warning-as-error all.ptx"));
    }
}

#[needs("nvcc")]
#[test]
fn imf_cuh_compiles_under_nvrtc() {
    let header = FILES.iter().find(|file| file.path.ends_with("imf.cuh")).unwrap();
    let header = str::from_utf8(&header.bytes).unwrap();
    let half = "#include <cuda_fp16.h>\n__global__ void h(__half *p) { *p = imf::sqrtf16(*p); }\n";
    let source = [header, &calling_every_export(), half].concat();
    let ptx = imf_runtime::compile_cuda(&source, 90).unwrap_or_else(|error| panic!("{error}"));
    assert!(ptx.contains("add.rm.f32") && !ptx.contains("call.uni"));
}

#[needs("nvcc")]
#[test]
fn the_cuda_headers_combine_in_either_order_and_in_several_units() {
    let unit = |name: &str, headers: [&str; 4]| {
        let includes = headers.map(|header| format!("#include <{header}>\n")).concat();
        includes + &include_str!("headers/unit.cu").replace("KERNEL", name)
    };
    let project = project(&[
        ("a.cu", &unit("a", ["cuda_bf16.h", "cuda_fp16.h", "imf.h", "imf.cuh"])),
        ("b.cu", &unit("b", ["imf.cuh", "imf.h", "cuda_fp16.h", "cuda_bf16.h"])),
        ("main.cpp", "int main() {}"),
    ]);
    nvcc(&project, "-dc lib/imf.ptx -o imf.o");
    nvcc(&project, "-rdc=true a.cu b.cu main.cpp imf.o -o program");
}

#[needs("nvcc")]
#[test]
fn a_host_call_reaches_imf_c_or_fails_to_link() {
    let project = project(&[("host.cu", include_str!("headers/host.cu"))]);
    nvcc(&project, "-c host.cu");
    let errors = project.tool("nvcc", "host.o").output().unwrap().stderr;
    let errors = String::from_utf8(errors).unwrap();
    assert!(errors.contains("undefined reference to `__imf_fadd_rd'"), "{errors}");

    let strictly = "-std=c11 -Wall -Wextra -Wpedantic -Werror -Iinclude src/imf.c";
    project.run_tool("cc", &format!("{strictly} -fsyntax-only"));
    project.run_tool("cc", &format!("{strictly} -c -DIMF_NO_ARRAYS"));
    nvcc(&project, "host.o imf.o -o program");
    project.run("./program");
    let symbols = project.run_tool("nm", "--defined-only -g -j imf.o");
    let exports = imf_abi::symbols().iter().flat_map(imf_abi::Symbol::exports);
    let names = exports.map(|export| export.name).chain(["imf_self_test".into()]);
    let exports = BTreeSet::from_iter(names);
    assert_eq!(BTreeSet::from_iter(symbols.lines().map(String::from)), exports);
}

#[needs("clang-19")]
#[test]
fn imf_cl_compiles_with_and_without_half_and_generic_pointers() {
    let source = ["#include \"src/imf.cl\"\n", include_str!("headers/spaces.cl")].concat();
    let project = project(&[("spaces.cl", &source.replace("half", "imf_f16"))]);
    for options in ["-cl-std=CL2.0", "-cl-std=CL1.2 -DIMF_STATIC -Xclang -cl-ext=-all"] {
        let common = "--target=spir64 -Iinclude -Wall -Werror -fsyntax-only spaces.cl";
        project.run_tool("clang-19", &format!("{options} {common}"));
    }
}

#[needs("ocloc")]
#[test]
fn imf_h_compiles_as_opencl_c_but_not_with_relaxed_math() {
    let project = project(&[("spaces.cl", include_str!("headers/spaces.cl"))]);
    let compile = |options: &str| {
        let mut ocloc = project.tool("ocloc", "compile -file spaces.cl -device dg2-g10 -spv_only");
        ocloc.args(["-options", &format!("-Iinclude -Werror {options}")]);
        ocloc
    };
    for version in ["1.2", "2.0", "3.0"] {
        run(&mut compile(&format!("-cl-std=CL{version}")));
    }
    let mut relaxed = compile("-cl-fast-relaxed-math");
    let output = relaxed.output().unwrap();
    let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!output.status.success() && log.contains("imf: -cl-fast-relaxed-math"), "{log}");
}
