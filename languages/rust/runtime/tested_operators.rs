//! The operators of a suite. They work on values of any type, and a result takes the type of the parameter that it is for.

use crate::tested_runtime::{self as t, Encode, GiveAs, LendAs};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use Value::*;

#[derive(Clone, Debug)]
pub enum Value {
    Nothing,
    Boolean(bool),
    Integer(i128),
    Real(f64),
    Text(String),
    Sequence(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

impl Value {
    fn misfit(&self, wanted: &str) -> ! { ::std::panic!("got {self:?}, want {wanted}") }
    pub fn truth(&self) -> bool { if let Boolean(truth) = self { *truth } else { self.misfit("a boolean") } }
    fn integer(&self) -> i128 { if let Integer(n) = self { *n } else { self.misfit("an integer") } }
    fn text(&self) -> String { if let Text(text) = self { text.clone() } else { self.misfit("a text") } }
    fn real(&self) -> f64 {
        match self {
            Integer(n) => *n as f64,
            Real(x) => *x,
            _ => self.misfit("a number"),
        }
    }
}

fn same_members<T: PartialEq>(a: &[T], b: &[T]) -> bool { a.len() == b.len() && a.iter().all(|item| b.contains(item)) }

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Nothing, Nothing) => true,
            (Boolean(a), Boolean(b)) => a == b,
            (Integer(_) | Real(_), Integer(_) | Real(_)) => order(self, other) == Some(Ordering::Equal),
            (Text(a), Text(b)) => a == b,
            (Sequence(a), Sequence(b)) => a == b,
            (Set(a), Set(b)) => same_members(a, b),
            (Map(a), Map(b)) => same_members(a, b),
            _ => false,
        }
    }
}

fn order(a: &Value, b: &Value) -> Option<Ordering> {
    if let (Integer(m), Integer(n)) = (a, b) { m.partial_cmp(n) } else { a.real().partial_cmp(&b.real()) }
}

pub fn less(a: Value, b: Value) -> bool { order(&a, &b).map_or(false, Ordering::is_lt) }
pub fn at_most(a: Value, b: Value) -> bool { order(&a, &b).map_or(false, Ordering::is_le) }
pub fn greater(a: Value, b: Value) -> bool { less(b, a) }
pub fn at_least(a: Value, b: Value) -> bool { at_most(b, a) }

pub fn add(a: Value, b: Value) -> Value {
    match (&a, &b) {
        (Text(text), _) => Text(text.clone() + &b.text()),
        (Integer(m), Integer(n)) => Integer(m + n),
        _ => Real(a.real() + b.real()),
    }
}
pub fn multiply(a: Value, b: Value) -> Value {
    if let (Integer(m), Integer(n)) = (&a, &b) { Integer(m * n) } else { Real(a.real() * b.real()) }
}
pub fn negate(a: Value) -> Value { multiply(Integer(-1), a) }
pub fn subtract(a: Value, b: Value) -> Value { add(a, negate(b)) }
pub fn divide(a: Value, b: Value) -> Value { Real(a.real() / b.real()) }
fn remainder(a: i128, b: i128) -> i128 { (a % b + b) % b }
pub fn modulo(a: Value, b: Value) -> Value { Integer(remainder(a.integer(), b.integer())) }
pub fn floor_divide(a: Value, b: Value) -> Value { Integer((a.integer() - remainder(a.integer(), b.integer())) / b.integer()) }

pub trait Operand { fn value(&self) -> Value; }

/// A method call tries `&Operands` before `&&Operands`, so a type's own `==` serves only where the judge has none.
pub struct Operands<'a, A: ?Sized, B: ?Sized>(pub &'a A, pub &'a B);

pub trait EqualContents { fn tested_equal(&self) -> bool; }
impl<A: Operand + ?Sized, B: Operand + ?Sized> EqualContents for Operands<'_, A, B> {
    fn tested_equal(&self) -> bool { self.0.value() == self.1.value() }
}

pub trait EqualObjects { fn tested_equal(&self) -> bool; }
impl<A: PartialEq<B> + ?Sized, B: ?Sized> EqualObjects for &Operands<'_, A, B> {
    fn tested_equal(&self) -> bool { self.0 == self.1 }
}

macro_rules! operands {
    ($($([$($generics:tt)*] $type:ty),+ => |$from:ident| $body:expr;)+) => {$($(
        impl<$($generics)*> Operand for $type {
            fn value(&self) -> Value { (|$from: &Self| $body)(self) }
        }
    )+)+};
}
operands! {
    [] Value => |value| value.clone();
    [] () => |_unit| Nothing;
    [] bool => |truth| Boolean(*truth);
    [] i8, [] i16, [] i32, [] i64, [] i128, [] isize, [] u8, [] u16, [] u32, [] u64, [] u128, [] usize => |n| Integer(*n as i128);
    [] f32, [] f64 => |x| Real(*x as f64);
    [] char, [] str, [] String => |text| Text(text.to_string());
    [T: Operand] Option<T> => |option| option.as_ref().map_or(Nothing, T::value);
    [T: Operand + ?Sized] &T, [T: Operand + ?Sized] &mut T, [T: Operand + ?Sized] Box<T> => |pointer| T::value(pointer);
    [T: Operand] [T], [T: Operand] Vec<T>, [T: Operand] VecDeque<T>, [T: Operand, const N: usize] [T; N]
        => |items| Sequence(items.iter().map(T::value).collect());
    [A: Operand, B: Operand] (A, B) => |parts| Sequence(::std::vec![parts.0.value(), parts.1.value()]);
    [A: Operand, B: Operand, C: Operand] (A, B, C) => |parts| Sequence(::std::vec![parts.0.value(), parts.1.value(), parts.2.value()]);
    [T: Operand, S] HashSet<T, S>, [T: Operand] BTreeSet<T> => |items| Set(items.iter().map(T::value).collect());
    [K: Operand, V: Operand, S] HashMap<K, V, S>, [K: Operand, V: Operand] BTreeMap<K, V>
        => |pairs| Map(pairs.iter().map(|(key, value)| (key.value(), value.value())).collect());
}

macro_rules! results {
    ($($($type:ty),+ => |$from:ident| $body:expr;)+) => {$($(
        impl GiveAs<$type> for Value {
            fn give(self) -> $type { (|$from: Value| $body)(self) }
        }
        impl<'a> LendAs<'a, $type> for Value {
            fn lend(&'a mut self) -> $type { self.clone().give() }
        }
    )+)+};
}
results! {
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => |value| t::integer(value.integer());
    f32, f64 => |value| t::real(value.real());
    String, &'static str, char => |value| t::text(Box::leak(value.text().into_boxed_str()));
    bool => |value| value.truth();
}

impl Encode for Value {
    fn encode(&self) -> String {
        match self {
            Nothing => ().encode(),
            Boolean(truth) => truth.encode(),
            Integer(n) => n.encode(),
            Real(x) => x.encode(),
            Text(text) => text.encode(),
            Sequence(items) => items.encode(),
            Set(_) | Map(_) => self.misfit("a number, text or sequence"),
        }
    }
}

pub trait Indexed {
    type Item;
    fn at(&mut self, key: Value) -> &mut Self::Item;
}

pub fn at<All: Indexed>(all: &mut All, key: Value) -> &mut All::Item { all.at(key) }

fn place(key: Value, length: usize) -> usize {
    let (index, length) = (key.integer(), length as i128);
    ::std::assert!((-length..length).contains(&index), "index {index} is out of range");
    remainder(index, length) as usize
}

fn kept<'a, T>(value: T) -> &'a mut T { Box::leak(Box::new(value)) }

macro_rules! indexed {
    ($($([$($generics:tt)*] $type:ty),+ => $item:ty, |$all:ident, $key:ident| $body:expr;)+) => {$($(
        impl<$($generics)*> Indexed for $type {
            type Item = $item;
            fn at(&mut self, $key: Value) -> &mut $item {
                let $all = self;
                $body
            }
        }
    )+)+};
}
indexed! {
    [T] Vec<T>, [T] VecDeque<T>, [T] Box<[T]>, [T, const N: usize] [T; N] => T, |all, key| { let index = place(key, all.len()); &mut all[index] };
    [T: Clone] &[T] => T, |all, key| kept(all[place(key, all.len())].clone());
    [All: Indexed + Clone] &All => All::Item, |all, key| kept(All::clone(all)).at(key);
    [All: Indexed] &mut All => All::Item, |all, key| All::at(all, key);
    [All: Indexed] Option<All> => All::Item, |all, key| all.as_mut().expect("got nothing, want a sequence, map or text").at(key);
    [K: Operand, V, S] HashMap<K, V, S>, [K: Operand, V] BTreeMap<K, V>
        => V, |all, key| all.iter_mut().find(|entry| entry.0.value() == key).unwrap_or_else(|| ::std::panic!("there is no key {key:?}")).1;
    [] String, [] &str => String, |text, key| kept(text.chars().nth(place(key, text.chars().count())).unwrap().to_string());
    [] Value => Value, |value, key| match value {
        Sequence(items) => items.at(key),
        _ => kept(Text(value.text().at(key).clone())),
    };
    [A: Operand, B: Operand] (A, B), [A: Operand, B: Operand, C: Operand] (A, B, C)
        => Value, |parts, key| if let Sequence(items) = Operand::value(&*parts) { kept(items).at(key) } else { ::std::unreachable!() };
}
