//! The project's `data/` folder, compiled in.
//!
//! Only programs and tests may depend on this crate, so that editing a shader or a species rebuilds no library.

use base::data::Data;
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data");

pub fn data() -> Data {
    Data::new(&FILES)
}
