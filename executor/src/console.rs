//! The orders that are typed or piped to `ringer server`.

use std::io::{BufRead, Read};
use std::sync::mpsc::Sender;
use std::time::Duration;

const MAX_ORDER_BYTES: u64 = 4096;
/// Between tries to read a standard input that has nothing to give.
const PAUSE: Duration = Duration::from_millis(200);

/// Reads for as long as the server runs. Neither an end nor an error is final: a named pipe ends
/// after each writer, and a terminal fails while the server is in the background.
pub fn read_orders(orders: &Sender<String>) {
    let mut input = std::io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let _ = input.by_ref().take(MAX_ORDER_BYTES + 1).read_until(b'\n', &mut line);
        if line.is_empty() {
            std::thread::sleep(PAUSE);
        } else if line.len() as u64 > MAX_ORDER_BYTES && !line.ends_with(b"\n") {
            ringer_game::print_line(&format!("an order has at most {MAX_ORDER_BYTES} bytes"));
            let _ = input.skip_until(b'\n');
        } else if orders.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
            return;
        }
    }
}
