//! What a variable gives.

use crate::diagnostics::{Problem, Result};
use crate::embedded::sops;
use crate::yaml::{NodeId, Value};

/// A value, with what its origin means for the place it is written to.
#[derive(Clone, Debug)]
pub struct SourcedValue {
    pub value: Value,
    /// It comes from a Secret, so no message may show it.
    pub is_secret: bool,
    /// For a secret text, what it is without its secret parts.
    pub public_text: String,
    /// It is a Secret's `data` as it stands, still in base64.
    pub is_secret_data: bool,
    /// It is an empty environment variable, which counts as missing.
    pub is_empty_environment: bool,
    /// It was cut out of a SOPS ciphertext.
    pub is_from_ciphertext: bool,
    /// It is an environment variable's value.
    pub is_environment: bool,
    /// It is from a file that states its type, which a bare placeholder keeps.
    pub keeps_type: bool,
    /// It holds the name of this object, to which kustomize has yet to add a hash.
    pub pending_hash: Option<NodeId>,
}

impl<T: Into<Value>> From<T> for SourcedValue {
    fn from(value: T) -> Self {
        Self {
            value: value.into(),
            is_secret: false,
            public_text: String::new(),
            is_secret_data: false,
            is_empty_environment: false,
            is_from_ciphertext: false,
            is_environment: false,
            keeps_type: false,
            pending_hash: None,
        }
    }
}

impl SourcedValue {
    /// Takes on what follows from having `part` in it.
    pub fn inherit_origin(&mut self, part: &Self) {
        self.is_secret |= part.is_secret;
        self.is_from_ciphertext |= part.is_from_ciphertext;
        self.pending_hash = self.pending_hash.or(part.pending_hash);
    }

    /// For a secret value, the text that may be shown of it.
    pub fn if_secret(&self) -> Option<String> {
        self.is_secret.then(|| self.public_text.clone())
    }

    /// Refuses a SOPS ciphertext, which opens only under its own keys. A whole encrypted file may go anywhere.
    pub fn check_decrypted(&self) -> Result<()> {
        if !self.is_from_ciphertext && !sops::holds_ciphertext(&self.value, self.is_secret_data) {
            return Ok(());
        }
        Err(Problem::new("the value is a SOPS ciphertext")
            .help("decrypt it before this runs, as `sops exec-env` and `sops -d` do"))
    }
}
