//! A run of snapshots into one receiver and its clock.
#![cfg_attr(fuzzing, no_main)]

use ringer_net::replication::Receiver;
use ringer_net::{Clock, SnapshotHeader};
use std::time::{Duration, Instant};

ringer_fuzz::target!(|bytes: &[u8]| {
    let (mut receiver, mut clock, mut now) = (Receiver::default(), None, Instant::now());
    for payload in bytes.split(|&byte| byte == 0xfe) {
        let Some((header, records)) = SnapshotHeader::decode(payload, receiver.newest()) else {
            continue;
        };
        now += Duration::from_millis(16);
        let clock = clock.get_or_insert_with(|| Clock::new(header.tick, now));
        clock.note_snapshot(header.tick);
        clock.advance(now);
        let _ = (clock.view(), clock.delay(), clock.server_time(Duration::ZERO));
        let before = receiver.held_versions();
        assert!(
            receiver.read(records, header.tick).is_some() || receiver.held_versions() == before
        );
    }
});
