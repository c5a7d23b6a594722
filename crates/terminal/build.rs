//! Compiles the weak references to curses, on the platforms that have them.

fn main() {
    println!("cargo::rerun-if-changed=src/sys/curses.c");
    #[cfg(feature = "system")]
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        cc::Build::new().file("src/sys/curses.c").std("c11").compile("zapcurses");
    }
}
