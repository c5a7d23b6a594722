//! Reading C without a compiler.

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Its names, keywords and numbers.
pub fn words_of(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty())
}

pub fn without_comments(text: &str) -> String {
    let mut code = String::new();
    let mut characters = text.chars();
    let mut quote = None;
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        let comment_end = match (character, rest.chars().next(), quote) {
            ('/', Some('/'), None) => "\n",
            ('/', Some('*'), None) => "*/",
            _ => "",
        };
        if !comment_end.is_empty() {
            characters = rest[1..].split_once(comment_end).unwrap_or_default().1.chars();
            code.push(if comment_end == "\n" { '\n' } else { ' ' });
            continue;
        }
        code.push(character);
        match character {
            '\\' => code.extend(characters.next()),
            '"' | '\'' if quote.is_none() => quote = Some(character),
            _ if character == '\n' || quote == Some(character) => quote = None,
            _ => {}
        }
    }
    code
}
