#!/usr/bin/env bash
# Tries flakescope on fresh Debian roots. Run by `./dev clean-systems`, as root, from the top of the tree.
#
#   deb        Debian 12: the .deb installs with apt, and both programs work with no checkout; so does the .tar.gz
#   bookworm   Debian 12: a clone of HEAD, and the README's two commands
#   trixie     Debian 13: the same
#
# MIRROR names a Debian mirror. CCACHE_DIR, if set, is shared with the roots, which saves most of a build.
set -euo pipefail

# in_root ROOT SCRIPT runs a shell script there. Its mounts go with it.
in_root() {
    # shellcheck disable=SC2016 # expanded by the inner shell
    unshare --mount bash -ec '
        mount -t proc proc "$1/proc"
        mount --rbind /dev "$1/dev"
        if [ -n "${CCACHE_DIR:-}" ]; then
            mkdir -p "$1/root/.cache/ccache"
            mount --bind "$CCACHE_DIR" "$1/root/.cache/ccache"
        fi
        exec chroot "$1" env -i HOME=/root CCACHE_DIR=/root/.cache/ccache PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
            bash -euxo pipefail -c "$2"' - "$1" "$2"
}

# A display stands in for the user's desktop, and is installed last, so that it hides no missing dependency of the CLI.
# window_opens COMMAND prints a script that waits for the example's window.
window_opens() {
    cat <<END
apt-get install -y -qq --no-install-recommends xvfb xauth xdotool >/dev/null
xvfb-run -a bash -ec '$1 & timeout 120 xdotool search --sync --name "example.*flakescope"; kill \$!'
END
}

try_deb() {
    cp build/flakescope_*.deb build/flakescope-*.tar.gz "$1/root/"
    in_root "$1" "
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends /root/flakescope_*.deb >/dev/null
        if dpkg -s qtcreator 2>/dev/null; then exit 1; fi
        flakescope --version
        flakescope-cli report /usr/share/flakescope/example -o /root/summary.pdf
        apt-get install -y -qq --no-install-recommends poppler-utils >/dev/null
        pdftotext /root/summary.pdf - | grep '21 of 200 runs crashed'
        $(window_opens "flakescope /usr/share/flakescope/example")
        dpkg --remove flakescope
        mkdir /opt/anywhere && cd /opt/anywhere && tar -xf /root/flakescope-*.tar.gz --strip-components=1
        bin/flakescope-cli report share/flakescope/example | grep '21 of 200 runs crashed'
        $(window_opens "bin/flakescope share/flakescope/example")"
}

try_clone() {
    git clone -q --bare . "$1/srv/flakescope.git"
    in_root "$1" "
        git clone -q file:///srv/flakescope.git /root/flakescope && cd /root/flakescope
        ./dev run | grep '21 of 200 runs crashed'
        ./dev test
        $(window_opens "./dev run")"
}

[ $# -gt 0 ] || set -- deb bookworm trixie
for trial in "$@"; do
    root=$(mktemp -d /var/tmp/flakescope-root-XXXXXX)
    trap 'rm -rf --one-file-system "$root"' EXIT
    chmod 755 "$root"
    case $trial in
    deb)
        mmdebstrap --quiet --variant=apt bookworm "$root" ${MIRROR:+"$MIRROR"}
        try_deb "$root"
        ;;
    bookworm | trixie)
        mmdebstrap --quiet --variant=apt --include=git "$trial" "$root" ${MIRROR:+"$MIRROR"}
        try_clone "$root"
        ;;
    *)
        echo "there is no trial called $trial; there are deb, bookworm and trixie" >&2
        exit 2
        ;;
    esac
    rm -rf --one-file-system "$root"
    echo "clean-systems: $trial passed"
done
