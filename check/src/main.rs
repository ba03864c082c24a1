//! `zonoset-check CERT…`: checks certificates with no part of the engine.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "\
usage: zonoset-check CERT...

Checks zonoset certificates; - is standard input.
Exits 0 if all are valid, 1 if one is rejected, and 2 if one cannot be read.";

fn main() -> ExitCode {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    // The exit code carries the verdict even if the reader has closed the pipe.
    let say = |text: &str| drop(writeln!(io::stdout(), "{text}"));
    let complain = |text: &str| drop(writeln!(io::stderr(), "{text}"));
    if paths.is_empty() {
        complain(USAGE);
        return ExitCode::from(2);
    }
    if paths == ["--help"] || paths == ["-h"] {
        say(USAGE);
        return ExitCode::SUCCESS;
    }

    let mut code = 0;
    for path in paths {
        let name = Path::new(&path).display();
        let bytes = zonoset_check::read_file(path.as_ref());
        match bytes.map(|bytes| zonoset_check::verify(&String::from_utf8_lossy(&bytes))) {
            Ok(Ok(accepted)) => {
                say(&format!("{name}: valid\n  {}", accepted.statement));
                accepted
                    .relies_on
                    .iter()
                    .for_each(|theorem| say(&format!("  Relies on: {theorem}")));
            }
            Ok(Err(rejection)) => {
                say(&format!("{name}: rejected\n  {rejection}"));
                code = code.max(1);
            }
            Err(cause) => {
                complain(&format!("error: {name}: {cause}"));
                code = 2;
            }
        }
    }
    ExitCode::from(code)
}
