//! A `body.txt` that is accepted is drawn within its bounds.
#![no_main]

use zapgames::turtle::Group;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(mut group) = Group::read(file) {
        assert!(
            group.commands().iter().all(|command| command.right > -180.0 && command.right <= 180.0)
        );
        let (low, high) = group.bounds();
        while let Some(stroke) = group.step() {
            assert!(
                (low.x..=high.x).contains(&stroke.to.x) && (low.y..=high.y).contains(&stroke.to.y)
            );
        }
    }
});
