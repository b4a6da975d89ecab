//! Writes the fixture of the current format version.

mod contest;
mod fill;
mod recorder;
mod scripts;
mod since_version_2;
mod since_version_3;
mod site;

use std::fs;
use std::path::Path;

use guessd::internals::FORMAT_VERSION;

use super::archive::{Fixture, Kind, copy_folder};
use super::fixtures;
use crate::support::{Redis, import};
use recorder::Recorder;
use scripts::Script;
use site::Site;

/// The editions of the pack folders, before and after `EDITS`.
const FIRST: &str = "first";
const EDITED: &str = "edited";
/// One of each kind, from `tests/fixtures/packs`.
const PACKS: [&str; 3] = ["gems", "palabras", "beasts"];
/// They move what a record names by position, so a game on the wrong revision shows.
const EDITS: [(&str, &str, &str); 4] = [
    ("gems/pack.toml", "symbols = [\n", "symbols = [\n  { id = \"amber\" },\n"),
    ("palabras/answers.txt", "árbol\n", "abeja\nárbol\n"),
    ("beasts/entries.csv", "Mossback,", "Ash Moth,,,,,,Forest,Bark,1,1999-01-01,calm,\nMossback,"),
    ("beasts/pack.toml", "near = 2.5", "near = 1"),
];

fn write_packs(fixture: &Fixture) {
    let (first, edited) = (fixture.packs(FIRST), fixture.packs(EDITED));
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    copy_folder(&fixtures().join("packs"), &first);
    let since = "--first-daily=2026-01-01";
    import(&samples.join("crew.csv"), &first.join("crew"), &[since]);
    import(
        &samples.join("woerter.txt"),
        &first.join("woerter"),
        &["--words", "--language", "de", since],
    );
    since_version_2::catalog().write_to(&first.join(since_version_2::FAUNA));
    copy_folder(&first, &edited);
    for (file, from, to) in EDITS {
        let content = fs::read_to_string(first.join(file)).unwrap();
        assert!(content.contains(from), "{file}");
        fs::write(edited.join(file), content.replace(from, to)).unwrap();
    }
}

/// Run it once for each new format version, as that is released. It never replaces a fixture.
#[test]
#[ignore = "writes tests/fixtures"]
fn write_the_fixtures_of_this_format() {
    let fill_all = |site: &mut Site, fixture: &Fixture| {
        fill::fill(site, fixture);
        since_version_2::fill(site);
        since_version_3::fill(site);
    };
    write(Fixture::empty(), "", fill_all, &scripts::ALL);
    let fixture = Fixture::empty();
    fs::write(fixture.contest_zone(), contest::ZONE).unwrap();
    write(fixture, "-contest", contest::fill, &[("play-on", contest::play_on)]);
}

fn write(
    fixture: Fixture,
    suffix: &str,
    fill: fn(&mut Site, &Fixture),
    scripts: &[(&str, Script)],
) {
    let redis = Redis::start(&[]).unwrap();
    write_packs(&fixture);
    for kind in [Kind::Disk, Kind::Redis(&redis)] {
        let mut site = Site::new(kind.open(&fixture.disk()), &fixture);
        fill(&mut site, &fixture);
        let contents = site.close();
        if let Kind::Redis(redis) = kind {
            fixture.save_redis(redis);
        }
        fixture.save_backup(kind);
        fs::create_dir_all(fixture.scripts(kind)).unwrap();
        for (name, script) in scripts {
            let steps = fixture.serve_copy(kind, |server| {
                let mut recorder = Recorder::new(server, &fixture);
                script(&mut recorder, &contents);
                recorder.steps
            });
            let file = fixture.scripts(kind).join(format!("{name}.json"));
            fs::write(file, serde_json::to_vec(&steps).unwrap()).unwrap();
        }
    }
    fixture.zip(&fixtures().join(format!("format-{FORMAT_VERSION}{suffix}.zip")));
}
