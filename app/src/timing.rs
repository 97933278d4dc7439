//! How fast a clip of a pack plays, for the window and the command line alike.

use haymaker_core::clip::Clip;
use haymaker_core::pack::Binding;
use haymaker_core::playback::Timing;

/// The speed can depend on the action, and the first rule that names the clip stands for all.
pub(crate) fn under_rules(clip: &Clip, bindings: &[Binding], setting: f32) -> Timing {
    Timing::of(clip, bindings.first().map(Binding::timed_as), setting)
}
