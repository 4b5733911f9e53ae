//! Runs one context and reports to the judge. A panic is an exception, and so is a result that is an `Err`.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::os::unix::io::FromRawFd;
use std::panic::{self, AssertUnwindSafe};
use std::process::{ExitCode, Termination};
use std::thread;

mod arguments;
#[macro_use]
mod values;
pub use self::{arguments::*, values::*};

/// What a specific check returns.
#[derive(Default)]
pub struct Evaluation {
    pub result: bool,
    pub readable_expected: String,
    pub readable_actual: String,
    pub messages: Vec<String>,
}

/// The panic that carries a returned error out of a testcase.
struct Failure(String);

type ExceptionCheck = fn(Option<&str>) -> Evaluation;

::std::thread_local! {
    static EXIT: Cell<ExitCode> = Cell::new(ExitCode::SUCCESS);
    /// Where in the submission the last panic began.
    static ORIGIN: RefCell<String> = RefCell::default();
    /// The message of the testcase's exception, and what judges it.
    static RAISED: RefCell<Option<String>> = RefCell::default();
    static CHECK: Cell<Option<ExceptionCheck>> = Cell::default();
}

fn descriptor(number: i32) -> ManuallyDrop<File> {
    // The judge opened it, and it is never closed.
    ManuallyDrop::new(unsafe { File::from_raw_fd(number) })
}

pub fn report(line: String) {
    let _ = descriptor(3).write_all((line + "\n").as_bytes());
}

pub fn run(submission: &'static str, contexts: &[fn()]) -> ExitCode {
    let (usual, tests) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |info| match info.location() {
        _ if thread::current().id() != tests => usual(info),
        Some(at) if at.file() == submission => ORIGIN.with(|origin| *origin.borrow_mut() = at.to_string()),
        _ => ORIGIN.with(|origin| origin.borrow_mut().clear()),
    }));
    let index: usize = std::env::var("TESTED_CONTEXT").unwrap().parse().unwrap();
    // No other thread exists yet.
    unsafe { std::env::remove_var("TESTED_CONTEXT") };
    attempt(&mut || contexts[index]());
    end_testcase();
    EXIT.with(Cell::get)
}

/// Ends a testcase, and waits until the judge has read its output.
pub fn next() {
    end_testcase();
    let _ = io::stdout().flush();
    report(r#"{"event":"next"}"#.to_string());
    let mut order = [0];
    while descriptor(4).read_exact(&mut order).is_ok() && order != *b"\n" {}
}

fn end_testcase() {
    let raised = RAISED.with(RefCell::take);
    if let Some(check) = CHECK.with(Cell::take) {
        report_check("exception", check(raised.as_deref()));
    }
}

pub fn finish_main(result: impl Termination) {
    let code = result.report();
    EXIT.with(|exit| exit.set(code));
}

pub fn attempt(work: &mut dyn FnMut()) {
    let cause = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(()) => return,
        Err(cause) => cause,
    };
    let (kind, message) = match (cause.downcast_ref(), cause.downcast_ref::<String>(), cause.downcast_ref::<&str>()) {
        (Some(Failure(message)), ..) => ("Err", message.as_str()),
        (_, Some(message), _) => ("panic", message.as_str()),
        (.., message) => ("panic", *message.unwrap_or(&"")),
    };
    let origin = ORIGIN.with(RefCell::take);
    let trace = if kind == "Err" || origin.is_empty() { String::new() } else { ::std::format!("panicked at {origin}:\n{message}") };
    RAISED.with(|raised| raised.replace(Some(message.to_string())));
    if CHECK.with(Cell::get).is_none() {
        let (message, trace) = (quote(message), quote(&trace));
        report(::std::format!(r#"{{"event":"exception","type":"{kind}","message":{message},"trace":{trace}}}"#));
    }
}

/// Has `check` judge the message of this testcase's exception.
pub fn check_exception(check: ExceptionCheck) {
    CHECK.with(|slot| slot.set(Some(check)));
}

pub fn check_value(evaluation: Evaluation) {
    report_check("return", evaluation);
}

fn report_check(channel: &str, evaluation: Evaluation) {
    let mut messages = String::new();
    for message in &evaluation.messages {
        messages += if messages.is_empty() { "" } else { "," };
        messages += &quote(message);
    }
    let (result, expected, actual) = (evaluation.result, quote(&evaluation.readable_expected), quote(&evaluation.readable_actual));
    report(::std::format!(
        r#"{{"event":"check","channel":"{channel}","result":{{"result":{result},"readable_expected":{expected},"readable_actual":{actual},"messages":[{messages}]}}}}"#
    ));
}
