//! What a kernel expects of its launch, from the section `.ze_info`.

use yaml_rust2::{Yaml, YamlLoader};

use crate::Fault;

/// One value in the payload that all threads share.
pub(crate) struct Field {
    pub kind: String,
    pub offset: usize,
    pub size: usize,
    /// The kernel's parameter, if it is one.
    pub parameter: Option<usize>,
    /// Whether it is the handle of a buffer, and not its address.
    pub bindless: bool,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub name: String,
    /// Work-items in a hardware thread.
    pub simd: usize,
    pub registers: usize,
    pub fields: Vec<Field>,
    /// How much of the shared payload arrives in a register.
    pub inline_bytes: usize,
    /// The size of each thread's local ids.
    pub id_bytes: usize,
    /// Each thread's private memory at an address of its own.
    pub private_bytes: usize,
    /// Each thread's two scratch surfaces.
    pub scratch_bytes: [usize; 2],
}

fn number(value: &Yaml) -> Option<usize> {
    value.as_i64().and_then(|number| number.try_into().ok())
}

fn list(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(&[], Vec::as_slice)
}

fn size(entry: &Yaml) -> usize {
    number(&entry["size"]).unwrap_or(0)
}

impl Layout {
    pub fn read_all(text: &str) -> Result<Vec<Self>, Fault> {
        let documents = YamlLoader::load_from_str(text).map_err(|it| format!(".ze_info: {it}"))?;
        documents.iter().flat_map(|it| list(&it["kernels"])).map(Self::read).collect()
    }

    fn read(kernel: &Yaml) -> Result<Self, Fault> {
        let environment = &kernel["execution_env"];
        let required = |key| number(&environment[key]).ok_or(format!(".ze_info has no {key}"));
        let field = |entry: &Yaml| Field {
            kind: entry["arg_type"].as_str().unwrap_or_default().into(),
            offset: number(&entry["offset"]).unwrap_or(0),
            size: size(entry),
            parameter: number(&entry["arg_index"]),
            bindless: entry["addrmode"].as_str() == Some("bindless"),
        };
        let mut layout = Self {
            name: kernel["name"].as_str().ok_or(".ze_info has a kernel with no name")?.into(),
            simd: required("simd_size")?,
            registers: required("grf_count")?,
            fields: list(&kernel["payload_arguments"]).iter().map(field).collect(),
            inline_bytes: number(&environment["inline_data_payload_size"]).unwrap_or(0),
            id_bytes: list(&kernel["per_thread_payload_arguments"]).iter().map(size).sum(),
            ..Self::default()
        };
        for buffer in list(&kernel["per_thread_memory_buffers"]) {
            let is_for_a_lane = buffer["is_simt_thread"].as_bool() == Some(true);
            let bytes = size(buffer) * if is_for_a_lane { layout.simd } else { 1 };
            match (buffer["type"].as_str(), number(&buffer["slot"]).unwrap_or(0)) {
                (Some("global"), _) => layout.private_bytes = bytes,
                (Some("scratch"), slot @ 0..2) => layout.scratch_bytes[slot] = bytes,
                _ => return Err(format!("unknown kind of private memory: {buffer:?}")),
            }
        }
        Ok(layout)
    }

    pub fn shared_bytes(&self) -> usize {
        let end = self.fields.iter().map(|field| field.offset + field.size).max();
        end.unwrap_or(0).next_multiple_of(32).max(self.inline_bytes)
    }

    /// How much of the shared payload a thread loads for itself.
    pub fn indirect_bytes(&self) -> usize {
        self.shared_bytes() - self.inline_bytes
    }
}
