//! The Platonic and Archimedean solids, and the duals of the latter. Every measure follows from the
//! circumradius and the faces.

use super::figure::Measure::{self, *};
use super::figure::of_polygon;

/// With unit edges.
pub(super) struct Solid {
    /// Patterns of words, with `, ` between them.
    pub names: &'static str,
    pub dual: &'static str,
    squared_radius: &'static str,
    /// How many faces have how many sides, from the smallest face on.
    faces: &'static [(i64, i64)],
}

const fn solid(
    names: &'static str,
    dual: &'static str,
    squared_radius: &'static str,
    faces: &'static [(i64, i64)],
) -> Solid {
    Solid { names, dual, squared_radius, faces }
}

pub(super) static SOLIDS: [Solid; 18] = [
    solid("tetrahedron", "", "3/8", &[(4, 3)]),
    solid("cube, hexahedron", "", "3/4", &[(6, 4)]),
    solid("octahedron", "", "1/2", &[(8, 3)]),
    solid("dodecahedron", "", "(9 + 3*sqrt(5))/8", &[(12, 5)]),
    solid("icosahedron", "", "(5 + sqrt(5))/8", &[(20, 3)]),
    solid("truncated tetrahedron", "triakis tetrahedron", "11/8", &[(4, 3), (4, 6)]),
    solid("cuboctahedron", "rhombic dodecahedron", "1", &[(8, 3), (6, 4)]),
    solid("truncated cube", "?small triakis octahedron", "(7 + 4*sqrt(2))/4", &[(8, 3), (6, 8)]),
    solid("truncated octahedron", "tetrakis hexahedron", "5/2", &[(6, 4), (8, 6)]),
    solid(
        "?small rhombicuboctahedron",
        "deltoidal icositetrahedron",
        "(5 + 2*sqrt(2))/4",
        &[(8, 3), (18, 4)],
    ),
    solid(
        "truncated cuboctahedron",
        "disdyakis dodecahedron",
        "(13 + 6*sqrt(2))/4",
        &[(12, 4), (8, 6), (6, 8)],
    ),
    solid("icosidodecahedron", "rhombic triacontahedron", "(3 + sqrt(5))/2", &[(20, 3), (12, 5)]),
    solid(
        "truncated dodecahedron",
        "triakis icosahedron",
        "(37 + 15*sqrt(5))/8",
        &[(20, 3), (12, 10)],
    ),
    solid(
        "truncated icosahedron",
        "pentakis dodecahedron",
        "(29 + 9*sqrt(5))/8",
        &[(12, 5), (20, 6)],
    ),
    solid(
        "?small rhombicosidodecahedron",
        "deltoidal hexecontahedron",
        "(11 + 4*sqrt(5))/4",
        &[(20, 3), (30, 4), (12, 5)],
    ),
    solid(
        "truncated icosidodecahedron",
        "disdyakis triacontahedron",
        "(31 + 12*sqrt(5))/4",
        &[(30, 4), (20, 6), (12, 10)],
    ),
    solid(
        "snub cube",
        "pentagonal icositetrahedron",
        "the only real root y of 32*y^3 - 80*y^2 + 44*y - 7 = 0",
        &[(32, 3), (6, 4)],
    ),
    solid(
        "snub dodecahedron",
        "pentagonal hexecontahedron",
        "(1 + 1/(1 - (the positive root y of 2*y^3 + 4*y^2 = 3 + sqrt(5))))/4",
        &[(80, 3), (12, 5)],
    ),
];

impl Solid {
    pub fn formula(&self, measure: Measure) -> Option<String> {
        let (square, is_regular) = (self.squared_radius, self.faces.len() == 1);
        let (area, sides) = (|n| of_polygon(n, Area), self.faces[0].1);
        Some(match measure {
            Edge => "1".into(),
            Area => self.over_faces(area)?,
            Volume => self.over_faces(|n| Some(format!("{}*{}/3", area(n)?, self.height(n))))?,
            Circumradius => format!("sqrt({square})"),
            Midradius => format!("sqrt(({square}) - 1/4)"),
            Inradius if is_regular => self.height(sides),
            DihedralAngle if is_regular => format!("2*arctan(1/({}))", self.slope(sides)?),
            CentralAngle => format!("arccos(1 - 1/(2*({square})))"),
            Inradius
            | DihedralAngle
            | ShortestEdge
            | Perimeter
            | Diagonal(_)
            | IsoperimetricQuotient
            | SurfaceIndex => return None,
        })
    }

    /// Of the dual that has a midradius of 1. Its edge across faces of m and n sides is as long as
    /// their two slopes, and each of its faces has an inscribed circle.
    pub fn formula_of_dual(&self, measure: Measure) -> Option<String> {
        let square = self.squared_radius;
        let [(count, smallest), (_, next), ..] = *self.faces else { return None };
        // A snub has so many triangles that some meet.
        let next = if count > 4 * self.faces[1].0 { smallest } else { next };
        // A quasiregular solid has each edge between a face of either kind.
        let has_equal_edges =
            self.faces.iter().all(|(times, sides)| times * sides == count * smallest);
        Some(match measure {
            Edge if !has_equal_edges => return None,
            Edge | ShortestEdge => format!("{} + {}", self.slope(smallest)?, self.slope(next)?),
            Area => {
                let edges = self.over_faces(|n| Some(format!("{n}*{}", self.slope(n)?)))?;
                format!("({edges})/(2*sqrt({square}))")
            }
            Volume => {
                format!("({})*{}/3", self.formula_of_dual(Area)?, self.formula_of_dual(Inradius)?)
            }
            Midradius => "1".into(),
            Inradius => format!("sqrt(1 - 1/(4*({square})))"),
            DihedralAngle => format!("arccos(1/(2*({square})) - 1)"),
            Circumradius
            | CentralAngle
            | Perimeter
            | Diagonal(_)
            | IsoperimetricQuotient
            | SurfaceIndex => return None,
        })
    }

    /// The distance of a face from the center.
    fn height(&self, sides: i64) -> String {
        format!("sqrt(({}) - csc(Pi/{sides})^2/4)", self.squared_radius)
    }

    /// The apothem of a face over its height.
    fn slope(&self, sides: i64) -> Option<String> {
        Some(format!("{}/{}", of_polygon(sides, Inradius)?, self.height(sides)))
    }

    fn over_faces(&self, each: impl Fn(i64) -> Option<String>) -> Option<String> {
        let terms =
            self.faces.iter().map(|&(count, sides)| Some(format!("{count}*{}", each(sides)?)));
        Some(terms.collect::<Option<Vec<_>>>()?.join(" + "))
    }
}
