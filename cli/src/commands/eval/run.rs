//! One device's share of `imf eval`.

use imf_cases::{Case, Judgement};
use imf_conformance::{DeviceName, Subject};
use imf_worker::{Answer, Lost, Worker};

use crate::device::Wanted;
use crate::output::note;
use crate::status::Status;

pub struct Run {
    pub device: Wanted,
    /// None once the device is lost.
    engine: Option<Engine>,
    pub tally: Tally,
    status: Status,
}

enum Engine {
    /// It has no driver to crash or hang, and so needs no process.
    Evaluator(Subject),
    Worker(Box<Worker>),
}

impl Engine {
    fn open(device: &Wanted) -> Result<Self, Lost> {
        Ok(match device.side {
            Ok(side) if side == DeviceName::Host.into() => {
                Self::Evaluator(Subject::open_side(side)?)
            }
            _ => Self::Worker(device.start()?.into()),
        })
    }

    fn answer(&mut self, batch: &[Case]) -> Result<Vec<Answer>, Lost> {
        match self {
            Self::Worker(worker) => worker.answer(batch),
            Self::Evaluator(subject) => {
                let answers = imf_conformance::answers(subject, batch)?.into_iter();
                Ok(answers.map(|answer| answer.map_err(String::from)).collect())
            }
        }
    }
}

impl Run {
    pub fn new(device: Wanted) -> Self {
        let opened = Engine::open(&device);
        let status = opened.as_ref().map_or_else(|lost| device.lost(lost), |_| Status::Success);
        Self { device, engine: opened.ok(), tally: Tally::default(), status }
    }

    pub fn is_lost(&self) -> bool {
        self.engine.is_none()
    }

    /// An answer for each case, or none from a lost device.
    pub fn evaluate(&mut self, batch: &[Case]) -> Vec<Answer> {
        let Some(engine) = &mut self.engine else { return Vec::new() };
        engine.answer(batch).unwrap_or_else(|lost| {
            self.engine = None;
            self.status = self.device.lost(&lost);
            Vec::new()
        })
    }

    pub fn conclude(&self) -> Status {
        let Tally { matched, differing, unchecked, skipped, measured } = self.tally;
        if !self.is_lost() && matched + differing + skipped + measured > 0 {
            let unjudged = format!(", {measured} measured but not judged");
            note(format_args!(
                "{}: {matched} matched, {differing} differed, {skipped} skipped, \
                 {unchecked} with nothing expected{}",
                self.device.label,
                if measured > 0 { &unjudged } else { "" }
            ));
        }
        self.status.max(self.tally.status(self.device.by_name))
    }
}

/// How many cases ended each way.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    matched: u64,
    differing: u64,
    unchecked: u64,
    skipped: u64,
    measured: u64,
}

impl Tally {
    pub fn count(&mut self, answer: &Answer, judgement: Option<Judgement>) {
        *match (answer, judgement) {
            (Err(_), _) => &mut self.skipped,
            (_, None) => &mut self.unchecked,
            (_, Some(Judgement::Matches(true))) => &mut self.matched,
            (_, Some(Judgement::Matches(false))) => &mut self.differing,
            (_, Some(Judgement::Measured(_))) => &mut self.measured,
        } += 1;
    }

    fn status(self, by_name: bool) -> Status {
        match self {
            Self { skipped: 1.., .. } if by_name => Status::Device,
            Self { differing: 1.., .. } => Status::Differs,
            _ => Status::Success,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skipped_case_is_no_match_and_fails_a_named_device() {
        let mut tally = Tally::default();
        tally.count(&Err("the device has no f16".into()), None);
        assert_eq!((tally.matched, tally.skipped), (0, 1));
        assert_eq!([tally.status(true), tally.status(false)], [Status::Device, Status::Success]);
    }
}
