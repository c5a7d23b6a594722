fn main() {
    println!("cargo::rerun-if-changed=targets/calls.c");
    let mut build = cc::Build::new();
    build.file("targets/calls.c").include("../include").std("c11").flag("-Wno-vla-parameter");
    build.warnings_into_errors(true).compile("calls");
}
