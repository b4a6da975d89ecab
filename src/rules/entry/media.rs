//! A pack's own pictures and sounds, as the pack names them. Their bytes are kept elsewhere.

use strum::{Display, EnumString, VariantArray};

/// Named by the ending of a file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[derive(Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum FileType {
    Png,
    #[strum(to_string = "jpg", serialize = "jpeg")]
    Jpg,
    Webp,
    Avif,
    Gif,
    Svg,
    Mp3,
    Ogg,
    M4a,
}

impl FileType {
    pub fn of_path(path: &str) -> Option<Self> {
        path.rsplit_once('.')?.1.parse().ok()
    }

    pub fn is_audio(self) -> bool {
        matches!(self, Self::Mp3 | Self::Ogg | Self::M4a)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MediaFile {
    /// The SHA-256 of its bytes.
    pub digest: [u8; 32],
    pub file_type: FileType,
    pub size: u32,
}

impl MediaFile {
    /// The same for the same bytes, whatever the file was called.
    pub fn name(&self) -> String {
        format!("{}.{}", hex::encode(self.digest), self.file_type)
    }
}
