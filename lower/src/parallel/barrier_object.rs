//! PTX's `mbarrier`, from 32-bit atomics.

use imf_ir::build::{Bool, Handle, Int, Pointer, branch};
use imf_ir::{Order, Parallel, Scope, Type, Update};

/// The bit of the state that each phase flips. Those below count the arrivals that it still lacks.
const PHASE: u32 = 1 << 31;

/// Its two words.
pub(super) struct BarrierObject {
    state: Pointer,
    /// The arrivals that the next phase takes.
    expected: Pointer,
}

fn update(update: Update, word: Pointer, x: Int) -> Int {
    Parallel::Atomic(update, Order::Relaxed, Scope::Block).int(&[word.any(), x.any()])
}

fn load(word: Pointer) -> Int {
    update(Update::Or, word, Int::new(Type::U32, 0))
}

fn fence() {
    Parallel::Fence(Scope::Block).run(&[]);
}

impl BarrierObject {
    pub fn at(object: Pointer) -> Self {
        let state = Pointer::at(object.address(), object.space(), Type::U32);
        Self { state, expected: state.offset(1u32) }
    }

    pub fn init(&self, count: Int) {
        update(Update::Exchange, self.expected, count);
        update(Update::Exchange, self.state, count);
    }

    /// The last arrival starts the next phase. No other can come between, since a thread must see a
    /// phase complete before it arrives in the next.
    pub fn arrive(&self, count: Int, drops: bool) -> Int {
        if drops {
            update(Update::Add, self.expected, -count);
        }
        fence();
        let before = update(Update::Add, self.state, -count);
        let restart = || {
            fence();
            update(Update::Add, self.state, load(self.expected) | PHASE);
        };
        branch(Self::pending(before).eq(count), restart, || ());
        before.cast(Type::S64)
    }

    pub fn pending(state: Int) -> Int {
        state.cast(Type::U32) & !PHASE
    }

    pub fn has_completed(&self, state: Int) -> Bool {
        let has_flipped = (load(self.state) ^ state.cast(Type::U32)).ge(PHASE);
        fence();
        has_flipped
    }
}
