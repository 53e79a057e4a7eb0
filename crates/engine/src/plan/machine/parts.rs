//! The one traversal of a tree on machine integers.

use super::{IntExpr, ListExpr, Loop, Members, RealExpr, Test};

pub enum Part<E, T> {
    Expr(E),
    Test(T),
}

pub type PartRef<'a> = Part<&'a IntExpr, &'a Test>;
pub type PartMut<'a> = Part<&'a mut IntExpr, &'a mut Test>;

macro_rules! traversal {
    ($part:ident $(, $mutable:tt)?) => {
        impl<'a> $part<'a> {
            /// The parts directly within it. The body of a sieve or a table is none: it reads only
            /// the argument.
            pub fn children(self) -> Vec<Self> {
                let exprs = |all: &'a $($mutable)? [IntExpr]| all.into_iter().map(Part::Expr).collect();
                match self {
                    Self::Expr(expr) => Self::of_expr(expr),
                    Self::Test(test) => match test {
                        Test::Compare(_, pair) | Test::Divides(pair) | Test::Is(_, pair) => {
                            exprs(&$($mutable)? **pair)
                        }
                        Test::Seen(value) => vec![Part::Expr(value)],
                        Test::Not(test) | Test::Known(test) => vec![Part::Test(test)],
                        Test::All(tests) => tests.into_iter().map(Part::Test).collect(),
                        Test::Exists(each) => Self::of_loop(each),
                    },
                }
            }

            fn of_expr(expr: &'a $($mutable)? IntExpr) -> Vec<Self> {
                use IntExpr::*;
                let exprs = |all: &'a $($mutable)? [IntExpr]| Vec::from_iter(all.into_iter().map(Part::Expr));
                let joined = |a: Vec<Self>, b: Vec<Self>| a.into_iter().chain(b).collect();
                match expr {
                    Constant(_) | Variable(_) | Tally(..) | Back(_) | Pass => Vec::new(),
                    Add(pair) | Subtract(pair) | Multiply(pair) | Divide(pair) | Floor(pair)
                    | Mod(pair) | Power(pair) | Min(pair) | Max(pair) | Gcd(pair) | Member(pair)
                    | Narrow(_, pair) | Wide(_, pair) | Let(_, pair) | OfList(_, pair)
                    | Finds(_, pair) | Same(_, pair) | OrElse(pair)
                    | OverPrimePowers { arguments: pair, .. }
                    | FirstWith { sides: pair, .. } => exprs(&$($mutable)? **pair),
                    Abs(inner) | Root(inner) | NonZero(inner) | OfFactors(_, inner) | Prime(inner)
                    | PrimeCount(inner) | Length(inner) | Releasing(inner) | Own(inner) => {
                        vec![Part::Expr(inner)]
                    }
                    Count(_, parts) => exprs(&$($mutable)? **parts),
                    RealFloor(real) => Self::of_real(real),
                    Sieved(sieved) => vec![Part::Expr(&$($mutable)? sieved.argument)],
                    Tabled(tabled) => vec![Part::Expr(&$($mutable)? tabled.argument)],
                    If(test, pair) | Orbit { until: test, rule: pair, .. } => {
                        joined(vec![Part::Test(test)], exprs(&$($mutable)? **pair))
                    }
                    Fold(_, each, body) | Search(each, body) => {
                        joined(Self::of_loop(each), vec![Part::Expr(body)])
                    }
                    List(list) => match &$($mutable)? **list {
                        ListExpr::Members(members) => exprs(members),
                        ListExpr::Function(_, _, pair) => exprs(&$($mutable)? **pair),
                        ListExpr::Gathered(loops, body) => {
                            let loops = loops.into_iter().flat_map(Self::of_loop);
                            loops.chain([Part::Expr(body)]).collect()
                        }
                    },
                }
            }

            fn of_loop(each: &'a $($mutable)? Loop) -> Vec<Self> {
                let exprs = match &$($mutable)? each.members {
                    Members::Range(first, last, _) => [first].into_iter().chain(last).collect(),
                    Members::Dividing { low, high, multiple } => vec![low, high, multiple],
                    Members::List { list, .. } => vec![list],
                };
                exprs.into_iter().map(Part::Expr).chain([Part::Test(&$($mutable)? each.filter)]).collect()
            }

            fn of_real(real: &'a $($mutable)? RealExpr) -> Vec<Self> {
                match real {
                    RealExpr::Constant(_) => Vec::new(),
                    RealExpr::Integer(integer) => vec![Part::Expr(integer)],
                    RealExpr::Add(pair) | RealExpr::Multiply(pair) => {
                        (&$($mutable)? **pair).into_iter().flat_map(Self::of_real).collect()
                    }
                    RealExpr::Negated(inner) | RealExpr::Inverse(inner) | RealExpr::Root(inner) => {
                        Self::of_real(inner)
                    }
                }
            }
        }
    };
}
traversal!(PartRef);
traversal!(PartMut, mut);

impl Clone for PartRef<'_> {
    fn clone(&self) -> Self {
        *self
    }
}

impl Copy for PartRef<'_> {}

impl<'a> PartRef<'a> {
    /// This part and all within it.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.children())))
    }

    pub fn exprs(self) -> impl Iterator<Item = &'a IntExpr> {
        self.walk().filter_map(|part| if let Self::Expr(expr) = part { Some(expr) } else { None })
    }

    /// The first slot that this node gives a value. All from there on were free outside it.
    pub fn bound_slot(self) -> Option<usize> {
        use IntExpr::*;
        match self {
            Self::Expr(Let(slot, _) | FirstWith { slot, .. } | Orbit { slot, .. }) => Some(*slot),
            Self::Expr(Fold(_, each, _) | Search(each, _)) | Self::Test(Test::Exists(each)) => {
                Some(each.slot)
            }
            Self::Expr(List(list)) if let ListExpr::Gathered(loops, _) = &**list => {
                loops.first().map(|each| each.slot)
            }
            _ => None,
        }
    }

    /// A bit for each slot that it reads and does not set itself.
    pub fn reads(self) -> u64 {
        if let Self::Expr(IntExpr::Variable(slot)) = self {
            return 1 << slot;
        }
        let within = self.children().into_iter().fold(0, |slots, child| slots | child.reads());
        self.bound_slot().map_or(within, |slot| within & ((1 << slot) - 1))
    }
}
