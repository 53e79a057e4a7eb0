//! What a b-file adds to the terms that the OEIS has.

use terms::format::entry::{BFileLink, Entry};
use terms::sequence::{Listed, Sequence};
use terms::text::counted;

pub struct Novelty {
    /// The b-file that the entry has now.
    pub earlier: Option<Earlier>,
    /// Whether the new b-file is of any use to the OEIS.
    pub is_wanted: bool,
    /// Whether the OEIS has more terms than these.
    pub is_outdone: bool,
    pub warnings: Vec<String>,
}

pub struct Earlier {
    pub link: Option<BFileLink>,
    /// Its number of terms, if the file or its link tells; the greater, if both do.
    pub count: Option<u64>,
}

impl Novelty {
    /// `at_hand` is the number of terms in the published b-file; `shift` is what renumbering added.
    pub fn of(terms: &Listed, shift: i128, entry: Option<&Entry>, at_hand: Option<u64>) -> Self {
        let (offset, mut warnings) = (terms.shape().offset, Vec::new());
        let link = entry.and_then(Entry::bfile_link);
        let linked = link.as_ref().and_then(|link| link.count(&terms.shape()));
        if let Some((file, link)) = at_hand.zip(linked).filter(|(file, link)| file != link) {
            warnings.push(format!(
                "the b-file at hand has {}, but the entry links to one of {link}",
                counted(file, "term")
            ));
        }
        let earlier = (link.is_some() || at_hand.is_some())
            .then(|| Earlier { link, count: linked.max(at_hand) });
        let is_unknown = earlier.as_ref().is_some_and(|earlier| earlier.count.is_none());
        if is_unknown {
            warnings.push("the link does not say how long the earlier b-file is; make sure that this one is longer".into());
        }

        let old_offset = entry.map_or(offset, |entry| entry.terms.shape().offset);
        let prepended = if shift == 0 { old_offset.abs_diff(offset) } else { 0 };
        let published = linked.max(at_hand).max(entry.map(|entry| entry.terms.count()));
        let published = published.map(|count| count.saturating_add(prepended));
        let may_be_as_long = old_offset != offset || shift != 0 || earlier.is_none();
        let too_many = published
            .filter(|&count| count > terms.count() || count == terms.count() && !may_be_as_long);
        if let Some(count) = too_many {
            warnings.push(format!(
                "no b-file was written: the OEIS has {} already; --terms asks for more",
                counted(count, "term")
            ));
        }
        let is_outdone = published.is_some_and(|count| count > terms.count());
        Self { earlier, is_wanted: too_many.is_none(), is_outdone, warnings }
    }
}
