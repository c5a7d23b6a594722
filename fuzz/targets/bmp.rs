//! A BMP that is accepted is within the limits.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(sprite) = zapgames::river::Sprite::from_bmp(file) {
        assert!([sprite.width(), sprite.height()].iter().all(|side| (1..=1024).contains(side)));
    }
});
