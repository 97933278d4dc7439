//! Drawing one page of the manual.

use egui::{Align, Frame, Label, Layout, RichText, Shape, Ui, vec2};

use super::pages::{Block, Line, PAGES, Place, Span, plain};
use crate::colours::COLOURS;
use crate::window::base::theme::{self, RADIUS};

pub(super) struct Typesetter<'a> {
    pub(super) place: &'a Place,
    /// Whether the place has to be brought into sight.
    pub(super) scrolls: bool,
    /// Where the link leads that has been clicked.
    pub(super) clicked: Option<Place>,
}

impl Typesetter<'_> {
    pub(super) fn page(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 8.0;
        for (index, section) in PAGES[self.place.page].sections.iter().enumerate() {
            let size = if index == 0 {
                22.0
            } else if section.is_minor {
                14.0
            } else {
                16.5
            };
            ui.add_space(if index == 0 { 0.0 } else { 8.0 });
            let title = ui.label(RichText::new(&section.title).font(theme::bold(size)));
            if self.scrolls && self.place.section == index && self.place.row.is_none() {
                title.scroll_to_me(Some(Align::TOP));
            }
            section.blocks.iter().for_each(|block| self.block(ui, block));
        }
    }

    fn block(&mut self, ui: &mut Ui, block: &Block) {
        match block {
            Block::Paragraph(line) => self.line(ui, line, ui.available_width()),
            Block::Item(marker, line) => {
                ui.horizontal_top(|ui| {
                    self.line(ui, &[Span { text: marker.clone(), ..Span::default() }], 14.0);
                    self.line(ui, line, ui.available_width());
                });
            }
            Block::Code(text) => {
                Frame::new().fill(COLOURS.background).corner_radius(RADIUS).inner_margin(8).show(
                    ui,
                    |ui| {
                        ui.add(
                            Label::new(RichText::new(text.trim_end()).monospace())
                                .wrap()
                                .selectable(true),
                        );
                    },
                );
            }
            Block::Table(rows) => drop(ui.scope(|ui| self.table(ui, rows))),
        }
    }

    fn table(&mut self, ui: &mut Ui, rows: &[Vec<Line>]) {
        const GAP: f32 = 12.0;
        ui.spacing_mut().item_spacing = vec2(GAP, 3.0);
        // By the root, a column of single words keeps room for them beside one of sentences.
        let share = |column: usize| {
            let lengths =
                rows.iter().filter_map(|row| row.get(column)).map(|cell| plain(cell).len());
            (lengths.max().unwrap_or_default().min(120) as f32).sqrt()
        };
        let shares = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(share));
        let unit = (ui.available_width() - GAP * shares.len() as f32) / shares.iter().sum::<f32>();
        for (index, row) in rows.iter().enumerate() {
            let ground = ui.painter().add(Shape::Noop);
            let shown = ui.horizontal_top(|ui| {
                ui.set_opacity(if index == 0 { 0.6 } else { 1.0 });
                row.iter().zip(&shares).for_each(|(cell, share)| self.line(ui, cell, share * unit));
            });
            let rect = shown.response.rect.expand2(vec2(0.0, 2.0));
            if self.place.row.is_some() && row.first().map(|cell| plain(cell)) == self.place.row {
                ui.painter().set(
                    ground,
                    Shape::rect_filled(rect, RADIUS, COLOURS.selection.gamma_multiply(0.17)),
                );
                if self.scrolls {
                    ui.scroll_to_rect(rect, Some(Align::Center));
                }
            }
            ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, COLOURS.faint_line));
            ui.add_space(2.0);
        }
    }

    fn line(&mut self, ui: &mut Ui, line: &[Span], width: f32) {
        let layout = Layout::left_to_right(Align::TOP).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2(width, 0.0), layout, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            for span in line {
                let font = match (span.is_code, span.is_bold) {
                    (true, _) => theme::numbers(),
                    (_, true) => theme::bold(13.0),
                    _ => theme::body(),
                };
                let text = RichText::new(&span.text).font(font).line_height(Some(19.0));
                match span.link.as_deref().and_then(|link| Place::of_link(link, self.place.page)) {
                    Some(place) if ui.link(text.clone()).clicked() => self.clicked = Some(place),
                    Some(_) => {}
                    None => drop(ui.add(Label::new(text).wrap())),
                }
            }
        });
    }
}
