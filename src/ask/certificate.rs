//! Certificates that the checker has accepted.

use serde::Serialize;
use serde_json::Value;
use zonoset_check::Fault;

use crate::error::{Error, Result};

/// The text of a certificate that the independent checker has accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Certificate {
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    statement: String,
    claim: Value,
    relies_on: Vec<&'static str>,
}

impl Certificate {
    /// Writes a certificate, and has the checker read those very bytes.
    pub(crate) fn new(
        kind: &str,
        claim: &impl Serialize,
        evidence: &impl Serialize,
    ) -> Result<Self> {
        fn json(part: &impl Serialize) -> String {
            serde_json::to_string(part).expect("the parts of a certificate are JSON")
        }
        // One key a line, so that the claim can be read at the top of a large file.
        let text = format!(
            "{{\"format\":\"zonoset-certificate\",\"version\":1,\"kind\":\"{kind}\",\n\
             \"claim\":{},\n\"evidence\":{}}}\n",
            json(claim),
            json(evidence)
        );
        Self::of_text(text)
    }

    /// Has the checker read a certificate.
    pub(crate) fn of_text(text: String) -> Result<Self> {
        let zonoset_check::Accepted { statement, claim, relies_on, .. } =
            zonoset_check::verify_with(&text, crate::interrupt::heed).map_err(|rejection| {
                match rejection.fault {
                    Fault::Unsupported => {
                        Error::Limit(format!("the answer cannot be checked: {rejection}"))
                    }
                    _ => rejection.into(),
                }
            })?;
        Ok(Self { text, statement, claim, relies_on })
    }

    /// The certificate's JSON, as `docs/certificates.md` specifies it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it proves, in the checker's words.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// The theorems that the checker used without checking them.
    pub fn relies_on(&self) -> &[&'static str] {
        &self.relies_on
    }
}
