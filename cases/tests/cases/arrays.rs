use std::io::{self, Cursor, Read};

use imf_cases::npy;

use crate::{array, assert_refused, calls, read_array};

fn doubles(shape: &str, values: &[f64]) -> Vec<u8> {
    array(1, "'<f8'", false, shape, &Vec::from_iter(values.iter().flat_map(|x| x.to_le_bytes())))
}

#[test]
fn every_version_type_and_byte_order_is_read() {
    for (code, minus_two) in [
        ("f2", &[0xc0, 0][..]),
        ("f4", &(-2f32).to_be_bytes()),
        ("f8", &(-2f64).to_be_bytes()),
        ("i1", &[0xfe]),
        ("i2", &(-2i16).to_be_bytes()),
        ("i4", &(-2i32).to_be_bytes()),
        ("i8", &(-2i64).to_be_bytes()),
    ] {
        let reversed = Vec::from_iter(minus_two.iter().rev().copied());
        for (version, order, data) in
            [(1, '>', minus_two), (2, '<', &reversed), (3, '>', minus_two)]
        {
            for symbol in ["fabsf", "fabs", "abs", "half2float", "bfloat162float"] {
                if (code, symbol) == ("i2", "bfloat162float") {
                    continue;
                }
                let file = array(version, &format!("'{order}{code}'"), false, "1,", data);
                let (cases, notes) = read_array(&file, symbol).unwrap();
                assert_eq!((calls(&cases), notes.len()), (format!("{symbol}(-2)="), 0), "{code}");
            }
        }
    }
}

#[test]
fn the_last_axis_holds_a_call() {
    let read = |shape, symbol| {
        calls(&read_array(&doubles(shape, &[1.0, 2.0, 3.0, 4.0]), symbol).unwrap().0)
    };
    assert_eq!(read("2, 2", "expf"), "expf(1)= expf(2)= expf(3)= expf(4)=");
    assert_eq!(read("2, 1, 2", "jnf"), "jnf(1 2)= jnf(3 4)=");
    assert_eq!(read("2L, 2L", "normf"), "normf(2 1 2)= normf(2 3 4)=");
    assert_eq!(calls(&read_array(&doubles("", &[7.0]), "exp").unwrap().0), "exp(7)=");
    assert!(read_array(&doubles("0, 2", &[]), "pow").unwrap().0.is_empty());
}

#[test]
fn fortran_order_comes_out_in_c_order_across_batches() {
    let (rows, columns) = (300u32, 200);
    let mut data = Vec::new();
    for argument in 0..2 {
        for column in 0..columns {
            let element = |row: u32| ((row * columns + column) * 2 + argument).to_le_bytes();
            data.extend((0..rows).flat_map(element));
        }
    }
    let (cases, _) = read_array(&array(1, "'<u4'", true, "300, 200, 2", &data), "umin").unwrap();
    assert!(cases.iter().flat_map(|case| &case.inputs).map(|input| input.bits).eq(0..120_000));
    assert!(cases.iter().map(|case| case.line).eq(1..=60_000));
}

#[test]
fn a_wider_element_is_rounded_once_with_a_note() {
    let first = |file: &[u8], symbol| {
        let (cases, notes) = read_array(file, symbol).unwrap();
        (cases[0].inputs[0].bits, notes.concat())
    };
    // Each is a hair above a tie, and rounds down if it takes two steps.
    let file = doubles("2,", &[1.000_488_281_25 + 1e-12, 0.1]);
    let note = "file: float64 is rounded once, to the nearest f16";
    assert_eq!(first(&file, "half2float"), (0x3c01, note.into()));
    let file = array(1, "'<u8'", false, "", &(1u64 << 60 | 1 << 36 | 1).to_le_bytes());
    assert_eq!(first(&file, "fabsf").0, 0x5d80_0001);

    let file = array(1, "'<f4'", false, "", &0xff80_0001u32.to_le_bytes());
    assert_eq!(first(&file, "fabsf"), (0xff80_0001, String::new()));
    let file = array(1, "'<u2'", false, "", &[0x80, 0x3f]);
    let note = "file: uint16 is read as the bits of bf16";
    assert_eq!(first(&file, "bfloat162float"), (0x3f80, note.into()));
}

#[test]
fn signed_integers_that_may_be_a_floats_bits_are_refused_with_the_remedy() {
    let one = |size: usize, value: i64| {
        array(1, &format!("'<i{size}'"), false, "", &value.to_le_bytes()[..size])
    };
    for value in [1, 0x3f80] {
        assert_refused(read_array(&one(2, value), "bfloat162float"), "file: ", ".view('uint16')");
    }
    for (size, symbol, least) in
        [(2, "half2float", 1 << 10), (4, "fabsf", 1 << 23), (8, "fabs", 1 << 52)]
    {
        for sign in [1, -1] {
            let remedy = format!("bits or numbers; save .view('float{}')", 8 * size);
            assert_refused(read_array(&one(size, sign * least), symbol), "file:1: ", &remedy);
            let number = sign * (least - 1);
            let (cases, _) = read_array(&one(size, number), symbol).unwrap();
            assert_eq!(cases[0].inputs[0].decimal().parse(), Ok(number as f64));
        }
    }
    assert_eq!(calls(&read_array(&one(8, 1 << 23), "fabsf").unwrap().0), "fabsf(8388608)=");
}

#[test]
fn a_wrong_array_is_refused_with_its_cause() {
    let typed = |descr| array(1, descr, false, "1,", &[0; 4]);
    for (file, symbol, cause) in [
        (typed("'|O'"), "expf", "Python objects"),
        (typed("[('x', '<f4')]"), "expf", "structured"),
        (typed("'<c8'"), "expf", "complex"),
        (typed("'<f16'"), "expf", "`<f16`"),
        (typed("'<u4'"), "expf", "bits or numbers"),
        (typed("'<f4'"), "nanf", "takes no argument"),
        (typed("<f4"), "expf", "not a dictionary"),
        (array(4, "'<f4'", false, "", &[0; 4]), "expf", "version 4.0"),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff".to_vec(), "expf", "longer than 65536"),
        (b"sqrtf 4\n".to_vec(), "expf", "not a NumPy array"),
        (doubles("2,", &[1.0]), "expf", "8 of 16 bytes"),
        (doubles("1,", &[1.0, 2.0]), "expf", "more data follows"),
        (doubles("3,", &[1.0; 3]), "powf", "last axis of 2; the shape is [3]"),
        (doubles("4, 0", &[]), "normf", "last axis of 1 to 32768"),
        (doubles("-1,", &[]), "expf", "not a dictionary"),
        (doubles("4294967296, 4294967296", &[]), "expf", "at most 4294967296 elements"),
    ] {
        assert_refused(read_array(&file, symbol), "file: ", cause);
    }
    let orders = doubles("2, 2", &[1.0, 1.0, 1.5, 1.0]);
    assert_refused(read_array(&orders, "jnf"), "file:2: ", "1.5 is not a valid i32");
    let negative = array(1, "'|i1'", false, "", &[0xff]);
    assert_refused(read_array(&negative, "uint2float_rn"), "file:1: ", "from 0 to 4294967295");
}

#[test]
fn an_array_cut_anywhere_is_refused() {
    let file = doubles("2,", &[1.0, 2.0]);
    for length in npy::MAGIC.len()..file.len() {
        assert_refused(read_array(&file[..length], "exp"), "file: ", "truncated");
    }
}

#[test]
fn an_endless_pipe_is_read_no_further_than_its_array() {
    let spooled = npy::spool(Cursor::new(doubles("1,", &[1.0])).chain(io::repeat(0))).unwrap();
    let error = npy::Reader::new(spooled, "-", "exp").err().unwrap();
    assert!(error.cause.contains("more data follows"), "{error}");
}

#[test]
fn a_complex_element_is_one_argument_of_a_complex_function() {
    let data = Vec::from_iter((1..=8u8).flat_map(|part| f32::from(part).to_be_bytes()));
    let read = |is_fortran, symbol| {
        read_array(&array(1, "'>c8'", is_fortran, "2, 2", &data), symbol).map(|it| calls(&it.0))
    };
    assert_eq!(read(true, "cabsf").unwrap(), "cabsf(1 2)= cabsf(5 6)= cabsf(3 4)= cabsf(7 8)=");
    assert_eq!(read(false, "cmul").unwrap(), "cmul(1 2 3 4)= cmul(5 6 7 8)=");
    assert!(read(false, "hypotf").unwrap_err().cause.contains("it holds complex64"));
}
