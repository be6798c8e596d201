//! A CronJob's schedule. Kubernetes takes less than most crons do: no seconds, no `L`, and no 7 for Sunday.

const SHORTHANDS: [&str; 7] = [
    "@yearly",
    "@annually",
    "@monthly",
    "@weekly",
    "@daily",
    "@midnight",
    "@hourly",
];

/// One of the five fields.
struct Unit {
    least: usize,
    most: usize,
    /// The names of its values, from the least on.
    names: &'static str,
}

const UNITS: [Unit; 5] = [
    Unit {
        least: 0,
        most: 59,
        names: "",
    },
    Unit {
        least: 0,
        most: 23,
        names: "",
    },
    Unit {
        least: 1,
        most: 31,
        names: "",
    },
    Unit {
        least: 1,
        most: 12,
        names: "jan feb mar apr may jun jul aug sep oct nov dec",
    },
    Unit {
        least: 0,
        most: 6,
        names: "sun mon tue wed thu fri sat",
    },
];

pub(super) fn is_schedule(text: &str) -> bool {
    if let Some(duration) = text.strip_prefix("@every ") {
        return duration.starts_with(|c: char| c.is_ascii_digit())
            && duration.ends_with(['h', 'm', 's']);
    }
    let fields: Vec<_> = text.split_whitespace().collect();
    let has_five = fields.len() == UNITS.len();
    SHORTHANDS.contains(&text)
        || has_five
            && UNITS
                .iter()
                .zip(fields)
                .all(|(unit, field)| unit.allows(field))
}

impl Unit {
    fn allows(&self, field: &str) -> bool {
        field.split(',').all(|term| {
            let (range, step) = term.split_once('/').unwrap_or((term, "1"));
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let is_range = self
                .value(first)
                .zip(self.value(last))
                .is_some_and(|(first, last)| first <= last);
            (is_range || matches!(range, "*" | "?")) && step.parse().is_ok_and(|step: u32| step > 0)
        })
    }

    fn value(&self, word: &str) -> Option<usize> {
        let named = self
            .names
            .split_whitespace()
            .position(|name| name.eq_ignore_ascii_case(word));
        let value = named
            .map(|index| self.least + index)
            .or(word.parse().ok())?;
        (self.least..=self.most).contains(&value).then_some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::is_schedule;

    #[test]
    fn a_schedule_is_one_that_kubernetes_takes() {
        for good in [
            "0 3 ? JAN mon-fri",
            "*/5 1,2-4/2 * * 0",
            "@daily",
            "@every 90m",
        ] {
            assert!(is_schedule(good), "{good}");
        }
        for bad in [
            "* * * *",
            "0 0 * * * *",
            "60 * * * *",
            "0 0 0 * *",
            "0 0 * * 7",
            "*/0 * * * *",
            "5-1 * * * *",
            "@reboot",
        ] {
            assert!(!is_schedule(bad), "{bad}");
        }
    }
}
