//! Reading a file of bounded size.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::limits::FILE_BYTES;

/// The bytes of a file, or of standard input for `-`.
///
/// # Errors
/// If the file cannot be read, or is longer than [`FILE_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let (most, mut bytes) = (FILE_BYTES as u64, Vec::new());
    // A pipe or a device has no length, and may never end.
    let length = if path.as_os_str() == "-" {
        io::stdin().take(most + 1).read_to_end(&mut bytes)? as u64
    } else {
        match path.metadata()?.len() {
            length if length > most => length,
            _ => File::open(path)?.take(most + 1).read_to_end(&mut bytes)? as u64,
        }
    };
    if length > most {
        let cause = format!("the file is past the limit of {most} bytes");
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}
