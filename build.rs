//! The program embeds `scenarios/`, and Cargo would not otherwise notice a file that is added there.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
}
