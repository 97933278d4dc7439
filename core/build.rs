//! `include_dir!` cannot tell cargo which files it read.

fn main() {
    println!("cargo::rerun-if-changed=../assets/sample");
    println!("cargo::rerun-if-changed=../assets/starter");
}
