//! An axis: its ends, its ticks and their labels.

use arith::num::Term;

use super::whole_part;

#[derive(Clone)]
pub struct Axis {
    pub name: String,
    /// At the left or the bottom, and at the right or the top.
    pub ends: [f64; 2],
    marks: Marks,
}

#[derive(Clone, Copy, PartialEq)]
enum Marks {
    /// Counted from this one, since an `f64` cannot tell far indices apart.
    Indices(i128),
    Linear,
    Logarithmic,
}

/// 0, 1, 10, 100 are at 0, 1, 2, 3, and a negative term is at the mirror image.
pub fn logarithmic(term: &Term) -> f64 {
    /// The number of digits that are exact in an `f64`.
    const LEADING: usize = 15;
    let size = match term.to_i64() {
        Some(0) => 0.0,
        Some(word) => 1.0 + (word.unsigned_abs() as f64).log10(),
        None => {
            let text = term.to_string();
            let digits = text.trim_start_matches('-');
            let leading: f64 = digits.get(..LEADING).and_then(|it| it.parse().ok()).unwrap_or(1.0);
            1.0 + leading.log10() + digits.len().saturating_sub(LEADING) as f64
        }
    };
    if term.is_negative() { -size } else { size }
}

impl Axis {
    pub fn of_indices(name: &str, indices: impl Iterator<Item = i128> + Clone) -> Self {
        let (first, last) = indices.clone().min().zip(indices.max()).unwrap_or_default();
        Self {
            name: name.into(),
            ends: [-0.5, (last - first) as f64 + 0.5],
            marks: Marks::Indices(first),
        }
    }

    pub fn of_values(name: &str, values: impl Iterator<Item = f64>, is_logarithmic: bool) -> Self {
        let [low, high] = values
            .fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
        // So that it has labels.
        let [low, high] = if is_logarithmic && high - low < 2.0 {
            [low.floor(), high.ceil()]
        } else {
            [low, high]
        };
        // Terms that an `f64` cannot tell apart lie on one line.
        let room = if high - low > high.abs() * 1e-12 { 0.0 } else { (high.abs() * 1e-3).max(1.0) };
        let (marks, scale) = if is_logarithmic {
            (Marks::Logarithmic, ", logarithmic")
        } else {
            (Marks::Linear, "")
        };
        Self { name: format!("{name}{scale}"), ends: [low - room, high + room], marks }
    }

    pub fn downward(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], ..self }
    }

    /// So that no point lies on the frame.
    pub fn padded(&self) -> Self {
        let room = self.length() / 50.0;
        Self { ends: [self.ends[0] - room, self.ends[1] + room], ..self.clone() }
    }

    pub fn has_both_signs(&self) -> bool {
        self.ends[0] < 0.0 && self.ends[1] > 0.0
    }

    pub fn centre_on_zero(&mut self) {
        let size = self.ends[1].max(-self.ends[0]);
        if self.has_both_signs() {
            self.ends = [-size, size];
        }
    }

    pub fn length(&self) -> f64 {
        (self.ends[1] - self.ends[0]).abs()
    }

    pub fn place(&self, index: i128) -> f64 {
        if let Marks::Indices(first) = self.marks { (index - first) as f64 } else { index as f64 }
    }

    pub fn fraction(&self, value: f64) -> f64 {
        (value - self.ends[0]) / (self.ends[1] - self.ends[0])
    }

    pub fn at(&self, fraction: f64) -> f64 {
        self.ends[0] + fraction * (self.ends[1] - self.ends[0])
    }

    /// At round numbers, about `most` of them or fewer.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        let mut steps = (0..=f64::MAX_10_EXP)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.find(|step| step * most as f64 >= self.length()).unwrap_or(f64::MAX);
        let (low, high) = (self.ends[0].min(self.ends[1]), self.ends[0].max(self.ends[1]));
        let origin = if let Marks::Indices(first) = self.marks {
            -(first.rem_euclid(step as i128) as f64)
        } else {
            0.0
        };
        let first = ((low - origin) / step).floor() - 1.0;
        let round = (0..most + 4).map(|count| origin + (first + count as f64) * step);
        // 10^k is at k + 1.
        let moved = |tick: f64| {
            if self.marks == Marks::Logarithmic && step > 1.0 && tick != 0.0 {
                tick + tick.signum()
            } else {
                tick
            }
        };
        round.map(moved).filter(|tick| (low..=high).contains(tick)).collect()
    }

    pub fn label(&self, tick: f64) -> String {
        match self.marks {
            Marks::Indices(first) => (first + tick.round() as i128).to_string(),
            _ if tick == 0.0 => "0".into(),
            Marks::Linear if tick.abs() < 1e9 => format!("{tick:.0}"),
            Marks::Linear => {
                let digits = whole_part((tick.abs() / self.length()).log10().ceil()).min(14) + 2;
                let text = format!("{tick:.digits$e}");
                let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
                format!("{}e{exponent}", mantissa.trim_end_matches('0').trim_end_matches('.'))
            }
            // Up to 1000.
            Marks::Logarithmic if tick.abs() < 4.5 => {
                format!("{:.0}", tick.signum() * 10f64.powf(tick.abs() - 1.0))
            }
            Marks::Logarithmic => {
                format!("{}10^{:.0}", if tick < 0.0 { "-" } else { "" }, tick.abs() - 1.0)
            }
        }
    }
}
