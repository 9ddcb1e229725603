//! A SYCL build with the drop-in header gets imf, or fails and says what to add.

use imf_host_tests::Project;
use imf_needs::needs;

use crate::sycl::ICPX;
use crate::{partial, project_for, write};

const IMF: &str = "dist/lib/imf-sycl.o";

/// A kernel that evaluates `CALL`, without the ten seconds of `sycl.hpp`.
const KERNEL: &str = "#include <cmath>
    template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body) { body(); }
    inline double unused(double x) { return std::log(x) + cos(x); }
    int main() { float *x = nullptr; launch<class Kernel>([=] { *x = CALL; }); }";

fn project() -> Project {
    project_for("icpx", &partial(&["expf", "sinf"]), &[("kernel.cpp", KERNEL)])
}

#[needs("icpx")]
#[test]
fn a_link_that_misses_imf_fails() {
    let project = project();
    write(&project.path("other"), &partial(&["sinf"])).unwrap();
    project.run(&format!("{ICPX} -fPIC '-DCALL=expf(*x)' -c kernel.cpp"));
    project.run(&format!("icpx -fsycl -shared kernel.o {IMF}"));
    for link in ["", "-shared", &format!("-fno-sycl-rdc {IMF}"), "other/lib/imf-sycl.o"] {
        let log = project.failure(&format!("icpx -fsycl kernel.o {link}"));
        assert!(log.contains("lacks imf's expf. Add lib/imf-sycl.o"), "{link}: {log}");
    }
}

#[needs("icpx")]
#[test]
fn without_relocatable_device_code_the_compile_needs_the_bitcode() {
    let project = project();
    let build = format!("{ICPX} -fno-sycl-rdc '-DCALL=std::exp(*x)' kernel.cpp {IMF}");
    let flags = "-O2 -Xarch_device -Wp,-mlink-builtin-bitcode,imf.bc";
    let log = project.failure(&build);
    assert!(log.contains(flags), "{log}");
    project.run(r#"sh -c '"$(icpx -print-prog-name=llvm-link)" dist/lib/imf-spir.ll -o imf.bc'"#);
    project.run(&format!("{build} {flags}"));
}

#[needs("icpx")]
#[test]
fn a_function_that_the_library_lacks_does_not_compile() {
    let project = project();
    // What `sycl.hpp` calls, and then `<cmath>`'s two ways.
    let call = "__spirv_ocl_exp(1.0 * *x) + __spirv_ocl_native_cos(*x) + std::log(*x) + tanf(*x)";
    let log = project.failure(&format!("{ICPX} '-DCALL={call}' -c kernel.cpp"));
    for name in ["exp", "cosf", "logf", "tanf"] {
        assert!(log.contains(&format!("add_{name}_to_imf_build")), "{name}: {log}");
    }
}

#[needs("icpx", "spirv-dis")]
#[test]
fn approximations_stay_the_drivers_on_request() {
    let project = project();
    let call = "__spirv_ocl_native_exp(*x) + __spirv_ocl_half_cos(*x) + __spirv_ocl_sin(*x)";
    let compile =
        format!("{ICPX} -DIMF_DROP_IN_FAST '-DCALL={call}' -fsycl-device-only kernel.cpp");
    project.run(&format!("{compile} -DIMF_DROP_IN_NO_LINK_CHECK -fsycl-device-obj=spirv -o k.spv"));
    let code = project.run("spirv-dis k.spv");
    assert!(
        [" native_exp ", " half_cos ", "__imf_sinf"].iter().all(|it| code.contains(it)),
        "{code}"
    );
    let log = project.failure(&format!("{compile} -ffast-math"));
    assert!(log.contains("imf: -ffast-math turns sycl::exp"), "{log}");
}
