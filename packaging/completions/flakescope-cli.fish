# Fish completion for flakescope-cli, which itself says what may come next (app/cli/Usage.h).

function __flakescope_cli_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program (string replace -r -- '^~/' "$HOME/" $words[1])
    set -e words[1]
    type -q -- $program; or return
    set -l answer ($program __complete $words "$typed" 2>/dev/null)
    set -l kind $answer[1]
    set -e answer[1]
    set -l option (string match -r -- '^--[^=]+=' "$typed")
    set -l value (string replace -r -- '^--[^=]+=' '' "$typed")
    switch "$kind"
        case command
            set -e words[1..(contains -i -- -- $words)]
            complete -C (string join ' ' -- (string escape -- $words) "$typed")
            return
        case folders
            set answer (__fish_complete_directories "$value" '')
        case files
            set answer (complete -C "__flakescope_no_such_command $value")
    end
    string join \n -- "$option"$answer
end

complete -c flakescope-cli -f -a '(__flakescope_cli_complete)'
