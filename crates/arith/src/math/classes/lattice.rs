//! Lattice paths to a given point.

/// The end of the paths, and their steps.
#[derive(Clone, Debug)]
pub struct Lattice {
    pub(super) end: Vec<i64>,
    /// Each with how far it advances, which is at least 1.
    pub(super) steps: Vec<(Vec<i64>, i64)>,
    distance: i64,
}

impl Lattice {
    /// `None` unless all steps advance the first coordinate, or all advance the sum of coordinates:
    /// there might then be no end of paths. With coordinates of 32 bits, no position overflows.
    pub fn new(end: &[i32], steps: &[Vec<i32>]) -> Option<Self> {
        let wide = |point: &[i32]| Vec::from_iter(point.iter().map(|&it| i64::from(it)));
        let advance = |point: &[i32], count| wide(point).iter().take(count).sum::<i64>();
        let advances_all = |&count: &usize| steps.iter().all(|step| advance(step, count) > 0);
        let count = [1, end.len()].into_iter().find(advances_all)?;
        let steps = steps.iter().map(|step| (wide(step), advance(step, count))).collect();
        Some(Self { end: wide(end), steps, distance: advance(end, count) })
    }

    /// How far a whole path advances.
    pub fn distance(&self) -> i64 {
        self.distance
    }

    /// Each with how far it advances.
    pub fn steps(&self) -> &[(Vec<i64>, i64)] {
        &self.steps
    }

    /// Whether this step leaves each coordinate of the `gap` to the end within the slopes of the steps.
    pub(super) fn allows(&self, step: usize, gap: &[i64], distance: i64) -> bool {
        let (step, advance) = &self.steps[step];
        let distance = i128::from(distance - advance);
        let is_in_reach = |axis: usize| {
            let gap = i128::from(gap[axis]) - i128::from(step[axis]);
            let excess = |(step, advance): &(Vec<i64>, i64)| {
                i128::from(step[axis]) * distance - gap * i128::from(*advance)
            };
            let excesses = || self.steps.iter().map(excess);
            i64::try_from(gap).is_ok()
                && excesses().any(|it| it >= 0)
                && excesses().any(|it| it <= 0)
        };
        distance >= 0 && (0..gap.len()).all(is_in_reach)
    }
}
