//! For how long each token holds.

use std::collections::HashMap;
use std::ops::Range;

use crate::Time;
use crate::clip::{Clip, Lane};
use crate::token::{self, Holds};

/// The stretch over which each of a clip's events holds, in the order of its events.
///
/// The stretch is empty for a token that acts at once, is overruled at once, or comes after the end.
pub fn token_spans(clip: &Clip) -> Vec<Range<Time>> {
    let mut next_of_family = HashMap::new();
    let backwards = clip.markers(Lane::Events).iter().rev().map(|event| {
        let end = clip.length().max(event.time);
        if !clip.format().has_tokens {
            // With no bones, its events are the steps of a Sequence.
            let next = next_of_family.insert("", event.time).unwrap_or(end);
            return event.time..if clip.skeleton().is_empty() { next } else { event.time };
        }
        // The game keeps a token that we do not know active too.
        match token::recognise(&event.text).map_or(&Holds::ToEnd, |token| &token.kind.holds) {
            Holds::ToEnd => event.time..end,
            Holds::Always => event.time.min(Time::ZERO)..end,
            Holds::Instant => event.time..event.time,
            Holds::UntilNext(family) => {
                event.time
                    ..next_of_family.insert(family, event.time).map_or(end, |next| end.min(next))
            }
        }
    });
    let mut spans: Vec<_> = backwards.collect();
    spans.reverse();
    spans
}
