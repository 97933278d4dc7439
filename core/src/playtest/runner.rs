//! A run on a thread of its own, so that no script can hold up whoever watches it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::script::Pulse;
use super::{Order, Report, Run, Setup};

/// Lua's instructions are counted, but one may take long, as it does to copy a large text.
const PATIENCE: Duration = Duration::from_secs(5);
/// Lua nests 200 calls at most.
const STACK_BYTES: usize = 16 << 20;

/// It answers its start and each order with a report. Dropping it ends the run.
pub struct Runner {
    orders: Sender<Order>,
    reports: Receiver<Result<Report, String>>,
    pulse: Arc<Pulse>,
    unanswered: usize,
}

impl Runner {
    /// `wake` is called whenever a report is ready.
    pub fn start(setup: Setup, wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (outbox, reports), pulse) =
            (mpsc::channel(), mpsc::channel(), Arc::<Pulse>::default());
        let watched = Arc::clone(&pulse);
        let work = move || {
            let mut run = Run::watched(&setup, watched);
            while outbox.send(run.as_mut().map(Run::report).map_err(|cause| cause.clone())).is_ok()
            {
                wake();
                let (Ok(run), Ok(order)) = (&mut run, inbox.recv()) else { return };
                run.obey(order);
            }
        };
        // If there is no thread, its channels are closed, and the first report says so.
        drop(
            std::thread::Builder::new()
                .name("playtest".to_owned())
                .stack_size(STACK_BYTES)
                .spawn(work),
        );
        Self { orders, reports, pulse, unanswered: 1 }
    }

    /// Returns at once.
    pub fn send(&mut self, order: Order) {
        self.unanswered += 1;
        drop(self.orders.send(order));
    }

    /// Whether a report is still to come.
    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    /// The next report, if it comes within this time. After an error the run is over.
    pub fn receive(&mut self, within: Duration) -> Result<Option<Report>, String> {
        match self.reports.recv_timeout(if self.is_busy() { within } else { Duration::ZERO }) {
            Ok(report) => {
                self.unanswered -= 1;
                report.map(Some)
            }
            Err(RecvTimeoutError::Disconnected) => Err("the run stopped early".to_owned()),
            Err(RecvTimeoutError::Timeout) => match self.pulse.stuck_for(PATIENCE) {
                Some(script) => {
                    self.pulse.cancel();
                    let seconds = PATIENCE.as_secs();
                    Err(format!(
                        "{script} has not returned for {seconds} seconds, so the run was stopped"
                    ))
                }
                None => Ok(None),
            },
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.pulse.cancel();
    }
}
