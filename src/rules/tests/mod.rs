mod catalog;
mod code;
mod scoring;
mod settings;
mod words;
