//! A statement without its title, or without what only says it again: "A Beatty sequence: a(n) = ...",
//! "...; also Sum_{k=1..n} k", "...; complement of A001950".
//!
//! These readings are tried only when the whole statement is refused, and the user is told what was
//! left out. Words that might narrow or change the sequence are never left out.

use std::iter::once;
use std::ops::Range;

use super::token::{Token, TokenKind};

/// Finding a gloss takes quadratic time. The longest names in the OEIS have about 300 tokens.
pub const MOST_TOKENS: usize = 1000;

/// Enough for a title and several remarks; each reading takes a parse.
const MOST_READINGS: usize = 12;

const CHANGING: &str = "absolute after and before but by case cubed deleted divided doubled halved minus multiplied negated plus reversed squared times written dropping duplicates except excluding \
    for from if ignoring including mod modulo no not omitted omitting only or order otherwise \
    prefixed prepended preceded read removed repeated shifted signed sorted starting starts unless \
    unsigned when where with without zero zeros";

const NARROWING: &str = "each every except excluding omitted omitting only removed";

/// A title with one of these says what to do with the formula after it.
const OF_THE_FORMULA: &str = "alternating interleave interleaved interleaving list pairs quadruples triples antidiagonals array coefficients denominator denominators expansion \
    form g.f. e.g.f. o.g.f. mod modulo numerator numerators read rows table triangle triangular";

/// So does a title of two words with one of these, unless a rule for a(n) follows.
const OPERATIONS: &str =
    "absolute base complement inverse reversed signed sorted sums transpose unsigned";

/// A title with one of these is a part of the definition.
const OF_A_DEFINITION: &str = "if for let where when define conjecture conjectured conjecturally";

/// A title with one of these does not say that the formula gives the terms.
const OF_A_DOUBT: &str = "apparently approximately asymptotically bound conjectures empirical empirically estimate probably";

/// A closing remark with one of these speaks of what stands before it, and may change that.
const OF_THE_REST: &str =
    "above gives it its list lists result results sequence that their them these this those";

/// The words that start a remark at the end.
const RESTATEMENTS: [&str; 13] = [
    "a . k . a",
    "also",
    "cf",
    "see",
    "i . e",
    "that is",
    "equivalently",
    "or equivalently",
    "or , equivalently",
    "complement of",
    "alternatively",
    "in other words",
    "same as",
];

/// The words that start a remark on another sequence, if an A-number follows.
const POINTERS: [&str; 12] = [
    "related to",
    "based on",
    "signed version of",
    "unsigned version of",
    "inverse array",
    "row sums",
    "denominator",
    "denominators",
    "numerator",
    "numerators",
    "bisection of",
    "a bisection of",
];

/// The words that start a second definition.
const HEADS: [&str; 5] = [
    "riordan",
    "multiplicative with",
    "fully multiplicative with",
    "completely multiplicative with",
    "totally multiplicative with",
];

pub fn may_change_meaning(token: &Token) -> bool {
    token.is_among(CHANGING)
}

pub fn text_of(tokens: &[Token]) -> String {
    let spaced =
        tokens.iter().map(|it| format!("{}{}", if it.follows_space { " " } else { "" }, it.text));
    String::from_iter(spaced).trim_matches([' ', ',', ';', ':', '.', '=']).into()
}

/// Each shorter form of the statement, with the text that it lacks. The longest come first.
pub(super) fn abridgements(tokens: &[Token]) -> impl Iterator<Item = (Vec<Token>, Vec<String>)> {
    let (end, outer) = (tokens.len() - 1, outside_brackets(tokens));
    let titles = outer.iter().filter(|&&at| is_title(tokens, at)).map(|at| 0..at + 1).take(2);
    // "...; or the odd part of n" may be read where the words before it are not.
    let is_other = |at: &&usize| {
        tokens[**at].is(";")
            && tokens[**at + 1].is_any(&["or", "equivalently"])
            && !has_rule(&tokens[..**at])
            && tokens
                .get(**at + 2)
                .is_some_and(|it| is_word(it) || it.is_any(&["the", "sum", "odd"]))
    };
    // "Trisection a(n) = ...".
    let is_noun = |at: &usize| {
        tokens[*at].text.to_lowercase().ends_with("section")
            && starts_with(&tokens[at + 1..], "a ( n ) =")
    };
    let titles = titles.chain((0..end.min(2)).find(is_noun).map(|at| 0..at + 1));
    let titles = titles.chain(outer.iter().filter(is_other).map(|at| 0..at + 2));
    let tails = Vec::from_iter(
        outer.iter().rev().filter(|&&at| is_tail(tokens, at, &outer)).map(|&at| at..end),
    );
    let tails =
        Vec::from_iter(last_brackets(tokens, &outer).map(|at| at..end).into_iter().chain(tails));
    let mut cuts = Vec::<Vec<Range<usize>>>::new();
    for title in once(0..0).chain(titles) {
        let later = tails.iter().filter(|tail| tail.start > title.end).cloned();
        cuts.extend(once(end..end).chain(later).map(|tail| vec![title.clone(), tail]));
        cuts.extend(first_side(tokens, title.end, &outer).map(|side| vec![title, side]));
    }
    cuts.into_iter().skip(1).take(MOST_READINGS).map(|cuts| {
        let kept =
            tokens.iter().enumerate().filter(|(at, _)| !cuts.iter().any(|cut| cut.contains(at)));
        let glosses =
            cuts.iter().filter(|cut| !cut.is_empty()).map(|cut| text_of(&tokens[cut.clone()]));
        (kept.map(|(_, token)| token.clone()).collect(), glosses.collect())
    })
}

fn outside_brackets(tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0;
    let is_outside = |&at: &usize| {
        depth += i32::from(tokens[at].is_any(&["(", "[", "{"]))
            - i32::from(tokens[at].is_any(&[")", "]", "}"]));
        depth == 0
    };
    (0..tokens.len() - 1).filter(is_outside).collect()
}

fn starts_with(tokens: &[Token], words: &str) -> bool {
    words.split(' ').enumerate().all(|(at, word)| tokens.get(at).is_some_and(|it| it.is(word)))
}

/// Whether the tokens start like the head of a set.
fn is_set(tokens: &[Token]) -> bool {
    tokens.iter().take(2).any(|it| it.is_any(&["numbers", "integers", "primes", "semiprimes"]))
}

fn is_word(token: &Token) -> bool {
    token.kind == TokenKind::Word && token.text.len() > 3 && !token.is_oeis_id()
}

fn has_words(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| {
        is_word(&pair[0]) && (!pair[1].is_any(&["(", "{", "["]) || pair[1].follows_space)
    })
}

fn has_rule(tokens: &[Token]) -> bool {
    let has_side = |at: usize| tokens[at..].iter().take(12).any(|it| it.is_any(&["=", "is"]));
    (0..tokens.len()).any(|at| starts_with(&tokens[at..], "a (") && has_side(at))
}

/// Whether the tokens before the colon or the full stop at `at` only name the sequence.
fn is_title(tokens: &[Token], at: usize) -> bool {
    let (title, rest) = (&tokens[..at], &tokens[at + 1..]);
    let is_rule = has_rule(rest) || rest.first().is_some_and(|it| it.text.ends_with("g.f."));
    let points_ahead = title.iter().any(|it| it.is_any(&["following", "this", "these", "period"]))
        && !(has_rule(rest) && title.iter().any(|it| it.is("period")))
        || starts_with(title, "in")
        || title.windows(3).any(|it| starts_with(it, "in the sequence"))
        || rest.len() <= 3 && rest[0].is_oeis_id();
    if points_ahead || title.iter().any(|it| it.is_among(OF_A_DOUBT)) {
        return false;
    }
    let is_complete = title.last().is_some_and(|last| !last.is_keyword());
    let has_any = |words| title.iter().any(|it| it.is_among(words));
    let is_end =
        tokens[at].is(":") && !rest[0].is("=") || tokens[at].is_any(&[".", ";"]) && is_rule;
    if tokens[at].is(";") && is_set(rest) && !has_rule(title) {
        return true;
    }
    // In "Triangular numbers: ...", the word is no head of a table.
    let is_about_numbers =
        title.windows(2).any(|it| it[0].is("triangular") && it[1].text.starts_with("number"));
    is_end
        && has_words(&tokens[..=at])
        && !has_rule(title)
        && !title.iter().any(|it| it.is("=") && !is_rule)
        && !(has_any(OF_A_DEFINITION)
            && title
                .iter()
                .any(|it| it.is_comparison() || it.is("let") || it.text.starts_with("Conj")))
        && (is_complete
            && (starts_with(rest, "T ( n , k ) =")
                || !has_any("differences half partial transform twice"))
            && !(title.len() <= 2 && has_any(OPERATIONS))
            && (!has_any(OF_THE_FORMULA) || is_about_numbers)
            || is_rule && !has_any("mod modulo numerator numerators denominator denominators"))
}

/// Whether all from the token at `at` on says the same again, or only points elsewhere.
fn is_tail(tokens: &[Token], at: usize, outer: &[usize]) -> bool {
    let (mark, rest) = (&tokens[at], &tokens[at + 1..]);
    let later = || outer.iter().filter(|&&it| it > at).map(|&it| &tokens[it]);
    // Given terms may belong to the part that is kept.
    let gives_terms = rest
        .windows(5)
        .any(|it| starts_with(it, "a (") && it[2].kind == TokenKind::Number && it[4].is("="));
    if rest.len() < 3 || gives_terms || rest.iter().any(|it| it.is_among(NARROWING)) {
        return false;
    }
    let is_harmless = || {
        !later().any(|it| may_change_meaning(it) || it.is_comparison() || it.is_among(OF_THE_REST))
    };
    let follows_entry = at > 0 && tokens[at - 1].is_oeis_id()
        || matches!(&tokens[..at], [.., entry, opening, index, _] if entry.is_oeis_id() && opening.is("(") && index.is_letter());
    // In "Numbers k such that C; also D", D may be a further condition.
    let is_condition = starts_with(rest, "also")
        && !has_rule(tokens)
        && (!is_word(&rest[1]) && !rest[1].is("the")
            || later().any(|it| it.is_comparison() || it.is("is")))
        && !is_set(&rest[1..]);
    // In "X, i.e., Y, plus 1", the statement goes on after the remark.
    let goes_on = outer.iter().any(|&it| {
        it > at + 5
            && tokens[it].is(",")
            && (may_change_meaning(&tokens[it + 1])
                || tokens[it + 1].is_any(&["that", "which", "whose"]))
            && !tokens[it + 1].is_any(&["where", "with", "for"])
    });
    let words = || rest.iter().filter(|it| it.kind != TokenKind::End && !it.is("."));
    let is_pointer = rest[0].kind == TokenKind::Word
        && rest[0].text.len() > 2
        && !rest[0].is_keyword()
        && !rest[0].is_oeis_id()
        && words().next_back().is_some_and(Token::is_oeis_id)
        && words().all(|it| {
            it.kind == TokenKind::Word
                && !it.is_among(OF_THE_REST)
                && (!may_change_meaning(it) || it.is("for"))
        });
    let is_restatement = RESTATEMENTS.iter().any(|words| starts_with(rest, words));
    if is_second_statement(&tokens[..at], mark, rest) {
        return true;
    }
    match &*mark.text {
        "," | ";" | "." if is_restatement && !is_condition && !goes_on => {
            !starts_with(rest, "also") || !mark.is(",") || has_rule(&tokens[..at])
        }
        ";" if is_set(rest) && is_set(tokens) => true,
        ";" if starts_with(rest, "or") => {
            !later().any(|it| it.is_any(&["if", "when", "otherwise"]))
        }
        // "Row sums of A007318."
        "," | ";" | "." if has_rule(&tokens[..at]) && is_pointer => true,
        // "Generalized Catalan numbers."
        ";" | "." => {
            let last = rest.iter().rfind(|it| it.kind == TokenKind::Word);
            is_word(&rest[0])
                && is_harmless()
                && last.is_some_and(|it| it.is_oeis_id() || it.is_any(&["numbers", "sequence"]))
        }
        "," | ":" if follows_entry && !tokens.windows(2).any(|it| starts_with(it, "a (")) => {
            !may_change_meaning(&rest[0])
                && (mark.is(":")
                    || ["number of", "the number of", "sum of", "the sum of"]
                        .iter()
                        .any(|it| starts_with(rest, it))
                        && later().any(|it| it.is("n"))
                        && !later().any(|it| it.is_any(&[",", "terms", "first"]))
                    || !later().any(|it| {
                        it.is_comparison()
                            || it.is_any(&["starting", "from", "mod", "omitted", "removed", "only"])
                    }))
        }
        "," => {
            (starts_with(rest, "the")
                && rest.iter().any(|it| it.is_any(&["of", "numbers", "function", "th"]))
                || rest[0].is_oeis_id() && rest.len() == 3)
                && is_harmless()
        }
        "=" => {
            let earlier = outer.iter().rev().filter(|&&it| it < at).map(|&it| &tokens[it]);
            let last_mark = earlier.into_iter().find(|it| {
                it.is_any(&["=", ",", ";", "if", "for", "that", "which", "whose", "with", "where"])
            });
            let cites = rest.iter().any(Token::is_oeis_id);
            let is_second_source = |mark: &&Token| mark.is("with") && tokens[0].is("convolution");
            let is_further_side = match last_mark.filter(|mark| !is_second_source(mark)) {
                Some(mark) => {
                    mark.is("=")
                        && (has_rule(&tokens[..=at])
                            || tokens[..at].iter().any(|it| it.is("where")))
                        && (cites || has_words(rest))
                }
                None => {
                    !has_rule(&tokens[..=at])
                        && (tokens[..at].iter().any(|it| it.is("of")) && (cites || follows_entry)
                            || tokens[0].is("triangle") && is_product_of_entries(rest))
                }
            };
            is_further_side
                && !later().any(|it| it.is_any(&[",", ";", "if", "for", "otherwise"]))
                && !rest.windows(2).any(|it| starts_with(it, "a ("))
        }
        _ => false,
    }
}

/// Whether `rest` stands by itself: it names a related entry, or defines the sequence again.
fn is_second_statement(kept: &[Token], mark: &Token, rest: &[Token]) -> bool {
    let starts = |all: &[&str]| all.iter().any(|words| starts_with(rest, words));
    let last = rest.iter().rfind(|it| it.kind != TokenKind::End && !it.is("."));
    let cites = last.is_some_and(Token::is_oeis_id);
    if rest.iter().any(|it| it.is_among(OF_THE_REST)) {
        return false;
    }
    // "Numerators of A001008" would be the definition, after a title or a series.
    let is_pointer = starts(&POINTERS)
        && cites
        && !rest.iter().skip(1).any(may_change_meaning)
        && (!rest[1].is("of") || rest[0].is("bisection"));
    let is_derived = !has_rule(kept)
        && kept.iter().take(4).any(|it| it.is_any(&["transform", "inverse", "convolution"]));
    let is_transform = rest.len() <= 7 && cites && rest.iter().any(|it| it.is("transform"));
    match &*mark.text {
        "," => is_pointer,
        ";" | "." => is_pointer || starts(&HEADS) && kept.iter().any(Token::is_oeis_id),
        ":" => is_derived && is_product_of_entries(rest),
        "and" => is_derived && is_transform && !kept.iter().any(|it| it.is("convolution")),
        _ => false,
    }
}

fn is_product_of_entries(tokens: &[Token]) -> bool {
    let is_part =
        |it: &Token| it.is_oeis_id() || it.kind == TokenKind::End || it.is_any(&["*", "."]);
    tokens.iter().all(is_part) && tokens.iter().any(|it| it.is("*"))
}

/// Where the brackets open that end the statement, if they describe the sequence in words.
fn last_brackets(tokens: &[Token], outer: &[usize]) -> Option<usize> {
    let mut places = outer.iter().rev().skip_while(|&&at| tokens[at].is("."));
    let (closing, opening) = (*places.next()?, places.next()? + 1);
    let inner = tokens
        .get(opening + 1..closing)
        .filter(|_| tokens[closing].is(")") && tokens[opening].follows_space)?;
    let is_noun = inner
        .iter()
        .take(3)
        .any(|it| it.is_any(&["sum", "sums", "number", "numbers", "product", "sequence"]));
    let is_other_name = starts_with(inner, "or the");
    let inner = &inner[usize::from(is_other_name)..];
    ((is_noun || is_other_name)
        && inner.iter().all(|it| !may_change_meaning(it) && !it.is_comparison())
        && has_words(inner))
    .then_some(opening)
}

/// The words of `a(n) = words = formula`, in a statement that starts at `start`.
fn first_side(tokens: &[Token], start: usize, outer: &[usize]) -> Option<Range<usize>> {
    let first = Some(start + 4).filter(|_| starts_with(&tokens[start..], "a ( n ) ="))?;
    let is_stop = |at: &usize| {
        tokens[*at].is_any(&["=", ",", ";", "if", "for", "that", "with", "where", "which"])
    };
    let second = outer.iter().copied().filter(|&at| at > first).find(is_stop)?;
    (tokens[second].is("=")
        && (has_words(&tokens[first..=second])
            || tokens[second..].iter().any(Token::is_oeis_id)
                && !tokens[first..second].iter().any(Token::is_oeis_id)))
    .then_some(first..second)
}
