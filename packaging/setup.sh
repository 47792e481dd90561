# shellcheck shell=bash
# Installing what is missing, on Debian. Sourced by ./dev, from the top of the tree.

# shellcheck source=packaging/other-systems.sh
. packaging/other-systems.sh

# os_release KEY
os_release() { sed -n "s/^$1=//p" /etc/os-release 2>/dev/null | tr -d "\"'" || true; }

# Testing and unstable have no VERSION_ID.
is_known_system() { [[ $(os_release ID) == debian && ! $(os_release VERSION_ID) =~ ^([0-9]|1[01])$ ]]; }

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
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if ! is_known_system; then
        say "going on without installing anything. This command uses what Debian calls: ${missing[*]}"
        return 0
    fi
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
    if ! is_known_system; then
        configure_with_what_is_there
        return
    fi
    install_list build
    if [ "$(os_release VERSION_CODENAME)" = bookworm ]; then
        unpack_syntax_highlighting
    else
        install_packages libkf6syntaxhighlighting-dev
    fi
}
