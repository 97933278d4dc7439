//! Text as editors really save it.

/// UTF-8, or UTF-16 with a byte order mark. The mark is left out.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&Vec::from_iter(rest.as_chunks().0.iter().copied().map(unit)))
            .map_err(|error| error.to_string())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(str::to_owned).map_err(|error| {
                let line =
                    rest[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count() + 1;
                format!("line {line} is not UTF-8 text")
            })
        }
    }
}
