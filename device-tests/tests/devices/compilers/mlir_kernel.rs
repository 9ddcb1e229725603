//! The text of an MLIR kernel that applies operations of the `math` dialect.

use super::ROWS;
use super::operations::{Operation, Type};

/// MLIR aligns an i64 to 4 bytes. LLVM 22 then stores the low word straight from a 64-bit register,
/// and where an f64 instruction wrote that, NVIDIA's assembler converts the number instead.
const ALIGNED: &str = "{alignment = 8}";

/// What an operation works on. One that is no scalar holds an even row and the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Scalar,
    Vector,
    /// A vector of two dimensions.
    Matrix,
    Tensor,
}

impl Shape {
    fn of(self, ty: Type) -> String {
        match self {
            Self::Scalar => ty.name(),
            Self::Vector => format!("vector<2x{}>", ty.name()),
            Self::Matrix => format!("vector<2x1x{}>", ty.name()),
            Self::Tensor => format!("tensor<2x{}>", ty.name()),
        }
    }

    /// Defines the operand `x` from a column.
    fn load(self, x: &str, ty: Type, column: usize) -> String {
        if self == Self::Scalar {
            return load(x, ty, "%in", column);
        }
        let lanes = [0, 1].map(|i| load(&format!("{x}_{i}"), ty, &format!("%in{i}"), column));
        let dialect = if self == Self::Tensor { "tensor" } else { "vector" };
        format!("{}{x} = {dialect}.from_elements {x}_0, {x}_1 : {}\n", lanes.concat(), self.of(ty))
    }

    /// Stores the result `y` in a column. The threads of both rows store the same.
    fn store(self, y: &str, ty: Type, column: usize) -> String {
        let (element, whole) = (ty.name(), self.of(ty));
        let lane = |i| match self {
            Self::Tensor => format!("{y}_{i} = tensor.extract {y}[%c{i}] : {whole}\n"),
            Self::Matrix => {
                format!("{y}_{i} = vector.extract {y}[{i}, 0] : {element} from {whole}\n")
            }
            _ => format!("{y}_{i} = vector.extract {y}[{i}] : {element} from {whole}\n"),
        };
        if self == Self::Scalar {
            return store(y, ty, "%out", column);
        }
        [0, 1]
            .map(|i| lane(i) + &store(&format!("{y}_{i}"), ty, &format!("%out{i}"), column))
            .concat()
    }
}

fn address(value: &str, row: &str, column: usize) -> String {
    format!("{value}_at = llvm.getelementptr {row}[{}] : (!words) -> !words, i64\n", column * ROWS)
}

fn cast(to: &str, from: &str, bits: [u32; 2]) -> String {
    let how = ["trunci", "bitcast", "extui"][(bits[1].cmp(&bits[0]) as i32 + 1) as usize];
    format!("{to} = arith.{how} {from} : i{} to i{}\n", bits[0], bits[1])
}

fn load(x: &str, ty: Type, row: &str, column: usize) -> String {
    [
        address(x, row, column),
        format!("{x}_word = llvm.load {x}_at {ALIGNED} : !words -> i64\n"),
        cast(&format!("{x}_bits"), &format!("{x}_word"), [64, ty.bits()]),
        format!("{x} = arith.bitcast {x}_bits : i{} to {}\n", ty.bits(), ty.name()),
    ]
    .concat()
}

fn store(y: &str, ty: Type, row: &str, column: usize) -> String {
    [
        format!("{y}_bits = arith.bitcast {y} : {} to i{}\n", ty.name(), ty.bits()),
        cast(&format!("{y}_word"), &format!("{y}_bits"), [ty.bits(), 64]),
        address(y, row, column),
        format!("llvm.store {y}_word, {y}_at {ALIGNED} : i64, !words\n"),
    ]
    .concat()
}

/// A kernel over columns of 64-bit words: those of all the operands, and of all the results.
pub fn kernel(index: usize, operations: &[Operation], shape: Shape) -> String {
    let (mut text, mut inputs, mut outputs) = (String::new(), 0.., 0..);
    for Operation { name, operands, results } in operations {
        let xs = Vec::from_iter(operands.iter().zip(&mut inputs).map(|(&ty, column)| {
            text += &shape.load(&format!("%x{column}"), ty, column);
            format!("%x{column}")
        }));
        let ys = Vec::from_iter(results.iter().zip(&mut outputs));
        let names = Vec::from_iter(ys.iter().map(|(_, column)| format!("%y{column}"))).join(", ");
        let (ty, last) = (shape.of(operands[0]), shape.of(operands[operands.len() - 1]));
        text += &match *name {
            "clampf" => {
                format!("{names} = math.clampf {} to [{}] : {ty}\n", xs[0], xs[1..].join(", "))
            }
            "fpowi" => format!("{names} = math.fpowi {} : {ty}, {last}\n", xs.join(", ")),
            _ => format!("{names} = math.{name} {} : {ty}\n", xs.join(", ")),
        };
        text.extend(
            ys.iter().map(|&(&ty, column)| shape.store(&format!("%y{column}"), ty, column)),
        );
    }
    format!(
        "gpu.func @kernel{index}(%inputs: !words, %outputs: !words) kernel {{
         %thread = gpu.thread_id x\n %block = gpu.block_id x\n %size = gpu.block_dim x
         %first = arith.muli %block, %size : index\n %place = arith.addi %first, %thread : index
         %row = arith.index_cast %place : index to i64
         %c0 = arith.constant 0 : index\n %c1 = arith.constant 1 : index
         %one = arith.constant 1 : i64
         %odd = arith.ori %row, %one : i64\n %even = arith.xori %odd, %one : i64
         %in = llvm.getelementptr %inputs[%row] : (!words, i64) -> !words, i64
         %in0 = llvm.getelementptr %inputs[%even] : (!words, i64) -> !words, i64
         %in1 = llvm.getelementptr %inputs[%odd] : (!words, i64) -> !words, i64
         %out = llvm.getelementptr %outputs[%row] : (!words, i64) -> !words, i64
         %out0 = llvm.getelementptr %outputs[%even] : (!words, i64) -> !words, i64
         %out1 = llvm.getelementptr %outputs[%odd] : (!words, i64) -> !words, i64
         {text} gpu.return }}\n"
    )
}
