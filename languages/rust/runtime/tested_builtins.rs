//! What the built-in functions of a suite need beside Rust's own methods.

/// A method call tries `&Measured` before `&&Measured`, so a text is counted in code points and not in bytes.
pub struct Measured<'a, T: ?Sized>(pub &'a T);

pub trait TextLength { fn length(&self, own: usize) -> usize; }
impl<T: AsRef<str> + ?Sized> TextLength for Measured<'_, T> {
    fn length(&self, _own: usize) -> usize { self.0.as_ref().chars().count() }
}

pub trait OwnLength { fn length(&self, own: usize) -> usize { own } }
impl<T: ?Sized> OwnLength for &Measured<'_, T> {}
