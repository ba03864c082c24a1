//! The hook by which a test alters every result, to see that no check passes whatever it is told.
//! Outside the tests it does nothing.

#[cfg(test)]
pub(super) use super::tests::Distortion;

/// Only the tests have ways to alter a result.
#[cfg(not(test))]
#[derive(Clone, Copy)]
pub(super) enum Distortion {}

/// A result that a check may read. The tests implement this for each such type.
pub(super) trait Distort {
    fn distort(&mut self, _: Distortion) {}
}

#[cfg(not(test))]
impl<T> Distort for T {}
