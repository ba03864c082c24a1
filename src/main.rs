//! The `zonoset` command. It is compiled with the library, in `src/cli`, which shortens the build.

fn main() -> std::process::ExitCode {
    zonoset::main()
}
