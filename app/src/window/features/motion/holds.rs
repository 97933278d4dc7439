//! Who holds the item: the choice at the playhead, and the forms of the holds.

use std::sync::Arc;

use egui::Ui;
use haymaker_core::Time;
use haymaker_core::clip::{Effect, Layer};
use haymaker_core::edit::{EditError, Holder, Holding};
use haymaker_core::skeleton::Side;

use super::layers::{self, LABEL_WIDTH};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, refuse_linked};
use crate::window::widgets::{
    FILL, Notes, Numbers, Slider, choose, heading, pressed, segmented, wide_row,
};
use crate::words;

/// In real seconds: how long an item is in the air, and how long before the end it is given back.
const FLIGHT: f64 = 0.6;
const GIVEN_BACK: f64 = 0.4;

const HOLDERS: [(Holder, &str, &str); 4] = [
    (Holder::ThisHand, "This hand", "As usual"),
    (Holder::Both, "Both", "The other fist stays on the item, and so does what it holds"),
    (Holder::OtherHand, "Other", "The other hand takes the item, and gives it back"),
    (Holder::Nobody, "Nobody", "The item flies an arc, from the release to the catch"),
];

/// The hand whose item is meant: the selected one if it shows any, and else the one that acts.
fn holding_side(open: ClipView<'_>, holder: Holder) -> Side {
    let (acting, selected) = (open.session.cast().acting, open.session.hand());
    let is_thrown = holder == Holder::Nobody && open.frame().hand(selected).item.is_some();
    if is_thrown { selected } else { acting }
}

/// The hold whose range has the playhead in it.
fn at_playhead(open: ClipView<'_>) -> Option<(usize, Holder)> {
    let now = open.session.playhead.time().seconds();
    open.clip.layers().iter().enumerate().find_map(|(index, layer)| {
        let [start, end] = layer.range_in(open.clip);
        let (holder, _) = open.clip.holder(index)?;
        (start - 1e-4..end).contains(&now).then_some((index, holder))
    })
}

/// The playback range, or else from the playhead on, until another hold begins.
fn new_range(open: ClipView<'_>, holder: Holder) -> [Time; 2] {
    let ClipView { session, clip, .. } = open;
    if let Some(range) = &session.playhead.range {
        return [*range.start(), *range.end()];
    }
    let (now, length) = (session.playhead.time(), clip.length().as_f64());
    let rate = session.timing(clip).rate_at(now);
    let start = if now < clip.length() { now } else { Time::ZERO };
    let end = match holder {
        Holder::Nobody => start.as_f64() + FLIGHT * rate,
        Holder::OtherHand => (length - GIVEN_BACK * rate).max(start.as_f64().midpoint(length)),
        _ => return [start, next_hold(open, start)],
    };
    [start, open.preferences.nearest_frame(end).min(next_hold(open, start)).max(start)]
}

fn next_hold(open: ClipView<'_>, after: Time) -> Time {
    let holds = open.clip.layers().iter().filter(|layer| layer.effect.is_hold());
    let starts = holds.filter_map(|layer| Time::new(layer.range_in(open.clip)[0]));
    starts.filter(|&start| start > after).fold(open.clip.length(), Time::min)
}

/// Gives the item to a holder, in a new range or in that of a hold which this replaces.
pub(super) fn hand_to(open: ClipView<'_>, holder: Holder, replaced: Option<usize>) -> Edit {
    let old = replaced.and_then(|index| open.clip.layers().get(index).zip(open.clip.holder(index)));
    let range = old.map_or_else(
        || new_range(open, holder),
        |(layer, _)| layer.range_in(open.clip).map(|it| Time::new(it).unwrap_or_default()),
    );
    let now = open.session.playhead.time().clamp(range[0], range[1].max(range[0]));
    let holding = Holding {
        holder,
        side: old.map_or_else(|| holding_side(open, holder), |(_, (_, side))| side),
        range,
        contact: if holder == Holder::Both { now } else { range[0] },
        staging: Arc::clone(open.session.staging()),
        library: Arc::clone(&open.view.scenery.library),
        aspect: open.preferences.widest_aspect(),
    };
    Edit::with_focus("Change who holds the item", move |edit, focus| {
        let id = focus.clip.ok_or(EditError::NoClip)?;
        refuse_linked(edit, id)?;
        focus.bone = match holder {
            Holder::Nobody | Holder::ThisHand => holding.side.grip(),
            _ => holding.side.opposite().arm(),
        };
        edit.set_holder(id, &holding, replaced)
    })
}

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    heading(ui, "Held by", "from the playhead");
    let (index, current) = at_playhead(open).unzip();
    if let Some(holder) = segmented(ui, current.unwrap_or(Holder::ThisHand), &HOLDERS, FILL) {
        out.push(hand_to(open, holder, index));
    }
    layers::cards(ui, open, Effect::is_hold, out);
}

pub(super) fn form(
    ui: &mut Ui,
    open: ClipView<'_>,
    (index, layer): (usize, &mut Layer),
    numbers: &mut Numbers,
    out: &mut Outbox,
) {
    let Some((holder, _)) = open.clip.holder(index) else { return };
    if matches!(holder, Holder::Both | Holder::WithOtherItem) {
        let options = [
            (Holder::Both, "Hand", "The fist stays on the item, with what it holds"),
            (
                Holder::WithOtherItem,
                "Its item",
                "What it holds stays there, and the hand can leave",
            ),
        ];
        let picked =
            wide_row(ui, "Sticks", LABEL_WIDTH, |ui| segmented(ui, holder, &options, FILL));
        out.extend(picked.map(|holder| hand_to(open, holder, Some(index))));
    }
    match &mut layer.effect {
        Effect::GripLock(grasp) | Effect::Handover(grasp) => {
            let options = [
                (true, "Turns", "It turns with the item, as if they were one piece"),
                (false, "Reaches", "It reaches for the item from where its keys put the shoulder"),
            ];
            wide_row(ui, "Arm", LABEL_WIDTH, |ui| choose(ui, &mut grasp.is_rigid, &options, FILL));
            let help = "Just below the other hand. Or drag the arm, wherever it is locked";
            if wide_row(ui, "Fist", LABEL_WIDTH, |ui| pressed(ui, "Put on the handle", help)) {
                *grasp = grasp.on_the_handle();
            }
        }
        Effect::Toss { height, .. } => {
            let slider = Slider {
                label: "Height",
                help: "How far the item rises, in blocks",
                range: 0.0..=2.0,
                origin: 0.0,
                step: 0.01,
                reading: |blocks| words::decimal(blocks.into(), 2),
            };
            numbers.slider(ui, &slider, height);
        }
        _ => {}
    }
    item(ui, open, (index, holder), out);
}

/// Says which item a hold is for, where that matters.
fn item(ui: &mut Ui, open: ClipView<'_>, (index, holder): (usize, Holder), out: &mut Outbox) {
    let (layer, stack) = (&open.clip.layers()[index], &open.session.packs.stack);
    let Some((id, side)) = layer.item.as_deref().zip(layer.side_of_item()) else { return };
    let name = words::item(Some(&stack.item(id)));
    if holder == Holder::OtherHand {
        ui.note(format!("A token names the item, so the other hand shows this one whatever the player holds: {name}"));
    }
    if open.session.cast().item_of(side).is_some_and(|shown| shown.id() != id) {
        ui.warning(format!("It was fitted to another item: {name}"));
        if pressed(ui, "Fit to the item shown", "Make this hold anew, in the same range") {
            out.push(hand_to(open, holder, Some(index)));
        }
    }
}
