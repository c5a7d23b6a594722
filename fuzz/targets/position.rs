//! Each position that is accepted, in any form, reads back from its move string. The first byte
//! chooses the options.
#![no_main]

use zapgames::connect_four::PositionFormat;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&options, file)) = input.split_first() else { return };
    let rows = 4 + usize::from(options & 3);
    let columns = 4 + usize::from(options >> 2 & 7);
    let mut format = PositionFormat::new(rows, columns).unwrap();
    format.from_zero = options >= 128;
    for record in format.read_all(file).flatten() {
        let own = PositionFormat::new(rows, columns).unwrap();
        let line = format!("{} -1", record.game);
        assert_eq!(own.read(line.as_bytes()).unwrap().game, record.game);
    }
});
