//! Records kept in step through loss and overload, and decoders fed anything.

use proptest::prelude::*;
use ringer_net::replication::{
    BitReader, BitWriter, Key, Offer, Receiver, Sender, Words, from_words, to_words,
};
use ringer_net::transport::MAX_PAYLOAD;
use ringer_net::{CommandBatch, Round, SnapshotHeader};
use ringer_rules::movement::{Body, Pose};
use ringer_rules::weapons::Loadout;
use ringer_rules::{Command, NetId, PlayerName, Random, Tick};
use std::collections::BTreeMap;

type Records = BTreeMap<Key, Words>;

fn key(object: usize) -> Key {
    Key { object: NetId((object * 331) as u16), part: object as u8 % 5 }
}

/// A server and a client, with snapshots and acknowledgements lost and reordered between them.
struct Rig {
    random: Random,
    tick: Tick,
    records: Records,
    sender: Sender,
    receiver: Receiver,
    snapshots: Vec<(Tick, Tick, Vec<u8>, Records)>,
    acks: Vec<(Tick, Tick)>,
}

impl Rig {
    fn new(seed: u64) -> Self {
        let (records, sender, receiver, snapshots, acks) = Default::default();
        Self {
            random: Random::new(seed, 0),
            tick: Tick(u32::MAX - 500),
            records,
            sender,
            receiver,
            snapshots,
            acks,
        }
    }

    fn churn(&mut self, changes: usize) {
        for _ in 0..changes {
            let (key, length) = (key(self.random.index(150)), self.random.index(9));
            let words = (0..length).map(|_| self.random.index(3).pow(9) as i32 - 9);
            let words = Words::from(&*Vec::from_iter(words));
            if words.is_empty() {
                self.records.remove(&key)
            } else {
                self.records.insert(key, words)
            };
        }
    }

    /// One tick. Whatever the client is told must be what the server held at that tick.
    fn step(&mut self, loss: f32, ack_loss: f32, max_bytes: usize) {
        self.tick = self.tick.plus(1);
        for (_, ack) in self.acks.extract_if(.., |(due, _)| self.tick.has_reached(*due)) {
            self.sender.acknowledge(ack);
        }
        let offers = self.records.iter().map(|(&key, words)| Offer {
            key,
            words,
            priority: 1.0 + f32::from(key.part),
        });
        let bytes = self.sender.write(BitWriter::default(), self.tick, offers, max_bytes);
        assert!(bytes.len() <= max_bytes);
        if !self.random.chance(loss) {
            self.snapshots.push((
                self.tick.plus(5 + self.random.index(3) as i32),
                self.tick,
                bytes,
                self.records.clone(),
            ));
        }
        for (_, tick, bytes, truth) in
            self.snapshots.extract_if(.., |(due, ..)| self.tick.has_reached(*due))
        {
            let late = self.receiver.newest().is_some_and(|newest| newest.has_reached(tick));
            let Some(update) = self.receiver.read(BitReader::new(&bytes), tick) else {
                assert!(late, "a snapshot could not be decoded");
                continue;
            };
            let checked = if update.complete { (0..150).map(key).collect() } else { update.keys };
            for key in checked {
                assert_eq!(self.receiver.get(key), truth.get(&key).map(|words| &**words));
            }
        }
        if let Some(newest) = self.receiver.newest().filter(|_| !self.random.chance(ack_loss)) {
            self.acks.push((self.tick.plus(5 + self.random.index(3) as i32), newest));
        }
    }
}

#[test]
fn records_stay_true_through_loss_overload_and_the_tick_wrap() {
    for (seed, max_bytes) in [(1, MAX_PAYLOAD), (2, 200), (3, 60)] {
        let mut rig = Rig::new(seed);
        for step in 0..2000 {
            rig.churn(6);
            // For a while no acknowledgement gets through at all.
            rig.step(0.1, if (900..1200).contains(&step) { 1.0 } else { 0.1 }, max_bytes);
        }
        (0..400).for_each(|_| rig.step(0.1, 0.1, max_bytes));
        assert!(
            (0..150)
                .map(key)
                .all(|key| rig.receiver.get(key) == rig.records.get(&key).map(|words| &**words))
        );
        rig.records.clear();
        (0..400).for_each(|_| rig.step(0.1, 0.1, max_bytes));
        assert_eq!((rig.sender.held_versions(), rig.receiver.held_versions()), (0, 0));
    }
}

#[test]
fn the_most_important_record_is_in_every_snapshot_and_the_least_is_not_starved() {
    let (mut sender, mut receiver, mut seen) = (Sender::default(), Receiver::default(), [0; 64]);
    for tick in (1..=200).map(Tick) {
        let words = Words::from(&[tick.0 as i32 * 1000; 4][..]);
        let offers = (0..64).map(|n| Offer {
            key: key(n),
            words: &words,
            priority: if n == 40 { 1000.0 } else { 1.0 },
        });
        let bytes = sender.write(BitWriter::default(), tick, offers, 200);
        let update = receiver.read(BitReader::new(&bytes), tick).unwrap();
        (0..64).filter(|&n| update.keys.contains(&key(n))).for_each(|n| seen[n] += 1);
        sender.acknowledge(tick);
    }
    assert!(seen[40] == 200 && seen.iter().all(|&count| count > 15), "{seen:?}");
}

#[test]
fn a_record_that_has_rested_is_coded_against_its_baseline_while_the_client_keeps_that() {
    let (mut sender, mut receiver) = (Sender::default(), Receiver::default());
    let [resting, changed] = [1 << 20, (1 << 20) + 1].map(|word| Words::from(&[word; 20][..]));
    let mut sizes = Vec::new();
    for tick in (1..=300).map(Tick) {
        let words = if tick.0 <= 200 { &resting } else { &changed };
        let offer = Offer { key: key(1), words, priority: 1.0 };
        let bytes = sender.write(BitWriter::default(), tick, [offer], MAX_PAYLOAD);
        receiver.read(BitReader::new(&bytes), tick).unwrap();
        assert_eq!(receiver.get(key(1)), Some(&**words));
        sizes.push(bytes.len());
        match tick.0 {
            // Of the forty snapshots that repeat it, only the third is ever acknowledged.
            40 => sender.acknowledge(Tick(3)),
            200 => assert_eq!(sender.held_versions(), 1),
            _ => {}
        }
    }
    assert!(sizes[39] > 90 && sizes[40..200] == [1; 160], "{sizes:?}");
    assert!(sizes[200] < 25 && sizes[299] > 90, "{sizes:?}");
}

#[test]
fn a_header_comes_back_whatever_the_client_has_acknowledged_and_since_received() {
    let events = vec![vec![0, 1, 15, 16, 255], vec![]];
    let header = SnapshotHeader { tick: Tick(3), events, ..Default::default() };
    for behind in [0, 1, 255, 256, 5000] {
        let acknowledged = header.tick.plus(-behind);
        let bytes = header.encode(Some(acknowledged)).into_bytes();
        for newest in [acknowledged, header.tick, header.tick.plus(500)] {
            assert_eq!(SnapshotHeader::decode(&bytes, Some(newest)).unwrap().0, header);
        }
        assert_eq!(SnapshotHeader::decode(&bytes, None).is_some(), behind >= 256);
    }
}

fn any_command() -> impl Strategy<Value = Command> {
    any::<[i32; 8]>().prop_map(|words| from_words(&words).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_words_survive_delta_coding(words: Vec<i32>, baseline: Vec<i32>, number: u32) {
        let mut bits = BitWriter::default();
        bits.number(number, 0);
        bits.delta(&[i32::MIN, i32::MAX], &[]);
        bits.delta(&words, &baseline);
        let bytes = bits.into_bytes();
        let mut bits = BitReader::new(&bytes);
        prop_assert_eq!(bits.number(0), Some(number));
        prop_assert_eq!(bits.delta(&[]), Some(vec![i32::MIN, i32::MAX]));
        prop_assert_eq!(bits.delta(&baseline), Some(words));
    }

    #[test]
    fn any_full_batch_fits_a_datagram_and_reads_back(commands in prop::collection::vec(any_command(), CommandBatch::MAX), first: u16) {
        let batch = CommandBatch { round: Round(3), snapshot: Some(Tick(u32::MAX)), first, commands };
        prop_assert!(batch.encode().len() <= MAX_PAYLOAD);
        prop_assert_eq!(CommandBatch::decode(&batch.encode()), Some(batch));
    }

    #[test]
    fn any_bytes_decode_to_bounded_values_or_to_nothing(bytes in prop::collection::vec(prop_oneof![any::<u8>(), Just(0xff), 0..4_u8], 0..300)) {
        ringer_net::transport::decode_anything(&bytes);
        prop_assert!(CommandBatch::decode(&bytes).is_none_or(|batch| batch.commands.len() <= CommandBatch::MAX));
        let mut receiver = Receiver::default();
        if SnapshotHeader::decode(&bytes, Some(Tick(9))).and_then(|(header, bits)| receiver.read(bits, header.tick)).is_none() {
            prop_assert_eq!((receiver.newest(), receiver.held_versions()), (None, 0));
        }
    }

    #[test]
    fn any_words_read_as_valid_values_or_as_nothing(words in prop::collection::vec(prop_oneof![any::<i32>(), 0..5, Just(0x2020_2020)], 0..40)) {
        prop_assert!(from_words::<Body>(&words).is_none_or(|body| from_words(&to_words(&body)) == Some(body)));
        prop_assert!(from_words::<Pose>(&words).is_none_or(|pose| pose.aim.direction().is_normalized()));
        prop_assert!(from_words::<Command>(&words).is_none_or(|command| command.wish().length() < 1.001));
        prop_assert!(from_words::<Loadout>(&words).is_none_or(|loadout| loadout.neighbour(1) == loadout.current || loadout.owns(loadout.neighbour(1))));
        prop_assert!(from_words::<PlayerName>(&words).is_none_or(|name| !name.as_str().trim().is_empty()));
    }
}
