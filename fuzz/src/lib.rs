//! Under `cargo fuzz`, each target is driven by libFuzzer. In an ordinary build it is a program that
//! tries the files named on its command line, so the tests can run it and a crash can be repeated.

#![warn(missing_docs)]

/// Declares the function that is given each input.
#[macro_export]
macro_rules! target {
    (|$bytes:ident: &[u8]| $body:expr) => {
        fn try_input($bytes: &[u8]) {
            $body
        }

        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| try_input(bytes));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            for file in std::env::args_os().skip(1) {
                try_input(&std::fs::read(&file)?);
                println!("{}", file.display());
            }
            Ok(())
        }
    };
}
