//! The latest lines that a program has printed.

use fyrox::core::parking_lot::Mutex;
use ringer_rules::printable;
use std::collections::VecDeque;
use std::io::Write;

const KEPT_LINES: usize = 200;
/// The rest of a longer line is dropped.
const LINE_BYTES: usize = 1000;

/// The two streams that a program prints to.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Errors,
}

#[derive(Default)]
struct Printed {
    lines: VecDeque<String>,
    /// The start of a line whose end has not come, for each stream.
    open: [Vec<u8>; 2],
}

/// The threads that read a program write to it, and the debugger reads it.
pub(super) struct Console {
    /// What goes before each line on standard error, if lines are copied there.
    echo: Option<String>,
    printed: Mutex<Printed>,
}

fn text_of(line: &[u8]) -> String {
    printable(&String::from_utf8_lossy(line).trim_end().replace('\t', "    "))
}

impl Console {
    pub fn new(echo: Option<String>) -> Self {
        Self { echo, printed: Mutex::default() }
    }

    pub fn write(&self, stream: Stream, bytes: &[u8]) {
        let mut echoed = String::new();
        let mut printed = self.printed.lock();
        let Printed { lines, open } = &mut *printed;
        let open = &mut open[stream as usize];
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            open.extend(part.iter().take(LINE_BYTES - open.len()));
            if part.ends_with(b"\n") {
                let line = text_of(&std::mem::take(open));
                echoed.extend(self.echo.iter().map(|name| format!("[{name}] {line}\n")));
                lines.push_back(line);
            }
        }
        lines.drain(..lines.len().saturating_sub(KEPT_LINES));
        drop(printed);
        if !echoed.is_empty() {
            // The match goes on if nobody reads the errors.
            let _ = std::io::stderr().write_all(echoed.as_bytes());
        }
    }

    /// Ends the line that a stream has begun, if any.
    pub fn end_line(&self, stream: Stream) {
        let is_open = !self.printed.lock().open[stream as usize].is_empty();
        if is_open {
            self.write(stream, b"\n");
        }
    }

    /// The lines, oldest first, with those that have not ended.
    pub fn lines(&self) -> Vec<String> {
        let printed = self.printed.lock();
        let open = printed.open.iter().filter(|it| !it.is_empty()).map(|it| text_of(it));
        printed.lines.iter().cloned().chain(open).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_a_bounded_tail_with_nothing_that_steers_a_terminal() {
        let console = Console::new(None);
        (0..500).for_each(|n| console.write(Stream::Errors, format!("{n}\r\n").as_bytes()));
        console.write(Stream::Errors, b"\x1b[2J\xff");
        console.write(Stream::Errors, &[b'x'; 5000]);
        let lines = console.lines();
        assert_eq!((lines.len(), &*lines[0], &*lines[199]), (201, "300", "499"));
        assert!(lines[200].starts_with("\u{fffd}[2J\u{fffd}x"));
        assert_eq!(lines[200].chars().count(), LINE_BYTES);
    }
}
