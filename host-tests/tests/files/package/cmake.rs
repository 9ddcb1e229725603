//! `find_package(imf)`, as projects write it.

use std::fs;
use std::process::Command;

use imf_catalogue::select;
use imf_host_tests::Project;
use imf_host_tests::tools::run;
use imf_needs::needs;
use imf_package::{Options, files, write};

/// 1 - 2^-30, rounded down, is the float below 1.
const BELOW_ONE: &str = "#include <imf.h>\nint is_wrong() {\n\
    return __imf_fadd_rd(1, -1.0f / (1 << 30)) != 1 - 1.0f / (1 << 24); }\n";
const MAIN: &str = "int is_wrong();\nint main() { return is_wrong(); }\n";

/// A folder with a small library, whose path has a space.
struct Site(Project);

impl Site {
    fn new() -> Self {
        let project = Project::new(&["cmake", "c++"]);
        let library = files(&select(&["fadd_rd"]).unwrap(), &Options::default());
        write(&project.path("a b"), &library).unwrap();
        Self(project.holding(&[("below_one.cpp", BELOW_ONE), ("main.cpp", MAIN)]))
    }

    /// The command that configures a project into `name`/out.
    fn configure(&self, name: &str, languages: &str, body: &str) -> Command {
        let head = format!("cmake_minimum_required(VERSION 3.19)\nproject({name} {languages})\n");
        self.0.write(&format!("{name}/CMakeLists.txt"), &(head + body));
        let [moved, installed] = ["a b", "installed"].map(|it| self.0.path(it));
        let mut cmake = self.cmake(&format!("-Werror=dev -S {name} -B {name}/out"));
        cmake.arg(format!("-DCMAKE_PREFIX_PATH={};{}", moved.display(), installed.display()));
        cmake
    }

    fn cmake(&self, arguments: &str) -> Command {
        self.0.tool("cmake", arguments)
    }

    /// Builds a C++ project, and runs its program `app`.
    fn assert_runs(&self, name: &str, body: &str) {
        run(&mut self.configure(name, "CXX", body));
        run(&mut self.cmake(&format!("--build {name}/out")));
        self.0.run(&format!("{name}/out/app"));
    }

    /// The value of `variables` after each request.
    fn answers(&self, requests: &[String], variables: &str) -> String {
        let ask = |it| format!("find_package(imf {it} QUIET)\nfile(APPEND found {variables})\n");
        run(&mut self.configure("asking", "NONE", &String::from_iter(requests.iter().map(ask))));
        fs::read_to_string(self.0.path("asking/found")).unwrap()
    }
}

#[needs("cmake", "c++")]
#[test]
fn only_compatible_versions_are_accepted() {
    let site = Site::new();
    let version = env!("CARGO_PKG_VERSION");
    let accepted = [String::new(), format!("{version} EXACT"), format!("0.0...{version}")];
    let refused = ["0.0".into(), "99".into(), format!("0.0...<{version}")];
    assert_eq!(site.answers(&[accepted, refused].concat(), "${imf_FOUND}"), "111000");
}

#[needs("cmake", "c++")]
#[test]
fn a_required_component_must_be_a_target_of_the_build() {
    let site = Site::new();
    let requests = [
        "COMPONENTS hots",
        "COMPONENTS host strict",
        "COMPONENTS host cuda_lto",
        "COMPONENTS host OPTIONAL_COMPONENTS cuda_lto",
    ];
    let variables = r#""${imf_FOUND} ${imf_host_FOUND} ${imf_cuda_lto_FOUND},""#;
    let answers = site.answers(&requests.map(String::from), variables);
    assert_eq!(answers, "0  ,1 TRUE ,0 TRUE FALSE,1 TRUE FALSE,");

    let output =
        site.configure("typo", "NONE", "find_package(imf REQUIRED hots)").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("no component 'hots'"));
}

#[needs("cmake", "c++")]
#[test]
fn a_static_library_is_installed_with_its_export_and_used() {
    let site = Site::new();
    let library = "find_package(imf REQUIRED)
        add_library(bounds STATIC ../below_one.cpp)
        target_link_libraries(bounds PRIVATE imf::host imf::strict)
        install(TARGETS bounds EXPORT bounds)
        install(EXPORT bounds DESTINATION lib/cmake/bounds FILE targets.cmake)
        install(FILES bounds-config.cmake DESTINATION lib/cmake/bounds)
        export(EXPORT bounds)";
    site.0.write(
        "bounds/bounds-config.cmake",
        "include(CMakeFindDependencyMacro)
         find_dependency(imf)
         include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)",
    );
    run(&mut site.configure("bounds", "CXX", library));
    run(&mut site.cmake("--build bounds/out"));
    run(&mut site.cmake("--install bounds/out --prefix installed"));
    fs::remove_dir_all(site.0.path("bounds")).unwrap();
    let user = "find_package(bounds REQUIRED)
        add_executable(app ../main.cpp)
        target_link_libraries(app bounds)";
    site.assert_runs("user", user);
}

#[needs("cmake", "c++")]
#[test]
fn a_function_or_a_subdirectory_of_a_cpp_project_finds_it() {
    let site = Site::new();
    let app = "add_executable(app ../main.cpp ../below_one.cpp)
        target_link_libraries(app imf::host)";
    let function = "function(dependencies)\nfind_package(imf REQUIRED)\nendfunction()
        dependencies()
        dependencies()";
    site.assert_runs("function", &format!("{function}\n{app}"));
    site.0.write("parent/child/CMakeLists.txt", "find_package(imf REQUIRED)");
    site.assert_runs("parent", &format!("add_subdirectory(child)\n{app}"));
}
