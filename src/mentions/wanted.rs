//! What a reader is asked for.

/// The words to make mentions of. Making one of every word would only cost time.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// Those with a label that passes this test, which gets it in lower case.
    pub labels: Option<&'a dyn Fn(&str) -> bool>,
    /// At least those that the text gives as a host or a bucket, and those that look like a host.
    pub hosts: bool,
}

impl<'a> Wanted<'a> {
    /// Only the words with such a label.
    pub fn labels(is_wanted: &'a dyn Fn(&str) -> bool) -> Self {
        Self {
            labels: Some(is_wanted),
            hosts: false,
        }
    }

    /// Only what may be a host or a bucket.
    pub fn hosts() -> Self {
        Self {
            labels: None,
            hosts: true,
        }
    }
}
