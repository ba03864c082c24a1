//! The universal energies that the project ships, read from their certificates.

use std::sync::OnceLock;

use serde_json::Value;

use super::universal::Universal;
use crate::model::Parameters;

fn read() -> Vec<Universal> {
    let names = ["universal-4-4", "universal/rbm-5-6", "universal/rbm-6-11", "universal/rbm-7-22"];
    let texts = names.map(crate::results::text);
    let base = |text: &str| {
        zonoset_check::verify(text).ok().filter(|accepted| accepted.kind == "universal")?;
        let mut point = serde_json::from_str::<Value>(text).ok()?["evidence"].take();
        point["form"] = "tropical".into();
        Some(Universal::new(serde_json::from_value::<Parameters>(point).ok()?.additive()?))
    };
    texts.into_iter().map(|text| base(text).expect("a shipped certificate")).collect()
}

/// The shipped universal energy that needs the fewest hidden units for n bits. There is none below
/// 4 bits.
pub(crate) fn universal(n: usize) -> Option<&'static Universal> {
    // An interruption would poison a `LazyLock`.
    static UNIVERSAL: OnceLock<Vec<Universal>> = OnceLock::new();
    let shipped = (n > 3).then(|| UNIVERSAL.get_or_init(read))?;
    shipped.iter().filter(|base| base.bits() <= n).min_by_key(|base| base.units(n))
}
