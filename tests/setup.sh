# What the scripts install for themselves. They source this file.

# Installs those of these Debian packages that are missing, and fails if it cannot.
install_debian() {
    local package missing=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "$0: installing ${missing[*]}" >&2
    # One broken source fails the update, and the packages may be there all the same.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

has_rust_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Makes a Rust target usable: from rustup if it can, and else with a whole toolchain from conda-forge, of 2 GB.
use_rust_target() {
    has_rust_target "$1" || { rustup target add "$1" >/dev/null 2>&1 && has_rust_target "$1"; } && return
    local version=1.96.0 std=rust-std-$1
    local toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/deepwarren/rust-$version-$1
    # conda-forge has no standard library for MinGW, so cargo builds it.
    if [[ $1 == *-windows-gnu ]]; then
        std=rust-src
        export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
    fi
    [[ -x $toolchain/bin/rustc ]] ||
        micromamba create -qy -p "$toolchain" -c conda-forge rust=$version "$std=$version" >/dev/null || {
        echo "$0: it needs Rust's $1 target, and neither rustup nor micromamba could add it" >&2
        exit 1
    }
    PATH=$toolchain/bin:$PATH
}
