//! Text as editors really save it.

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and makes every line end in `\n`.
/// Other bytes are read as Windows-1252, which is what old editors call ANSI.
pub fn decode_text(bytes: &[u8]) -> Result<String, &'static str> {
    // Without a mark, UTF-16 shows in the zero byte of the first character, which is ASCII in
    // every format read here.
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=0x7f, 0, ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=0x7f, ..] => utf16(rest, u16::from_be_bytes)?,
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| windows_1252(byte)).collect(),
        },
    };
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\0') {
        return Err("it is not a text file");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, &'static str> {
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16(&units).ok().filter(|_| rest.is_empty()).ok_or("its UTF-16 text is damaged")
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(char::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_the_same() {
        let saved = "(name: \"Zoë’s\")\r\n";
        let wide = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{saved}").encode_utf16().flat_map(unit).collect()
        };
        let files = [
            saved.as_bytes().to_vec(),
            format!("\u{feff}{saved}").into_bytes(),
            wide("\u{feff}", u16::to_le_bytes),
            wide("\u{feff}", u16::to_be_bytes),
            wide("", u16::to_le_bytes),
            wide("", u16::to_be_bytes),
            b"(name: \"Zo\xeb\x92s\")\r".to_vec(),
        ];
        for file in files {
            assert_eq!(decode_text(&file).as_deref(), Ok("(name: \"Zoë’s\")\n"));
        }
        assert_eq!(decode_text(b"\x89PNG\0\0"), Err("it is not a text file"));
    }
}
