use imf_gpu::catalogue::{self, Accuracy};
use imf_ir::{Plain, Space};

use crate::inputs::Domain;
use crate::record::inputs::in_record_order;

#[test]
#[ignore = "it made numerics-2.zlib"]
fn freeze() {
    let archive = |function| imf_lower::lower(&function, &Plain).to_archive().unwrap();
    let (mut paragraphs, mut generators) = (Vec::new(), Vec::<(Domain, String)>::new());
    for definition in catalogue::definitions() {
        let (name, domain) = (&definition.symbol.name, Domain::of(definition));
        let never_changes = matches!(
            definition.accuracy,
            Accuracy::Exact | Accuracy::MovesBits | Accuracy::CorrectlyRounded
        );
        if !never_changes || name == "numerics_version" {
            let function = archive(definition.by_value(Space::Global));
            paragraphs.push(format!("results {name}\n{function}"));
        }
        match generators.iter_mut().find(|it| it.0 == domain) {
            Some(known) => known.1 += &format!(" {name}"),
            None => generators.push((domain, format!(" {name}"))),
        }
    }
    let mut texts = std::collections::BTreeMap::<_, String>::new();
    for (domain, names) in generators {
        let text = archive(in_record_order(&domain));
        *texts.entry((domain.types(), text)).or_default() += &names;
    }
    paragraphs.extend(texts.iter().map(|((_, text), names)| format!("inputs{names}\n{text}")));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(paragraphs.join("\n\n").as_bytes(), 10);
    std::fs::write("src/record/frozen/numerics-2.zlib", packed).unwrap();
}
