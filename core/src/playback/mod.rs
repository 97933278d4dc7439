//! What the game does with a clip while it plays: its speed, its sounds, and what each hand shows.

mod action;
mod frame;
mod parts;
mod performer;
mod spans;
mod staging;
mod take;
mod timing;
mod transport;

pub use action::{ActionType, ClipField};
pub use frame::{Frame, Hand, RETURN_SECONDS, Usage};
pub use parts::ItemModel;
pub(crate) use parts::{Activity, IDLE};
pub use performer::{Ending, Jump, Performer};
pub use spans::token_spans;
pub(crate) use staging::Partner;
pub use staging::{Cast, Held, Staging};
pub use take::Take;
pub use timing::{
    DEFAULT_SPEED_SETTING, Movement, SETTING_RANGE, SPEED_RANGE, Timing, fixed_speed,
};
pub(crate) use transport::sounds_in;
pub use transport::{Happening, Heard, SOUND_GAIN, Transport};

pub(crate) use performer::CROSS_FADE;
pub(crate) use staging::{Blending, Fit, Prop};
pub(crate) use take::switched_items;
pub(crate) use timing::written_speed;
