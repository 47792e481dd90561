#!/usr/bin/env bash
# Tries flakescope on fresh Debian roots. Run by `./dev clean-systems`, as root, from the top of the tree.
#
#   bundle-11, bundle-12, bundle-13
#              a plain user does the main job with the portable bundle, on that Debian without Qt, X11 or fonts
#   deb        Debian 12: apt installs the .deb, and a plain user does the same job; the plain .tar.gz works too
#   bookworm   Debian 12: a clone of HEAD, and the README's two commands
#   trixie     Debian 13: the same
#
# MIRROR names a Debian mirror. CCACHE_DIR, if set, is shared with the roots, which saves most of a build.
# The PDF and the screenshots of each trial are left in build/clean-systems.
set -euo pipefail

top=$PWD
# shellcheck source=tests/systems/user.sh
. tests/systems/user.sh
# shellcheck source=tests/systems/job.sh
. tests/systems/job.sh
# shellcheck source=tests/systems/bundle.sh
. tests/systems/bundle.sh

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

# A display stands in for the user's desktop, and is installed last, so that it hides no missing dependency of the tests.
# window_opens COMMAND prints a script that waits for the example's window.
window_opens() {
    cat <<END
apt-get install -y -qq --no-install-recommends xvfb xauth xdotool >/dev/null
xvfb-run -a bash -ec '$1 & timeout 120 xdotool search --sync --name "example.*flakescope"; kill \$!'
END
}

enter_home() {
    kept=$top/build/clean-systems/$trial
    rm -rf "$kept"
    mkdir -p "$kept"
    add_user
    cd "$root$home"
}

try_bundle() {
    enter_home
    has_no_desktop
    remove_converters
    unpack_bundle
    add_other_qt
    do_job_in_terminal
    writes_pdf_without_home
    do_job_on_x11 runs_only_bundled_code
    do_job_on_wayland runs_only_bundled_code
}

try_deb() {
    cp build/flakescope_*.deb "$root/root/"
    in_root "$root" "
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends /root/flakescope_*.deb >/dev/null
        if dpkg -s qtcreator 2>/dev/null; then exit 1; fi"
    enter_home
    do_job_in_terminal
    do_job_on_x11 true
    in_root "$root" "apt-get install -y -qq --no-install-recommends qt6-wayland >/dev/null" # which the .deb recommends
    do_job_on_wayland true

    in_root "$root" "dpkg --remove flakescope"
    tar -xf "$top"/build/flakescope-*-Linux.tar.gz --strip-components=1 # its bin is on the user's PATH
    cli report share/flakescope/example -o example.pdf
    pdftotext example.pdf pdf.txt
    holds pdf.txt '21 of 200 runs crashed'
    rm -r trials
    do_job_on_x11 true
}

try_clone() {
    git clone -q --bare . "$1/srv/flakescope.git"
    in_root "$1" "
        git clone -q file:///srv/flakescope.git /root/flakescope && cd /root/flakescope
        ./dev run | grep '21 of 200 runs crashed'
        ./dev test
        $(window_opens "./dev run")"
}

# make_root SUITE [OPTION...]
make_root() {
    root=$(mktemp -d /var/tmp/flakescope-root-XXXXXX)
    chmod 755 "$root"
    mmdebstrap --quiet --variant=apt "${@:2}" "$1" "$root" ${MIRROR:+"$MIRROR"}
}

clean_up() {
    stop_started
    cd "$top"
    [ -z "${root:-}" ] || rm -rf --one-file-system "$root"
    root=
}

root=
trap clean_up EXIT
declare -A suites=([bundle-11]=bullseye [bundle-12]=bookworm [bundle-13]=trixie)
[ $# -gt 0 ] || set -- bundle-11 bundle-12 bundle-13 deb bookworm trixie
for trial in "$@"; do
    case $trial in
    bundle-1[123])
        make_root "${suites[$trial]}"
        try_bundle
        ;;
    deb)
        make_root bookworm
        try_deb
        ;;
    bookworm | trixie)
        make_root "$trial" --include=git
        try_clone "$root"
        ;;
    *)
        echo "there is no trial called $trial; there are bundle-11, bundle-12, bundle-13, deb, bookworm and trixie" >&2
        exit 2
        ;;
    esac
    clean_up
    echo "clean-systems: $trial passed"
done
