//! The fuzzer's subjects on fixed inputs. What `scripts/fuzz` finds belongs here.

use crate::subjects::exercise;

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused_or_kept() {
    let source = include_bytes!("../formats/source-1-tools.json");
    for length in (0..source.len()).step_by(53).chain([source.len()]) {
        for subject in ["clips", "rules", "items", "import", "molang"] {
            exercise(subject, &source[..length]).unwrap();
        }
    }
}
