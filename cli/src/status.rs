//! How a command ends.

/// An exit status. Where several apply, the highest stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    /// Results differ.
    Differs = 1,
    /// Wrong usage or input.
    Usage = 2,
    /// A device failed, one that was asked for by name is missing, or nothing could run.
    Device = 3,
}

impl Status {
    pub fn raise(&mut self, other: Self) {
        *self = other.max(*self);
    }
}

/// What ends a command early, with [`Status::Usage`]. A device's failure is not one: the other
/// devices go on.
pub type Stop = Box<dyn std::error::Error>;
