//! The marks that SOPS leaves in what it has encrypted.

use super::base64;
use crate::yaml::Value;

/// Whether `text` has an encrypted value in it.
pub fn has_ciphertext(text: &str) -> bool {
    text.len() > "ENC[AES256_GCM,data:,iv:,tag:]".len()
        && text.contains('[')
        && text.split("ENC[AES256_GCM,data:").skip(1).any(|rest| {
            rest.split(']')
                .next()
                .is_some_and(|value| value.contains(",iv:") && value.contains(",tag:"))
        })
}

/// Whether `text` is a whole encrypted file, in any format, which its reader can open with SOPS.
pub fn is_encrypted_file(text: &str) -> bool {
    text.contains("sops")
        && text.match_indices("mac").any(|(at, key)| {
            text[at + key.len()..]
                .trim_start_matches([' ', '"', ':', '='])
                .starts_with("ENC[")
        })
}

/// Whether any scalar of `value` has an encrypted value outside a whole encrypted file.
pub fn holds_ciphertext(value: &Value, may_be_base64: bool) -> bool {
    match value {
        Value::Scalar(_, text) => {
            is_loose(text)
                || may_be_base64 && base64::decode(text).is_ok_and(|text| is_loose(&text))
        }
        Value::List(elements) => elements
            .iter()
            .any(|element| holds_ciphertext(element, may_be_base64)),
        Value::Map(entries) => entries
            .iter()
            .any(|(_, value)| holds_ciphertext(value, may_be_base64)),
    }
}

/// Whether a text has a ciphertext, and is no whole file that SOPS can decrypt.
fn is_loose(text: &str) -> bool {
    has_ciphertext(text) && !is_encrypted_file(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALUE: &str = "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]";

    #[test]
    fn a_file_has_its_mac_and_a_mention_is_no_value() {
        assert!(
            has_ciphertext(&format!("pg://u:{VALUE}@db"))
                && !has_ciphertext("grep 'ENC[AES256_GCM,data:'")
        );
        assert!(is_encrypted_file(&format!("a={VALUE}\nsops_mac={VALUE}")));
        assert!(is_encrypted_file(&format!(
            r#"{{"sops": {{"mac": "{VALUE}"}}}}"#
        )));
        assert!(!is_encrypted_file(&format!(
            "# from sops\nmachine: {VALUE}"
        )));
    }
}
