//! Imports a table or a word list that is in a draft.

use std::sync::Arc;

use super::live::LiveFolders;
use super::stored::{StoredDrafts, Subject, changed_meanwhile};
use crate::draft::{Draft, DraftFiles};
use crate::import::{self, Attempt, Choices};
use crate::pack::{Bundle, Changes};
use crate::play::activity::Activity;
use crate::play::caller::Identity;
use crate::refusal::{Code, Refusal, Result};

pub struct Imports {
    pub(in crate::play) live: LiveFolders,
    pub(in crate::play) stored: StoredDrafts,
    pub(in crate::play) activity: Arc<Activity>,
    /// A table may take hundreds of megabytes while it is read.
    pub(in crate::play) reading: tokio::sync::Mutex<()>,
}

pub struct Imported {
    /// The version of the draft that was read.
    pub version: String,
    pub outcome: Attempt,
    pub changes: Changes,
}

fn changes_made_by(import: &Attempt, draft: &dyn Bundle) -> Changes {
    let mut changes = Changes::default();
    for (file, after) in &import.texts {
        if Changes::files().any(|it| it == *file) {
            let before = draft.text(file).ok().flatten().unwrap_or_default();
            changes.compare(file, &before, after, |_| false);
        }
    }
    changes
}

impl Imports {
    /// Without `apply`, this only says what the import would change. With it, the draft is changed, and
    /// must still have the version that `apply` names.
    pub async fn run(
        &self,
        identity: Identity,
        name: &str,
        choices: Choices,
        apply: Option<&str>,
    ) -> Result<Imported> {
        let (Subject::Pack(id), draft) = self.live.open(identity, name).await? else {
            return Err(Refusal::new(Code::InvalidRequest, "Only a pack's draft takes an import.")
                .at("draft"));
        };
        let (own_id, today) = (id.clone(), self.activity.today());
        let _alone = self.reading.lock().await;
        let import = move |bundle: Arc<dyn Bundle>| {
            let outcome = import::from_bundle(&bundle, &own_id, &choices, today);
            let changes = changes_made_by(&outcome, &*bundle);
            (outcome, changes)
        };
        let (mut outcome, changes) = self.stored.bundle(&draft.files).run(import).await?;
        if let Some(version) = apply {
            if !outcome.faults.is_empty() {
                return Err(outcome.faults.into_refusal(Code::InvalidPack, "import"));
            }
            self.apply(&id, &draft, version, std::mem::take(&mut outcome.texts)).await?;
        }
        Ok(Imported { version: draft.version(), outcome, changes })
    }

    async fn apply(
        &self,
        id: &str,
        read: &Draft,
        version: &str,
        texts: Vec<(&str, String)>,
    ) -> Result<()> {
        let mut files = DraftFiles::new();
        for (path, text) in texts {
            files.insert(path.to_owned(), self.stored.add_file(id, read, path, text.into()).await?);
        }
        let replace = |draft: &mut Draft, _| {
            if draft.version() != version || read.version() != version {
                return Err(changed_meanwhile("The draft"));
            }
            draft.files.extend(files.clone());
            Ok(())
        };
        self.stored.change(id, replace).await?;
        tracing::info!(draft = id, "the operator imported a file into a draft");
        Ok(())
    }
}
