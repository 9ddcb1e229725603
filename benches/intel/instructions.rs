//! The instructions that 32 calls execute on bmg: of imf, OpenCL's built-ins and Intel's IMF.
//!
//! Arguments are patterns, as `imf list` takes them. With `DIST` set, it counts the SPIR-V of that
//! build alone. It prints a row for each function, then geometric means by family and format.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use imf_catalogue::{Definition, select};
use imf_conformance::inputs::Domain;
use imf_conformance::{Counted, Counting, Source};
use imf_ir::Type;
use imf_runtime::{Argument, Device, ProgramId, Shape, Unit};
use imf_xe::{Console, Gpu};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Counts = HashMap<&'static str, u64>;

/// What is counted by default.
const MATH: &str = "exp-log hyperbolic power-root trig error-function gamma bessel";
const LANES: usize = 32;
const INPUTS: usize = 63;
const FUNCTIONS_A_PROGRAM: usize = 64;

struct Counter {
    device: Box<dyn Device>,
    console: Console,
}

impl Counter {
    /// All lanes get the same input, so that none waits for another's branch.
    fn once(&mut self, program: ProgramId, function: &Counted, input: &[u64]) -> Result<u64> {
        let mut buffers = Vec::new();
        for (i, &size) in function.elements.iter().enumerate() {
            let element = input.get(i).unwrap_or(&0).to_le_bytes();
            buffers.push(self.device.upload(&element[..size].repeat(LANES))?);
        }
        let arguments = Vec::from_iter(buffers.iter().copied().map(Argument::Buffer));
        let mut count = |kernel| {
            let shape = Shape { grid: [1; 3], group: [LANES as u32, 1, 1] };
            let launch = self.device.launch_shaped(program, kernel, shape, &arguments);
            launch.map(|_| self.console.take_tally().instructions)
        };
        let extra = count(&function.kernel)?.saturating_sub(count(&function.empty)?);
        buffers.into_iter().for_each(|buffer| self.device.free(buffer));
        Ok(extra.max(1))
    }

    /// The median over ordinary inputs, for each function that the library has.
    fn side(
        &mut self,
        source: Source,
        definitions: &[&'static Definition],
        dist: Option<&Path>,
    ) -> Result<Counts> {
        let (info, mut programs) = (imf_xe::info(Gpu::Bmg)?, Vec::new());
        for batch in definitions.chunks(FUNCTIONS_A_PROGRAM) {
            let mut program = Counting::new(&info, source, batch)?;
            if let Some(dist) = dist {
                program.units.truncate(1);
                for part in ["imf.spv", "imf-f16.spv", "imf-f64.spv"] {
                    program.units.push(Unit::Spirv(fs::read(dist.join("lib").join(part))?));
                }
            }
            programs.extend((!program.functions.is_empty()).then_some(program));
        }
        programs.first().inspect(|it| println!("# {}, by {}", it.library, info.driver));
        self.console.compile_ahead(&Vec::from_iter(programs.iter().map(|it| it.units.clone())));
        let mut medians = Counts::new();
        for Counting { units, functions, .. } in &programs {
            let program = self.device.load(units)?;
            for function in functions {
                let inputs = Domain::of(function.definition).ordinary_sample(INPUTS);
                let counts = (0..INPUTS).map(|row| self.once(program, function, &inputs.row(row)));
                let mut counts = counts.collect::<Result<Vec<_>>>()?;
                medians.insert(
                    &function.definition.symbol.name,
                    *counts.select_nth_unstable(INPUTS / 2).1,
                );
            }
            self.device.unload(program);
        }
        Ok(medians)
    }
}

/// imf's mean count, and for each other library the functions in common and its share of imf's count.
fn summary(names: &[&str], sides: &[Counts]) -> String {
    let mean =
        |values: &[f64]| (values.iter().map(|it| it.ln()).sum::<f64>() / values.len() as f64).exp();
    let ours = |name: &&str| sides[0][name] as f64;
    let mut line = format!("{}\t{:.1}", names.len(), mean(&Vec::from_iter(names.iter().map(ours))));
    for side in &sides[1..] {
        let ratios =
            Vec::from_iter(names.iter().filter_map(|it| Some(*side.get(it)? as f64 / ours(it))));
        line += &match ratios.len() {
            0 => "\t0\t-".to_owned(),
            count => format!("\t{count}\t{:.2}", mean(&ratios)),
        };
    }
    line
}

fn main() -> Result<()> {
    let mut patterns = Vec::from_iter(env::args().skip(1));
    if patterns.is_empty() {
        patterns.extend(MATH.split(' ').map(String::from));
    }
    let (definitions, dist) = (select(&patterns)?, env::var_os("DIST"));
    let (device, console) = imf_xe::open(Gpu::Bmg)?;
    let mut counter = Counter { device, console };
    let mut sides =
        vec![counter.side(Source::Imf, &definitions, dist.as_deref().map(Path::new))?];
    if dist.is_none() {
        sides.push(counter.side(Source::BuiltIns, &definitions, None)?);
        sides.push(counter.side(Source::Intel, &definitions, None)?);
    }
    let mut groups = BTreeMap::<_, Vec<&str>>::new();
    println!("function\tfamily\tformat\timf\tbuilt-in\tIMF");
    for definition in definitions {
        let (name, family) = (definition.symbol.name.as_str(), definition.symbol.family);
        let floats =
            Domain::of(definition).types().into_iter().filter(|it| matches!(it, Type::Float(_)));
        let format = floats.map(|it| it.to_string()).next().unwrap_or("other".into());
        let counts = sides.iter().map(|side| side.get(name).map_or("-".into(), u64::to_string));
        println!("{name}\t{family}\t{format}\t{}", Vec::from_iter(counts).join("\t"));
        for key in [(family, format.clone()), ("all", format), ("all", "all".into())] {
            groups.entry(key).or_default().push(name);
        }
    }
    println!("\nfamily\tformat\tfunctions\timf\tshared\tbuilt-in/imf\tshared\tIMF/imf");
    for ((family, format), names) in groups {
        println!("{family}\t{format}\t{}", summary(&names, &sides));
    }
    Ok(())
}
