//! Source lines, from `OpLine` and from the sets of debug instructions.

use rspirv::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op};

use super::declarations::Declarations;
use super::words::{Id, Instruction};
use crate::function::{INLINING_LIMIT, Source};

/// The first operand of an `OpExtInst`'s own.
const FIRST: usize = 4;

/// Where in the source the instructions are from.
#[derive(Clone, Copy, Default)]
pub struct Position {
    /// The string that names the file, and the line.
    line: Option<(Id, u32)>,
    inlined_at: Id,
}

impl Declarations<'_> {
    /// The sets number their instructions alike.
    pub fn as_debug(&self, it: Instruction) -> Option<Debug> {
        let is_debug = it.op() == Some(Op::ExtInst) && self.name(it.at(2)).contains("Debug");
        Debug::from_u32(it.at(3)).filter(|_| is_debug)
    }

    /// OpenCL's set has literals, where the others name constants.
    fn debug_number(&self, it: Instruction, index: usize) -> u32 {
        match self.name(it.at(2)).starts_with("NonSemantic") {
            true => self.constants.get(&it.at(index)).copied().unwrap_or(0),
            false => it.at(index),
        }
    }

    /// LLVM's translator may give the string itself for a `DebugSource`.
    fn file_of_source(&self, source: Id) -> Id {
        self.extended.get(&source).map_or(source, |it| it.at(FIRST))
    }

    /// The file and line of a `DebugInlinedAt`, and the next one outwards.
    fn call_site(&self, id: Id) -> Option<((Id, u32), Id)> {
        let &it = self.extended.get(&id)?;
        // Intel's set has a column before the scope.
        let at = FIRST + 1 + usize::from(self.name(it.at(2)).ends_with("200"));
        let &scope = self.extended.get(&it.at(at))?;
        let source = if self.as_debug(scope)? == Debug::DebugFunction { FIRST + 2 } else { FIRST };
        let file = self.file_of_source(scope.at(source));
        Some(((file, self.debug_number(it, FIRST)), it.at(at + 1)))
    }
}

impl Position {
    pub fn follow(&mut self, it: Instruction, module: &Declarations) {
        match (it.op(), module.as_debug(it)) {
            (Some(Op::Line), _) => self.line = Some((it.at(0), it.at(1))),
            (Some(Op::NoLine), _) | (_, Some(Debug::DebugNoLine)) => self.line = None,
            (Some(Op::FunctionEnd), _) => *self = Self::default(),
            (_, Some(Debug::DebugLine)) => {
                let line = module.debug_number(it, FIRST + 1);
                self.line = Some((module.file_of_source(it.at(FIRST)), line));
            }
            (_, Some(Debug::DebugScope)) => self.inlined_at = it.at(FIRST + 1),
            (_, Some(Debug::DebugNoScope)) => self.inlined_at = 0,
            _ => {}
        }
    }

    pub fn source(self, module: &Declarations) -> Option<Source> {
        let first = module.call_site(self.inlined_at);
        let callers = std::iter::successors(first, |&(_, next)| module.call_site(next));
        let frames = self.line.into_iter().chain(callers.take(INLINING_LIMIT).map(|it| it.0));
        Source::among(frames.filter_map(|(file, line)| Some((*module.names.get(&file)?, line))))
    }
}
