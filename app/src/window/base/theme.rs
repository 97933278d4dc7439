//! The look: fonts, and egui's style.

use std::sync::Arc;

use egui::style::{ScrollStyle, WidgetVisuals};
use egui::{
    CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle,
    vec2,
};

use crate::colours::COLOURS;

pub(crate) const CONTROL_HEIGHT: f32 = 24.0;
pub(crate) const RADIUS: CornerRadius = CornerRadius::same(4);
const BOLD: &str = "bold";

pub(crate) fn body() -> FontId {
    FontId::proportional(13.0)
}

pub(crate) fn small() -> FontId {
    FontId::proportional(11.5)
}

pub(crate) fn numbers() -> FontId {
    FontId::monospace(12.5)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub(crate) fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(egui_material_icons::FONT_FAMILY.into()))
}

pub(crate) fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    egui_material_icons::initialize(context);
    context.set_theme(egui::Theme::Dark);
    // Any further is a drag. A key is often moved by less than egui's six points.
    context.options_mut(|options| options.input_options.max_click_dist = 4.0);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles = [
            (TextStyle::Small, small()),
            (TextStyle::Body, body()),
            (TextStyle::Button, body()),
            (TextStyle::Monospace, numbers()),
            (TextStyle::Heading, bold(16.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.45;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 5.0);
        spacing.button_padding = vec2(9.0, 3.0);
        spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
        spacing.menu_margin = Margin::same(6);
        spacing.tooltip_width = 340.0;
        spacing.combo_height = 380.0;
        spacing.slider_rail_height = 4.0;
        spacing.scroll = ScrollStyle { floating_allocated_width: 0.0, ..ScrollStyle::thin() };
        set_visuals(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let own: [(&str, &[u8], FontFamily); 3] = [
        (
            "Inter",
            include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
            FontFamily::Proportional,
        ),
        (
            "Inter SemiBold",
            include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf"),
            FontFamily::Name(BOLD.into()),
        ),
        (
            "JetBrains Mono",
            include_bytes!("../../../../assets/fonts/JetBrainsMono-Regular.ttf"),
            FontFamily::Monospace,
        ),
    ];
    for (name, bytes, family) in own {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts
            .families
            .insert(family, std::iter::once(name.to_owned()).chain(fallbacks.clone()).collect());
    }
    fonts
}

fn set_visuals(visuals: &mut egui::Visuals) {
    let colours = &*COLOURS;
    let widget = |fill| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        corner_radius: RADIUS,
        fg_stroke: Stroke::new(1.0, colours.text),
        expansion: 0.0,
    };
    let line = Stroke::new(1.0, colours.line);
    visuals.widgets.noninteractive = WidgetVisuals { bg_stroke: line, ..widget(colours.panel) };
    // An empty checkbox is too small to show in a button's colour.
    visuals.widgets.inactive =
        WidgetVisuals { bg_fill: colours.control_chosen, ..widget(colours.control) };
    visuals.widgets.hovered =
        WidgetVisuals { bg_fill: colours.faint, ..widget(colours.control_hovered) };
    visuals.widgets.active = widget(colours.control_chosen);
    visuals.widgets.open = widget(colours.control_hovered);
    visuals.selection.bg_fill = colours.panel.lerp_to_gamma(colours.selection, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, colours.selection);
    visuals.weak_text_color = Some(colours.muted);
    visuals.hyperlink_color = colours.selection;
    visuals.extreme_bg_color = colours.background;
    visuals.text_edit_bg_color = Some(colours.control);
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.window_stroke = line;
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(6);
    visuals.popup_shadow =
        Shadow { offset: [0, 6], blur: 18, spread: 0, color: colours.shade.gamma_multiply(0.7) };
    visuals.text_cursor.stroke = Stroke::new(1.5, colours.selection);
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
}
