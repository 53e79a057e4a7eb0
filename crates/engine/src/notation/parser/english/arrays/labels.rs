//! Where the values first appear, which picks one array of those that differ only in their labels.
//!
//! ```text
//! clause = ["new"] "values" [extent] "introduced" ("in" [extent] "order" [extent] | ...)
//!        | digit "appearing before" digits {"and" ...} "in row major order"
//!        | corner ["element"] amount | "starting with" amount | "containing" values
//! extent = interval | "0 upwards"
//! ```

use super::{Reader, all};

impl Reader {
    pub(super) fn introduced_values(&mut self) -> Option<String> {
        self.need("?new values")?;
        self.maybe(Self::extent);
        self.need("introduced")?;
        if !self.say("sequentially from 0") {
            self.need("in")?;
            self.maybe(Self::extent);
            self.say_any(&["row major ?sequential order", "?sequential order"]).then_some(())?;
            self.maybe(Self::extent);
        }
        (self.said.least == Some(0.into())).then_some(())?;
        self.limit_values(self.grid.size().plus(-1));
        let (greatest, elements) = (self.said.greatest.as_ref()?, self.grid.elements());
        Some(format!("(precedes({elements}, u - 1, u) = 1 for every u in 1..{greatest})"))
    }

    /// Words for all the values.
    fn extent(&mut self) -> Option<()> {
        if self.say("0 ?sequentially upwards") {
            return Some(());
        }
        let [least, greatest] = self.interval()?.map(Some);
        (least == self.said.least && greatest == self.said.greatest).then_some(())
    }

    /// "1 appearing before 2 3 and 4, and 2 appearing before 3 in row major order".
    pub(super) fn appearing_before(&mut self) -> Option<String> {
        let elements = self.grid.elements();
        let conditions = self.several("?, ?and", |reader| {
            let first = reader.numeral()?;
            reader.need("appearing before")?;
            let later =
                reader.several("?, ?and", |it| it.numeral().filter(|_| !it.hears("appearing")))?;
            Some(all(later
                .iter()
                .map(|later| format!("precedes({elements}, {first}, {later}) = 1"))))
        })?;
        self.need("in row major order").map(|()| all(conditions))
    }

    pub(super) fn corner(&mut self) -> Option<String> {
        let is_start = self.say("starting with");
        let is_first =
            self.pick(&[("?the upper|top left", true), ("?the lower|bottom right", false)]);
        let is_first = is_first.or((is_start && self.grid.rows.is_none()).then_some(true))?;
        self.say("?element|value|entry ?equal ?to");
        let value = self.amount()?;
        self.said.starts_at_zero |= is_first && value.literal() == Some(0);
        let last_row = self.grid.rows.clone().unwrap_or_default();
        let [row, column] =
            if is_first { [1.into(), 1.into()] } else { [last_row, self.grid.columns.clone()] };
        Some(format!("{} = {value}", self.grid.element(&row.bare(), &column.bare())))
    }

    /// "containing all values 0..3", "containing the value n+1".
    pub(super) fn contained_values(&mut self) -> Option<String> {
        let [least, greatest] = match self.following("containing the value", Self::amount) {
            Some(value) => [value.clone(), value],
            None => self.following("containing all values", Self::interval)?,
        };
        Some(format!("(u is in {} for every u in {least}..{greatest})", self.grid.elements()))
    }
}
