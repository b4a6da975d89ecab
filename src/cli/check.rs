//! `guessd check`

use std::path::Path;

use super::output::{Failure, print, report_faults};
use crate::pack::{self, Checked, Folder, Listings};
use crate::rules::{Content, Pack, Preset};
use crate::site::{self, Inspected};
use crate::text::counted;

const OUTCOME: &str = "a server would not start with these files";

pub fn run(path: &Path) -> Result<(), Failure> {
    // Notepad adds ".txt" unasked, and the site's fault then says so.
    let names = [site::MANIFEST.to_owned(), format!("{}.txt", site::MANIFEST)];
    match names.iter().find_map(|name| Listings::of(path).find(name)) {
        Some(_) => check_site(path),
        None => check_packs(path),
    }
}

fn check_site(path: &Path) -> Result<(), Failure> {
    let read = site::inspect(&Folder::Disk(path));
    let Inspected { site, warnings } = read.map_err(|faults| report_faults(faults, OUTCOME))?;
    let files = counted(site.files.len(), "file");
    print(&format!("{}: no faults; a site that serves {files}\n", site::MANIFEST))?;
    warnings.into_warnings().iter().try_for_each(|warning| print(&format!("{warning}\n")))
}

fn check_packs(path: &Path) -> Result<(), Failure> {
    let Checked { packs, faults, warnings } = pack::check(path);
    for pack in &packs {
        print(&format!("{}: no faults; {}\n", pack.about.id, summary(pack)))?;
        for line in pack.about.presets.iter().filter_map(|preset| schedule_end(pack, preset)) {
            print(&line)?;
        }
    }
    warnings.iter().try_for_each(|warning| print(&format!("{warning}\n")))?;
    faults.or(()).map_err(|faults| report_faults(faults, OUTCOME))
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

fn schedule_end(pack: &Pack, preset: &Preset) -> Option<String> {
    let schedule = preset.schedule.as_ref()?;
    let (count, last) = (schedule.lines.len(), schedule.last_date(pack.about.first_daily));
    Some(format!(
        "  The schedule of {} runs out after daily {count}, on {last}. Later dates are drawn.\n",
        preset.id
    ))
}
