//! Digests as text.

use sha2::{Digest, Sha256};

/// The SHA-256 of the data, as 64 hex digits in lower case.
pub fn sha256_hex(data: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(data);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
