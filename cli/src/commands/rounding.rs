//! `--correctly-rounded`, which `build`, `run` and `env` share.

use imf_catalogue::Coverage;

#[derive(clap::Args)]
pub struct CorrectRounding {
    /// Make expf and the like the correctly rounded cr_expf, which is slower and needs f64
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "unary-f32")]
    correctly_rounded: Option<Which>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Which {
    /// The f32 functions of one argument, as with no value
    UnaryF32,
    /// Every function that has a cr_ form: exp, pow, powf and the like too
    All,
}

impl CorrectRounding {
    pub fn coverage(&self) -> Option<Coverage> {
        self.correctly_rounded.map(|which| match which {
            Which::UnaryF32 => Coverage::UnaryF32,
            Which::All => Coverage::All,
        })
    }

    /// The option after a space, or nothing.
    pub fn as_typed(&self) -> &'static str {
        self.correctly_rounded.map_or("", |which| match which {
            Which::UnaryF32 => " --correctly-rounded",
            Which::All => " --correctly-rounded=all",
        })
    }
}
