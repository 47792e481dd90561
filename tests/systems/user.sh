# shellcheck shell=bash
# A plain user in a fresh root. Sourced by packaging/clean-systems.sh, which sets root. The checks run outside the root,
# so that it needs nothing for them, and they work in the user's home folder.

uid=1000
home=/home/user
user_environment=()
started=()

fail() {
    echo "clean-systems: FAILED: $*" >&2
    exit 1
}

# holds FILE PATTERN
holds() {
    grep -qE -- "$2" "$1" || {
        head -c 4000 "$1" >&2
        fail "$1 lacks '$2'"
    }
}

# wait_until WHAT COMMAND...
wait_until() {
    local deadline=$((SECONDS + 120))
    until "${@:2}" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || fail "waited in vain for $1"
        sleep 0.2
    done
}

# become_user COMMAND... replaces this shell, so that a job in the background has the command's process id.
become_user() {
    # shellcheck disable=SC2016,SC2154 # expanded by the inner shell; root is the caller's
    exec unshare --mount bash -ec '
        mount -t proc proc "$1/proc"
        mount --rbind /dev "$1/dev"
        exec chroot --userspec="$2:$2" --groups="$2" "$1" "${@:3}"' - "$root" "$uid" \
        env -i -C "$home" "${user_environment[@]}" "$@"
}

as_user() { (become_user "$@"); }

add_user() {
    echo "user:x:$uid:$uid::$home:/bin/sh" >>"$root/etc/passwd"
    install -d -o $uid -g $uid -m 700 "$root$home" "$root/run/user/$uid"
    user_environment=("HOME=$home" "PWD=$home" "PATH=$home/bin:/usr/bin:/bin" LANG=C.UTF-8 "XDG_RUNTIME_DIR=/run/user/$uid")
    [ "$(as_user id -u)" = $uid ] || fail "the user is not a plain one"
}

# Ends the displays and windows, whose process ids are in `started`, the latest first.
stop_started() {
    while [ ${#started[@]} -gt 0 ]; do
        kill "${started[-1]}" 2>/dev/null || true
        wait "${started[-1]}" || true
        unset 'started[-1]'
    done
}

# has_users_environment LOG: the log is that of a trial of `env`. --stacks adds one variable, as documented.
has_users_environment() {
    diff <(as_user env | sort) <(grep -vE '^(# flakescope repeat: |PYTHONFAULTHANDLER=1$)' "$1" | sort) ||
        fail "the trial of $1 did not get the user's environment"
}
