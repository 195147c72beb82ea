use super::*;
use ciborium::{Value, cbor};
use ringer_rules::{NetId, Tick};
use std::sync::Arc;

/// Ticks with values of every kind, which come, change shape and go. Some are not shown.
fn ticks() -> Vec<(TickRecord, bool)> {
    let tick = |number: u32| {
        let is_shown = !(0..70).contains(&number) && !(800..1010).contains(&number);
        let tick = Tick(u32::MAX - 500).plus(number as i32);
        let mut record = TickRecord { tick, ..TickRecord::default() };
        let awkward = [1e-30, 1e30, -0.1, 0.0][number as usize / 7 % 4];
        let place = (number as f32 * 0.05).sin();
        let list = vec![number.is_multiple_of(2); number as usize / 50 % 3];
        let name = format!("zoë {}", number / 100);
        let value =
            cbor!({"name" => name, "at" => [place, awkward], "list" => list, "big" => u64::MAX});
        if is_shown {
            record.states.insert((NetId(1), Channel::Header), Datum::of(&"always"));
            let feet = glam::vec3((number * number) as f32 / 1024.0, 0.0, 1.0);
            let velocity = glam::Vec3::X * (2.0 * number as f32 - 1.0) * 60.0 / 1024.0;
            let pose = Datum::of(&(feet * 64.0).round().map(|steps| steps / 64.0));
            record
                .states
                .insert((NetId(1), Channel::Motion), Datum::of(&Motion { velocity, feet }));
            record.states.insert((NetId(1), Channel::Witnesses("Legs".into())), pose);
            let object = NetId(2 + (number / 45 % 3) as u16);
            record
                .states
                .insert((object, Channel::Everyone("Made".into())), Datum::new(value.unwrap()));
        }
        if number % 200 < 3 {
            for event in [Value::Null, number.into(), "text".into(), (-1).into()] {
                record.events.push(((MATCH, Channel::Inputs), Datum::new(event)));
            }
        }
        (record, is_shown)
    };
    (0..3133).map(tick).collect()
}

fn file() -> Vec<u8> {
    let (mut encoder, ticks) = (Encoder::default(), ticks());
    let last = ticks.last().unwrap().0.tick;
    ticks.into_iter().for_each(|(record, is_shown)| _ = encoder.push(record, is_shown));
    encoder.finish(last);
    encoder.bytes
}

fn tape(file: &[u8]) -> Arc<Tape> {
    Arc::new(Tape::of(Frame::all_in(file), false))
}

#[test]
fn a_value_is_put_together_exactly_as_it_was() {
    let value = cbor!({"a" => [0, -5, u64::MAX, i64::MIN, 0.0, 0.1, 0.1_f32, 1e30], 3 => [true, "é", null]});
    let value = value.unwrap();
    assert_eq!(Datum::new(value.clone()).value(), value);
}

#[test]
fn every_tick_is_read_as_it_was_written_but_for_idle_ones() {
    let (mut cursor, mut read) = (Cursor::with_inputs(tape(&file())), Vec::new());
    while cursor.advance().unwrap() {
        read.push((cursor.record.clone(), cursor.is_shown()));
    }
    let mut written = ticks();
    assert_eq!(cursor.next_tick(), written.last().unwrap().0.tick.plus(1));
    assert!(read.len() < written.len());
    for ticks in [&mut read, &mut written] {
        ticks.retain(|(record, is_shown)| *is_shown || !record.events.is_empty());
    }
    assert!(read == written);
}

#[test]
fn a_seek_finds_what_reading_from_the_start_does() {
    let shown: Vec<_> = ticks().into_iter().filter(|(_, is_shown)| *is_shown).collect();
    let tape = tape(&file());
    assert_eq!(tape.length() as usize, shown.len());
    let mut cursor = Cursor::new(tape);
    for position in [1400, 0, 2529, 2530, 729, 730, 61, 2852, 9999] {
        cursor.seek(position).unwrap();
        let expected = position.min(shown.len() as u32 - 1);
        assert_eq!((cursor.position(), &cursor.record), (expected, &shown[expected as usize].0));
    }
}

#[test]
fn a_damaged_stretch_is_an_error_and_later_keyframes_still_open() {
    let mut file = file();
    let frames = Frame::all_in(&file).filter(|(frame, _)| *frame == Frame::Ticks);
    let third = frames.map(|(_, packed)| packed.as_ptr().addr()).nth(2).unwrap();
    let at = third - file.as_ptr().addr() + 20;
    file[at] ^= 1;
    let mut cursor = Cursor::new(tape(&file));
    assert_eq!(cursor.seek(500).unwrap_err().to_string(), "the recording is damaged after 3 s");
    assert_eq!(cursor.seek(800).map(|()| cursor.position()), Ok(800));
}

#[test]
fn a_small_frame_cannot_ask_for_much_memory() {
    let mut file = file();
    let series =
        stretch::Series { object: NetId(1), form: 0, rows: 1 << 31, columns: vec![None; 2] };
    let model = &mut Default::default();
    let mut coder = coder::Coder::writing(model);
    stretch::Body { series: vec![series], guides: Vec::new() }.code(&mut coder, usize::MAX);
    let bomb = stretch::Stretch(5000, Tick(0), 1, Value::Bytes(coder.finish()));
    Frame::Keyframe.write(&crate::bytes::to_cbor(&bomb), &mut file);
    assert!(Cursor::new(tape(&file)).seek(5000).is_err());
}
