//! Decodes text files in whichever encoding a text editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes a file by its byte-order mark, or else in its likeliest encoding, and makes every line
/// end in `\n`.
pub fn decode_text(bytes: &[u8]) -> Result<String, &'static str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err("it is not a text file, or it is UTF-16 without a byte-order mark");
    } else if is_damaged {
        return Err("some of its bytes are not text in its encoding");
    }
    // DOS editors end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The bytes for a new `text` of the file that was `saved`: UTF-8, with the same line ends, and with a
/// byte-order mark if it had UTF-8's.
pub fn resaved(text: &str, saved: &[u8]) -> Vec<u8> {
    const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
    let line_end = if saved.contains(&b'\r') { "\r\n" } else { "\n" };
    let mark = if saved.starts_with(UTF8_MARK) { UTF8_MARK } else { &[] };
    [mark, text.replace('\n', line_end).as_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

    fn wide(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn every_form_of_unicode_reads_the_same() {
        let marked = "\u{feff}(name: \"Zoë’s\")\r\n";
        let files = [
            "(name: \"Zoë’s\")\r\u{1a}".into(),
            marked.into(),
            wide(marked, u16::to_le_bytes),
            wide(marked, u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(decode_text(&file).as_deref(), Ok("(name: \"Zoë’s\")\n"));
        }
    }

    #[test]
    fn the_code_pages_of_windows_are_told_apart() {
        for (encoding, name) in [
            (WINDOWS_1252, "Zoë"),
            (WINDOWS_1252, "Jäger’s Café"),
            (WINDOWS_1251, "Охотник"),
            (WINDOWS_1250, "Myśliwy z Łodzi"),
            (WINDOWS_1253, "Κυνηγός"),
            (SHIFT_JIS, "ハンターの罠"),
            (GBK, "我的机器人"),
        ] {
            let text = format!("Behaviour(name: \"{name}\", version: 1)\n");
            assert_eq!(decode_text(&encoding.encode(&text).0), Ok(text));
        }
    }

    #[test]
    fn what_is_not_whole_text_is_refused() {
        let cause = |bytes: &[u8]| decode_text(bytes).unwrap_err();
        assert!(cause(b"\x89PNG\0\0").contains("not a text file"));
        assert!(cause(&wide("(name: \"A\")", u16::to_le_bytes)).contains("byte-order mark"));
        assert!(cause(b"\xef\xbb\xbf(name: \"Zo\xeb\")").contains("not text in its encoding"));
    }
}
