//! Two files of values, against counts that are made one value at a time.

use std::fs;
use std::io::Write;
use std::os::fd::AsRawFd;

use fastrand::Rng;
use imf_cases::diff::{Counts, Diff, Input, diff};

use crate::array;
use crate::rounds::{damage, pick};

fn of_files(files: [&[u8]; 2], stated: Option<&str>, ulp: u64) -> Result<Diff, String> {
    let folder = tempfile::tempdir().unwrap();
    let inputs = [("a", files[0]), ("b", files[1])].map(|(name, bytes)| {
        fs::write(folder.path().join(name), bytes).unwrap();
        Input::open(&folder.path().join(name)).unwrap()
    });
    diff(inputs, stated.map(|it| it.parse().unwrap()), ulp).map_err(|error| error.cause)
}

fn of_pipes(files: [&[u8]; 2], stated: Option<&str>, ulp: u64) -> Result<Diff, String> {
    std::thread::scope(|scope| {
        let inputs = files.map(|bytes| {
            let (reader, mut writer) = std::io::pipe().unwrap();
            let input = Input::open(format!("/dev/fd/{}", reader.as_raw_fd()).as_ref()).unwrap();
            scope.spawn(move || writer.write_all(bytes));
            input
        });
        diff(inputs, stated.map(|it| it.parse().unwrap()), ulp).map_err(|error| error.cause)
    })
}

/// NumPy's code, imf's name, the bytes of a part, the parts, and a float's infinity.
type Type = (&'static str, &'static str, usize, usize, Option<u64>);

const TYPES: [Type; 10] = [
    ("f2", "f16", 2, 1, Some(0x7c00)),
    ("V2", "bf16", 2, 1, Some(0x7f80)),
    ("f4", "f32", 4, 1, Some(0x7f80_0000)),
    ("f8", "f64", 8, 1, Some(0x7ff << 52)),
    ("c8", "c64", 4, 2, Some(0x7f80_0000)),
    ("c16", "c128", 8, 2, Some(0x7ff << 52)),
    ("u1", "u8", 1, 1, None),
    ("i2", "i16", 2, 1, None),
    ("i8", "i64", 8, 1, None),
    ("u8", "u64", 8, 1, None),
];

/// A part's place among all values of its type.
fn place((code, _, size, _, infinity): Type, bits: u64) -> Option<i128> {
    let (sign, bits) = (1_i128 << (8 * size - 1), i128::from(bits));
    match infinity {
        Some(infinity) if bits % sign > infinity.into() => None,
        Some(_) if bits >= sign => Some(sign - 1 - bits),
        None if code.starts_with('i') && bits >= sign => Some(bits - 2 * sign),
        _ => Some(bits),
    }
}

/// `parts`, which are in C order, as a file in any order.
fn saved(rng: &mut Rng, ty: Type, [x, y, z]: [usize; 3], parts: &[u64], is_raw: bool) -> Vec<u8> {
    let (is_fortran, is_big) = (!is_raw && rng.bool(), !is_raw && rng.bool());
    let index = |i: usize| if is_fortran { (i % x * y + i / x % y) * z + i / (x * y) } else { i };
    let bytes = |&part: &u64| match is_big {
        true => part.to_be_bytes()[8 - ty.2..].to_vec(),
        false => part.to_le_bytes()[..ty.2].to_vec(),
    };
    let ordered = (0..x * y * z).flat_map(|i| &parts[index(i) * ty.3..][..ty.3]);
    let data = Vec::from_iter(ordered.flat_map(bytes));
    let descr = format!("'{}{}'", if is_big { '>' } else { '<' }, ty.0);
    if is_raw { data } else { array(1, &descr, is_fortran, &format!("{x}, {y}, {z}"), &data) }
}

/// Random arrays give the oracle's counts in every layout; damaged, an answer or a short error.
pub fn round(rng: &mut Rng) {
    let ty @ (_, name, size, width, infinity) = pick(rng, &TYPES);
    let shape = [rng.usize(1..9), rng.usize(1..9), rng.usize(1..40)];
    let (sign, mask) = (1 << (8 * size - 1), u64::MAX >> (64 - 8 * size));
    let any = |rng: &mut Rng| {
        let choices = [rng.u64(..), 0, sign, infinity.unwrap_or(1), sign - 1];
        pick(rng, &choices) & mask
    };
    let a = Vec::from_iter((0..shape.iter().product::<usize>() * width).map(|_| any(rng)));
    let rarity = pick(rng, &[4, 300]);
    let b = Vec::from_iter(a.iter().map(|&part| match rng.u32(..rarity) {
        0 => any(rng),
        1 => part.wrapping_add(rng.u64(1..6)) & mask,
        _ => part,
    }));
    let ulp = pick(rng, &[0, 0, 1, 4]);

    // For each value that differs: its index, and its distance, where a NaN's is the greatest.
    let gaps = a.chunks(width).zip(b.chunks(width)).map(|(a, b)| {
        let gap = |(&a, &b)| match (place(ty, a), place(ty, b)) {
            (Some(a), Some(b)) => a.abs_diff(b),
            (a, b) => {
                if a == b {
                    0
                } else {
                    u128::MAX
                }
            }
        };
        a.iter().zip(b).map(gap).max().unwrap()
    });
    let gaps = Vec::from_iter(gaps.enumerate().filter(|&(_, gap)| gap > 0));
    let beyond = Vec::from_iter(gaps.iter().filter(|it| infinity.is_none() || it.1 > ulp.into()));
    let first = beyond.first().copied().or(gaps.first());
    let worst = gaps.iter().rev().max_by_key(|it| it.1);

    let is_raw = rng.u8(..4) == 0;
    let mut files = [saved(rng, ty, shape, &a, false), saved(rng, ty, shape, &b, is_raw)];
    let read = pick(rng, &[of_files, of_files, of_pipes]);
    match read([&files[0], &files[1]], Some(name), ulp) {
        Err(cause) => assert!(is_raw && a.len() < 4 && cause.contains("text"), "{cause}"),
        Ok(found) => {
            let Counts { differing, zero_signs, nan_in_one, ref distances, .. } = found.counts;
            assert_eq!([differing, found.counts.beyond], [gaps.len() as u64, beyond.len() as u64]);
            let nans = gaps.iter().filter(|it| it.1 == u128::MAX).count() as u64;
            assert_eq!(nan_in_one[0] + nan_in_one[1], nans);
            assert_eq!(zero_signs + distances.iter().sum::<u64>(), differing - nans);
            for (pair, expected) in [(found.first, first), (found.worst, worst)] {
                let expected = expected.map(|&(i, gap)| {
                    let index = [i / shape[2] / shape[1], i / shape[2] % shape[1], i % shape[2]];
                    (index.map(|it| it as u64).to_vec(), u64::try_from(gap).ok())
                });
                assert_eq!(pair.map(|pair| (pair.index, pair.distance)), expected);
            }
        }
    }

    let (side, stated) = (rng.usize(..2), pick(rng, &[Some(name), None]));
    let whole = files[side].len();
    damage(rng, &mut files[side]);
    match read([&files[0], &files[1]], stated, ulp) {
        Ok(_) => assert!(!is_raw || side == 0 || files[1].len() == whole),
        Err(cause) => assert!(cause.len() < 600 && !cause.contains(char::is_control), "{cause:?}"),
    }
}

#[test]
fn arrays_of_several_tiles_are_compared_across_orders() {
    let (rows, columns) = (1100_u64, 1030);
    let by_rows = Vec::from_iter((0..rows * columns).flat_map(u64::to_le_bytes));
    let index = |i| i % rows * columns + i / rows;
    let changed = |i| if i == 1099 * columns + 1025 { i + 7 } else { i };
    let by_columns =
        Vec::from_iter((0..rows * columns).map(index).map(changed).flat_map(u64::to_le_bytes));
    let a = array(1, "'<u8'", false, "1100, 1030", &by_rows);
    let b = array(1, "'<u8'", true, "1100, 1030", &by_columns);
    let Diff { counts, first, .. } = of_files([&a, &b], None, 0).unwrap();
    assert_eq!((counts.values, counts.differing), (rows * columns, 1));
    assert_eq!(first.map(|it| (it.index, it.distance)), Some((vec![1099, 1025], Some(7))));
}

#[test]
fn nans_are_counted_among_equal_values() {
    let mut values = [1.0_f32; 2000];
    values[1234] = f32::from_bits(0x7f80_0001);
    values[77] = f32::INFINITY;
    let file = values.map(f32::to_le_bytes).concat();
    let counts = of_files([&file, &file], Some("f32"), 0).unwrap().counts;
    assert_eq!(counts, Counts { values: 2000, nan_in_both: 1, ..Counts::default() });
}

#[test]
fn files_that_cannot_be_compared_are_refused_with_the_cause() {
    let npy = |descr, shape, length| array(1, descr, false, shape, &vec![0; length]);
    let (right, f32) = (npy("'<f4'", "2, 3", 24), Some("f32"));
    for (a, b, stated, cause) in [
        (&right, npy("'<f4'", "3, 2", 24), None, "shapes differ: [2, 3] and [3, 2]"),
        (&right, npy("'<i4'", "2, 3", 24), None, "types differ: f32 and i32"),
        (&right, right.clone(), Some("f64"), "it holds float32, not f64"),
        (&right, npy("'<f4'", "2, 3", 20), None, "truncated"),
        (&right, npy("'<f4'", "2, 3", 28), None, "more data follows"),
        (&right, npy("'<f4'", "0, 3", 0), None, "it is empty"),
        (&right, npy("'|V2'", "2, 3", 12), None, "--type bf16"),
        (&right, npy("'|O'", "2, 3", 24), None, "Python objects"),
        (&right, vec![0; 24], None, "say --type f32"),
        (&right, vec![0; 20], f32, "lengths differ"),
        (&vec![0; 6], vec![0; 6], f32, "6 bytes are no whole number of f32"),
        (&Vec::new(), Vec::new(), None, "it is empty"),
        (&crate::utf16("\u{feff}1.5 2.5", u16::to_le_bytes), vec![0; 16], f32, "it is text"),
        (&"\u{feff}1.5 2".into(), vec![0; 8], None, "it is text"),
        (&b"1.5\n2.5\n".into(), b"1.5\n2.5\n".into(), f32, "it is text"),
        (&right, b"PK\x03\x04".into(), None, ".npz"),
    ] {
        for read in [of_files, of_pipes] {
            let error = read([a, &b], stated, 0).expect_err(cause);
            assert!(error.contains(cause), "no {cause:?} in {error:?}");
        }
    }
    // The bytes of 12.141422 are letters.
    assert!(of_files([&b"DCBA".repeat(99), &b"DCBA".repeat(99)], f32, 0).is_ok());
}
