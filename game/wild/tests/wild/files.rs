use base::store::{Output, Replace, TomlFormat, decode_text};
use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use std::{fs, io::Write, path::Path};
use wildreel_wild::catalog::{Catalog, Settings, Species};

const WOLF: &str = include_str!("../../../../data/species/wolf.toml");

fn read_species(name: &str, bytes: &[u8]) -> Result<Species, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Species::read(&folder.path().join(name)).map_err(|error| error.to_string())
}

#[test]
fn a_species_reads_the_same_however_it_was_saved() {
    let clean = read_species("wolf.toml", WOLF.as_bytes()).unwrap();
    let windows = format!("\u{feff}{}", WOLF.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shouted = WOLF
        .replace("\"deer\"", "\"Deer \"")
        .replace("\"upper_arm\"", "\"UPPER_ARM\"")
        .replace("#8f7742", "#8F7742")
        .replace("forest =", "Forest =");
    for bytes in [windows.as_bytes(), &utf16, shouted.as_bytes()] {
        assert_eq!(read_species("Wolf.TOML", bytes).unwrap(), clean);
    }
}

#[test]
fn a_faulty_species_names_the_file_the_line_and_the_fix() {
    for (good, bad, cause) in [
        ("mass_kg = 36", "mass_kg = nan", "must be from 0.001 to 10000"),
        ("mass_kg = 36", "mass_kg = 36000", "fix: bring `mass_kg` into that range, in kilograms"),
        ("mass_kg = 36", "mass_kg = 36 kg", "fix: write `mass_kg` as a bare number, in kilograms"),
        ("mass_kg = 36", "mass_kg = \"80 lb\"", "fix: write `mass_kg` as a bare number, in kilograms"),
        ("walk_mps =", "walk_kmh =", "fix: write `walk_mps`, with its value in metres a second"),
        ("sight_m =", "sigth_m =", "fix: write `sight_m`, with its value in metres"),
        ("bristle = 0.17", "legs = 6", "fix: remove this key"),
        ("trot_mps = 2.4", "trot_mps = 0.5", "must lie between walk_mps and sprint_mps"),
        ("knee = [0.235,", "knee = [0.335,", "must lie behind the line from root to ankle"),
        ("\"tail_base\"", "\"tail\"", "is not one of pelvis"),
        ("\"#8f7742\"", "\"amber\"", "is not a colour"),
    ] {
        let error = read_species("wolf.toml", WOLF.replace(good, bad).as_bytes()).unwrap_err();
        let line = WOLF.lines().position(|line| line.contains(good)).unwrap() + 1;
        assert!(
            error.contains("wolf.toml")
                && [',', ':'].iter().any(|end| error.contains(&format!("line {line}{end}")))
                && error.contains(cause),
            "{error}"
        );
    }
    let newer = read_species("wolf.toml", b"version = 2\nwings = 2").unwrap_err();
    assert!(newer.contains("format version 2") && newer.contains("update Wildreel"), "{newer}");
}

#[test]
fn a_data_folder_adds_and_replaces_files_and_is_checked_as_a_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("species")).unwrap();
    let write = |name, text: &str| fs::write(folder.path().join("species").join(name), text).unwrap();
    let load = || Catalog::load(&built_in::data().overridden_by(folder.path()).unwrap());
    write("jackal.toml", WOLF);
    write("wolf.toml", &WOLF.replace("mass_kg = 36", "mass_kg = 50"));
    write("._wolf.toml", "\0");
    let catalog = load().unwrap();
    assert_eq!(
        catalog
            .species
            .iter()
            .map(|species| (species.name.as_str(), species.mass_kg))
            .filter(|(_, kg)| (30.0..60.0).contains(kg))
            .collect::<Vec<_>>(),
        [("jackal", 36.0), ("wolf", 50.0)]
    );
    write("jackal.toml", &WOLF.replace("\"deer\"", "\"elk\""));
    assert!(load().err().unwrap().to_string().contains("diet.prey names the species \"elk\""));
    write("jackal.toml", &WOLF.replace("forest =", "forrest ="));
    let line = 1 + WOLF.lines().position(|line| line.starts_with("forest =")).unwrap();
    let error = load().err().unwrap().to_string();
    assert!(error.contains(&format!("jackal.toml: line {line}: habitat.forrest names the biome")), "{error}");
}

#[test]
fn faulty_settings_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("\n[numbers]\nwolves = 3", 3, "\"wolves\" is not one of bear"),
        ("[densities]\nwolf = -1", 2, "must be from 0 to 20"),
        ("[[intervention]]\nremove = \"wolf\"\n[[intervention]]\nremove = \"elk\"", 3, "\"elk\" is not one of"),
        ("\nstart_hour =\u{a0}6", 2, "replace the no-break space"),
        ("start_season = “winter”", 1, "replace the curly quotes"),
        ("[[intervention]]\nday = 2", 1, "needs either `remove` or `release`"),
        ("[[intervention]]\nrelease = \"wolf\"", 1, "needs a `count`"),
    ] {
        let error = crate::paddock::try_settings(text).unwrap_err();
        assert!(
            error.contains("settings.toml") && error.contains(&format!("line {line}")) && error.contains(cause),
            "{error}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    assert!(
        Settings::read(Path::new("/dev/zero"), &crate::paddock::catalog())
            .unwrap_err()
            .to_string()
            .contains("limit of 4 MiB")
    );
}

#[test]
fn an_output_replaces_the_old_file_only_when_allowed_and_finished() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.txt");
    fs::write(&path, "old").unwrap();
    assert!(Output::create(&path, Replace::Never).err().unwrap().to_string().contains("--force"));
    Output::create(&path, Replace::Allowed).unwrap().write_all(b"abandoned").unwrap();
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), folder.path().read_dir().unwrap().count()), ("old", 1));
    Output::create(&path, Replace::Allowed).unwrap().filled(b"new").unwrap().finish().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}

#[test]
fn what_could_not_be_read_again_does_not_replace_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.save");
    fs::write(&path, "old").unwrap();
    let mut packed = GzEncoder::new(b"WILDSAVE\x01\0\0\0".to_vec(), Compression::fast());
    let mebibyte = vec![0; 1 << 20];
    (0..1024).for_each(|_| packed.write_all(&mebibyte).unwrap());
    let packed = packed.finish().unwrap();
    let refusal = |bytes: &[u8], limit_mib| {
        Output::create(&path, Replace::Allowed).unwrap().filled_packed(bytes, limit_mib).err().unwrap().to_string()
    };
    assert!(refusal(&packed, 256).contains("kept.save: cannot be written: it would unpack to more than"));
    assert!(refusal(&[1; (1 << 20) + 1], 1).contains("larger than the limit of 1 MiB"));
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), folder.path().read_dir().unwrap().count()), ("old", 1));
}

#[test]
fn keys_in_any_mixture_of_cases_are_one_document_and_one_that_is_given_twice_is_named() {
    let lists = "[[Intervention]]\nDay = 1\nremove = 'fox'\n[[intervention]]\nday = 2\nREMOVE = 'wolf'\n\
                 [[Intervention]]\nday = 3\nremove = 'bear'\n[Numbers]\nWolf = 3\n[numbers]\nfox = 4\n";
    let clean = lists.to_lowercase().replace("[numbers]\nfox", "fox");
    assert_eq!(crate::paddock::settings(lists), crate::paddock::settings(&clean));
    let twice = crate::paddock::try_settings("[numbers]\nWolf = 3\nwolf = 4").unwrap_err();
    assert!(twice.contains("line 3: wolf is given twice"), "{twice}");
    let wrong = crate::paddock::try_settings("Start_Hour = 25").unwrap_err();
    assert!(wrong.contains("1 | Start_Hour = 25") && wrong.contains("from 0 to 24"), "{wrong}");
}

#[test]
fn a_toml_file_takes_the_migrations_from_its_own_version_on() {
    fn rename(table: &mut toml::de::DeTable, old: &str, new: &'static str) {
        let (key, value) = table.remove_entry(old).unwrap();
        table.insert(toml::Spanned::new(key.span(), new.into()), value);
    }
    const FORMAT: TomlFormat =
        TomlFormat { migrations: &[|file| rename(file, "weight", "mass"), |file| rename(file, "mass", "mass_kg")] };
    let read = |text: &str| FORMAT.parse::<toml::Table>(Path::new("a.toml"), text).map_err(|error| error.to_string());
    let current = read("version = 3\nmass_kg = 36").unwrap();
    assert!(["version = 1\nWeight = 36", "version = 2\nmass = 36"].iter().all(|old| read(old).unwrap() == current));
    assert!(read("version = 4").unwrap_err().contains("update Wildreel"));
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    let said = decode_text(Path::new("a.toml"), b"one\r\ntwo\rd'\xe9t\xe9").unwrap_err().to_string();
    assert_eq!(said, "a.toml: line 3 is not UTF-8 text; save the file as UTF-8");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_lines_read_the_same_in_each_encoding_and_line_ending(lines in prop::collection::vec("[^\r\n\u{feff}]{1,9}", 0..5)) {
        for ending in ["\n", "\r\n", "\r"] {
            let marked = format!("\u{feff}{}", lines.join(ending));
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
            for bytes in [lines.join(ending).into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                prop_assert_eq!(decode_text(Path::new("a"), &bytes).unwrap(), lines.join("\n"));
            }
        }
    }
}
