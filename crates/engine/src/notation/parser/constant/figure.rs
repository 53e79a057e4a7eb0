//! The measures of regular polygons and of solids: "the volume of a cube with unit circumradius".

use arith::error::Result;

use super::solids::SOLIDS;
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;
use crate::notation::template;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Edge,
    /// Of a solid whose edges differ.
    ShortestEdge,
    Perimeter,
    Area,
    Volume,
    Circumradius,
    Midradius,
    Inradius,
    /// The k-th shortest of a polygon.
    Diagonal(i64),
    DihedralAngle,
    /// That of an edge.
    CentralAngle,
    IsoperimetricQuotient,
    /// The area of the same shape with unit volume.
    SurfaceIndex,
}

use Measure::*;

const MEASURES: [(&str, Measure); 15] = [
    ("shorter|shortest|short edge|edges ?length", ShortestEdge),
    ("edge|edges|side|sides ?length|lengths", Edge),
    ("perimeter", Perimeter),
    ("?surface area", Area),
    ("volume", Volume),
    ("circumradius", Circumradius),
    ("radius of the circumscribed sphere|circle", Circumradius),
    ("midradius", Midradius),
    ("inradius|apothem", Inradius),
    ("radius of the inscribed sphere|circle", Inradius),
    ("dihedral angle", DihedralAngle),
    ("central angle", CentralAngle),
    ("isoperimetric quotient", IsoperimetricQuotient),
    ("surface index", SurfaceIndex),
    ("shortest diagonal", Diagonal(1)),
];

const POLYGONS: [(&str, i64); 12] = [
    ("equilateral triangle", 3),
    ("square", 4),
    ("regular pentagon", 5),
    ("regular hexagon", 6),
    ("regular heptagon", 7),
    ("regular octagon", 8),
    ("regular nonagon|enneagon", 9),
    ("regular decagon", 10),
    ("regular hendecagon|undecagon", 11),
    ("regular dodecagon", 12),
    ("regular heptadecagon", 17),
    ("regular icosagon", 20),
];

#[derive(Clone, Copy)]
enum Figure {
    Polygon(i64),
    /// Its place in `SOLIDS`.
    Solid(usize),
    Dual(usize),
}

impl Measure {
    /// The power of a length that it is.
    fn dimension(self) -> i64 {
        match self {
            DihedralAngle | CentralAngle | IsoperimetricQuotient | SurfaceIndex => 0,
            Edge | ShortestEdge | Perimeter | Circumradius | Midradius | Inradius | Diagonal(_) => {
                1
            }
            Area => 2,
            Volume => 3,
        }
    }
}

impl Figure {
    /// In the notation, for some fixed size. `None` if the figure has no one such measure.
    fn formula(self, measure: Measure) -> Option<String> {
        let both = || self.formula(Area).zip(self.formula(Volume));
        match self {
            _ if measure == SurfaceIndex => both().map(|(s, v)| format!("({s})/({v})^(2/3)")),
            Self::Solid(_) | Self::Dual(_) if measure == IsoperimetricQuotient => {
                both().map(|(s, v)| format!("36*Pi*({v})^2/({s})^3"))
            }
            Self::Polygon(n) => of_polygon(n, measure),
            Self::Solid(place) => SOLIDS[place].formula(measure),
            Self::Dual(place) => SOLIDS[place].formula_of_dual(measure),
        }
    }
}

/// With unit sides.
pub(super) fn of_polygon(n: i64, measure: Measure) -> Option<String> {
    Some(match measure {
        Edge => "1".into(),
        Perimeter => n.to_string(),
        Area => format!("{n}*cot(Pi/{n})/4"),
        Circumradius => format!("csc(Pi/{n})/2"),
        Inradius => format!("cot(Pi/{n})/2"),
        Diagonal(k) if k < n / 2 => format!("sin(({k} + 1)*Pi/{n})/sin(Pi/{n})"),
        CentralAngle => format!("2*Pi/{n}"),
        IsoperimetricQuotient => format!("Pi*cot(Pi/{n})/{n}"),
        Diagonal(_) | ShortestEdge | Volume | Midradius | DihedralAngle | SurfaceIndex => {
            return None;
        }
    })
}

impl Parser {
    pub(super) fn measure_of_figure(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        let Some(measure) = self.reals.is_constant.then(|| self.measure()).flatten() else {
            return Ok(None);
        };
        self.say("?, in radians ?,");
        self.say("( in radians )");
        let figure = self.say("of|in ?a|an|the").then(|| self.figure()).flatten();
        let Some((figure, formula)) = figure.and_then(|it| Some((it, it.formula(measure)?))) else {
            return Ok(None);
        };
        let size = self.size_of_figure()?;
        let span = self.since(start);
        let value = template(&formula, span)?;
        if measure.dimension() == 0 {
            return Ok(Some(value));
        }
        let known = size.and_then(|(given, size)| Some((given, size, figure.formula(given)?)));
        let Some((given, size, usual)) = known.filter(|(given, ..)| given.dimension() > 0) else {
            return Ok(None);
        };
        if size.is_literal(1) && usual == "1" {
            return Ok(Some(value));
        }
        let exponent = template(&format!("{}/{}", measure.dimension(), given.dimension()), span)?;
        let scale = Expr::product([size, template(&usual, span)?.reciprocal()]);
        Ok(Some(Expr::product([value, scale.power(exponent)])))
    }

    fn measure(&mut self) -> Option<Measure> {
        self.say("length of ?the|a|an");
        match self.rank() {
            Some(rank @ 1..) => self.say("shortest diagonal").then_some(Diagonal(rank)),
            Some(_) => None,
            None => self.pick(&MEASURES),
        }
    }

    fn figure(&mut self) -> Option<Figure> {
        let figure = self.polygon().or_else(|| self.solid())?;
        // Another name of it may follow in brackets.
        if self.is_real_remark(0)
            && self.level(1).all(|(at, token)| self.is_prose(at) && !token.is_keyword())
        {
            self.at += self.past_brackets(0);
        }
        Some(figure)
    }

    fn polygon(&mut self) -> Option<Figure> {
        let is_numbered = self.sees("regular") && self.sees_at(2, "- gon");
        let Some(n) = self.integer_ahead(1).filter(|&n| is_numbered && n >= 3) else {
            return self.pick(&POLYGONS).map(Figure::Polygon);
        };
        self.at += 4;
        Some(Figure::Polygon(n))
    }

    fn solid(&mut self) -> Option<Figure> {
        self.eat("regular");
        SOLIDS.iter().enumerate().find_map(|(place, solid)| {
            let mut is_named =
                |names: &str| names.split_terminator(", ").any(|name| self.say(name));
            let figure = is_named(solid.names).then_some(Figure::Solid(place));
            figure.or_else(|| is_named(solid.dual).then_some(Figure::Dual(place)))
        })
    }

    /// "with unit edge length", "of side 5", "inscribed in the unit sphere".
    fn size_of_figure(&mut self) -> Result<Option<(Measure, Expr)>> {
        let (start, one) = (self.at, Expr::number(1, self.peek().span));
        let places = [("inscribed in", Circumradius), ("circumscribed about|around", Inradius)];
        if let Some(radius) = self.pick(&places) {
            if self.say("?a|the unit ?radius sphere|circle") {
                return Ok(Some((radius, one)));
            } else if self.say("?a|the sphere|circle of|with radius") {
                return Ok(Some((radius, self.real_operand()?)));
            }
        } else if self.say("with|having|of ?a|an") {
            let is_unit = self.eat("unit");
            if let Some(given) = self.pick(&MEASURES) {
                if is_unit || self.say("of unit length") {
                    return Ok(Some((given, one)));
                }
                self.say("?of ?length ?equal ?to ?=");
                return Ok(Some((given, self.real_operand()?)));
            }
        }
        self.at = start;
        Ok(None)
    }
}
