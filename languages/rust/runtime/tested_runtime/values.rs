//! Results as the judge reads them: JSON of the form [type, data].
//!
//! The two macros choose among the traits of `Probe` by how many references a method call must strip,
//! so that a result of any type compiles.

use std::any::type_name;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::{Debug, Display};
use std::rc::Rc;
use std::sync::Arc;

/// Gives what is in an `Ok`, abandons the testcase for an `Err`, and leaves anything else alone.
macro_rules! tested_settle {
    ($result:expr) => {
        match $result {
            result => (&&&t::Probe(&result)).settler().settle(result),
        }
    };
}

macro_rules! tested_report {
    ($value:expr) => {
        t::report_value((&&&t::Probe(&$value)).shown())
    };
}

pub fn report_value(value: String) {
    super::report(::std::format!(r#"{{"event":"value","value":{value}}}"#))
}

pub struct Probe<'a, T>(pub &'a T);

pub struct Plain;
impl Plain {
    pub fn settle<T>(self, value: T) -> T { value }
}

/// Holds the message of an `Err`.
pub struct Fallible(Option<String>);
impl Fallible {
    pub fn settle<T, E>(self, result: Result<T, E>) -> T {
        match result {
            Ok(value) => value,
            Err(_) => std::panic::resume_unwind(Box::new(super::Failure(self.0.unwrap_or_default()))),
        }
    }
}

pub trait SettleDisplay { fn settler(&self) -> Fallible; }
impl<T, E: Display> SettleDisplay for &&Probe<'_, Result<T, E>> {
    fn settler(&self) -> Fallible { Fallible(self.0.as_ref().err().map(E::to_string)) }
}
pub trait SettleDebug { fn settler(&self) -> Fallible; }
impl<T, E: Debug> SettleDebug for &Probe<'_, Result<T, E>> {
    fn settler(&self) -> Fallible { Fallible(self.0.as_ref().err().map(|error| ::std::format!("{error:?}"))) }
}
pub trait SettleOther { fn settler(&self) -> Plain { Plain } }
impl<T> SettleOther for Probe<'_, T> {}

pub trait ShowKnown { fn shown(&self) -> String; }
impl<T: Encode> ShowKnown for &&Probe<'_, T> {
    fn shown(&self) -> String { self.0.encode() }
}
pub trait ShowDebug { fn shown(&self) -> String; }
impl<T: Debug> ShowDebug for &Probe<'_, T> {
    fn shown(&self) -> String { scalar("unknown", &::std::format!("{:?}", self.0)) }
}
pub trait ShowOther { fn shown(&self) -> String; }
impl<T> ShowOther for Probe<'_, T> {
    fn shown(&self) -> String { scalar("unknown", type_name::<T>()) }
}

pub fn quote(text: &str) -> String {
    let mut quoted = String::from("\"");
    for character in text.chars() {
        match character {
            '\0'..='\x1f' | '"' | '\\' => quoted += &::std::format!("\\u{:04x}", character as u32),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

fn scalar(name: &str, text: &str) -> String {
    ::std::format!(r#"["{name}",{}]"#, quote(text))
}

fn collection(name: &str, parts: &mut dyn Iterator<Item = String>) -> String {
    let mut data = parts.next().unwrap_or_default();
    for part in parts {
        data = data + "," + &part;
    }
    ::std::format!(r#"["{name}",[{data}]]"#)
}

pub trait Encode { fn encode(&self) -> String; }

macro_rules! encode {
    ($([$($generics:tt)*] $type:ty),+ => |$value:ident| $body:expr) => {$(
        impl<$($generics)*> Encode for $type {
            #[inline]
            fn encode(&self) -> String {
                let $value = self;
                $body
            }
        }
    )+};
}

macro_rules! scalars {
    ($($type:ty: $name:literal),*) => {$(
        encode!([] $type => |value| scalar($name, &value.to_string()));
    )*};
}
scalars!(
    i8: "int8", i16: "int16", i32: "int32", i64: "int64", isize: "int64", i128: "integer",
    u8: "uint8", u16: "uint16", u32: "uint32", u64: "uint64", usize: "uint64", u128: "integer",
    f32: "single_precision", f64: "double_precision", bool: "boolean", char: "char", str: "text", String: "text"
);
encode!([] () => |_unit| scalar("nothing", ""));
encode!([T: Encode] Option<T> => |option| option.as_ref().map_or_else(|| ().encode(), T::encode));
encode!(
    [T: Encode + ?Sized] &T, [T: Encode + ?Sized] &mut T, [T: Encode + ?Sized] Box<T>, [T: Encode + ?Sized] Rc<T>,
    [T: Encode + ?Sized] Arc<T>, [T: Encode + ToOwned + ?Sized] Cow<'_, T> => |pointer| T::encode(pointer)
);
encode!(
    [T: Encode] [T], [T: Encode] Vec<T>, [T: Encode] VecDeque<T>, [T: Encode] LinkedList<T>
    => |items| collection("list", &mut items.iter().map(T::encode))
);
encode!([T: Encode, const N: usize] [T; N] => |items| collection("array", &mut items.iter().map(T::encode)));
encode!([T: Encode, S] HashSet<T, S>, [T: Encode] BTreeSet<T> => |items| collection("set", &mut items.iter().map(T::encode)));
encode!(
    [K: Encode, V: Encode, S] HashMap<K, V, S>, [K: Encode, V: Encode] BTreeMap<K, V>
    => |pairs| collection("dictionary", &mut pairs.iter().map(|(key, value)| key.encode() + "," + &value.encode()))
);

macro_rules! encode_tuples {
    ($first:ident $($rest:ident)*) => {
        encode!([$first: Encode, $($rest: Encode),*] ($first, $($rest),*) => |parts| {
            let ($first, $($rest),*) = parts;
            collection("tuple", &mut ::std::vec![$first.encode(), $($rest.encode()),*].into_iter())
        });
        encode_tuples!($($rest)*);
    };
    () => {};
}
encode_tuples!(A B C D E F G H I J K L);
