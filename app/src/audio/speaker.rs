//! The sound device, if there is one.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use haymaker_core::playback::SOUND_GAIN;
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, Source as _};

use super::Pitched;

pub(crate) struct Speaker {
    /// Unset while the device is being looked for; `None` inside if there is none.
    mixer: Arc<OnceLock<Option<Mixer>>>,
    /// Each sound ends itself when this moves on from the value that it started with.
    generation: Arc<AtomicU64>,
}

impl Speaker {
    /// Looks for the default device, which can take a while, and calls `on_known` when it knows.
    pub(crate) fn on_default_device(on_known: impl FnOnce() + Send + 'static) -> Self {
        let mixer = Arc::new(OnceLock::new());
        let slot = Arc::clone(&mixer);
        std::thread::spawn(move || {
            let sink = DeviceSinkBuilder::open_default_sink().ok();
            slot.get_or_init(|| sink.as_ref().map(|sink| sink.mixer().clone()));
            on_known();
            // The device plays for as long as the thread that opened it keeps it.
            if sink.is_some() {
                loop {
                    std::thread::park();
                }
            }
        });
        Self { mixer, generation: Arc::default() }
    }

    pub(crate) fn on_mixer(mixer: Option<Mixer>) -> Self {
        Self { mixer: Arc::new(OnceLock::from(mixer)), generation: Arc::default() }
    }

    pub(crate) fn has_no_device(&self) -> bool {
        matches!(self.mixer.get(), Some(None))
    }

    /// Plays a stretch of a sound as loud as the game would, given its event's volume.
    pub(crate) fn play(&self, sound: Pitched<'_>, seconds: Range<f64>, volume: f32) {
        let Some(Some(mixer)) = self.mixer.get() else { return };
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
