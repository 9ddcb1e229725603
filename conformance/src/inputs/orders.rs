//! Inputs of `jn` and `yn` beyond the orders of the sample, where they take other paths.

use imf_ir::Rounding::Nearest;
use imf_ir::Type;
use imf_ir::build::{Any, Handle, Int, thread_index};

use super::random::Random;
use super::{Domain, float};
use crate::Batch;
use crate::batch::Routine;

/// From 2^7 to 2^31.
const BINADES: u32 = 24;

/// The inputs in each binade. They are neighbours, so that few warps wait for the longest loops.
const ROWS_LOG2: u32 = 6;

impl Domain {
    /// Inputs with orders from 128 on, if the function has an order.
    pub(crate) fn large_orders(&self) -> Option<Batch> {
        let rows = 0..(BINADES << ROWS_LOG2) as usize;
        self.has_order
            .then(|| Routine::new(&[], |_| self.large_order(thread_index())).run(rows, &[]))
    }

    /// An x next to the order, of its size, far beyond it, or of any kind.
    fn large_order(&self, index: Int) -> Vec<Any> {
        let Type::Float(format) = self.arguments[1] else { panic!("a float follows an order") };
        let mut random = Random::new(index);
        let shift = index >> ROWS_LOG2;
        let order = (random.bits(30) | 1u32 << 30) >> shift;
        let size = order.to_float(format, Nearest);
        // The zone of the recurrence is up to 11·∛n wide on each side, which is under 2^14.
        let reach = (order.literal(1u32 << 14) >> ((shift * 11) >> 5)).to_float(format, Nearest);
        let [offset, ratio, far] =
            [-1.0..1.0, 0.5..3.0, 0.0..1.0].map(|it| float::uniform(format, &it, &mut random));
        let near = offset.mul_add(reach, size);
        let any = float::aimed(format, self.range(1), &mut random);
        let x = random.pick(&[near, ratio * size, far * size * size, any]);
        let order = random.coin().select(order, -order).signed();
        vec![index.eq(0).select(order.literal(i32::MIN), order).any(), x.any()]
    }
}
