//! The header of an `.npy` file: a Python dictionary of `descr`, `fortran_order` and `shape`.

use std::io::Read;

use super::element::Element;
use super::{HEADER_LIMIT, MAGIC};

/// NumPy's own limit.
const AXIS_LIMIT: usize = 64;

const MALFORMED: &str = "the header is not a dictionary of descr, fortran_order and shape";

pub(crate) struct Header {
    pub element: Element,
    pub is_fortran: bool,
    pub shape: Vec<u64>,
    /// The product of the shape.
    pub elements: u64,
    /// All that comes before the data.
    pub bytes: Vec<u8>,
}

impl Header {
    /// Of an array with up to `element_limit` elements.
    pub fn read(input: &mut impl Read, element_limit: u64) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let mut take = |count: usize| {
            let mut part = Vec::new();
            input.take(count as u64).read_to_end(&mut part).map_err(|error| error.to_string())?;
            bytes.extend(&part);
            if !bytes.starts_with(MAGIC) {
                return Err("it is not a NumPy array, as numpy.save writes one".to_owned());
            }
            (part.len() == count).then_some(part).ok_or("it is truncated in its header".into())
        };
        let width = match take(MAGIC.len() + 2)?[MAGIC.len()..] {
            [1, 0] => 2,
            [2 | 3, 0] => 4,
            ref other => {
                let version = format!("{}.{}", other[0], other[1]);
                return Err(format!("its format is version {version}; imf reads 1.0 to 3.0"));
            }
        };
        let length = take(width)?.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
        if length > HEADER_LIMIT {
            return Err(format!("its header is longer than {HEADER_LIMIT} bytes"));
        }
        let (element, is_fortran, shape) = dictionary(&String::from_utf8_lossy(&take(length)?))?;

        // An axis of 0 does not excuse the others, whose strides must not overflow.
        let room = shape.iter().fold(1, |room: u64, &axis| room.saturating_mul(axis.max(1)));
        if room > element_limit || shape.len() > AXIS_LIMIT {
            return Err(format!(
                "an array has at most {element_limit} elements and {AXIS_LIMIT} axes"
            ));
        }
        Ok(Self { element, is_fortran, elements: shape.iter().product(), shape, bytes })
    }

    pub fn data_bytes(&self) -> u64 {
        self.elements * self.element.size as u64
    }

    /// Refuses data of any other length than the array's.
    pub fn check_length(&self, found: u64) -> Result<(), String> {
        match self.data_bytes() {
            wanted if found < wanted => {
                Err(format!("it is truncated: its data has {found} of {wanted} bytes"))
            }
            wanted if found > wanted => {
                Err("more data follows the array; save one array in a file".into())
            }
            _ => Ok(()),
        }
    }

    /// Where the file has the element that is `index`th in C order.
    pub fn place(&self, mut index: u64) -> u64 {
        if !self.is_fortran {
            return index;
        }
        self.shape.iter().rfold(0, |place, &axis| {
            let coordinate = index % axis;
            index /= axis;
            place * axis + coordinate
        })
    }
}

fn dictionary(text: &str) -> Result<(Element, bool, Vec<u64>), String> {
    let mut text = Text(text);
    let (mut element, mut is_fortran, mut shape) = (None, None, None);
    text.eat("{").then_some(()).ok_or(MALFORMED)?;
    while !text.eat("}") {
        match text.string().filter(|_| text.eat(":")).ok_or(MALFORMED)? {
            "descr" if text.eat("[") => {
                return Err("it is a structured array; stack its fields on a last axis".into());
            }
            "descr" => element = Some(Element::parse(text.string().ok_or(MALFORMED)?)?),
            "fortran_order" if text.eat("True") => is_fortran = Some(true),
            "fortran_order" if text.eat("False") => is_fortran = Some(false),
            "shape" => shape = Some(text.tuple().ok_or(MALFORMED)?),
            _ => return Err(MALFORMED.into()),
        }
        text.eat(",");
    }
    match (element, is_fortran, shape, text.0.trim()) {
        (Some(element), Some(is_fortran), Some(shape), "") => Ok((element, is_fortran, shape)),
        _ => Err(MALFORMED.into()),
    }
}

/// What is left of the dictionary.
struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.trim_start().strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn string(&mut self) -> Option<&'a str> {
        let quote = ["'", "\""].into_iter().find(|quote| self.eat(quote))?;
        let string;
        (string, self.0) = self.0.split_once(quote)?;
        Some(string)
    }

    fn tuple(&mut self) -> Option<Vec<u64>> {
        let items;
        (items, self.0) = self.0.trim_start().strip_prefix('(')?.split_once(')')?;
        let number = |item: &str| {
            // Python 2 ends a long with `L`.
            let digits = item.trim().trim_end_matches('L');
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(u64::MAX))
        };
        items.trim().split_terminator(',').map(number).collect()
    }
}
