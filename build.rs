//! Compiles the part of the C API that Rust cannot write.

fn main() {
    println!("cargo::rerun-if-changed=src/linked.c");
    #[cfg(feature = "capi")]
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        cc::Build::new().file("src/linked.c").include("include").std("c11").compile("zaplinked");
    }
}
