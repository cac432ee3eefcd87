//! Lists the shipped toolchain files, so that adding one takes no line of Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=toolchains");
    let paths = fs::read_dir("toolchains")?.map(|entry| std::path::absolute(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let rows = paths.iter().map(|path| {
        format!("({:?}, include_str!({path:?})),\n", path.file_stem().unwrap_or_default())
    });
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out).join("shipped.rs"), format!("&[{}]", rows.collect::<String>()))
}
