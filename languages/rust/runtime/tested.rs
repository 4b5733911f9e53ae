// What the submission's file includes at its end.

#[macro_use]
mod tested_runtime;
mod tested_contexts;

fn main() -> ::std::process::ExitCode {
    tested_contexts::run()
}
