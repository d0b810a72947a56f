//! Links the icon into the Windows program, when `.ci/dist` has compiled it.

fn main() {
    println!("cargo::rerun-if-env-changed=DEEPWARREN_ICON");
    if let Ok(icon) = std::env::var("DEEPWARREN_ICON") {
        println!("cargo::rustc-link-arg-bins={icon}");
    }
}
