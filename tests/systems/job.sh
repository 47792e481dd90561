# shellcheck shell=bash disable=SC2154
# The main job, done with the flakescope on the user's PATH. It needs user.sh, and from its caller top, root and kept,
# the folder for the PDF and the screenshots.

# cli ARG... leaves the output in the file "out". A warning counts as a failure.
cli() {
    as_user flakescope-cli "$@" >out 2>errors || fail "flakescope-cli $*: $(cat errors)"
    [ "$1" = repeat ] || [ ! -s errors ] || fail "flakescope-cli $* warns: $(cat errors)"
}

do_job_in_terminal() {
    gcc -g -static "$top/tests/systems/pump.c" -o pump # static, since the root's C library may be older than ours

    cli repeat -n 30 --stacks -o before -- ./pump
    holds before/trial-0003.log '^#0 .* in prime_pump .*pump\.c:8'
    cli repeat -n 1 --stacks -o shell -- sh -c 'kill -SEGV $$'
    holds shell/trial-0001.log '^#0 .* in (__)?kill .*libc'
    cli repeat -n 1 -o environment -- env
    has_users_environment environment/trial-0001.log

    cli report before
    holds out '10 of 30 runs crashed'
    holds out 'prime_pump'
    local status=0
    as_user flakescope-cli report before --fail-on crash >out || status=$?
    [ $status = 1 ] || fail "--fail-on crash ended with $status"

    cli report before -o before.pdf
    cp before.pdf "$kept/report.pdf"
    pdftotext before.pdf pdf.txt
    holds pdf.txt '10 of 30 runs crashed'
    holds pdf.txt 'prime_pump'
    pdffonts before.pdf >fonts.txt
    holds fonts.txt 'DejaVuSansMono.* yes'

    cli repeat -n 30 -o after -- ./pump mended
    cli compare before after
    holds out '[Gg]one'

    cli record nightly.flakescope before
    cli report nightly.flakescope --no-suspects
    holds out '10 of 30 runs crashed'

    mkdir utf-16
    iconv -t UTF-16 before/trial-0003.log >utf-16/little.log
    iconv -t UTF-16BE before/trial-0006.log >utf-16/big.log
    cli report utf-16
    holds out '2 of 2 runs crashed'
    holds out 'prime_pump'

    local archive
    for archive in before.tar.gz before.tar.xz; do
        tar -caf $archive before
        cli report $archive
        holds out '10 of 30 runs crashed'
    done
}

# The displays run outside the root, so they hide nothing that it lacks. WINDOW_CHECK is called with the window's
# process id.

# do_job_on_x11 WINDOW_CHECK
do_job_on_x11() {
    Xvfb -displayfd 3 -nolisten tcp -fbdir . -screen 0 1400x900x24 3>display 2>xvfb.log &
    started+=($!)
    wait_until Xvfb test -s display
    local -x DISPLAY
    DISPLAY=:$(<display)
    local user_environment=("${user_environment[@]}" "DISPLAY=$DISPLAY") window
    become_user flakescope before &
    started+=($!)
    wait_until "the window on X11" xdotool search --onlyvisible --name '^before.*flakescope'
    window=$(xdotool search --onlyvisible --name '^before.*flakescope')
    sleep 2 # for the picture only
    xwdtopnm -quiet Xvfb_screen0 | pnmtopng -quiet >"$kept/x11.png"

    xdotool windowfocus --sync "$window" key ctrl+r
    wait_until "the dialog for trials" xdotool search --onlyvisible --name 'Trials'
    xdotool search --onlyvisible --name 'Trials' windowfocus --sync type env
    xdotool key Return
    wait_until "the window's trials" grep -q 'exit status 0' trials/trial-0100.log
    has_users_environment trials/trial-0100.log
    "$1" "${started[-1]}"
    stop_started
}

# do_job_on_wayland WINDOW_CHECK
do_job_on_wayland() {
    local -x XDG_RUNTIME_DIR=$root/run/user/$uid WAYLAND_DISPLAY=wayland-trial
    weston --backend=headless-backend.so --use-pixman --no-config --debug --socket=$WAYLAND_DISPLAY \
        --width=1400 --height=900 >weston.log 2>&1 &
    started+=($!)
    wait_until weston chown "$uid" "$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY"
    become_user WAYLAND_DISPLAY=$WAYLAND_DISPLAY WAYLAND_DEBUG=client flakescope before 2>wayland.log &
    started+=($!)
    wait_until "the window's title on Wayland" grep 'xdg_toplevel.*set_title("before' wayland.log
    wait_until "the window on Wayland's screen" grep 'wl_surface.*\.enter(wl_output' wayland.log
    grep -q libbradient "/proc/${started[-1]}/maps" || fail "the window has no title bar on Wayland"
    sleep 2 # for the picture only
    weston-screenshooter
    mv wayland-screenshot*.png "$kept/wayland.png"
    "$1" "${started[-1]}"
    stop_started
}
