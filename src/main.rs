//! The `understudy` program.

fn main() -> std::process::ExitCode {
    understudy::run()
}
