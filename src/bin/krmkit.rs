fn main() -> std::process::ExitCode {
    krmkit::cli::main()
}
