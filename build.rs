//! Compiles the curses shim, and chooses the curses library for each thing that we link.

fn main() {
    println!("cargo::rerun-if-changed=src/sys/curses.c");
    println!("cargo::rustc-check-cfg=cfg(has_wide_curses)");
    #[cfg(feature = "curses")]
    {
        let mut build = cc::Build::new();
        build.file("src/sys/curses.c").std("c11").extra_warnings(true).compile("zapcurses");
        // The course links -lcurses, so the library must work with that. The program draws better
        // with the wide library, and names it first where there is one.
        println!("cargo::rustc-link-lib=curses");
        let found =
            build.get_compiler().to_command().arg("-print-file-name=libncursesw.so").output();
        if found.is_ok_and(|found| found.stdout.starts_with(b"/")) {
            println!("cargo::rustc-cfg=has_wide_curses");
        }
    }
}
