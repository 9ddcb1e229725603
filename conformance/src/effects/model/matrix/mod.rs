//! Matrices as an H100's tensor cores hold and multiply them.

mod dot;

use dot::dot;
pub use dot::float_fields;

/// The matrices of a function.
pub struct Matrices<'a> {
    name: &'a str,
    /// `m16n16k16` or the like.
    shape: &'a str,
    /// The types of the factors, of c and of the result.
    pub types: [&'a str; 3],
}

impl<'a> Matrices<'a> {
    pub fn of(name: &'a str) -> Self {
        let words = Vec::from_iter(name.split('_'));
        let shape = words.iter().copied().find(|word| word.contains('k')).expect("a shape");
        let types = match (words[0], words[1], words[words.len() - 1]) {
            ("hmma", _, last) if last.len() == 6 => ["f16", &last[3..], &last[..3]],
            ("hmma", _, last) => ["f16", last, last],
            ("mma", factors, _) => [factors, "f32", "f32"],
            ("dmma", ..) => ["f64"; 3],
            (_, _, last) => [last, "s32", "s32"],
        };
        Self { name, shape, types }
    }

    /// The type of the matrix `a`, `b`, `c` or `d`.
    pub fn type_of(&self, role: char) -> &'a str {
        self.types["bcd".find(role).unwrap_or(0)]
    }

    /// Its rows and columns.
    pub fn size(&self, role: char) -> [usize; 2] {
        let side = |i| self.shape.split(['m', 'n', 'k']).nth(i).and_then(|it| it.parse().ok());
        let [m, n, k]: [usize; 3] = [1, 2, 3].map(|i| side(i).expect("a number"));
        match role {
            'a' => [m, k],
            'b' => [k, n],
            _ => [m, n],
        }
    }

    /// The row and column of each element of each lane, as they were recorded.
    pub fn places(&self, role: char) -> Vec<Vec<[usize; 2]>> {
        let key = match role {
            'a' | 'b' => format!("{} {role} {}\t", self.shape, self.types[0].replace('u', "s")),
            _ => format!("{} c\t", self.shape),
        };
        let line = include_str!("fragments.tsv").lines().find_map(|line| line.strip_prefix(&key));
        let pairs = Vec::from_iter(line.expect("a record").split_whitespace().map(|pair| {
            let (row, column) = pair.split_once(',').expect("a pair");
            [row, column].map(|it| it.parse::<usize>().expect("a number"))
        }));
        let (by_one, by_four) = (pairs[0], pairs[1]);
        let moved = |lane: usize, first: &[usize; 2]| {
            [0, 1].map(|i| first[i] + lane % 4 * by_one[i] + lane / 4 * by_four[i])
        };
        (0..32).map(|lane| pairs[2..].iter().map(|first| moved(lane, first)).collect()).collect()
    }

    /// One element of a·b + c.
    pub fn element(&self, row: &[u64], column: &[u64], c: u64, satf: bool) -> u64 {
        match self.name.contains("xor") {
            true => (c + row.iter().zip(column).filter(|(a, b)| a != b).count() as u64) % (1 << 32),
            false => dot(self.types, row, column, c, satf),
        }
    }
}

/// The width of a type.
pub fn bits(ty: &str) -> usize {
    ty.trim_start_matches(char::is_alphabetic).parse().expect("a type ends in its width")
}

#[test]
fn the_model_gives_what_an_h100_gave() {
    let lines =
        Vec::from_iter(include_str!("products.tsv").lines().filter(|it| !it.starts_with('#')));
    assert!(lines.len() > 200);
    for line in lines {
        let (name, rest) = line.split_once('\t').unwrap();
        let hex = |word| u64::from_str_radix(word, 16).unwrap();
        let cells =
            Vec::from_iter(rest.split('\t').map(|it| Vec::from_iter(it.split(' ').map(hex))));
        let [satf, row, column, c, d] = &cells[..] else { panic!("{line}") };
        assert_eq!(Matrices::of(name).element(row, column, c[0], satf[0] == 1), d[0], "{line}");
    }
}
