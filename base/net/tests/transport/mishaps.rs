//! A router that picks another port, a laptop that sleeps, and a link that is choked.

use crate::pair::{BAD, CLIENT, Pair, SERVER, someone};
use ringer_net::link::{Conditions, Impaired, Link, MemoryLink, MemoryNetwork};
use ringer_net::transport::{Disconnect, MAX_PAYLOAD};
use ringer_rules::TICK;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

struct Router {
    outside: MemoryLink,
    /// Someone on the way, who sends a copy of each datagram ahead of it from their own address.
    spy: Option<MemoryLink>,
    /// The bytes a second that reach the client. A second's worth can wait, and more are dropped.
    rate: f64,
    queue: VecDeque<(Instant, (SocketAddr, Vec<u8>))>,
}

#[derive(Clone)]
struct Behind(Arc<Mutex<Router>>);

impl Link for Behind {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], now: Instant) {
        let router = &mut *self.0.lock().unwrap();
        for link in router.spy.iter_mut().chain([&mut router.outside]) {
            link.send(to, datagram, now);
        }
    }

    fn receive(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        let router = &mut *self.0.lock().unwrap();
        while let Some(arrival) = router.outside.receive(now) {
            let free = router.queue.back().map_or(now, |(due, _)| now.max(*due));
            if free < now + Duration::from_secs(1) {
                let due = free + Duration::from_secs_f64(arrival.1.len() as f64 / router.rate);
                router.queue.push_back((due, arrival));
            }
        }
        router.queue.pop_front_if(|(due, _)| *due <= now).map(|(_, arrival)| arrival)
    }
}

fn behind_a_router(conditions: Conditions) -> (Pair, Arc<Mutex<Router>>) {
    let mut pair = Pair::new(Conditions::default(), "", "");
    let outside = pair.network.link(CLIENT);
    let router =
        Arc::new(Mutex::new(Router { outside, spy: None, rate: 1e9, queue: VecDeque::new() }));
    pair.redial(Impaired::new(Behind(router.clone()), conditions, 1), someone());
    pair.run(180);
    pair.departures.clear();
    (pair, router)
}

#[test]
fn a_session_goes_on_from_another_port_within_a_second() {
    let (mut pair, router) = behind_a_router(BAD);
    for port in 10..30 {
        router.lock().unwrap().outside = pair.network.link(port);
        pair.tell_client(&[port as u8]);
        pair.run(60);
        assert_eq!(pair.moves.last(), Some(&MemoryNetwork::address(port)));
        assert_eq!(pair.to_client.last().unwrap().1, [port as u8]);
    }
    assert_eq!((pair.knocks.len(), pair.ended, pair.departures.len()), (2, None, 0));
}

#[test]
fn copies_of_a_sessions_datagrams_from_another_address_do_not_move_it() {
    let (mut pair, router) = behind_a_router(Conditions::default());
    router.lock().unwrap().spy = Some(pair.network.link(66));
    pair.run(300);
    pair.tell_client(b"still yours");
    pair.run(5);
    assert_eq!((pair.moves.len(), pair.to_client.len(), pair.ended), (0, 1, None));
}

#[test]
fn a_client_that_has_slept_knows_at_once_and_can_rejoin() {
    let mut pair = Pair::new(Conditions::default(), "", "");
    for _ in 0..15 * 60 {
        pair.now += TICK;
        pair.run_server();
    }
    assert_eq!(pair.client.poll(pair.now), Err(Disconnect::TimedOut));
    pair.client.rejoin(b"me".to_vec(), pair.now).unwrap();
    pair.run(6);
    assert_eq!((pair.ended, &pair.knocks[..]), (None, &[pair.knocks[0]; 2][..]));
}

#[test]
fn a_client_whose_clock_stood_still_in_its_sleep_is_told_in_a_round_trip() {
    let mut pair = Pair::new(Conditions::default(), "", "");
    pair.network.set_plugged(SERVER, false);
    pair.server.begin_tick(pair.now + Duration::from_secs(15));
    pair.network.set_plugged(SERVER, true);
    pair.run(3);
    assert_eq!(pair.ended, Some(Disconnect::TimedOut));
}

#[test]
fn a_choked_link_shows_in_the_round_trip_and_is_sent_less_until_it_clears() {
    let (mut pair, router) = behind_a_router(Conditions::default());
    pair.payload = vec![7; MAX_PAYLOAD / 2];
    let traffic = |pair: &Pair| pair.server.traffic(pair.peer.unwrap());
    let rate_of = |pair: &mut Pair| {
        let before = traffic(pair).bytes_sent;
        pair.run(20 * 60);
        (traffic(pair).bytes_sent - before) / 20
    };
    let usual = rate_of(&mut pair);
    router.lock().unwrap().rate = 8000.0;
    pair.run(4 * 60);
    let at_first = traffic(&pair).delay();
    pair.run(10 * 60);
    let (choked, later) = (rate_of(&mut pair), traffic(&pair).delay());
    println!(
        "{usual} B/s, then {choked} on a link of 8000; a round trip of {at_first:?}, then {later:?}"
    );
    assert!(at_first > Duration::from_millis(500) && later < Duration::from_millis(400));
    assert!(usual > 30_000 && (4000..8400).contains(&choked));
    router.lock().unwrap().rate = 1e9;
    pair.run(15 * 60);
    assert!(rate_of(&mut pair) > usual * 99 / 100 && pair.ended.is_none());
}
