use crate::text::testing::{Method, Vec, methods_of, samples};
use crate::text::{Fault, MAX_CASE_BYTES, Reader, Step};

/// A reader that has read `case`, and has made all its remarks on it.
fn reader_after(case: &[u8]) -> Reader {
    let (mut reader, mut text) = (Reader::new(), case);
    let mut steps = (0..10).map(|_| matches!(reader.read(&mut text, false), Step::Case(_)));
    assert!(steps.any(|is_case| is_case));
    reader
}

#[test]
fn takes_the_usual_forms_once_they_are_reported_and_reads_them_as_the_oracle_wrote_them() {
    for (index, sample) in samples(60, 1..=100, 2..=100).enumerate() {
        let line_end = ["\n", "\r\n", " \n", " \r\n"][index % 4];
        let blank_lines = [0, 1, 5][index / 4 % 3];
        let case =
            [line_end.repeat(blank_lines).into(), sample.field.to_case(sample.shot, line_end)];
        let mut reader = reader_after(&case.concat());

        // The LF of a CRLF is still unread, and a header is only taken with enough text after it.
        let unread: Vec<u8> = line_end.contains('\r').then_some(b'\n').into_iter().collect();
        let file = [unread, case.concat(), case.concat(), case.concat()].concat();
        let methods = methods_of(|| {
            let Step::Case(case) = reader.read(&mut file.as_slice(), false) else { panic!() };
            assert_eq!(case.line() as usize, 2 * blank_lines + sample.field.rows() + 2);
            for cell in sample.field.cells() {
                assert_eq!(case.get(crate::Pos::new(cell.0, cell.1)), sample.field.get(cell));
            }
        });
        assert_eq!(methods, [], "{line_end:?} {:?}", sample.field);
    }
}

#[test]
fn waits_for_the_rest_of_a_case_without_the_grammar() {
    let mut reader = reader_after(b"2 2 1 1\naa\na\n");
    let mut methods = |text: &[u8]| methods_of(|| _ = reader.read(&mut { text }, false));
    assert_eq!(methods(b"4 6 1 1\nabcabc\nabcab\nab"), []);
    assert_eq!(methods(b"4 6 1 1\nabcabc\nabcab\na!"), [Method::Grammar]);
}

#[test]
fn blank_lines_count_towards_the_limit() {
    let case = b"3 4 1 1\naaaa\naaa\naaaa\n".as_slice();
    let mut reader = reader_after(&[b"\n", case].concat());
    let file = [&b"\n".repeat(MAX_CASE_BYTES - 1), case].concat();
    assert!(matches!(reader.read(&mut file.as_slice(), true), Step::Fault(Fault::TooLong, _)));
}
