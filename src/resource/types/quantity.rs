//! Kubernetes' quantities, such as `500m` and `1Gi`.

use crate::yaml::scalar;

const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
/// From a thousand to the power of -3 up. The empty one is for no unit.
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];

/// How much a quantity is. `None` if the text is none.
pub fn amount_of(text: &str) -> Option<f64> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = &text[number.len()..];
    let factor = match (1..).zip(BINARY).find(|(_, own)| *own == unit) {
        Some((power, _)) => 1024_f64.powi(power),
        None => 1000_f64.powi((-3..).zip(DECIMAL).find(|(_, own)| *own == unit)?.0),
    };
    Some(scalar::float(number).filter(|_| !number.contains('_'))? * factor)
}

#[cfg(test)]
mod tests {
    use super::amount_of;

    #[test]
    fn a_quantity_has_a_number_and_perhaps_a_unit() {
        assert_eq!(
            ["2", "500m", "1Ki", "1e3", "-.5k"].map(amount_of),
            [2.0, 0.5, 1024.0, 1000.0, -500.0].map(Some)
        );
        assert_eq!(["", "1Gb", "1 m", "1_0", "Mi"].map(amount_of), [None; 5]);
    }
}
