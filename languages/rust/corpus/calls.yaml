- name: own macros with the library's names
  source: |
    macro_rules! vec {
        ($($item:expr),+) => {{ let mut all = Vec::new(); $(all.push($item);)+ all }};
    }
    macro_rules! format {
        ($name:expr) => { String::from("Dear ") + $name };
    }

    fn letters(name: &str) -> Vec<String> { vec![format!(name), format!("all")] }
  calls:
    - expression: letters("Ada")
  driver: |
    fn main() { println!("{:?}\n---", letters("Ada")); }
- name: own types with the library's names
  source: |
    enum Option<T> { Some(T), None }
    use Option::*;

    struct Vec { head: Option<(i32, Box<Vec>)> }

    impl Vec {
        fn new() -> Self { Vec { head: None } }
        fn push(&mut self, n: i32) { self.head = Some((n, Box::new(std::mem::replace(self, Vec::new())))); }
        fn sum(&self) -> i32 { match &self.head { Some((n, rest)) => n + rest.sum(), None => 0 } }
    }
  calls:
    - statement: numbers = Vec()
    - statement: numbers.push(4)
    - expression: numbers.sum()
  driver: |
    fn main() {
        let mut numbers = Vec::new();
        numbers.push(4);
        println!("---\n---\n{}\n---", numbers.sum());
    }
- name: parameters of many types
  source: |
    fn mean(values: &[f64]) -> f64 { values.iter().sum::<f64>() / values.len() as f64 }
    fn count(text: &str, letter: char) -> usize { text.matches(letter).count() }
    fn largest<T: PartialOrd + Copy>(items: &[T]) -> T { items.iter().fold(items[0], |a, &b| if b > a { b } else { a }) }
  calls:
    - expression: mean([1, 2])
    - expression: count("banana", "a")
    - expression: largest([3, 9, 2])
  driver: |
    fn main() { println!("{:?}\n---\n{}\n---\n{}\n---", mean(&[1.0, 2.0]), count("banana", 'a'), largest(&[3, 9, 2])); }
- name: a range that stops early
  source: |
    fn factorial(n: u64) -> u64 { (1..n).product() }
  right: |
    fn factorial(n: u64) -> u64 { (1..=n).product() }
  calls:
    - expression: factorial(5)
  driver: |
    fn main() { println!("{}\n---", factorial(5)); }
