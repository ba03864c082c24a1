//! Standard output, standard error and the progress line.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};
use crate::job::Options;

pub fn print(text: &str) -> Result<()> {
    written(io::stdout().write_all(text.as_bytes()))
}

/// A line on standard error. If that fails, there is nowhere to say so.
pub fn remark(line: &str) {
    drop(writeln!(io::stderr(), "{line}"));
}

/// A reader that closes the pipe, as `head` does, has all that it wants.
pub fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(source) if source.kind() != ErrorKind::BrokenPipe => {
            Err(Error::File { path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// A line on standard error, if that is a terminal, until this is dropped.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn start() -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let style =
                ProgressStyle::with_template("{elapsed} {wide_msg}").expect("a valid template");
            let bar = ProgressBar::new_spinner().with_style(style);
            bar.enable_steady_tick(Duration::from_millis(250));
            bar
        }))
    }

    /// No line while output streams to the terminal, where the two would mix.
    pub fn beside_output() -> Self {
        if io::stdout().is_terminal() { Self(None) } else { Self::start() }
    }

    pub fn attach(&self, options: Options) -> Options {
        match self.0.clone() {
            Some(bar) => options.progress(move |line| bar.set_message(line.to_owned())),
            None => options,
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
