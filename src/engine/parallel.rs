//! Spreads a stream of work over all cores.

use std::{
    sync::{Mutex, mpsc},
    thread,
};

/// How many items for each core may be finished ahead of the oldest.
const LEAD: usize = 16;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Hands `receive` the result of `work` on each item, in order and in bounded memory, until it
/// fails. Each thread works with its own `tools`.
pub fn map_in_order<Item, Tools, Output: Send, Failure>(
    items: impl Iterator<Item = Item> + Send,
    tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, Item) -> Output + Sync,
    receive: impl FnMut(Output) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let cores = cores();
    // A browser's worker can start no thread.
    if cores == 1 {
        let mut tools = tools();
        return items.map(|item| work(&mut tools, item)).try_for_each(receive);
    }
    let items = Mutex::new(items.fuse());
    thread::scope(|scope| {
        let (promise, promises) = mpsc::sync_channel(LEAD * cores);
        for promise in std::iter::repeat_n(promise, cores) {
            let (items, tools, work) = (&items, &tools, &work);
            scope.spawn(move || {
                let take = || {
                    let mut items = items.lock().ok()?;
                    let (item, (sender, result)) = (items.next()?, mpsc::channel());
                    // Promised under the lock, which keeps the order.
                    promise.send(result).ok().map(|()| (item, sender))
                };
                let mut tools = tools();
                while let Some((item, sender)) = take() {
                    sender.send(work(&mut tools, item)).ok();
                }
            });
        }
        promises.into_iter().map_while(|result| result.recv().ok()).try_for_each(receive)
    })
}

/// As [`map_in_order`], for a receiver that takes everything.
pub fn for_each_in_order<Item, Tools, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, Item) -> Output + Sync,
    mut receive: impl FnMut(Output),
) {
    let Ok(()) = map_in_order::<_, _, _, std::convert::Infallible>(items, tools, work, |output| {
        receive(output);
        Ok(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_a_failure_ends_an_endless_stream() {
        let mut squares = Vec::new();
        let ending = map_in_order(
            0u64..,
            || (),
            |(), number| number * number,
            |square| {
                squares.push(square);
                if squares.len() < 500 { Ok(()) } else { Err("enough") }
            },
        );
        assert_eq!(ending, Err("enough"));
        assert!(squares.into_iter().eq((0..500).map(|number| number * number)));
    }
}
