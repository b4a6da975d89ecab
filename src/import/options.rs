//! What the person said in flags. Whatever is left out is inferred.

use crate::rules::AttributeType;

#[derive(Default)]
pub struct Options {
    pub language: String,
    pub names: Vec<String>,
    pub attributes: Vec<String>,
    pub image: Option<String>,
    pub types: Vec<(String, AttributeType)>,
    pub unknown: Vec<String>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    pub years_from: Option<i16>,
    pub sheet: Option<String>,
    pub header_row: Option<usize>,
    pub separator: Option<u8>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DateOrder {
    /// 03/04/2020 is 3 April
    Dmy,
    /// 03/04/2020 is 4 March
    Mdy,
}
