use std::io;

use fastrand::Rng;

use super::scramble;
use crate::{Case, LINE_LIMIT, ReadError, Reader, Value};

fn read(text: impl AsRef<[u8]>) -> Result<Vec<Case>, ReadError> {
    Reader::new(text.as_ref(), "cases.tsv")?.batch()
}

fn decimals(values: &[Value]) -> String {
    values.iter().map(|value| value.decimal()).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_untidy_file_gives_its_rows() {
    let text =
        b"\xef\xbb\xbffadd_rd\t1\t2\r\n\r\n # caf\xe9\n  frexpf 10  0.625\t4 # ten\nnormf 2 3 4 5";
    let row = |case: &Case| {
        let (inputs, expected) = (decimals(&case.inputs), decimals(&case.expected));
        format!("{} {} [{inputs}] [{expected}]", case.line, case.export.name)
    };
    assert_eq!(
        Vec::from_iter(read(text).unwrap().iter().map(row)),
        ["1 __imf_fadd_rd [1 2] []", "4 __imf_frexpf [10] [0.625 4]", "5 __imf_normf [2 3 4] [5]"]
    );
}

#[test]
fn an_error_has_the_file_line_and_cause() {
    for (line, cause) in [
        (&b"fad_rd 1 2"[..], "nearest: fadd_rd"),
        (b"fadd_rd 1", "takes 2 values, or 3 with the expected results; found 1"),
        (b"fadd_rd 1 2 3 4", "found 4"),
        (b"frexpf 10 0.625", "takes 1 value, or 3 with"),
        (b"fadd_rd 1 two", "`two` is not a valid f32"),
        (b"frexpf 10 0.625 4.5", "`4.5` is not a valid i32"),
        (b"normf", "found 0"),
        (b"normf 2147483647 1", "takes 2147483648 values"),
        (b"\xff\xfes\0q\0", "not UTF-8"),
        (b"s\0q\0", "not UTF-8"),
    ] {
        let error = read([b"sqrtf 4\n\n", line].concat()).err().unwrap().to_string();
        assert!(error.starts_with("cases.tsv:3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_line_past_the_limit_is_refused_unread() {
    let longest = format!("sqrtf{}4", " ".repeat(LINE_LIMIT - 6));
    assert_eq!(read(format!("{longest}\r\n{longest}")).unwrap().len(), 2);
    assert!(read(format!(" {longest}\n")).is_err());
    let endless = Reader::new(io::repeat(b'1'), "-").unwrap().batch();
    assert_eq!(endless.err().unwrap().cause, "the line is longer than 65536 bytes");
}

#[test]
fn a_long_file_comes_in_batches_with_no_row_lost() {
    let text = "popc 0x1 0x1\n".repeat(100_000);
    let mut reader = Reader::new(text.as_bytes(), "-").unwrap();
    let batches = std::iter::repeat_with(|| reader.batch().unwrap());
    let batches: Vec<Vec<Case>> = batches.take_while(|batch| !batch.is_empty()).collect();
    assert!(batches.len() > 1);
    assert!(batches.iter().flatten().map(|case| case.line).eq(1..=100_000));
}

#[test]
fn scrambled_files_are_refused_or_lose_no_row() {
    let pieces = ["\nnormf ", "\nsqrtf 4", "\nfrexpf ", "1 ", "-1\t", "2 ", " 0x1", "#", "\r\n"];
    let mut rng = Rng::with_seed(4);
    for _ in 0..1000 {
        let text = scramble(&mut rng, &pieces, 8);
        let rows = text.lines().filter(|line| line.starts_with(char::is_alphabetic)).count();
        match read(&text) {
            Ok(cases) => assert_eq!(cases.len(), rows, "{text:?}"),
            Err(error) => assert!(error.line <= text.lines().count() as u64, "{text:?}"),
        }
    }
}

#[test]
fn a_row_of_a_batch_loses_its_padding() {
    let signature = &Case::call("normf", &["0"]).unwrap().definition.symbol.signature;
    assert_eq!(decimals(&Case::inputs_of(signature, &[1, 0x4000_0000, 0, 0])), "1 2");
}
