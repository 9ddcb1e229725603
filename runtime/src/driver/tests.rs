use super::*;

/// Keeps buffers in host memory, and runs nothing.
struct Memory;

impl Driver for Memory {
    type Program = ();
    type Buffer = Vec<u8>;

    fn load(&self, _: &[Unit]) -> Result<(), Error> {
        Ok(())
    }

    fn upload(&self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        assert!(!bytes.is_empty());
        Ok(bytes.to_vec())
    }

    fn download(&self, buffer: &Vec<u8>, bytes: &mut [u8]) -> Result<(), Error> {
        bytes.copy_from_slice(&buffer[..bytes.len()]);
        Ok(())
    }

    fn launch(
        &self,
        _: &(),
        _: &str,
        _: Extent,
        _: &[Value<'_, Vec<u8>>],
    ) -> Result<Duration, Error> {
        Ok(Duration::ZERO)
    }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    assert!(matches!(&result, Err(Error::Usage(text)) if text.contains(cause)), "{result:?}");
}

#[test]
fn reads_stay_inside_their_buffer() {
    let mut device = Checked::new(Memory);
    let (three, empty) = (device.upload(&[1, 2, 3]).unwrap(), device.upload(&[]).unwrap());
    let mut start = [0; 2];
    device.download(three, &mut start).unwrap();
    assert_eq!(start, [1, 2]);
    device.download(empty, &mut []).unwrap();
    assert_refused(device.download(three, &mut [0; 4]), "4 bytes from a buffer of 3");
    assert_refused(device.download(empty, &mut [0]), "buffer of 0");
}

#[test]
fn released_handles_stay_invalid() {
    let mut device = Checked::new(Memory);
    let program = device.load(&[Unit::Ptx(String::new())]).unwrap();
    let freed = device.upload(&[1]).unwrap();
    device.free(freed);
    assert_ne!(device.upload(&[2]).unwrap(), freed);
    assert_refused(device.launch(program, "k", GROUP, &[Argument::Buffer(freed)]), "buffer 0");
    device.unload(program);
    assert_refused(device.launch(program, "k", GROUP, &[]), "program 0");
}

#[test]
fn empty_programs_and_partial_groups_are_refused() {
    let mut device = Checked::new(Memory);
    assert_refused(device.load(&[]), "at least one unit");
    let program = device.load(&[Unit::Ptx(String::new())]).unwrap();
    for threads in [0, 255, 384] {
        assert_refused(device.launch(program, "k", threads, &[]), "multiple of 256");
    }
    device.launch(program, "k", 512, &[]).unwrap();
}

#[test]
fn groups_are_powers_of_two_within_the_limit() {
    assert_eq!([1, 96, 255, 256, 8192].map(group_size), [1, 64, 128, 256, 256]);
}
