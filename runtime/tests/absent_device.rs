//! Opening a device reaches every driver call, so this also shows that the crate links.

use imf_runtime::{Api, Info, open};

#[test]
fn a_device_that_does_not_exist_is_an_error_that_names_its_api() {
    for api in [Api::Cuda, Api::OpenCl] {
        let info = Info {
            api,
            index: 9999,
            name: String::new(),
            driver: String::new(),
            gpu: true,
            compute_units: 1,
            f16: true,
            f64: true,
            spirv: true,
            generic_pointers: true,
            warps: true,
            sm: None,
        };
        let text = open(&info).err().expect("no machine has so many devices").to_string();
        assert!(text.to_lowercase().contains(&api.to_string()), "{text}");
    }
}
