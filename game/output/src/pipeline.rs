//! Frames stand alone, so several are made at once, and put back in order for whatever writes them.

use base::{Error, Result};
use std::{sync::mpsc, thread};

/// Runs `make` on each item on so many threads, and `take` on this one, in order. It stops at the first error in that
/// order. No thread gets more than two items ahead, which bounds the memory.
pub(crate) fn in_order<T: Sync, U: Send>(
    items: &[T],
    threads: usize,
    make: impl Fn(&T) -> Result<U> + Sync,
    mut take: impl FnMut(&T, U) -> Result<()>,
) -> Result<()> {
    let make = &make;
    thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn(move || {
                for item in items.iter().skip(first).step_by(threads) {
                    let made = make(item);
                    if made.is_err() | sender.send(made).is_err() {
                        break;
                    }
                }
            });
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(start).collect();
        items.iter().zip(receivers.iter().cycle()).try_for_each(|(item, receiver)| {
            take(item, receiver.recv().map_err(|_| Error::Failed("a frame was never made".into()))??)
        })
    })
}
