//! The games on a pseudo-terminal, from the program and from C.

#![cfg(all(feature = "capi", feature = "cli", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;

mod from_c;
mod games;
mod manners;
mod manual;
mod pty;
mod trying;

fn start(arguments: &str) -> pty::Pty {
    pty::Pty::start(&mut common::program(arguments))
}
