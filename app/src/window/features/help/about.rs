//! What Haymaker is, and its licences.

use crate::window::widgets::Message;

pub(crate) fn about_dialog() -> Message {
    let text = "An animation studio for resource packs of the Minecraft mod Punchy!\n\n\
            Haymaker is unofficial, and has no tie to Mojang or to the mod's author. Its preview has \
            not been compared with the running game.\n\n\
            Free under the MIT or the Apache 2.0 licence. The fonts are Inter and JetBrains Mono (SIL \
            Open Font License), and the icons are Material Symbols (Apache 2.0).";
    Message::plain(concat!("Haymaker ", env!("CARGO_PKG_VERSION")), text)
}
