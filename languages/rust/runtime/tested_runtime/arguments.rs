//! Turns a suite's values into the type that a parameter has. What is borrowed is leaked, as a context is short.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::convert::{TryFrom, TryInto};
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

fn leak<'a, T>(value: T) -> &'a mut T {
    Box::leak(Box::new(value))
}

/// Defines a trait for the types that can be made from a source, which extends to references and `Option`.
macro_rules! maker {
    ($trait:ident, $source:ty $(, $part:ident)*) => {
        pub trait $trait: Sized {
            $(type $part;)*
            fn make(source: $source) -> Self;
        }
        maker!(@wrap $trait, $source, &T, |made| leak(made) as &T $(, $part)*);
        maker!(@wrap $trait, $source, &mut T, leak $(, $part)*);
        maker!(@wrap $trait, $source, Option<T>, Some $(, $part)*);
    };
    (@wrap $trait:ident, $source:ty, $target:ty, $wrap:expr $(, $part:ident)*) => {
        impl<T: $trait> $trait for $target {
            $(type $part = T::$part;)*
            fn make(source: $source) -> Self {
                ($wrap)(T::make(source))
            }
        }
    };
}

/// Implements one of those traits.
macro_rules! from {
    ($trait:ident for [$($generics:tt)*] $target:ty $(, $part:ident = $type:ty)*; |$name:ident: $source:ty| $body:expr) => {
        impl<$($generics)*> $trait for $target {
            $(type $part = $type;)*
            fn make($name: $source) -> Self {
                $body
            }
        }
    };
}

maker!(FromInteger, i128);
maker!(FromReal, f64);
maker!(FromBoolean, bool);
maker!(FromText, &'static str);
maker!(FromSequence, Vec<Self::Item>, Item);
maker!(FromSet, Vec<Self::Item>, Item);
maker!(FromMap, Vec<(Self::Key, Self::Item)>, Key, Item);
maker!(FromTuple, Self::Parts, Parts);

pub fn integer<T: FromInteger>(value: i128) -> T { T::make(value) }
pub fn real<T: FromReal>(value: f64) -> T { T::make(value) }
pub fn boolean<T: FromBoolean>(value: bool) -> T { T::make(value) }
pub fn text<T: FromText>(value: &'static str) -> T { T::make(value) }
pub fn sequence<T: FromSequence>(items: Vec<T::Item>) -> T { T::make(items) }
pub fn set<T: FromSet>(items: Vec<T::Item>) -> T { T::make(items) }
pub fn map<T: FromMap>(pairs: Vec<(T::Key, T::Item)>) -> T { T::make(pairs) }
pub fn tuple<T: FromTuple>(parts: T::Parts) -> T { T::make(parts) }
pub fn nothing<T: FromNothing>() -> T { T::make() }

fn misfit(argument: &dyn std::fmt::Debug, wanted: &str) -> ! {
    ::std::panic!("the argument {argument:?} does not fit in {wanted}")
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        from!(FromInteger for [] $type; |n: i128| match Self::try_from(n) {
            Ok(fitting) => fitting,
            Err(_) => misfit(&n, ::std::stringify!($type)),
        });
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
from!(FromInteger for [] f32; |n: i128| n as f32);
from!(FromInteger for [] f64; |n: i128| n as f64);
from!(FromReal for [] f32; |x: f64| x as f32);
from!(FromReal for [] f64; |x: f64| x);
from!(FromBoolean for [] bool; |truth: bool| truth);
from!(FromText for [] &str; |text: &'static str| text);
from!(FromText for [] String; |text: &'static str| text.to_string());
from!(FromText for [] char; |text: &'static str| text.parse().unwrap_or_else(|_| misfit(&text, "char")));
from!(FromSequence for [E] Vec<E>, Item = E; |items: Vec<E>| items);
from!(FromSequence for [E] VecDeque<E>, Item = E; |items: Vec<E>| items.into());
from!(FromSequence for [E] &[E], Item = E; |items: Vec<E>| items.leak());
from!(FromSequence for [E] &mut [E], Item = E; |items: Vec<E>| items.leak());
from!(FromSequence for [E, const N: usize] [E; N], Item = E; |items: Vec<E>| match items.try_into() {
    Ok(array) => array,
    Err(items) => misfit(&::std::format_args!("with {} elements", Vec::len(&items)), &::std::format!("an array of {N}")),
});
from!(FromSet for [E: Eq + Hash] HashSet<E>, Item = E; |items: Vec<E>| items.into_iter().collect());
from!(FromSet for [E: Ord] BTreeSet<E>, Item = E; |items: Vec<E>| items.into_iter().collect());
from!(FromMap for [K: Eq + Hash, V] HashMap<K, V>, Key = K, Item = V; |pairs: Vec<(K, V)>| pairs.into_iter().collect());
from!(FromMap for [K: Ord, V] BTreeMap<K, V>, Key = K, Item = V; |pairs: Vec<(K, V)>| pairs.into_iter().collect());

macro_rules! tuples {
    ($first:ident $($rest:ident)*) => {
        from!(FromTuple for [$first, $($rest),*] ($first, $($rest),*), Parts = Self; |parts: Self| parts);
        tuples!($($rest)*);
    };
    () => { from!(FromTuple for [] (), Parts = (); |parts: ()| parts); };
}
tuples!(A B C D E F G H I J K L);

pub trait FromNothing { fn make() -> Self; }
impl FromNothing for () { fn make() {} }
impl<T> FromNothing for Option<T> { fn make() -> Self { None } }
impl<T> FromNothing for &Option<T> { fn make() -> Self { &None } }

/// A call's result as an argument.
pub trait GiveAs<T> { fn give(self) -> T; }
impl<S> GiveAs<S> for S { fn give(self) -> S { self } }
impl<S> GiveAs<Option<S>> for S { fn give(self) -> Option<S> { Some(self) } }
impl<'a, S> GiveAs<&'a S> for S { fn give(self) -> &'a S { leak(self) } }
impl<'a, S> GiveAs<&'a mut S> for S { fn give(self) -> &'a mut S { leak(self) } }
impl<'a> GiveAs<&'a str> for String { fn give(self) -> &'a str { leak(self) } }
impl GiveAs<String> for &str { fn give(self) -> String { self.to_string() } }
impl<'a, E> GiveAs<&'a [E]> for Vec<E> { fn give(self) -> &'a [E] { self.leak() } }
impl<'a, E> GiveAs<&'a mut [E]> for Vec<E> { fn give(self) -> &'a mut [E] { self.leak() } }

pub fn give<T, S: GiveAs<T>>(result: S) -> T { result.give() }

/// A variable as an argument. It outlives the call, so a parameter by value gets a clone.
pub trait LendAs<'a, T> { fn lend(&'a mut self) -> T; }
impl<'a, S: Clone> LendAs<'a, S> for S { fn lend(&'a mut self) -> S { self.clone() } }
impl<'a, S> LendAs<'a, &'a S> for S { fn lend(&'a mut self) -> &'a S { self } }
impl<'a, S> LendAs<'a, &'a mut S> for S { fn lend(&'a mut self) -> &'a mut S { self } }
impl<'a> LendAs<'a, &'a str> for String { fn lend(&'a mut self) -> &'a str { self } }
impl<'a> LendAs<'a, String> for &str { fn lend(&'a mut self) -> String { self.to_string() } }
impl<'a, E> LendAs<'a, &'a [E]> for Vec<E> { fn lend(&'a mut self) -> &'a [E] { self } }
impl<'a, E> LendAs<'a, &'a mut [E]> for Vec<E> { fn lend(&'a mut self) -> &'a mut [E] { self } }

pub fn lend<'a, T, S: LendAs<'a, T>>(variable: &'a mut S) -> T { variable.lend() }

/// A suite's variable, which has no value if its assignment failed.
pub struct Variable<T>(Option<*mut T>);

pub fn keep<T>(value: impl FnOnce() -> T) -> Variable<T> {
    let (mut value, mut kept) = (Some(value), None);
    super::attempt(&mut || kept = value.take().map(|value| leak(value()) as *mut T));
    Variable(kept)
}

/// Suites know nothing of borrowing, so the borrow checker is left out of their variables.
pub fn place<'a, T>(variable: &Variable<T>) -> &'a mut T {
    match variable.0 {
        Some(address) => unsafe { &mut *address },
        None => ::std::panic!("the variable has no value, as its assignment failed"),
    }
}

impl<T> Deref for Variable<T> {
    type Target = T;
    fn deref(&self) -> &T { place(self) }
}

impl<T> DerefMut for Variable<T> {
    fn deref_mut(&mut self) -> &mut T { place(self) }
}
