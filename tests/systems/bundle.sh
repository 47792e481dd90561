# shellcheck shell=bash disable=SC2154
# What only the portable bundle promises. It needs user.sh.

bundle="$home/my tools: é"

# The user unpacks it, makes it read-only, and links to its programs.
unpack_bundle() {
    cp "$top"/build/flakescope-*-portable.tar.gz bundle.tar.gz
    [ "$(tar -tf bundle.tar.gz | cut -d/ -f1 | sort -u | wc -l)" = 1 ] || fail "the bundle has several top folders"
    as_user mkdir bin "$bundle"
    as_user tar -xf bundle.tar.gz -C "$bundle" --strip-components=1
    as_user chmod -R a-w "$bundle"
    as_user ln -s "$bundle/bin/flakescope" "$bundle/bin/flakescope-cli" bin/
    holds "$root$bundle/share/doc/flakescope/licences/README.md" 'libQt6Core.*LGPL'
}

has_no_desktop() {
    local found
    found=$(find "$root/usr" -name 'libQt*' -o -name '*.ttf' -o -name 'libfontconfig*' -o -name 'libX11*' -o -name xkb)
    [ -z "$found" ] || fail "the root is not bare: $found"
}

# Sets the user up for another Qt, whose libraries are broken and whose plug-ins would load.
add_other_qt() {
    local other=$home/other-qt library
    mkdir -p other-qt/lib
    for library in libQt6Core.so.6 libQt6Gui.so.6 libglib-2.0.so.0 libarchive.so.13; do
        echo broken >other-qt/lib/$library
    done
    cp -r "$root$bundle/lib/portable/plugins" other-qt/
    user_environment+=("LD_LIBRARY_PATH=$other/lib" "QT_PLUGIN_PATH=$other/plugins" QT_QPA_PLATFORMTHEME=gtk3
        "QT_QPA_PLATFORM_PLUGIN_PATH=$other/plugins/platforms" "FONTCONFIG_FILE=$other/fonts.conf"
        "LD_PRELOAD=$(as_user sh -c 'realpath /lib/*/libz.so.1')")
}

# Were the system's converters used, the bundle would fail where they are elsewhere, as on RHEL.
remove_converters() { rm -r "$root"/usr/lib/*/gconv; }

# As in a container that runs under any user's number.
writes_pdf_without_home() {
    as_user HOME=/nonexistent LANG=xx_XX.UTF-8 flakescope-cli report before -o homeless.pdf 2>errors
    [ ! -s errors ] || fail "without a home, it warns: $(cat errors)"
    pdftotext homeless.pdf pdf.txt
    holds pdf.txt '10 of 30 runs crashed'
}

# runs_only_bundled_code PID
runs_only_bundled_code() {
    holds "/proc/$1/maps" "r-xp.*$bundle/lib/portable/libraries/libc\.so"
    if grep -E ' r-xp .* /' "/proc/$1/maps" | grep -vF "$bundle/"; then
        fail "the window has loaded code from outside the bundle"
    fi
    holds "/proc/$1/comm" '^flakescope$'
}
