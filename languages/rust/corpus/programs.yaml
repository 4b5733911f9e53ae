- name: word frequencies
  source: |
    use std::collections::BTreeMap;
    use std::io::{self, BufRead};

    fn main() {
        let mut counts = BTreeMap::new();
        for line in io::stdin().lock().lines() {
            for word in line.unwrap().split_whitespace() {
                *counts.entry(word.to_lowercase()).or_insert(0) += 1;
            }
        }
        print!("{counts:?}");
    }
  runs: [{stdin: "To be or\nnot to BÉ\n"}, {}]
- name: main returns an error
  source: |
    #![forbid(unsafe_code)]
    type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

    fn main() -> Result<()> {
        let name = std::env::args().nth(1).ok_or("usage: sum FILE")?;
        let numbers: Result<Vec<i32>> = std::fs::read_to_string(name)?.lines().map(|line| Ok(line.parse()?)).collect();
        println!("{}", numbers?.iter().sum::<i32>());
        Ok(())
    }
  files: {numbers.txt: "3\n4\n"}
  runs: [{arguments: [numbers.txt]}, {}]
- name: a method called main
  source: |
    struct Game(u32);

    impl Game {
        fn main(&mut self) { self.0 += 1; println!("round {}", self.0); }
    }

    impl Drop for Game {
        fn drop(&mut self) { println!("game over"); }
    }

    fn main() {
        let mut game = Game(0);
        game.main();
    }
  runs: [{}]
- name: a chain of lets
  source: |
    fn main() {
        let line = std::io::read_to_string(std::io::stdin()).unwrap();
        if let Ok(n) = line.trim().parse::<u8>() && n % 2 == 0 {
            println!("half is {}", n / 2);
        } else {
            std::process::exit(3);
        }
    }
  runs: [{stdin: "8\n"}, {stdin: "7\n"}]
- name: threads and a module in a folder
  source: |
    mod shapes;
    use std::{sync::mpsc, thread};

    fn main() {
        let (sender, areas) = mpsc::channel();
        for side in 1..=3 {
            let sender = sender.clone();
            thread::spawn(move || sender.send(shapes::square::area(side)));
        }
        drop(sender);
        println!("{} in {:?}", areas.iter().sum::<u32>(), thread::current().name());
    }
  files:
    shapes/mod.rs: "pub mod square;\n"
    shapes/square.rs: "pub fn area(side: u32) -> u32 { side * side }\n"
  runs: [{}]
- name: subtracts below zero
  source: |
    fn main() {
        println!("gaps");
        println!("{}", std::env::args().skip(1).count() - 1);
    }
  right: |
    fn main() {
        println!("gaps");
        println!("{}", std::env::args().skip(1).count().saturating_sub(1));
    }
  runs: [{arguments: [a, b]}, {}]
