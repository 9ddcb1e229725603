//! What other libraries call a function.

/// The counterparts of one function. Each is empty where that library has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Elsewhere {
    /// Its names in NVIDIA's libdevice, without `__nv_`. imf exports these too.
    pub libdevice: Vec<String>,
    /// What a CUDA user calls for the job.
    pub cuda: Option<String>,
    /// The function or macro of `math.h`: C11's, POSIX's or GNU's.
    pub c: Option<String>,
    /// Whether C++ overloads it for every arithmetic type, in `std` and under its stem.
    pub is_in_cmath: bool,
    /// What an OpenCL C user writes for the job, unless the family has a rule for that.
    pub opencl: Option<OpenCl>,
    /// The operations on floats of MLIR's `math` dialect that it gives a result of.
    pub mlir: Vec<&'static str>,
}

/// A job in OpenCL C, which promises less than imf does, of accuracy and at the corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenCl {
    /// A built-in with the same parameters.
    Builtin(String),
    /// An expression over the parameters `a`, `b`, `c` and `d`.
    Expression(&'static str),
}
