//! A line exactly as the OEIS wants it.

/// The index and the term of a line that has no fault.
pub fn strict_parts(bytes: &[u8]) -> Option<(i64, &str)> {
    let is_strict = |integer: &[u8]| match integer {
        b"0" => true,
        [b'-', b'1'..=b'9', rest @ ..] | [b'1'..=b'9', rest @ ..] => {
            rest.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    let space = bytes.iter().position(|&byte| byte == b' ')?;
    let text = str::from_utf8(bytes)
        .ok()
        .filter(|_| is_strict(&bytes[..space]) && is_strict(&bytes[space + 1..]))?;
    Some((text[..space].parse().ok()?, &text[space + 1..]))
}
