//! The inner loops for x86-64.

#![allow(unsafe_code)]

use std::arch::{asm, is_x86_feature_detected};

use super::{Kernel, STRIP};

/// Proof that the processor has `mulx`, `adcx` and `adox`.
#[derive(Clone, Copy)]
pub struct Adx(());

impl Adx {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("adx") && is_x86_feature_detected!("bmi2")).then_some(Self(()))
    }
}

/// Step `i` of a row, if the strip is that long. It moves the window's limb `i` down by one place.
#[rustfmt::skip]
macro_rules! step {
    ($i:literal, $below:literal, $limb:literal) => {
        concat!(
            ".if {n} > ", $i, "\n",
            "adox ", $below, ", ", $limb, "\n",
            "mulx ", $limb, ", {low}, [{a} + 8*", $i, "]\n",
            "adcx ", $below, ", {low}\n",
            ".endif\n",
            ".if {n} == ", $i, " + 1\n",
            "mov {low:e}, 0\n",
            "adox ", $limb, ", {low}\n",
            "adcx ", $limb, ", {low}\n",
            ".endif",
        )
    };
}

impl Kernel for Adx {
    #[inline(always)]
    fn row<const N: usize>(
        self,
        window: &mut [u64; STRIP],
        a: &[u64; N],
        factor: u64,
        mut lowest: u64,
    ) -> u64 {
        // SAFETY: `self` proves that the instructions exist. They read only the N limbs of `a`.
        unsafe {
            asm!(
                "xor {low:e}, {low:e}",
                step!(0, "{lowest}", "{0}"),
                step!(1, "{0}", "{1}"),
                step!(2, "{1}", "{2}"),
                step!(3, "{2}", "{3}"),
                step!(4, "{3}", "{4}"),
                step!(5, "{4}", "{5}"),
                step!(6, "{5}", "{6}"),
                step!(7, "{6}", "{7}"),
                inout(reg) window[0], inout(reg) window[1], inout(reg) window[2],
                inout(reg) window[3], inout(reg) window[4], inout(reg) window[5],
                inout(reg) window[6], inout(reg) window[7],
                lowest = inout(reg) lowest, low = out(reg) _, a = in(reg) a, n = const N,
                in("rdx") factor,
                options(pure, readonly, nostack),
            );
        }
        lowest
    }

    #[inline(always)]
    fn add_four(self, sum: &mut [u64; 4], a: &[u64; 4], factor: u64, mut carry: u64) -> u64 {
        // SAFETY: `self` proves that the instructions exist. They touch only the two arrays.
        unsafe {
            asm!(
                "xor {low:e}, {low:e}",
                ".irp at, 0, 16",
                "mulx {high}, {low}, [{a} + \\at]",
                "adcx {low}, {carry}",
                "adox {low}, [{sum} + \\at]",
                "mov [{sum} + \\at], {low}",
                "mulx {carry}, {low}, [{a} + \\at + 8]",
                "adcx {low}, {high}",
                "adox {low}, [{sum} + \\at + 8]",
                "mov [{sum} + \\at + 8], {low}",
                ".endr",
                "adcx {carry}, {zero}",
                "adox {carry}, {zero}",
                sum = in(reg) sum, a = in(reg) a, carry = inout(reg) carry, zero = in(reg) 0u64,
                low = out(reg) _, high = out(reg) _, in("rdx") factor,
                options(nostack),
            );
        }
        carry
    }
}

/// Returns the carry or the borrow. Every x86-64 has these instructions.
#[inline(always)]
pub fn add_or_subtract<const SUBTRACT: bool>(a: &mut [[u64; 4]], b: &[[u64; 4]]) -> bool {
    let count = a.len().min(b.len());
    if count == 0 {
        return false;
    }
    let carry: u8;
    // SAFETY: it goes through `count` arrays of each slice, and both have that many.
    unsafe {
        asm!(
            "clc",
            "2:",
            ".irp at, 0, 8, 16, 24",
            "mov {limb}, [{a} + \\at]",
            ".if {subtract}",
            "sbb {limb}, [{b} + \\at]",
            ".else",
            "adc {limb}, [{b} + \\at]",
            ".endif",
            "mov [{a} + \\at], {limb}",
            ".endr",
            "lea {a}, [{a} + 32]",
            "lea {b}, [{b} + 32]",
            "dec {count}",
            "jnz 2b",
            "setc {carry}",
            a = inout(reg) a.as_mut_ptr() => _, b = inout(reg) b.as_ptr() => _,
            count = inout(reg) count => _, limb = out(reg) _, carry = out(reg_byte) carry,
            subtract = const SUBTRACT as u8,
            options(nostack),
        );
    }
    carry != 0
}
