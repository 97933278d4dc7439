//! The Emote mod's schema 4 files.

mod editing;
mod loading;
mod playing;

use haymaker_core::clip::Clip;
use haymaker_core::skeleton::{Bone, Channel, NodeName, TrackId};
use serde_json::{Value, json};

use crate::emote_files::{animation, sequence, y_keys};
use crate::support::first_clip;

pub(crate) use loading::code_cases;

fn head(channel: Channel) -> TrackId {
    Bone::Node(NodeName::new("head")).track(channel)
}

fn nodding() -> Value {
    animation(&json!({"position": y_keys(&[(0, 0.into()), (10, 1.into())])}))
}

fn clip_of(file: &Value) -> Clip {
    first_clip(&file.to_string())
}

/// Sets values by paths whose parts are joined by points. `null` removes a member.
fn with(mut file: Value, changes: &Value) -> Value {
    for (path, value) in changes.as_object().unwrap() {
        let place = path.split('.').fold(&mut file, |place, part| match part.parse::<usize>() {
            Ok(index) => &mut place[index],
            Err(_) => &mut place[part],
        });
        *place = value.clone();
    }
    file
}
