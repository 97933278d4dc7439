//! What the game does with a clip while it plays: its speed, its sounds, and what each hand shows.

mod action;
mod hands;
mod spans;
mod timing;
mod transport;

pub use action::{ActionType, ClipField};
pub use hands::{Frame, Hand, Staging};
pub use spans::token_spans;
pub use timing::{DEFAULT_SPEED_SETTING, SPEED_RANGE, Timing, fixed_speed};
pub use transport::{Happening, SOUND_GAIN, Transport, sounds_in};

pub(crate) use timing::written_speed;

#[cfg(test)]
mod tests;
