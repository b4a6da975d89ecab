fn main() -> std::process::ExitCode {
    guessd::run()
}
