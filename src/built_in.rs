//! The folders `sequences/` and `data/`, embedded in the binary.

use include_dir::include_dir;
use workbench::catalog::BuiltIn;

pub static BUILT_IN: BuiltIn = BuiltIn {
    sequences: include_dir!("$CARGO_MANIFEST_DIR/sequences"),
    data: include_dir!("$CARGO_MANIFEST_DIR/data"),
};
