//! `guessd check`

use std::path::Path;

use super::output::{Failure, print, report_faults};
use crate::pack::{self, Checked};
use crate::rules::{Content, Pack};

pub fn run(path: &Path) -> Result<(), Failure> {
    let Checked { packs, faults, warnings } = pack::check(path);
    for pack in &packs {
        print(&format!("{}: no faults; {}\n", pack.about.id, summary(pack)))?;
    }
    warnings.iter().try_for_each(|warning| print(&format!("{warning}\n")))?;
    let outcome = "a server would not start with these files";
    faults.or(()).map_err(|faults| report_faults(faults, outcome))
}

fn summary(pack: &Pack) -> String {
    let presets = pack.about.presets.iter();
    let sizes = presets.map(|preset| {
        format!("secrets in {}: {}", preset.id, pack.puzzle(preset.rules.clone()).secret_count())
    });
    // As pack.toml names it. `Kind::name` is for the API, which serves equations as words.
    let kind = match pack.content {
        Content::Code(_) => "a code",
        Content::Words(_) => "a words",
        Content::Catalog(_) => "a catalog",
        Content::Equations(_) => "an equations",
    };
    format!("{kind} pack at revision {}; {}", pack.revision, sizes.collect::<Vec<_>>().join(", "))
}
