fn main() -> std::process::ExitCode {
    krmkit::functions::patch::main()
}
