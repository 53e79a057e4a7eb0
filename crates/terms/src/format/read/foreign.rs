//! Recognises files that are saved in place of terms by mistake.

use arith::error::{Error, Result};

use super::{is_entry, plain};
use crate::format::checkpoint::Stage;

pub fn refuse(text: &str) -> Result<()> {
    let text = text.trim_start();
    let start = plain(&text[..text.floor_char_boundary(2000)]).trim_start().to_ascii_lowercase();
    let (what, help) = if start.starts_with("version https://git-lfs") {
        (
            "a Git LFS pointer, not the b-file itself",
            "in its checkout, run `git lfs fetch -X= -I=PATH` and then `git lfs checkout PATH`",
        )
    } else if start.starts_with('<') {
        (
            "an HTML page, not terms",
            "the download probably failed; download the file again and save it as plain text",
        )
    } else if matches!(Stage::of(&start), Some(Stage::Shard | Stage::PartialShard)) {
        ("a shard, with only some of the terms", "`seqgen merge` makes a b-file of all the shards")
    } else if is_entry(text) {
        ("an entry, not a b-file", "`seqgen bfile FILE` writes its terms as one")
    } else if start.starts_with("# oeis sequence") {
        ("an index of the whole OEIS", "copy out the terms of one sequence")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("this is {what}")).with_help(help))
}
