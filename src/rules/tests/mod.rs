mod catalog;
mod code;
mod names;
mod places;
mod scoring;
mod settings;
mod symmetry;
mod words;
