mod catalog;
mod code;
mod names;
mod scoring;
mod settings;
mod symmetry;
mod words;
