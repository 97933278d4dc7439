//! The sound device, if there is one.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use haymaker_core::playback::SOUND_GAIN;
use rodio::Source as _;
use rodio::mixer::Mixer;

use super::Pitched;
use super::device::Device;

/// How often an open device is checked.
const CHECK_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
enum Output {
    #[default]
    Unknown,
    Missing,
    Open(Mixer),
}

#[derive(Default)]
pub(crate) struct Speaker {
    output: Arc<Mutex<Output>>,
    /// Asks to look for a device again. Dropping it closes the device.
    retry: Option<SyncSender<()>>,
    /// Each sound ends itself when this moves on from the value that it started with.
    generation: Arc<AtomicU64>,
}

impl Speaker {
    /// Follows the system's default device, and calls `on_change` whenever there is another or none.
    pub(crate) fn on_default_device(on_change: impl Fn() + Send + 'static) -> Self {
        Self::following(Device::open, Device::mixer, Device::is_current, on_change)
    }

    /// A device plays for as long as the thread that opened it keeps it.
    fn following<D: 'static>(
        mut open: impl FnMut() -> Option<D> + Send + 'static,
        mixer: fn(&D) -> Mixer,
        is_current: fn(&D) -> bool,
        on_change: impl Fn() + Send + 'static,
    ) -> Self {
        let (retry, calls) = mpsc::sync_channel(1);
        let speaker = Self { retry: Some(retry), ..Self::default() };
        let output = Arc::clone(&speaker.output);
        std::thread::spawn(move || {
            loop {
                let device = open();
                let found = device.as_ref().map(mixer).map_or(Output::Missing, Output::Open);
                *output.lock().unwrap_or_else(PoisonError::into_inner) = found;
                on_change();
                loop {
                    match (calls.recv_timeout(CHECK_EVERY), &device) {
                        (Err(RecvTimeoutError::Disconnected), _) => return,
                        (_, Some(device)) if !is_current(device) => break,
                        // A failed try is slow and noisy, so it waits until there is something to hear.
                        (Ok(()), None) => break,
                        _ => {}
                    }
                }
            }
        });
        speaker
    }

    pub(crate) fn on_mixer(mixer: Option<Mixer>) -> Self {
        Self {
            output: Arc::new(Mutex::new(mixer.map_or(Output::Missing, Output::Open))),
            ..Self::default()
        }
    }

    fn output(&self) -> Output {
        self.output.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn has_no_device(&self) -> bool {
        matches!(self.output(), Output::Missing)
    }

    /// Plays a stretch of a sound as loud as the game would, given its event's volume.
    pub(crate) fn play(&self, sound: Pitched<'_>, seconds: Range<f64>, volume: f32) {
        // A call that is already waiting does as well.
        let _ = self.retry.as_ref().map(|retry| retry.try_send(()));
        let Output::Open(mixer) = self.output() else { return };
        let generation = Arc::clone(&self.generation);
        let started_in = generation.load(Ordering::Relaxed);
        let source =
            sound.excerpt(seconds).amplify((SOUND_GAIN * volume).clamp(0.0, 1.0)).stoppable();
        mixer.add(source.periodic_access(Duration::from_millis(5), move |source| {
            if generation.load(Ordering::Relaxed) != started_in {
                source.stop();
            }
        }));
    }

    pub(crate) fn stop(&self) {
        self.generation.fetch_add(1, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use super::*;
    use crate::audio::Sound;

    #[test]
    fn a_device_that_goes_away_is_given_up_and_one_that_comes_is_opened() {
        // Whether each is found, and then whether it lasts.
        let mut devices = [Some(false), None, Some(true)].into_iter();
        let mixer = |_: &bool| rodio::mixer::mixer(NonZero::<u16>::MIN, NonZero::<u32>::MIN).0;
        let (changed, changes) = mpsc::channel();
        let on_change = move || changed.send(()).unwrap();
        let speaker = Speaker::following(move || devices.next()?, mixer, |lasts| *lasts, on_change);
        assert_eq!(changes.iter().take(2).count(), 2);
        assert!(speaker.has_no_device());

        let sound =
            Sound::decode(include_bytes!("../../../tests/sounds/tone.ogg")[..].into()).unwrap();
        speaker.play(Pitched { sound: &sound, pitch: 1.0 }, 0.0..1.0, 1.0);
        changes.recv().unwrap();
        assert!(!speaker.has_no_device());
    }
}
