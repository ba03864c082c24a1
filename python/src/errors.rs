//! Errors and panics as Python exceptions.

use std::any::Any;

use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, import_exception};
use zonoset::Error;

import_exception!(zonoset, InputError);
import_exception!(zonoset, InternalError);
import_exception!(zonoset, LimitError);

/// A message about reading, with Python's keywords in place of the flags.
pub fn with_keywords(message: &str) -> String {
    let keywords = [
        ("--no-header", "header=False"),
        ("--header", "header=True"),
        ("--observations", "observations=True"),
        ("--drop-missing", "drop_missing=True"),
        ("--columns", "`columns`"),
        ("--count", "`count`"),
        ("--output", "`output`"),
        ("--across", "`across`"),
        ("--states", "`states`"),
        ("--bits", "`bits`"),
    ];
    keywords
        .iter()
        .fold(message.into(), |text: String, (flag, keyword)| text.replace(flag, keyword))
}

pub fn of_error(error: Error) -> PyErr {
    match error {
        Error::Input(cause) => InputError::new_err(with_keywords(&cause)),
        Error::Limit(cause) => LimitError::new_err(with_keywords(&cause)),
        Error::File { ref path, ref source } => match source.raw_os_error() {
            // The number selects the subclass, such as FileNotFoundError.
            Some(code) => {
                PyOSError::new_err((code, source.kind().to_string(), path.clone().into_os_string()))
            }
            None => std::io::Error::new(source.kind(), error.to_string()).into(),
        },
        _ => InternalError::new_err(error.to_string()),
    }
}

pub fn of_panic(cause: &(dyn Any + Send)) -> PyErr {
    let text = cause.downcast_ref::<String>().map(String::as_str);
    let text = text.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no message");
    InternalError::new_err(format!("the engine panicked; this is a bug: {text}"))
}
