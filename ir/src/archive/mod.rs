//! A function as text that keeps its meaning when the types of this crate change.
//!
//! It holds a function that is lowered for [`Plain`](crate::Plain), calls nothing and stores nothing.
//!
//! A line is `WORD TYPES : OPERANDS`, and defines a value of each type. An operand is a constant,
//! `TYPE=HEX`, or else counts back through the values of earlier lines, from 1. The first line is
//! `function` with the parameters. A block ends with `give`, and two blocks follow an `if` or a
//! `while`. A `lookup` ends with `: NAME` and the table's entries.

mod read;
mod words;
mod write;
