//! Where complex functions go wrong: cuts, poles, the unit circle, the edges of overflow, parts of
//! very different size, and products that cancel.

use std::f64::consts::{FRAC_PI_2, LN_2};

use fastrand::Rng;

/// Columns of `rows` aimed inputs, for one or two complex arguments of 32 or 64 bits a part.
pub fn aimed_complex(width: u32, arguments: usize, rows: usize) -> Vec<Vec<u64>> {
    let (digits, range) = if width == 32 { (24, 128) } else { (53, 1024) };
    let mut aim = Aim { random: Rng::with_seed(21), digits, range };
    let mut columns = vec![Vec::new(); 2 * arguments];
    for _ in 0..rows {
        let z = aim.point();
        let parts = [z, aim.partner(z)].concat();
        for (column, part) in columns.iter_mut().zip(parts) {
            column.push(if width == 32 { (part as f32).to_bits().into() } else { part.to_bits() });
        }
    }
    columns
}

struct Aim {
    random: Rng,
    digits: i32,
    /// Floats are below 2 to this power.
    range: i32,
}

impl Aim {
    fn point(&mut self) -> [f64; 2] {
        let (digits, range) = (self.digits, self.range);
        let parts = match self.random.u32(..8) {
            // On and beside a cut, a branch point, and a pole or zero.
            0 => [self.between(-4, 4), self.small()],
            1 => [self.beside(1.0), self.small()],
            2 => {
                let quarters = self.between(0, digits).round();
                [self.beside(quarters * FRAC_PI_2), self.small()]
            }
            3 => {
                let angle = self.between(-digits / 2 - 2, 1);
                [angle.cos(), angle.sin()].map(|part| self.beside(part))
            }
            // Where e^x, its square, or its product with a small sine leaves the range.
            4 => {
                let binades = [range / 2, range, range + digits, 2 * range + digits];
                let edge = f64::from(binades[self.random.usize(..4)]) * LN_2;
                let y = if self.random.bool() { self.small() } else { self.between(-2, 4) };
                [edge + 6.0 * self.random.f64() - 3.0, y]
            }
            5 => [(); 2].map(|()| self.between(-range - digits, range)),
            6 => {
                let middle = self.random.i32(-range - digits..range - 2);
                [(); 2].map(|()| self.between(middle - 2, middle + 3))
            }
            _ => [(); 2].map(|()| self.between(-3, 2)),
        };
        self.in_any_octant(parts)
    }

    /// Another point, which is often so placed that a part of the product or quotient cancels.
    fn partner(&mut self, z: [f64; 2]) -> [f64; 2] {
        let reach = if self.random.bool() { 4 } else { self.range };
        let factor = self.between(-reach, reach);
        let multiple = z.map(|part| self.beside(part * factor));
        if self.random.bool() { self.in_any_octant(multiple) } else { self.point() }
    }

    fn in_any_octant(&mut self, mut parts: [f64; 2]) -> [f64; 2] {
        self.random.shuffle(&mut parts);
        parts.map(|part| if self.random.bool() { part } else { -part })
    }

    /// From 2^`low` to 2^`high`.
    fn between(&mut self, low: i32, high: i32) -> f64 {
        (1.0 + self.random.f64()) * f64::from(self.random.i32(low..high)).exp2()
    }

    fn small(&mut self) -> f64 {
        match self.random.u32(..6) {
            0 => 0.0,
            1 => self.between(-self.range - self.digits, 0),
            _ => self.between(-2 * self.digits, 0),
        }
    }

    /// Half of these are x itself.
    fn beside(&mut self, x: f64) -> f64 {
        let side = [0.0, 0.0, 1.0, -1.0][self.random.usize(..4)];
        x * (1.0 + side * self.between(-self.digits - 1, -3))
    }
}
