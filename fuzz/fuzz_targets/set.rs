#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zonoset_fuzz::set(bytes);
});
