//! An open sound device of the system's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::cpal::traits::{DeviceTrait as _, HostTrait as _};
use rodio::cpal::{self, DeviceId, ErrorKind};
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

pub(super) struct Device {
    sink: MixerDeviceSink,
    /// The system's default when this was opened.
    default: Option<DeviceId>,
    is_gone: Arc<AtomicBool>,
}

fn default_id() -> Option<DeviceId> {
    cpal::default_host().default_output_device()?.id().ok()
}

impl Device {
    pub(super) fn open() -> Option<Self> {
        let (default, is_gone) = (default_id(), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&is_gone);
        let on_error = move |error: cpal::Error| {
            use ErrorKind::{DeviceNotAvailable, HostUnavailable, StreamInvalidated};
            if matches!(error.kind(), DeviceNotAvailable | HostUnavailable | StreamInvalidated) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let builder = DeviceSinkBuilder::from_default_device().ok()?;
        let mut sink = builder.with_error_callback(on_error).open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, default, is_gone })
    }

    pub(super) fn mixer(&self) -> Mixer {
        self.sink.mixer().clone()
    }

    pub(super) fn is_current(&self) -> bool {
        !self.is_gone.load(Ordering::Relaxed) && default_id() == self.default
    }
}
