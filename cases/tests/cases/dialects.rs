use crate::{assert_refused, calls, read_text, utf16};

const CLEAN: &str = "fadd_rn(1.5 -0.001)= logf(0)=-inf nanf()=nan";

#[test]
fn every_dialect_gives_the_clean_cases_in_every_encoding() {
    for text in [
        "fadd_rn\t1.5\t-1e-3\nlogf\t0\t-inf\nnanf\tnan\n",
        "FADD_RN 1.5f -1E-3F\r\n__IMF_LogF  0  -Inf\r\nNaNf NaN",
        "fadd_rn 1.5 -1e-3 # a comment ends here\rlogf 0 -inf\r\rnanf nan\r",
        "fadd_rn 1.5 \u{2212}1e\u{2212}3\nlogf 0 \u{2212}inf\nnanf nan",
        "fadd_rn,1.5,-.001,\n,,,\nlogf,0,,-inf\nnanf,,,nan\n",
        "fadd_rn 0.15D+01 -0.1D-02 ### a comment\nlogf 0 -inf #N/A\nnanf nan(ind) #TODO!",
        ",fadd_rn, 1.5, -0.001\n,logf , 0 , -INFINITY # pole\n,nanf,nan",
        "fadd_rn;1,5;-1,0E-3;;\r\n;;;;\r\nlogf;0;-inf;;\r\nnanf;nan;;;\r\n",
        "fadd_rn\t1,5f\t-,001\t\t\n\t\t\t\nlogf\t0,0\t\t-inf\nnanf\tnan",
        "\"fadd_rn\",\"1,5\",\"-0,001\",\"\"\n\"\",\"\"\n\"# a, b\",\nlogf,0,-inf,\"# c\"\n'nanf','nan'",
        "\"fadd_rn\" \"1,5\" -0.001\n\"logf\"\t\"0\"\t\"\"\t\"-inf\"\n\" nanf \";\" nan \"",
    ] {
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&text, order));
            for bytes in [text.as_bytes(), &wide[0], &wide[1]] {
                let (cases, notes) = read_text(bytes).unwrap_or_else(|e| panic!("{text:?}: {e}"));
                assert_eq!((calls(&cases).as_str(), notes.len()), (CLEAN, 0), "{text:?}");
            }
        }
    }
}

#[test]
fn every_ending_counts_one_line() {
    let text = "popc 1\rpopc 2\r\npopc 3\r\r\npopc 4\r\r\rpopc 7\n\rpopc 9\r\r";
    let (cases, _) = read_text(text).unwrap();
    assert!(cases.len() == 6 && cases.iter().all(|case| case.line == case.inputs[0].bits));
    assert_eq!(read_text("sqrtf 4\r".repeat(10_000)).unwrap().0.len(), 10_000);
}

#[test]
fn titles_and_headers_are_skipped_with_a_note() {
    for heading in [
        &b"symbol,x,y,expected"[..],
        b"\"Function\";\"Arg 1\";\"Arg 2\";\"Result\"",
        b"fn\targ0\targ1",
        b"name a b",
        b"Cases",
        b"sep=;",
        b"Bob's test vectors, 2024,,,",
        b"Table 1: results for sqrtf",
        b"Run 3 of the long sweep",
        b"Gr\xf6\xdfe;Wert",
    ] {
        let (cases, notes) = read_text([b"My title\n\n", heading, b"\nsqrtf 4"].concat()).unwrap();
        assert_eq!((calls(&cases).as_str(), cases[0].line), ("sqrtf(4)=", 4));
        assert_eq!(notes[0], "file:1: skipped as a title or header: `My title`");
        assert!(notes.len() == 2 && notes[1].starts_with("file:3: skipped"), "{notes:?}");
    }
}

#[test]
fn row_numbers_under_an_unnamed_column_are_no_values() {
    for text in [
        ",name,x,y\n0,sqrtf,4.0,2.0\n1,sqrtf,9.0,3.0",
        "\tname\tx\ty\n0\tsqrtf\t4\t2\n1\tsqrtf\t9\t3",
        "\"\";\"name\";\"x\";\"y\"\n\"1\";\"sqrtf\";4;2\n\"2\";\"sqrtf\";9;3",
    ] {
        assert_eq!(calls(&read_text(text).unwrap().0), "sqrtf(4)=2 sqrtf(9)=3", "{text:?}");
    }
    assert_refused(read_text("x,name,y\n4,sqrtf,2"), "file:2: ", "name comes first");
}

#[test]
fn a_wrong_first_row_is_no_header() {
    for row in [
        "sqrtff,4,2",
        "squareroot;2,25",
        "squareroot -inf",
        "squareroot 0x40800000 two",
        "sqrtf four",
        "sqrft four",
        "sqrtf",
        "nanff",
        "numerics_verison",
        "__imf_whatever x",
        "0,sqrtf,4",
        "first case: sqrtf 4",
        "sqrtf(4) = 2",
        "| sqrtf | 4 |",
        "1.5,2.5",
        "1.5",
        "\"sqrtf 4\"",
        "\u{200b}sqrtf 4",
    ] {
        assert_refused(read_text(format!("{row}\nsqrtf 4")), "file:1: ", "start it with #");
    }
    assert_refused(read_text("sqrtf 4\nsymbol x"), "file:2: ", "no function matches `symbol`");
    assert_refused(read_text("some prose\n".repeat(99)), "file:9: ", "at most 8 lines");
}

#[test]
fn what_is_ambiguous_is_refused_at_its_line() {
    for (row, cause) in [
        ("sqrtf 2,25", "among spaces"),
        ("fadd_rn\t1 234,5", "among spaces"),
        ("fadd_rn\t1,\t2", "no digit follows"),
        ("sqrtf;1.234,5", "no thousands separator"),
        ("sqrtf,\"1,234,567\"", "no thousands separator"),
        ("sqrtf\t1,234", "write 1234 or 1,2340"),
        ("sqrtf,\"1,234\"", "write 1234 or 1,2340"),
        ("fadd_rn;0.5;1,234", "write 1234 or 1,2340"),
        ("fadd_rn;1.234;0,5", "write 1234 or 1.2340"),
        ("fadd_rn,1,5,2,5", "found 4"),
        ("fadd_rn,1,,3", "is empty"),
        ("sqrtf;;2", "is empty"),
        ("frexpf,10,0.625,,4", "is empty"),
        ("logf,0,#NAME?", "spreadsheet's error"),
        ("logf\t0\t#NAME?", "spreadsheet's error"),
        ("logf 0 #NUM!", "`#NUM!` is a spreadsheet's error"),
        ("logf,0,#N/A,,", "`#N/A` is a spreadsheet's error"),
        ("logf;0;#ZAHL!", "spreadsheet's error"),
        ("logf;0;\"#\u{bf}NOMBRE?\"", "spreadsheet's error"),
        ("fmaxf,#####,1,2", "spreadsheet's error"),
        ("fabsf -1.#INF", "`1.#INF` is not a number"),
        ("2,4,sqrtf", "name comes first"),
        ("\x1b[1msqrtf 4", "control character"),
        ("sqrtf,\"4", "not closed"),
        ("sqrtf,\"4\"2", "followed by text"),
    ] {
        assert_refused(read_text(format!("sqrtf 4\n{row}\nsqrtf 9")), "file:2: ", cause);
    }
}

#[test]
fn tabs_align_columns_but_hide_no_empty_argument_in_a_table() {
    for above in ["name\tx\ty\tsum", "fadd_rn\t1\t2\t3"] {
        for row in ["fadd_rn\t\t2\t3", "fadd_rn\t1\t\t3\t"] {
            assert_refused(read_text(format!("{above}\n{row}")), "file:2: ", "empty cell");
        }
    }
    let aligned = "fadd_rn\t1\t2\nsqrtf\t\t4\nfadd_rn\t1\t2\t3\nsqrtf\t9\t\t3\nsqrtf\t\t1";
    let expected = "fadd_rn(1 2)= sqrtf(4)= fadd_rn(1 2)=3 sqrtf(9)=3 sqrtf(1)=";
    assert_eq!(calls(&read_text(aligned).unwrap().0), expected);
}

#[test]
fn other_numbers_settle_what_may_be_thousands() {
    for text in ["sqrtf\t1,125\nsqrtf\t2,5", "sqrtf;1,125\nsqrtf;25e-1", "sqrtf 1.125\nsqrtf 2.5"] {
        assert_eq!(calls(&read_text(text).unwrap().0), "sqrtf(1.125)= sqrtf(2.5)=");
    }
}

#[test]
fn a_foreign_or_damaged_file_is_named_for_what_it_is() {
    let wide = utf16("\u{feff}sqrtf 4\nsqrtf 16", u16::to_le_bytes);
    assert_refused(read_text(&wide[..wide.len() - 1]), "file:2: ", "not UTF-8 or UTF-16");
    assert_refused(read_text([&wide[..], b"\x00\xdc"].concat()), "file:2: ", "not UTF-8 or UTF-16");
    assert_refused(read_text(&wide[..19]), "file:2: ", "not UTF-8 or UTF-16");
    assert_refused(read_text(utf16(&"1".repeat(70_000), u16::to_be_bytes)), "file:1: ", "longer");
    assert_refused(read_text(b"\xff\xfe\0\0s\0\0\0"), "file: ", "UTF-32");
    assert_refused(read_text(b"PK\x03\x04\x14\0"), "file: ", ".xlsx");
    assert_refused(read_text(b"\xd0\xcf\x11\xe0\xa1\xb1"), "file: ", ".xls");
    assert_refused(read_text(b"\x1f\x8b\x08\0\0\0"), "file: ", "zcat");
    assert_refused(read_text(r#"{"format":"imf-record"}"#), "file: ", "record");
    assert_refused(read_text(b"\x93NUMPY\x01\0"), "file: ", "NumPy");
}
