# shellcheck shell=bash
# Installing what is missing, on Debian. Sourced by ./dev, from the top of the tree.

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "this needs root, and there is no sudo. As root, run: $*"
    fi
}

update_package_lists() {
    if [ -z "${lists_updated:-}" ]; then
        as_root apt-get update -qq
        lists_updated=1
    fi
}

install_packages() {
    local package missing=()
    command -v apt-get >/dev/null || die "no apt here. Install the equivalents of: $*; then use cmake directly."
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "installing ${missing[*]}"
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_list NAME installs the packages of packaging/packages/NAME.txt.
install_list() {
    local packages
    mapfile -t packages < <(grep -v '^#' "packaging/packages/$1.txt")
    install_packages "${packages[@]}"
}

# See packaging/cmake/SyntaxHighlighting.cmake for why Debian 12 goes this way.
unpack_syntax_highlighting() {
    local target=.deps/ksyntaxhighlighting scratch package
    [ ! -e "$target/lib/libKSyntaxHighlighting.so.9" ] || return 0
    say "unpacking KSyntaxHighlighting from the packages qtcreator and libkf5syntaxhighlighting-dev into .deps/"
    update_package_lists
    scratch=$(mktemp -d)
    (cd "$scratch" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" qtcreator libkf5syntaxhighlighting-dev)
    for package in "$scratch"/*.deb; do
        dpkg-deb -x "$package" "$scratch/root"
    done
    rm -rf "$target"
    mkdir -p "$target/lib"
    cp -r "$scratch/root/usr/include/KF5/KSyntaxHighlighting" "$target/include"
    cp "$scratch/root/usr/share/doc/libkf5syntaxhighlighting-dev/copyright" "$target/copyright"
    cp -L "$scratch"/root/usr/lib/*/qtcreator/libKSyntaxHighlighting.so.9 "$target/lib/"
    rm -rf "$scratch"
}

setup() {
    install_list build
    if grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release; then
        unpack_syntax_highlighting
    else
        install_packages libkf6syntaxhighlighting-dev
    fi
}
