//! The solution to the conformance suite; see docs/pack-kit.md.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, io, process};

const GREETING: &str = "hello";
static COUNT: AtomicU32 = AtomicU32::new(0);

macro_rules! echoes {
    ($($name:ident: $type:ty,)*) => {$(
        fn $name(value: $type) -> $type {
            value
        }
    )*};
}

echoes! {
    echo_integer: i32,
    echo_int8: i8, echo_int16: i16, echo_int32: i32, echo_int64: i64,
    echo_uint8: u8, echo_uint16: u16, echo_uint32: u32, echo_uint64: u64,
    echo_real: f64, echo_single_precision: f32, echo_double_precision: f64, echo_double_extended: f64,
    echo_string: String, echo_char: char, echo_boolean: bool,
    echo_nothing: (), echo_null: Option<i32>, echo_undefined: Option<String>,
    echo_sequence: &[i32], echo_list: Vec<i64>, echo_array: &Vec<i32>, echo_tuple: (i32, i64), echo_set: BTreeSet<i32>,
    echo_map: HashMap<String, i32>, echo_dictionary: BTreeMap<&str, i32>, echo_object: &HashMap<String, i32>,
    echo_nested: &[Vec<i32>], echo_table: HashMap<String, Vec<f64>>,
}

fn echo_text(text: &str) -> &str {
    text
}

fn echo_any<T>(value: T) -> T {
    value
}

fn join_texts(left: String, right: &str) -> String {
    left + right
}

fn difference(left: i32, right: i32) -> Result<i32, String> {
    left.checked_sub(right).ok_or("overflow".to_string())
}

fn raise_error(message: &str) -> Result<(), &str> {
    Err(message)
}

fn write_text(text: &str) {
    println!("{text}");
}

fn write_error(text: &str) {
    eprintln!("{text}");
}

fn write_count() {
    println!("{}", COUNT.fetch_add(1, Ordering::Relaxed) + 1);
}

fn write_file_line(path: &str) -> io::Result<()> {
    write_text(fs::read_to_string(path)?.lines().next().unwrap_or(""));
    Ok(())
}

fn ask_line(prompt: &str) {
    print!("{prompt}");
    io::Write::flush(&mut io::stdout()).unwrap();
    copy_line();
}

fn copy_line() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    print!("{line}");
}

fn exit_now() -> ! {
    println!("leaving");
    process::exit(3)
}

struct Tally {
    total: i32,
}

impl Tally {
    fn new(total: i32) -> Self {
        Tally { total }
    }

    fn add(&mut self, amount: i32) -> i32 {
        self.total += amount;
        self.total
    }
}

fn main() -> io::Result<()> {
    match env::args().nth(1).as_deref() {
        Some("list") => env::args().skip(2).for_each(|argument| write_text(&argument)),
        Some("copy") => print!("{}", io::read_to_string(io::stdin())?),
        Some("count") => write_count(),
        Some("exit") => exit_now(),
        _ => {}
    }
    Ok(())
}
