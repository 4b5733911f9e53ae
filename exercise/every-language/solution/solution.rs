fn rot13(text: &str) -> String {
    let turn = |c: char| match c {
        'a'..='m' | 'A'..='M' => (c as u8 + 13) as char,
        'n'..='z' | 'N'..='Z' => (c as u8 - 13) as char,
        _ => c,
    };
    text.chars().map(turn).collect()
}

fn main() {
    for line in std::io::stdin().lines() {
        println!("{}", rot13(&line.unwrap()));
    }
}
