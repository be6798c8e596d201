//! Work on two cores. The results come in the order that one core would give them, so no output depends on timing.

use std::thread;

/// Fewer items than this are done before a second thread would be of use.
const MANY: usize = 256;

/// Does two jobs at the same time.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let thread = scope.spawn(second);
        let of_first = first();
        let of_second = thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        (of_first, of_second)
    })
}

/// Does a job for each half of `items`, or once for all if they are few.
pub fn in_halves<T: Sync, R: Send>(items: &[T], job: impl Fn(&[T]) -> R + Sync) -> Vec<R> {
    if items.len() < MANY {
        return vec![job(items)];
    }
    let (front, back) = items.split_at(items.len() / 2);
    let (of_front, of_back) = both(|| job(front), || job(back));
    vec![of_front, of_back]
}

/// The halves' lists as one. The first is not copied, because it may be long.
pub fn joined<T>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    let mut lists = lists.into_iter();
    let mut all = lists.next().unwrap_or_default();
    for list in lists {
        all.extend(list);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_have_each_item_once_and_in_order() {
        for (count, parts) in [(0, 1), (MANY - 1, 1), (MANY, 2), (MANY + 1, 2)] {
            let items: Vec<_> = (0..count).collect();
            let halves = in_halves(&items, <[usize]>::to_vec);
            assert_eq!(halves.len(), parts);
            assert_eq!(joined(halves), items);
        }
    }
}
