//! Why some bytes are not text that can be read.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("it is a .{0} archive: unpack it first")]
    Archive(&'static str),
    #[error("it is a formatted document (.{0}): save it as plain text")]
    Document(&'static str),
    #[error("it is a .{0} file, not text")]
    Foreign(&'static str),
    #[error("it holds zero bytes, so it is not text, or it is damaged or partly in UTF-16")]
    Zeros,
    #[error(
        "it mixes UTF-16 with another encoding, as when two files are joined: save each as UTF-8 first"
    )]
    PartlyUtf16,
    #[error(
        "it mixes encodings (line {utf8} is UTF-8, and line {other} is not): save all of it as UTF-8, or name one encoding with --encoding"
    )]
    Mixed { utf8: usize, other: usize },
    #[error(
        "it begins in {0} and goes on in another encoding: save all of it as UTF-8, or name one encoding with --encoding"
    )]
    NotAllIn(&'static str),
}

/// Refuses a file that starts as another kind does, by the signatures that `infer` knows.
pub fn check_kind(start: &[u8]) -> Result<(), TextError> {
    let Some(ending) = infer::get(start).map(|kind| kind.extension()) else { return Ok(()) };
    // Some signatures are as short as `BM`, with which a title may start too.
    let is_binary = start.iter().any(|&byte| byte < b'\t');
    match ending {
        "rtf" | "pdf" | "ps" | "html" | "xml" | "doc" | "docx" | "odt" => {
            Err(TextError::Document(ending))
        }
        _ if !is_binary => Ok(()),
        "7z" | "rar" | "tar" | "lz4" | "lz" | "Z" | "cab" | "bz3" | "zip" | "gz" | "bz2" | "xz"
        | "zst" => Err(TextError::Archive(ending)),
        _ => Err(TextError::Foreign(ending)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_kinds_are_named_and_a_title_is_none_of_them() {
        assert_eq!(check_kind(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(TextError::Foreign("png")));
        assert_eq!(check_kind(br"{\rtf1\ansi 1. e4}"), Err(TextError::Document("rtf")));
        assert_eq!(check_kind(b"7z\xbc\xaf\x27\x1c\0\x04"), Err(TextError::Archive("7z")));
        for title in ["BMW Open", "MZ's games", "The free day of the tournament"] {
            assert_eq!(check_kind(title.as_bytes()), Ok(()));
        }
    }
}
