//! Random choices that shrink.
//!
//! A generator draws its choices from a list of bytes that proptest makes. When a test fails, proptest shortens the list
//! and lowers its numbers, so a generator should put its simplest choice first.

use std::ops::{Bound, Range, RangeBounds};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

#[derive(Debug)]
pub struct Choices(std::vec::IntoIter<u8>);

/// Runs `test` on `cases` lists of about `length` choices, the same in every run. `CASES` sets another number.
pub fn check(cases: u32, length: usize, test: impl Fn(&mut Choices)) {
    let config = Config {
        cases: std::env::var("CASES").map_or(cases, |count| count.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: 20_000,
        max_shrink_iters: 20_000,
        ..Config::default()
    };
    let lists = prop::collection::vec(any::<u8>(), 0..2 * length);
    let outcome = TestRunner::new(config).run(&lists, |list| {
        test(&mut Choices(list.into_iter()));
        Ok(())
    });
    if let Err(proptest::test_runner::TestError::Fail(reason, _)) = &outcome {
        panic!("the smallest failure that was found: {reason}");
    }
    outcome.unwrap();
}

impl Choices {
    /// Once the list is used up, every choice is the first.
    fn below(&mut self, count: usize) -> usize {
        let mut byte = || usize::from(self.0.next().unwrap_or(0));
        let fraction = byte() << 8 | if count > 64 { byte() } else { 0 };
        (fraction * count) >> 16
    }

    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let low = if let Bound::Included(low) = range.start_bound() {
            *low
        } else {
            0
        };
        let end = match range.end_bound() {
            Bound::Included(high) => high + 1,
            Bound::Excluded(end) => *end,
            Bound::Unbounded => 256,
        };
        low + self.below(end - low)
    }

    pub fn i32(&mut self, range: Range<i32>) -> i32 {
        range.start + self.below(range.len()) as i32
    }

    pub fn bool(&mut self) -> bool {
        self.one_in(2)
    }

    /// Shrinks to `false`.
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T>(&mut self, from: impl IntoIterator<Item = T>) -> T {
        let mut all: Vec<_> = from.into_iter().collect();
        all.swap_remove(self.below(all.len()))
    }

    pub fn shuffle<T>(&mut self, list: &mut [T]) {
        for index in 0..list.len() {
            list.swap(index, self.usize(index..list.len()));
        }
    }
}
