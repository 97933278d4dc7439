//! Gathering the findings in one file.

use super::Finding;
use super::sheet::Sheet;
use crate::json::Node;
use crate::problem::{Code, Locator, Problem};
use std::ops::Range;
use std::sync::Arc;

/// Gathers the findings in one file.
pub(super) struct Report<'a> {
    pub(super) sheet: &'a Arc<Sheet>,
    /// The clip that is being looked at.
    pub(super) clip: Option<String>,
    found: Vec<Finding>,
}

impl<'a> Report<'a> {
    pub(super) fn on(sheet: &'a Arc<Sheet>) -> Self {
        Self { sheet, clip: None, found: Vec::new() }
    }

    pub(super) fn at(
        &mut self,
        code: Code,
        node: Node<'_>,
        message: impl Into<String>,
    ) -> &mut Finding {
        self.within(code, node.range(), message)
    }

    /// `span` is in the text that was parsed.
    pub(super) fn within(
        &mut self,
        code: Code,
        span: Range<usize>,
        message: impl Into<String>,
    ) -> &mut Finding {
        let mended = self.sheet.mended.as_ref();
        let as_written = |offset| mended.map_or(offset, |mended| mended.offset_as_written(offset));
        let source = Some((Arc::clone(self.sheet), span.start));
        let finding =
            self.as_written(code, Some(as_written(span.start)..as_written(span.end)), message);
        finding.source = source;
        finding
    }

    /// Takes over a problem that a reader met.
    pub(super) fn adopt(&mut self, problem: &Problem) -> &mut Finding {
        self.within(problem.code, problem.span.clone().unwrap_or_default(), &problem.message)
    }

    pub(super) fn whole(&mut self, code: Code, message: impl Into<String>) -> &mut Finding {
        self.as_written(code, None, message)
    }

    pub(super) fn as_written(
        &mut self,
        code: Code,
        span: Option<Range<usize>>,
        message: impl Into<String>,
    ) -> &mut Finding {
        let mut finding = Finding::of_file(self.sheet.path.as_str(), code, message);
        (finding.problem.span, finding.clip) = (span, self.clip.clone());
        finding.source = Some((Arc::clone(self.sheet), 0));
        self.found.push_mut(finding)
    }

    pub(super) fn finish(mut self) -> Vec<Finding> {
        self.found.sort_by_key(|finding| finding.problem.span.as_ref().map(|span| span.start));
        let mut locator = Locator::new(&self.sheet.written);
        for Finding { problem, .. } in &mut self.found {
            if let Some(span) = problem.span.take() {
                *problem =
                    locator.problem(problem.code, span, std::mem::take(&mut problem.message));
            }
        }
        self.found
    }
}
