//! Lets a caller abandon a long check. The callback takes and returns nothing, so it cannot change a
//! verdict.

use std::cell::RefCell;

use crate::{Accepted, Rejection, verify};

type Callback = Box<dyn Fn()>;

thread_local! {
    static PULSE: RefCell<Option<Callback>> = const { RefCell::new(None) };
}

/// As [`verify`], but calls `pulse` often. The callback may unwind, to abandon the check with no verdict.
///
/// ```
/// let check = || zonoset_check::verify_with("{}", || panic!("enough"));
/// assert!(std::panic::catch_unwind(check).is_err());
/// assert!(zonoset_check::verify("{}").is_err());
/// ```
///
/// # Errors
/// As [`verify`].
pub fn verify_with(text: &str, pulse: impl Fn() + 'static) -> Result<Accepted, Rejection> {
    struct Restore(Option<Callback>);
    impl Drop for Restore {
        fn drop(&mut self) {
            PULSE.set(self.0.take());
        }
    }
    let _restore = Restore(PULSE.replace(Some(Box::new(pulse))));
    verify(text)
}

/// Each `require!` calls this, and so does each long loop that has no `require!`.
#[inline]
pub(crate) fn beat() {
    PULSE.with_borrow(|pulse| pulse.iter().for_each(|pulse| pulse()));
}
