#compdef flakescope-cli
# Zsh completion for flakescope-cli, which itself says what may come next (app/cli/Usage.h).

local program=${(Q)words[1]}
local -a answer offers
answer=("${(@f)$(${program/#\~\//$HOME/} __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
[[ $answer[1] == command ]] || compset -P 1 '--[^=]#='
case $answer[1] in
words)
    offers=("${(@)answer[2,-1]%$'\t'}")
    offers=("${(@)offers/$'\t'/:}")
    _describe -t words flakescope-cli offers
    ;;
folders) _files -/ ;;
command)
    local dashes=${words[(ie)--]}
    shift $dashes words
    (( CURRENT -= dashes ))
    _normal
    ;;
*) _files ;;
esac
