//! Mathematics as it is typeset, in Unicode or in LaTeX, turned into the plain notation.

use std::collections::HashSet;

use arith::error::Result;

use super::token::{Token, TokenKind};
use crate::library::constant_named;

const SIGNS: [(&str, &str); 24] = [
    ("∑", "Sum"),
    ("Σ", "Sum"),
    ("∏", "Product"),
    ("Π", "Product"),
    ("⌊", "floor("),
    ("⌋", ")"),
    ("⌈", "ceiling("),
    ("⌉", ")"),
    ("÷", "/"),
    ("⁄", "/"),
    ("∗", "*"),
    ("∤", "does not divide"),
    ("∈", "in"),
    ("∉", "is not in"),
    ("′", "'"),
    ("″", "''"),
    ("ω", "omega"),
    ("Ω", "bigomega"),
    ("ϕ", "phi"),
    ("Γ", "Gamma"),
    ("γ", "gamma"),
    ("ζ", "zeta"),
    ("ψ", "psi"),
    ("η", "eta"),
];

const FRACTIONS: [(char, &str); 6] = [
    ('½', "(1/2)"),
    ('⅓', "(1/3)"),
    ('⅔', "(2/3)"),
    ('¼', "(1/4)"),
    ('¾', "(3/4)"),
    ('⅛', "(1/8)"),
];

/// Raised or lowered characters, each above its plain form.
const RAISED: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐʲˣᵖᵈᵉ", "0123456789+-()nikmjxpde"];
const LOWERED: [&str; 2] = ["₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢₖₘⱼₓₚ", "0123456789+-=()nikmjxp"];

/// The commands of LaTeX that are not their own names, as `\log` and `\sigma` are.
const COMMANDS: [(&str, &str); 20] = [
    ("sum", "Sum"),
    ("prod", "Product"),
    ("lfloor", "floor("),
    ("lceil", "ceiling("),
    ("rfloor rceil", ")"),
    ("cdot times ast", "*"),
    ("div", "/"),
    ("le leq leqslant", "<="),
    ("ge geq geqslant", ">="),
    ("ne neq", "!="),
    ("equiv", "=="),
    ("mid", "|"),
    ("nmid", "does not divide"),
    ("bmod", "mod"),
    ("pm", "+-"),
    ("infty", "oo"),
    ("varphi", "phi"),
    ("dots ldots", ".."),
    ("to mapsto", "->"),
    ("left right big Big bigl bigr Bigl Bigr quad qquad displaystyle", ""),
];

/// The commands whose arguments are in braces, and what stands before, between and after those.
const WITH_ARGUMENTS: [(&str, &[&str]); 5] = [
    (r"\frac \dfrac \tfrac", &["((", ")/(", "))"]),
    (r"\binom \dbinom \tbinom", &["binomial(", ",", ")"]),
    (r"\sqrt", &["sqrt(", ")"]),
    (r"\pmod", &[" (mod ", ")"]),
    (r"\text \mbox \mathrm \operatorname", &["", ""]),
];

/// What typeset text stands for.
pub(super) enum Piece {
    Plain(String),
    /// The inside of a subscript.
    Lowered(String),
    /// A command that `rewrite` deals with.
    Command,
}

/// The piece at the start of `text`, and its bytes. `before` is the token that it follows.
pub(super) fn first_piece(text: &str, before: Option<&Token>) -> Option<(Piece, usize)> {
    let first = text.chars().next()?;
    let plain = |plain: &str, bytes| {
        let has_subscript = plain.ends_with(char::is_alphabetic) && text[bytes..].starts_with('_');
        // The name takes its subscript along, as in `\log_2` and `∑_{k=0}`.
        let rest = text[bytes..].find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let end = if has_subscript { rest.map_or(text.len(), |rest| bytes + rest) } else { bytes };
        Some((Piece::Plain(format!("{plain}{}", &text[bytes..end])), end))
    };
    if let Some((sign, meaning)) = SIGNS.iter().find(|(sign, _)| text.starts_with(sign)) {
        return plain(meaning, sign.len());
    }
    if let Some((_, value)) = FRACTIONS.iter().find(|(sign, _)| *sign == first) {
        // `2½` is a sum, not a product.
        let is_mixed = before.is_some_and(|token| token.kind == TokenKind::Number);
        return plain(value, first.len_utf8()).filter(|_| !is_mixed);
    }
    // The `!` of `n²!` would go into the exponent.
    if let Some((exponent, bytes)) = run_of(RAISED, text)
        .filter(|(_, bytes)| !text[*bytes..].starts_with('!') || text[*bytes..].starts_with("!="))
    {
        let is_of_function =
            before.is_some_and(|token| token.kind == TokenKind::Word && !token.is_letter());
        let is_bare = is_of_function
            && exponent.len() == 1
            && !text[bytes..].starts_with(char::is_alphanumeric);
        return Some((
            Piece::Plain(if is_bare { format!("^{exponent}") } else { format!("^({exponent})") }),
            bytes,
        ));
    }
    if let Some((subscript, bytes)) = run_of(LOWERED, text) {
        return Some((Piece::Lowered(subscript), bytes));
    }
    if first == '$' {
        return plain("", 1);
    }
    let rest = text.strip_prefix('\\')?;
    let name = &rest[..rest.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(rest.len())];
    let bytes = 1 + name.len() + if rest[name.len()..].starts_with(r"\limits") { 7 } else { 0 };
    let has = |names: &str, name: &str| names.split(' ').any(|known| known == name);
    match (name, rest.chars().next()?) {
        ("", '(' | ')' | '[' | ']' | ',' | ';' | '!' | ' ') => plain("", 2),
        ("", '{' | '}') => plain(&rest[..1], 2),
        ("", _) => None,
        _ if WITH_ARGUMENTS.iter().any(|(names, _)| has(names, &text[..bytes])) => {
            Some((Piece::Command, bytes))
        }
        _ => match COMMANDS.iter().find(|(names, _)| has(names, name)) {
            Some((_, meaning)) => plain(meaning, bytes),
            // A letter would pass for a variable.
            None => plain(name, bytes).filter(|_| name.len() > 1),
        },
    }
}

/// The plain form of the raised or lowered characters at the start of `text`, and their bytes.
fn run_of([typeset, plain]: [&str; 2], text: &str) -> Option<(String, usize)> {
    let plain_of =
        |it: char| Some((it, plain.chars().nth(typeset.chars().position(|known| known == it)?)?));
    let run = Vec::from_iter(text.chars().map_while(plain_of));
    let bytes = run.iter().map(|(it, _)| it.len_utf8()).sum();
    (bytes > 0).then(|| (run.iter().map(|(_, plain)| plain).collect(), bytes))
}

/// Writes out the commands that have arguments, and turns `a_n` and `a_{n-1}` into calls. `cut` gives
/// the tokens of plain text, at the place of another token.
pub(super) fn rewrite(
    tokens: Vec<Token>,
    cut: impl Fn(&str, &Token) -> Result<Vec<Token>>,
) -> Result<Vec<Token>> {
    let closing = closing_braces(&tokens);
    let has_indices = has_indices(&tokens, &closing);
    // `n_{2^n}` is no call, and would become a product.
    let alone = tokens.windows(2).filter(|pair| pair[0].is_letter() && !pair[1].is("("));
    let variables = HashSet::<_>::from_iter(alone.map(|pair| &*pair[0].text));
    let mut replacements: Vec<Option<String>> = vec![None; tokens.len()];
    for (at, token) in tokens.iter().enumerate() {
        if let Some((_, parts)) =
            WITH_ARGUMENTS.iter().find(|(names, _)| names.split(' ').any(|name| name == token.text))
        {
            replacements[at] = Some(format!("{}{}", joint(&tokens, at)?, parts[0]));
            let mut opening = at + 1;
            for part in &parts[1..] {
                let end = closing[opening]
                    .ok_or_else(|| token.span.error("the arguments of this command need braces"))?;
                (replacements[opening], replacements[end]) =
                    (Some(String::new()), Some((*part).into()));
                opening = end + 1;
            }
        } else if let Some((letter, index)) =
            subscripted(token).filter(|(letter, _)| has_indices && !variables.contains(letter))
        {
            let end = if index.is_empty() { closing[at + 1] } else { Some(at) };
            // `J_2(n)` is a call already.
            let Some(end) = end.filter(|&end| letter == "a" || !tokens[end + 1].is("(")) else {
                continue;
            };
            if index.is_empty() {
                replacements[at] = Some(letter.into());
                (replacements[at + 1], replacements[end]) = (Some("(".into()), Some(")".into()));
            } else {
                replacements[at] = Some(format!("{letter}({index})"));
            }
        }
    }
    let mut rewritten = Vec::new();
    for (token, replacement) in tokens.into_iter().zip(replacements) {
        match replacement {
            Some(text) => rewritten.extend(cut(&text, &token)?),
            None => rewritten.push(token),
        }
    }
    Ok(rewritten)
}

/// What has to stand before a fraction, so that its brackets do not make a call of `\pi \frac{n}{2}`.
fn joint(tokens: &[Token], at: usize) -> Result<&'static str> {
    let Some(before) = tokens[..at].last().filter(|_| tokens[at].text.ends_with("frac")) else {
        return Ok("");
    };
    let is_number =
        |distance| tokens.get(at + distance).is_some_and(|it: &Token| it.kind == TokenKind::Number);
    let is_exponent = at > 1 && tokens[at - 2].is("^");
    if before.kind == TokenKind::Number && is_number(2) && is_number(5) && !is_exponent {
        return Err(before
            .span
            .to(tokens[at].span)
            .error("this may be a product, or a mixed number"));
    }
    Ok(if constant_named(&before.text).is_some() && !is_exponent { "*" } else { "" })
}

/// Refuses `⌊x⌉`, which some write for the nearest integer.
pub(super) fn check_rounding(text: &str, tokens: &[Token]) -> Result<()> {
    let mut open = Vec::new();
    for token in tokens.iter().filter(|token| token.is_any(&["(", ")"])) {
        let written = &text[token.span.start..token.span.end];
        let kind = [["⌊", "⌋", "floor"], ["⌈", "⌉", "ceil"]]
            .iter()
            .position(|ends| ends.iter().any(|end| written.ends_with(end)));
        if token.is("(") {
            open.push(kind);
        } else if open.pop().is_some_and(|opened| opened != kind) {
            return Err(token.span.error("this does not match the bracket that it closes"));
        }
    }
    Ok(())
}

/// The letter and the index of `a_n`. The index is empty if braces are to follow.
fn subscripted(token: &Token) -> Option<(&str, &str)> {
    let is_index =
        |index: &str| index.len() <= 1 || index.bytes().all(|byte| byte.is_ascii_digit());
    token.text.split_once('_').filter(|(letter, index)| letter.len() == 1 && is_index(index))
}

/// Whether subscripts are indices in this statement. In any other, `x_1` is a name of its own.
fn has_indices(tokens: &[Token], closing: &[Option<usize>]) -> bool {
    let has_braces = tokens.iter().enumerate().any(|(at, token)| {
        subscripted(token).is_some_and(|(_, index)| {
            index.is_empty() && closing[at + 1].is_some_and(|end| !tokens[end + 1].is("("))
        })
    });
    let calls_a = tokens.windows(2).any(|pair| pair[0].text == "a" && pair[1].is("("));
    let defines_a_n = tokens.windows(2).any(|pair| pair[0].text == "a_n" && pair[1].is("="));
    has_braces || defines_a_n && !calls_a
}

/// For each `{`, where its `}` is. The last token, which ends the text, is neither.
fn closing_braces(tokens: &[Token]) -> Vec<Option<usize>> {
    let (mut closing, mut open) = (vec![None; tokens.len()], Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if token.is("{") {
            open.push(at);
        } else if token.is("}")
            && let Some(opening) = open.pop()
        {
            closing[opening] = Some(at);
        }
    }
    closing
}

#[cfg(test)]
mod tests {
    use terms::sequence::Paths;

    use crate::family::standalone;
    use crate::plan::testing::{formula, terms};

    #[test]
    fn typeset_statements_have_the_terms_of_their_plain_forms() {
        for (typeset, plain) in [
            ("a(n) = n² + 2ⁿ⁺¹ + 3n¹⁰", "n^2 + 2^(n+1) + 3*n^10"),
            ("a(n) = ⌊n ÷ 3⌋ + ⌈½n⌉", "floor(n/3) + ceiling(n/2)"),
            ("a(n) = ∑ₖ₌₀ⁿ k³ + ∏_{k=1..n} (k + 1)", "(n*(n+1)/2)^2 + (n+1)!"),
            ("a(n) = σ₂(n+1) + ω(n+1) + [3 ∤ n]", "sigma_2(n+1) + omega(n+1) + sign(n mod 3)"),
            ("a(n) = floor(99 sin²(n))", "floor(99*sin(n)^2)"),
            ("a₀ = 0, a₁ = 1, aₙ = aₙ₋₁ + aₙ₋₂", "Fibonacci(n)"),
            ("a_0 = 0, a_1 = 1, a_n = a_{n-1} + a_{n-2}", "Fibonacci(n)"),
            ("a_0 = 1, a_n = a_{n-1}(n + 1)", "(n+1)!"),
            (r"\lfloor \pi \frac{n}{2} \rfloor", "floor(Pi*n/2)"),
            ("a_n = n^2", "n^2"),
            (r"$a_n = \sum_{k=0}^n \binom{n}{k}^2$", "binomial(2n, n)"),
            (r"a_n = \frac{1}{n+1}\binom{2n}{n}", "Catalan(n)"),
            (r"a(n) = \left\lfloor \frac{n^{2}}{\sqrt{4}} \right\rfloor \cdot 3", "3*floor(n^2/2)"),
            (r"a(n) = \sum\limits_{d \mid n+1} \varphi(d) \text{ for } n \geq 0", "n + 1"),
            (r"Numbers k such that k \equiv 1 \pmod{4}", "4n + 1"),
            ("E.g.f. satisfies A′(x) = A(x), with A(0) = 1", "1"),
            ("a(n) = x_1*n where x_1 = 5", "5n"),
        ] {
            let [got, wanted] = [typeset, plain].map(|text| terms(&formula(text), 8, Paths::Plain));
            assert_eq!((got.len(), got), (8, wanted), "{typeset}");
        }
    }

    #[test]
    fn what_typesetting_leaves_unclear_is_refused() {
        for text in [
            "n_{2^n}",
            "⌊n/2⌉",
            "n²!",
            r"2\frac{1}{2} n",
            r"\lfloor 10 \cos 2\pi n \rfloor",
            "a(n) = 2½*n",
            r"a(n) = \frac12 n",
            r"a(n) = \sqrt[3]{n}",
            r"a(n) = {n \choose 2}",
            r"a(n) = \",
        ] {
            assert!(standalone(text, 0).is_err(), "{text}");
        }
    }
}
