//! Numbers that belong to a place.
//!
//! ```text
//! value     = term {("plus" | "minus") term} ["mod" amount]
//! term      = ["the" | "its"] (amount ["times" term] | statistic) ["of" scope]
//! statistic = [part] measure | measure ["mod" amount] ["of"] members | "number of" countable
//!           | "sum of" term "and" term | "trace" | "determinant" | "sum of elements above it" | ...
//! members   = part | neighbors | "edge sums" | ("squares of" | "absolute values of") members | ...
//! part      = "diagonal" | "antidiagonal" | "central row" | "central column"
//! countable = "distinct" members | "clockwise edge increases" | "equal edges" | digit | ...
//! ```

use super::Reader;
use super::grid::CELL;
use super::heading::ELEMENTS;

/// Each with `#` for a list.
const MEASURES: [(&str, &str); 8] = [
    ("sum|sums", "sum(#)"),
    ("product|products", "product(#)"),
    ("maximum|maximums|max", "max(#)"),
    ("minimum|minimums|min", "min(#)"),
    ("upper median", "uppermedian(#)"),
    ("lower median", "lowermedian(#)"),
    ("median|medians", "median(#)"),
    ("average|mean", "mean(#)"),
];

const BY_SIZE: [&str; 4] =
    ["min(@cells)", "lowermedian(@cells)", "uppermedian(@cells)", "max(@cells)"];

const PARTS: [(&str, &str); 6] = [
    ("?main diagonal", "@diagonal"),
    ("nw ?+|to se diagonal", "@diagonal"),
    ("antidiagonal", "@antidiagonal"),
    ("ne ?+|to sw antidiagonal", "@antidiagonal"),
    ("central row", "@middlerow"),
    ("central column", "@middlecolumn"),
];

const OF_A_BLOCK: [(&str, &str); 6] = [
    ("trace|traces", "sum(@diagonal)"),
    ("determinant|determinants", "@determinant"),
    ("permanent|permanents", "permanent(@rows)"),
    ("sum of the upper and lower median ?values", "(uppermedian(@cells) + lowermedian(@cells))"),
    (
        "difference of the upper and lower median ?values",
        "(uppermedian(@cells) - lowermedian(@cells))",
    ),
    ("ne sw antidiagonal difference", "(first(@antidiagonal) - last(@antidiagonal))"),
];

const OF_AN_ELEMENT: [(&str, &str); 3] = [
    ("itself", CELL),
    ("city block distance from the upper left", "(i + j - 2)"),
    ("king move distance from the upper left", "(max(i, j) - 1)"),
];

/// The elements that come before one along a line.
const EARLIER: [(&str, &str); 4] = [
    ("to its left", "[M[i][u] : u in 1..j-1]"),
    ("above it", "[M[u][j] : u in 1..i-1]"),
    ("diagonally to its northwest", "[M[i-j+u][u] : u in max(1, j-i+1)..j-1]"),
    ("antidiagonally to its northeast", "[M[i+j-u][u] : u in j+1..min(length(M[1]), i+j-1)]"),
];

const LISTS: [(&str, &str); 3] = [
    ("clockwise edge differences", "differences(@circuit)"),
    ("edge sums", "pairsums(@circuit)"),
    ("elements|entries|values|terms", "@cells"),
];

/// Lists of differences whose signs the words leave open.
const UNSIGNED_LISTS: [(&str, &str); 2] = [
    ("?all ?four edge differences", "differences(@circuit)"),
    ("?all ?six edge and diagonal differences", "alldifferences(@cells)"),
];

/// Each is how many of a list pass a test.
const COUNTABLES: [(&str, (&str, &str)); 6] = [
    ("clockwise ?edge increase|increases", ("differences(@circuit)", "> 0")),
    ("counterclockwise ?edge increase|increases", ("differences(@circuit)", "< 0")),
    ("equal edge|edges", ("differences(@circuit)", "= 0")),
    ("unequal edge|edges", ("differences(@circuit)", "!= 0")),
    ("downstep|downsteps|decreases", ("differences(@cells)", "< 0")),
    ("upstep|upsteps|increases", ("differences(@cells)", "> 0")),
];

impl Reader {
    pub(super) fn value(&mut self) -> Option<String> {
        let first = self.term()?;
        self.value_from(first)
    }

    /// The rest of a value, after its first term.
    pub(super) fn value_from(&mut self, mut value: String) -> Option<String> {
        while let Some((sign, term)) =
            self.maybe(|it| Some((it.pick(&[("plus", "+"), ("minus|less", "-")])?, it.term()?)))
        {
            value = format!("({value} {sign} {term})");
        }
        // "Equal to 1 mod 3" is a congruence, which the comparison reads.
        let modulus = self.maybe(|it| it.modulus().filter(|_| value.contains(['@', 'M', 'i'])));
        Some(modulus.map_or(value.clone(), |modulus| format!("({value} mod {modulus})")))
    }

    fn term(&mut self) -> Option<String> {
        self.say("the|its|a|an");
        let term = self.first_of(&[
            Self::pair_of_measures,
            Self::multiple,
            |reader| reader.pick(&OF_A_BLOCK).map(String::from),
            |reader| {
                reader.pick(&OF_AN_ELEMENT).filter(|_| reader.is_about_elements()).map(String::from)
            },
            |reader| Some(format!("abs({})", reader.following("absolute value of", Self::term)?)),
            |reader| reader.number_of_neighbors().map(|(count, _)| count),
            |reader| reader.following("number of", Self::countable),
            Self::absolute_difference,
            Self::sum_or_difference,
            Self::measure_of_part,
            Self::measure_of_members,
        ])?;
        self.later_scope();
        Some(term)
    }

    fn multiple(&mut self) -> Option<String> {
        if let Some(term) = self.following("twice", Self::term) {
            return Some(format!("(2*{term})"));
        }
        let amount = self.amount()?;
        let term = self.following("times|*", Self::term);
        Some(term.map_or(amount.to_string(), |term| format!("({amount}*{term})")))
    }

    pub(super) fn measure(&mut self) -> Option<&'static str> {
        self.pick(&MEASURES)
    }

    pub(super) fn part(&mut self) -> Option<&'static str> {
        self.pick(&PARTS)
    }

    /// Of the two elements on a diagonal.
    fn absolute_difference(&mut self) -> Option<String> {
        let part = self.following("absolute difference of its|the", Self::part)?;
        (self.say("elements") && self.place_size()? == 4)
            .then(|| format!("abs(first({part}) - last({part}))"))
    }

    /// "the sum of the maximum and minimum".
    fn sum_or_difference(&mut self) -> Option<String> {
        let sign = self.pick(&[("sum of", "+"), ("difference of|between", "-")])?;
        let (first, second) = (self.term()?, self.following("and", Self::term)?);
        // A difference has no stated sign, so it has to be one that is never negative.
        let rank = |value: &str| BY_SIZE.iter().position(|it| *it == value);
        let is_ordered =
            rank(&first).zip(rank(&second)).is_some_and(|(first, second)| first > second);
        (sign == "+" || is_ordered).then(|| format!("({first} {sign} {second})"))
    }

    /// "the sum of the two medians of the central row and column".
    fn pair_of_measures(&mut self) -> Option<String> {
        self.say_any(&["sum of the ?two", "two"]).then_some(())?;
        let measure = self.measure()?;
        let first = self.following("of the", Self::part)?;
        let second = self.following("and ?the", |reader| {
            let other = [("column", "@middlecolumn"), ("row", "@middlerow")];
            reader.part().or_else(|| reader.pick(&other).filter(|_| first.starts_with("@middle")))
        })?;
        Some(format!("({} + {})", measure.replace('#', first), measure.replace('#', second)))
    }

    /// "diagonal sum", "diagonal minus antidiagonal sum".
    fn measure_of_part(&mut self) -> Option<String> {
        let parts = self.several("minus", Self::part)?;
        let measure = self.measure()?;
        let measured = Vec::from_iter(parts.iter().map(|part| measure.replace('#', part)));
        Some(format!("({})", measured.join(" - ")))
    }

    fn measure_of_members(&mut self) -> Option<String> {
        let (modulus, measure) = (self.modulus(), self.measure()?);
        let modulus = modulus.or_else(|| self.maybe(|it| it.modulus().filter(|_| it.hears("of"))));
        let members = self.following("?value ?of", Self::members).or_else(|| {
            self.say("value|element");
            (!self.is_about_elements()).then(|| "@cells".into())
        })?;
        let value = measure.replace('#', &members);
        Some(modulus.map_or(value.clone(), |modulus| format!("({value} mod {modulus})")))
    }

    pub(super) fn members(&mut self) -> Option<String> {
        self.say("the|its");
        if self.is_about_elements() {
            let earlier = self
                .following("elements", |it| it.pick(&EARLIER).filter(|_| it.grid.rows.is_some()));
            return earlier.map(String::from).or_else(|| self.neighboring_elements());
        }
        if let Some(image) =
            self.pick(&[("squares of ?the|its", "#^2"), ("absolute values of ?the|its", "abs(#)")])
        {
            let list = self
                .pick(&UNSIGNED_LISTS)
                .map(String::from)
                .or_else(|| self.maybe(Self::members))?;
            let member = self.variable();
            return Some(format!("[{} : {member} in {list}]", image.replace('#', &member)));
        }
        let part = self.part().inspect(|_| _ = self.say(ELEMENTS));
        part.or_else(|| self.pick(&LISTS)).map(String::from)
    }

    /// How many there are of what a plural names.
    pub(super) fn countable(&mut self) -> Option<String> {
        if self.say("distinct|different") {
            let members = if self.say("value") { "@cells".into() } else { self.members()? };
            return Some(format!("length(distinct({members}))"));
        }
        if let Some((list, test)) = self.pick(&COUNTABLES) {
            let member = self.variable();
            return Some(format!("(Sum_{{{member} in {list}}} [{member} {test}])"));
        }
        if self.say("equal") {
            let places = self.maybe(Self::subblocks);
            if let Some(places) = places {
                let scope =
                    super::scope::Scope { quantity: super::quantity::Quantity::Every, places };
                self.said.scope.replace(scope).is_none().then_some(())?;
            }
            self.need("diagonal pairs and equal antidiagonal pairs")?;
            return (self.place_size()? == 4).then(|| "([@0 = @3] + [@1 = @2])".into());
        }
        Some(format!("count(@cells, {})", self.digit()?))
    }
}
