# shellcheck shell=bash
# Where ./dev installs nothing: it builds what the system allows, and says what is lacking. Sourced by packaging/setup.sh.

# Prints how to get what building needs on this system.
advise() {
    local debs="g++ make cmake pkg-config python3 libglib2.0-dev libre2-dev libpcre2-dev libarchive-dev libdw-dev \\
      libpugixml-dev libsqlite3-dev libxxhash-dev nlohmann-json3-dev libcli11-dev libfmt-dev"
    local rpms="gcc-c++ make cmake pkgconf-pkg-config python3 glib2-devel re2-devel pcre2-devel libarchive-devel \\
      elfutils-devel pugixml-devel sqlite-devel xxhash-devel json-devel cli11-devel fmt-devel"
    local cli="" window="Qt 6.4 (base) and KSyntaxHighlighting for Qt 6, with their headers."
    case " $(os_release ID) $(os_release ID_LIKE) :$(os_release VERSION_ID)" in
    *" ubuntu "*:1?.* | *" ubuntu "*:2[01].* | " debian "* | *" rhel "*:[78]* | " amzn "*:2)
        window="" # too old for either
        ;;
    *" ubuntu "*:2[23].* | *" ubuntu "*:24.04)
        cli="sudo apt-get install $debs"
        window="KSyntaxHighlighting for Qt 6, which this release does not package."
        ;;
    *" ubuntu "* | *" debian "*)
        cli="sudo apt-get install $debs"
        window="sudo apt-get install qt6-base-dev qt6-qpa-plugins libgl-dev libkf6syntaxhighlighting-dev"
        ;;
    *" rhel "*)
        cli="sudo dnf install epel-release && sudo crb enable   # on RHEL itself, add EPEL as its project describes
  sudo dnf install $rpms"
        ;;
    " fedora "*)
        cli="sudo dnf install $rpms"
        window="sudo dnf install qt6-qtbase-devel kf6-syntax-highlighting-devel"
        ;;
    esac
    if [ "$1" = all ]; then
        echo "flakescope-cli needs:"
        echo "  ${cli:-g++ 11, CMake 3.22, make or Ninja, and pkg-config; and with their headers, GLib 2.66, RE2, PCRE2, libarchive,
  elfutils (libdw), pugixml, SQLite 3.34, xxHash 0.8, nlohmann/json 3.10, CLI11 2.1 and fmt 8; or later versions.}"
    fi
    if [ -n "$window" ]; then
        printf 'The window and PDFs also need:\n  %s\n' "$window"
    else
        echo "This release's own packages are older than that."
    fi
    [ "$1" != all ] || cat <<'END'
To build only flakescope-cli, which needs no Qt:
  cmake -B build -DFLAKESCOPE_QT=OFF && cmake --build build --parallel "$(nproc)" --target flakescope-cli
END
    echo "The portable bundle has both programs, and needs no building and no root. See docs/install.md."
}

is_configured() { [ -e build/build.ninja ] || [ -e build/Makefile ]; }

# Configures build/ for as much as can be built with what is there. CMake is the judge of that.
configure_with_what_is_there() {
    local output="CMake is not installed." generator=()
    ! is_configured || return 0
    if command -v cmake >/dev/null; then
        [ -e build/CMakeCache.txt ] || ! command -v ninja >/dev/null || generator=(-G Ninja)
        cmake -B build "${generator[@]}" -DFLAKESCOPE_QT=ON >/dev/null 2>&1 && return 0
        if output=$(cmake -B build -DFLAKESCOPE_QT=OFF 2>&1); then
            say "building only flakescope-cli. To get the window later, install what it needs and remove build/."
            advise window >&2
            return 0
        fi
        rm -f build/CMakeCache.txt # which would remember a compiler that was not found
    fi
    say "$(os_release PRETTY_NAME) lacks something, and ./dev installs packages only on Debian 12 and later."
    grep -v '^-- ' <<<"$output" | sed -n '/^Call Stack/q; /./p' >&2
    echo >&2
    advise all >&2
    exit 1
}
