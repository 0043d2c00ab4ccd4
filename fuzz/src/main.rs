//! Feeds libFuzzer's bytes to the reader that `WILDREEL_FUZZ` names. A reader may refuse them, and must not panic or hang.
//! It first seeds each reader's corpus under `WILDREEL_CORPUS`. With no reader named, it lists them.
#![no_main]

mod readers;

use readers::{READERS, Reader};
use std::{env, fs, path::PathBuf, process, sync::LazyLock};

static CHOSEN: LazyLock<(&Reader, PathBuf)> = LazyLock::new(|| {
    let Ok(name) = env::var("WILDREEL_FUZZ") else {
        READERS.iter().for_each(|reader| println!("{}", reader.name));
        process::exit(0);
    };
    let reader = READERS.iter().find(|reader| reader.name == name).expect("WILDREEL_FUZZ names a reader");
    let work = PathBuf::from(env::var_os("WILDREEL_CORPUS").expect("WILDREEL_CORPUS names a folder"));
    fs::write(work.join(&name).join("seed"), (reader.seed)()).unwrap();
    let folder = work.join("scratch").join(name);
    fs::create_dir_all(folder.join(reader.file).parent().unwrap()).unwrap();
    (reader, folder)
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&CHOSEN), |bytes: &[u8]| {
    let (reader, folder) = &*CHOSEN;
    let path = folder.join(reader.file);
    fs::write(&path, bytes).unwrap();
    _ = (reader.read)(folder, &path);
});
