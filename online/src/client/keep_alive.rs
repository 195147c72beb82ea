//! Keeps a session alive while its window runs no frames, as when Windows drags it by the title bar.

use fyrox::core::parking_lot::Mutex;
use ringer_net::transport::Connection;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(100);

/// Starts a thread that ends once the connection has been dropped.
pub(super) fn start(
    connection: &Arc<Mutex<Connection>>,
    clock: impl Fn() -> Instant + Send + 'static,
) {
    let connection = Arc::downgrade(connection);
    thread::spawn(move || {
        while connection.upgrade().map(|it| it.lock().keep_alive(clock())).is_some() {
            thread::sleep(INTERVAL);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_net::link::{Link, MemoryNetwork};
    use ringer_net::transport::{Credentials, KeyPair};

    #[test]
    fn a_connection_that_nobody_polls_is_still_heard() {
        let (network, began) = (MemoryNetwork::default(), Instant::now());
        let (mut server, link) = (network.link(1), Box::new(network.link(2)));
        let credentials = Credentials::new(KeyPair::generate().unwrap());
        let connection =
            Connection::new(link, MemoryNetwork::address(1), credentials, Vec::new(), began);
        let connection = Arc::new(Mutex::new(connection.unwrap()));
        let later = began + Duration::from_secs(2);
        start(&connection, move || later);
        assert!((0..60_000).any(|_| {
            thread::sleep(Duration::from_millis(1));
            server.receive(later).is_some()
        }));
    }
}
