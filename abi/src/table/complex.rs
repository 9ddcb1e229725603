//! The functions of complex numbers, each of which is two scalars: see [`crate::Number`].

use super::row::{Row, WIDE};
use super::rows::Table;

pub(super) fn rows(table: &mut Table) {
    let of_one = "csqrt cexp clog csin ccos ctan csinh ccosh ctanh \
        casin cacos catan casinh cacosh catanh";
    let rows = [
        Row::floats("cmul cdiv cpow", WIDE, 4).storing_two(),
        Row::floats("cabs carg", WIDE, 2),
        Row::floats(of_one, WIDE, 2).storing_two(),
    ];
    table.add_math("complex", rows.map(|row| row.twins(&[])));
}
