//! The open connections, and which of them is closed to make room for another.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};
use tokio::{task::JoinHandle, time::sleep};
use uuid::Uuid;

/// Under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: usize = 768;
/// So many strangers are always left open, so that a new player has time to send a first call.
const SPARED_STRANGERS: usize = 128;
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    /// No call has been played on the connection yet.
    Stranger(IpAddr),
    Player(Uuid),
}

#[derive(Clone, Copy, Debug)]
struct Usage {
    owner: Owner,
    /// When it opened or was last answered. None while a whole call waits for its tick.
    idle_since: Option<Instant>,
}

/// What the requests of one connection report to.
#[derive(Clone)]
pub struct Connection(Arc<Mutex<Usage>>);

impl Connection {
    pub fn new(peer: IpAddr) -> Self {
        Self(Arc::new(Mutex::new(Usage { owner: Owner::Stranger(peer), idle_since: Some(Instant::now()) })))
    }

    /// It is not closed while `answer` is awaited, and a good answer makes it the player's.
    pub async fn wait<T, E>(&self, credential: Uuid, answer: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        self.usage().idle_since = None;
        let answer = answer.await;
        let mut usage = self.usage();
        usage.idle_since = Some(Instant::now());
        if answer.is_ok() {
            usage.owner = Owner::Player(credential);
        }
        answer
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each with the task that holds its socket.
#[derive(Default)]
pub struct Connections(Vec<(Connection, JoinHandle<()>)>);

impl Connections {
    pub fn add(&mut self, connection: Connection, task: JoinHandle<()>) {
        self.0.push((connection, task));
    }

    /// Returns once there is room for one more.
    pub async fn make_room(&mut self) {
        while self.count() >= MOST_CONNECTIONS {
            self.close_one().await;
        }
    }

    /// If none can be spared, it pauses instead.
    pub async fn close_one(&mut self) {
        self.count();
        let usages: Vec<Usage> = self.0.iter().map(|(connection, _)| *connection.usage()).collect();
        let Some(index) = least_needed(&usages) else { return sleep(RETRY_INTERVAL).await };
        let (_, task) = self.0.remove(index);
        task.abort();
        // Its file is free only once the task has ended. Meanwhile the other connections are read.
        _ = task.await;
    }

    /// Forgets those that have ended.
    fn count(&mut self) -> usize {
        self.0.retain(|(_, task)| !task.is_finished());
        self.0.len()
    }
}

/// The longest idle of whoever has most idle, so that a flood pushes out its own. Strangers go before players.
fn least_needed(usages: &[Usage]) -> Option<usize> {
    let idle = usages.iter().enumerate().filter_map(|(index, usage)| Some((index, usage.owner, usage.idle_since?)));
    let (strangers, players): (Vec<_>, Vec<_>) = idle.partition(|(_, owner, _)| matches!(owner, Owner::Stranger(_)));
    let candidates = if strangers.len() > SPARED_STRANGERS { strangers } else { players };
    let mut counts = BTreeMap::<Owner, usize>::new();
    candidates.iter().for_each(|&(_, owner, _)| *counts.entry(owner).or_default() += 1);
    candidates.into_iter().min_by_key(|(_, owner, since)| (Reverse(counts[owner]), *since)).map(|(index, ..)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn stranger(number: u8) -> Owner {
        Owner::Stranger([192, 0, 2, number].into())
    }

    fn player(number: u8) -> Owner {
        Owner::Player(Uuid::from_u128(number.into()))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 8,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        /// The flood is of strangers from one address, or of connections that one player has used once each.
        #[test]
        fn a_flood_closes_only_its_own_connections_and_the_oldest_first(
            others in prop::collection::vec((any::<bool>(), 1..=u8::MAX, any::<bool>()), 1..SPARED_STRANGERS),
            flooder in prop::sample::select(vec![stranger(0), player(0)]),
        ) {
            let start = Instant::now();
            let other = |&(is_player, number, is_idle): &(bool, u8, bool)| Usage {
                owner: if is_player { player(number) } else { stranger(number) },
                idle_since: is_idle.then_some(start),
            };
            let mut usages: Vec<Usage> = others.iter().map(other).collect();
            for step in 1..1000 {
                if usages.len() == MOST_CONNECTIONS {
                    prop_assert_eq!(least_needed(&usages), Some(others.len()));
                    usages.remove(others.len());
                }
                usages.push(Usage { owner: flooder, idle_since: Some(start + Duration::from_millis(step)) });
            }
        }
    }

    #[test]
    fn neither_a_waiting_call_nor_one_of_a_few_newcomers_is_closed() {
        let mut usages = vec![Usage { owner: player(1), idle_since: None }; MOST_CONNECTIONS];
        usages[..SPARED_STRANGERS].fill(Usage { owner: stranger(1), idle_since: Some(Instant::now()) });
        assert_eq!(least_needed(&usages), None);
    }
}
