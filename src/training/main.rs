//! The maintainers' tool that rebuilds the trained files.

fn main() -> std::process::ExitCode {
    understudy::train()
}
