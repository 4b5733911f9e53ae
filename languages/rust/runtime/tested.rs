// What the submission's file includes at its end.

#[allow(warnings)]
#[macro_use]
mod tested_runtime;
#[allow(warnings)]
mod tested_contexts;

fn main() -> ::std::process::ExitCode {
    tested_contexts::run()
}
