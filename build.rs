fn main() {
    // `include_dir!` notices an edited file, but not a new one.
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=web/dist");
}
