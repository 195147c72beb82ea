//! The messages of a session, its ends, and what strangers get.

use crate::pair::{BAD, CLIENT, Pair, SERVER, dial, someone};
use ringer_net::MAX_DATAGRAM;
use ringer_net::link::{Conditions, Impaired, Link, MemoryNetwork};
use ringer_net::transport::{Disconnect, Incoming, Listener, MAX_PAYLOAD, Refusal, Search};
use ringer_rules::{Random, TICK};
use std::time::{Duration, Instant};

#[test]
fn reliable_messages_arrive_once_in_order_and_soon_on_a_bad_link() {
    let mut pair = Pair::new(BAD, "", "");
    let mut random = Random::new(1, 0);
    let mut sent = Vec::new();
    for number in 0..2000_u32 {
        sent.push((pair.now, number.to_le_bytes().to_vec()));
        pair.tell_client(&number.to_le_bytes());
        // Some come in runs, and some are the lone last one for a long while.
        pair.run(*random.pick(&[0, 1, 3, 40]).unwrap());
    }
    pair.run(60);
    assert!(
        pair.to_client
            .iter()
            .map(|(_, message)| message)
            .eq(sent.iter().map(|(_, message)| message))
    );
    let mut delays: Vec<_> =
        pair.to_client.iter().zip(&sent).map(|(got, sent)| got.0 - sent.0).collect();
    delays.sort();
    let p95 = delays[delays.len() * 95 / 100];
    println!("95% of reliable messages took at most {p95:?}");
    assert!(p95 <= Duration::from_millis(150), "{p95:?}");
    let traffic = pair.client.traffic();
    assert!((195..=225).contains(&traffic.round_trip.as_millis()), "{traffic:?}");
    assert!((8..=11).contains(
        &(100 * traffic.datagrams_lost / (traffic.datagrams_lost + traffic.datagrams_received))
    ));
}

#[test]
fn a_large_message_passes_beside_full_payloads_in_small_datagrams() {
    let mut pair = Pair::new(BAD, "", "");
    pair.payload = vec![7; MAX_PAYLOAD];
    let large: Vec<u8> = (0..300_000_u32).map(|n| (n % 251) as u8).collect();
    pair.tell_client(&large);
    pair.run(300);
    assert!(pair.to_client.len() == 1 && pair.to_client[0].1 == large);
    assert!(pair.network.largest_datagram() <= MAX_DATAGRAM);
}

#[test]
fn segment_numbers_nonces_and_stamps_wrap_with_no_backlog() {
    let mut pair = Pair::new(BAD, "", "");
    for number in 0..70_000_u32 {
        pair.tell_client(&number.to_le_bytes());
        pair.run(1);
        assert!(pair.server.backlog(pair.peer.unwrap()) < 400);
    }
    pair.run(120);
    assert!(
        pair.to_client
            .iter()
            .map(|(_, message)| message.clone())
            .eq((0..70_000_u32).map(|n| n.to_le_bytes().to_vec()))
    );
    assert!((195..=225).contains(&pair.client.traffic().round_trip.as_millis()));
}

#[test]
fn a_short_blackout_is_survived_and_a_long_one_ends_both_sides() {
    let mut pair = Pair::new(BAD, "", "");
    pair.network.set_plugged(CLIENT, false);
    pair.client.queue(b"still here");
    pair.run(4 * 60);
    pair.network.set_plugged(CLIENT, true);
    pair.run(60);
    assert_eq!((&pair.ended, &pair.to_server[..]), (&None, &[b"still here".to_vec()][..]));
    pair.network.set_plugged(CLIENT, false);
    pair.run(11 * 60);
    assert_eq!(
        (pair.ended, pair.departures),
        (Some(Disconnect::TimedOut), vec!["timed out".to_owned()])
    );
}

#[test]
fn a_client_that_restarts_on_the_same_port_gets_a_new_session() {
    let mut pair = Pair::new(BAD, "", "");
    let first = pair.peer;
    pair.client =
        dial(Impaired::new(pair.network.link(CLIENT), BAD, 1), SERVER, someone(), pair.now);
    pair.run(90);
    pair.client.queue(b"again");
    pair.run(30);
    assert_ne!(pair.peer, first);
    assert_eq!(
        (pair.departures, pair.to_server),
        (vec!["restarted".to_owned()], vec![b"again".to_vec()])
    );
}

#[test]
fn passwords_are_checked_and_refusals_name_their_cause() {
    let ended = |server, client| Pair::new(BAD, server, client).ended;
    assert_eq!(ended("sésame", "sésame"), None);
    assert_eq!(ended("", "needless"), None);
    assert_eq!(ended("sésame", "sesame"), Some(Disconnect::Refused(Refusal::WrongPassword)));
    assert_eq!(ended("sésame", ""), Some(Disconnect::Refused(Refusal::PasswordNeeded)));
}

#[test]
fn connecting_to_nobody_gives_up() {
    let mut pair = Pair::new(Conditions { loss: 1.0, ..BAD }, "", "");
    pair.run(4 * 60);
    assert_eq!(pair.ended, Some(Disconnect::NoAnswer(MemoryNetwork::address(SERVER))));
}

#[test]
fn the_reason_for_a_goodbye_arrives_as_plain_text() {
    let mut pair = Pair::new(BAD, "", "");
    pair.server.close(pair.peer.unwrap(), "the host left\u{1b}[2J", pair.now);
    pair.run(20);
    assert_eq!(pair.ended, Some(Disconnect::Closed("the host left\u{fffd}[2J".to_owned())));
}

#[test]
fn a_goodbye_over_a_slow_link_outlives_its_sender() {
    let mut pair = Pair::new(Conditions { loss: 0.0, ..BAD }, "", "");
    pair.client.close("quit", pair.now);
    pair.client = dial(pair.network.link(3), 4, someone(), pair.now);
    pair.run(20);
    assert_eq!(pair.departures, ["quit"]);
}

#[test]
fn an_oversized_message_ends_its_session() {
    let mut pair = Pair::new(Conditions::default(), "", "");
    pair.client.queue(&[0; 5000]);
    pair.run(10);
    assert_eq!(
        (pair.to_server.len(), pair.departures),
        (0, vec!["a message was too large".to_owned()])
    );
}

/// The first datagram of a connection. Its form is fixed for all releases.
fn hello(protocol: u8, rules: u8, size: usize) -> Vec<u8> {
    let mut datagram = [&b"RNGR\0"[..], &[9; 8], &[protocol, rules]].concat();
    datagram.resize(size, 0);
    datagram
}

#[test]
fn another_version_is_refused_with_both() {
    let (network, now) = (MemoryNetwork::default(), Instant::now());
    let mut server = Listener::new(Box::new(network.link(SERVER)), someone().key, "", now).unwrap();
    let mut relay = network.link(3);
    let mut client = dial(network.link(CLIENT), 3, someone(), now);
    client.poll(now).unwrap();
    let (_, mut greeting) = relay.receive(now).unwrap();
    greeting[13..15].copy_from_slice(&[99, 98]);
    relay.send(MemoryNetwork::address(SERVER), &greeting, now);
    assert!(server.next_event(now).is_none());
    let (_, refusal) = relay.receive(now).unwrap();
    relay.send(MemoryNetwork::address(CLIENT), &refusal, now);
    let message = client.poll(now).unwrap_err().to_string();
    let current = ringer_net::transport::Versions::CURRENT.to_string();
    assert!(
        message.contains(&current) && message.contains("protocol 99 and rules 98"),
        "{message}"
    );
}

#[test]
fn a_stranger_gets_no_session_and_no_reply_larger_than_the_request() {
    let mut pair = Pair::new(Conditions::default(), "", "");
    pair.server.listing = vec![1; 300];
    let (mut stranger, mut random, mut replies) = (pair.network.link(3), Random::new(2, 0), 0);
    let admitted = pair.peer;
    for _ in 0..3000 {
        let mut datagram = hello(1, 1, 15 + random.index(500));
        datagram[4] = random.index(8) as u8;
        let spoiled = random.index(datagram.len());
        datagram[spoiled] = random.index(256) as u8;
        stranger.send(MemoryNetwork::address(SERVER), &datagram, pair.now);
        pair.run(1);
        while let Some((_, reply)) = stranger.receive(pair.now) {
            assert!(reply.len() <= datagram.len());
            replies += 1;
        }
    }
    assert!(replies > 300 && pair.peer == admitted && pair.ended.is_none());
}

#[test]
fn a_search_finds_the_servers_listing() {
    let mut pair = Pair::new(Conditions::default(), "", "");
    pair.server.listing = b"foundry".to_vec();
    let server = MemoryNetwork::address(SERVER);
    let mut search = Search::new(Box::new(pair.network.link(3)), vec![server], pair.now).unwrap();
    assert_eq!(search.poll(pair.now), []);
    pair.run(1);
    assert_eq!(search.poll(pair.now), [(server, b"foundry".to_vec())]);
}

#[test]
fn a_connection_that_is_only_kept_alive_for_a_minute_loses_no_message() {
    // The second sends more than a connection holds.
    for size in [10, 100_000] {
        let mut pair = Pair::new(Conditions::default(), "", "");
        let (peer, mut sent) = (pair.peer.unwrap(), Vec::new());
        for tick in 0..3600_u32 {
            pair.now += TICK;
            pair.server.begin_tick(pair.now);
            assert!(pair.server.next_event(pair.now).is_none(), "it left in tick {tick}");
            if tick % 75 == 0 {
                sent.push(vec![sent.len() as u8; size]);
                pair.tell_client(sent.last().unwrap());
            }
            pair.server.send(peer, &tick.to_le_bytes(), pair.now);
            if tick % 6 == 5 {
                pair.client.keep_alive(pair.now);
            }
        }
        if size == 10 {
            let messages = sent.into_iter().map(Incoming::Message);
            let newest = Incoming::Payload(3599_u32.to_le_bytes().to_vec());
            assert_eq!(pair.client.poll(pair.now), Ok(messages.chain([newest]).collect()));
        } else {
            assert!(pair.server.backlog(peer) > size);
            pair.run(600);
            assert!(pair.to_client.into_iter().map(|(_, message)| message).eq(sent));
        }
    }
}

#[test]
fn a_session_that_never_times_out_outlasts_an_hour_of_sleep() {
    let mut pair = Pair::new(Conditions::default(), "", "");
    pair.server.never_time_out(pair.peer.unwrap());
    pair.client.never_time_out();
    pair.now += Duration::from_secs(3600);
    assert!(pair.client.poll(pair.now).is_ok());
    pair.tell_client(b"awake");
    pair.run(10);
    assert_eq!((pair.departures.len(), pair.ended, pair.to_client.len()), (0, None, 1));
}
