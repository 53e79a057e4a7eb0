//! Embeds the files that `built-in.txt` lists. Their folders are also where a user of the checkout
//! saves downloads and definitions, which must not get into the binary. It embeds the manual's pages
//! on the notation too, for `seqgen help notation`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const LIST: &str = "built-in.txt";

fn main() -> Result<(), Box<dyn Error>> {
    let list = read(LIST)?;
    let (sequences, data) = (folder(&list, "sequences/")?, folder(&list, "data/")?);
    let code = format!("BuiltIn {{ sequences: {sequences}, data: {data} }}");
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("built_in.rs"), code)?;
    if has_fixed_address()? {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    let pages = format!("[{}{}]", pages("notation")?, pages("vocabulary")?);
    Ok(fs::write(Path::new(&out).join("manual.rs"), pages)?)
}

/// The code of a page of `docs/`, and of those in the folder of its name.
fn pages(topic: &str) -> Result<String, String> {
    let (folder, mut names) = (format!("docs/{topic}"), Vec::new());
    if let Ok(files) = fs::read_dir(&folder) {
        println!("cargo::rerun-if-changed={folder}");
        let files = files.flatten().filter_map(|file| file.file_name().into_string().ok());
        names.extend(
            files.filter_map(|file| Some(format!("{topic}/{}", file.strip_suffix(".md")?))),
        );
    }
    names.push(topic.into());
    names.sort();
    names
        .iter()
        .map(|name| Ok(format!("({name:?}, {:?}),\n", read(&format!("docs/{name}.md"))?)))
        .collect()
}

/// The code of a `Dir` with the listed files of one folder.
fn folder(list: &str, prefix: &str) -> Result<String, String> {
    let mut entries = String::new();
    for name in list.lines().filter_map(|line| line.strip_prefix(prefix)) {
        let text = read(&format!("{prefix}{name}"))?;
        entries += &format!("DirEntry::File(File::new({name:?}, {text:?}.as_bytes())),\n");
    }
    Ok(format!("Dir::new(\"\", &[{entries}])"))
}

/// With the same line ends in every checkout.
fn read(path: &str) -> Result<String, String> {
    println!("cargo::rerun-if-changed={path}");
    let text = fs::read_to_string(path).map_err(|cause| format!("cannot read {path}: {cause}"))?;
    Ok(text.replace("\r\n", "\n"))
}

/// At a fixed address the loader has no pointers to adjust, which is a quarter of a short run.
/// A packager who names a relocation model gets that one.
fn has_fixed_address() -> Result<bool, env::VarError> {
    Ok(env::var("TARGET")?.ends_with("linux-gnu")
        && env::var("PROFILE")? == "release"
        && !env::var("CARGO_ENCODED_RUSTFLAGS")?.contains("relocation-model"))
}
