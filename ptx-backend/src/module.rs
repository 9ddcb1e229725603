//! Whole modules.

use std::collections::BTreeMap;

use imf_ir::{Function, Linkage, Validated};

use crate::body::{Body, Imports};
use crate::memory::table_definition;
use crate::splice::Callee;
use crate::{Ptx, Unsupported, call};

/// `module` as PTX, in the lowest version of the ISA that it can be.
pub fn emit(module: &Validated, target: Ptx) -> Result<String, Unsupported> {
    let (text, version) = definitions(module.functions.iter(), target, "", &Imports::new())?;
    Ok(format!("{}\n.target {target}\n.address_size 64\n{text}", version_directive(version)))
}

/// `ptx`, which defines the imports of `module`, followed by the functions of `module` with the
/// code of each import in place of its calls. The version and target rise where they must.
pub fn append(ptx: &str, module: &Validated, target: Ptx) -> Result<String, Unsupported> {
    let (imports, defined): (Vec<_>, Vec<_>) =
        module.functions.iter().partition(|function| function.linkage == Linkage::Import);
    let imports = imports.into_iter().map(|Function { name, .. }| {
        let callee = Callee::find(ptx, name).ok_or_else(|| Unsupported::Import(name.clone()))?;
        Ok((name.as_str(), callee))
    });
    let imports = imports.collect::<Result<Imports, _>>()?;
    let (text, version) = definitions(defined.into_iter(), target, ptx, &imports)?;
    let ptx = raised(ptx.trim_end_matches('\0'), ".version", version, &version_directive(version))?;
    let ptx = raised(&ptx, ".target", target.sm, &format!(".target {target}"))?;
    Ok(format!("{ptx}\n{text}"))
}

fn version_directive(version: u32) -> String {
    format!(".version {}.{}", version / 10, version % 10)
}

/// `ptx` with `replacement` for the line of `directive`, if the digits there are below `least`.
fn raised(
    ptx: &str,
    directive: &'static str,
    least: u32,
    replacement: &str,
) -> Result<String, Unsupported> {
    let missing = || Unsupported::Directive(directive);
    let line = ptx.lines().find(|line| line.trim_start().starts_with(directive));
    let line = line.ok_or_else(missing)?;
    let argument = line.split_whitespace().nth(1).unwrap_or_default();
    let digits: String = argument.chars().filter(char::is_ascii_digit).collect();
    let present: u32 = digits.parse().map_err(|_| missing())?;
    Ok(if present < least { ptx.replacen(line, replacement, 1) } else { ptx.to_owned() })
}

/// The functions after those of their tables that `earlier` lacks, and the version that they need.
fn definitions<'a>(
    functions: impl Iterator<Item = &'a Function>,
    target: Ptx,
    earlier: &str,
    imports: &'a Imports,
) -> Result<(String, u32), Unsupported> {
    let (mut code, mut tables, mut version) = (String::new(), BTreeMap::new(), target.version()?);
    for function in functions {
        code += &format!("\n{}", call::prototype(function));
        if function.linkage == Linkage::Import {
            code += ";\n";
            continue;
        }
        let mut body = Body::new(function, target, imports)?;
        tables.append(&mut body.tables);
        version = version.max(body.version);
        let entry = call::entry(function.linkage, &body.operands(&function.parameters));
        let exit = call::exit(function, &body.operands(&function.body.results));
        code += "\n{\n";
        for line in body.finish(entry, exit) {
            code.extend([if line.ends_with(':') { "" } else { "\t" }, &line, "\n"]);
        }
        code += "}\n";
    }
    let tables = tables.values().map(|table| format!("\n{}\n", table_definition(table)));
    let tables: String = tables.filter(|table| !earlier.contains(table)).collect();
    Ok((tables + &code, version))
}
