//! The `zapgames` program. Its commands are in `crates/cli`.

fn main() -> std::process::ExitCode {
    zapgames_cli::main()
}
