//! A bowling field that is accepted prints as itself, and its best launch gets its score.
#![no_main]

use zapgames::bowling::{Blast, Field};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Some(field) =
        Field::read(file).ok().filter(|field| field.width() * field.height() < 2500)
    {
        assert_eq!(field.to_string().parse::<Field>().unwrap(), field);
        for blast in [Blast::Lines, Blast::Neighbours] {
            let (launch, score) = field.best_launch(blast);
            assert_eq!(field.run(launch, blast).unwrap().score, score);
        }
    }
});
