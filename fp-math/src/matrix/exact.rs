//! Determinants and inverses in 256 bits, which round only at the end.
//!
//! In `Fp`, the determinant of a 3D scale by 0.01 is zero, though its inverse is plain.

use ethnum::I256;

use crate::Fp;
use crate::scalar::saturated;

/// The determinant of the columns and rows whose bits are set, or `None` past 256 bits.
fn minor<const N: usize>(matrix: &[[Fp; N]; N], columns: u32, rows: u32) -> Option<I256> {
    if columns == 0 {
        return Some(I256::ONE);
    }
    let first = &matrix[columns.trailing_zeros() as usize];
    let mut sum = I256::ZERO;
    for (position, row) in (0..N).filter(|row| rows & (1 << row) != 0).enumerate() {
        if first[row] != Fp::ZERO {
            let rest = minor(matrix, columns & (columns - 1), rows & !(1 << row))?;
            // At most 63 + 192 bits, so only the sum can overflow.
            let term = rest.wrapping_mul(I256::from(first[row].0));
            sum = sum.checked_add(if position % 2 == 0 { term } else { -term })?;
        }
    }
    Some(sum)
}

/// `dividend / divisor` in raw units, to nearest with ties away from zero. `None` out of range.
fn quotient(dividend: I256, divisor: I256) -> Option<Fp> {
    let magnitude = divisor.unsigned_abs();
    let raw = i64::try_from((dividend.unsigned_abs() + (magnitude >> 1)) / magnitude).ok()?;
    Some(Fp(if dividend.is_negative() != divisor.is_negative() { -raw } else { raw }))
}

#[track_caller]
pub(super) fn determinant<const N: usize>(matrix: [[Fp; N]; N]) -> Fp {
    let all = (1 << N) - 1;
    let Some(exact) = minor(&matrix, all, all) else {
        // So large a determinant keeps its sign when the entries lose their last bits.
        return saturated(determinant(matrix.map(|column| column.map(|c| c / 4))).is_negative());
    };
    match quotient(exact, I256::ONE << (Fp::FRAC_BITS * (N as u32 - 1))) {
        Some(determinant) => determinant,
        None => saturated(exact.is_negative()),
    }
}

/// Each entry is its cofactor over the determinant.
pub(super) fn inverse<const N: usize>(matrix: [[Fp; N]; N]) -> Option<[[Fp; N]; N]> {
    let all = (1 << N) - 1;
    let determinant = minor(&matrix, all, all).filter(|&exact| exact != 0)?;
    let mut inverse = matrix;
    for (column, entries) in inverse.iter_mut().enumerate() {
        for (row, entry) in entries.iter_mut().enumerate() {
            let minor = minor(&matrix, all ^ (1 << row), all ^ (1 << column))?;
            let cofactor = if (row + column) % 2 == 0 { minor } else { -minor };
            *entry = quotient(cofactor << (2 * Fp::FRAC_BITS), determinant)?;
        }
    }
    Some(inverse)
}
