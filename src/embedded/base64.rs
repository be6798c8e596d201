//! Base64 as Kubernetes reads it and as kustomize writes it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::diagnostics::{Problem, Result};

/// The width at which kustomize's generators wrap.
const WIDTH: usize = 70;

/// Line breaks are ignored.
pub fn bytes(encoded: &str) -> Option<Vec<u8>> {
    STANDARD.decode(encoded.replace(['\r', '\n'], "")).ok()
}

/// The text that `encoded` holds. Binary data is an error.
pub fn decode(encoded: &str) -> Result<String> {
    let bytes = bytes(encoded).ok_or_else(|| {
        Problem::new("the value is not base64").help("leave out `encoding: base64`")
    })?;
    String::from_utf8(bytes).map_err(|_| {
        Problem::new("the value decodes to binary data, not text")
            .help("copy it whole, with no `encoding`")
    })
}

/// `text` as one line of base64.
pub fn encode(text: &str) -> String {
    STANDARD.encode(text)
}

/// kustomize hashes the encoded text, so a generated Secret gets the name that its final content would have got only
/// if that content is wrapped in the same way.
pub fn encode_wrapped(text: &str) -> String {
    let encoded = encode(text);
    if encoded.len() < WIDTH {
        return encoded;
    }
    (0..encoded.len())
        .step_by(WIDTH)
        .flat_map(|at| [&encoded[at..encoded.len().min(at + WIDTH)], "\n"])
        .collect()
}
