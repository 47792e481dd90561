#include "rules/SignalWords.h"

#include "text/Strings.h"

namespace flakescope {
namespace {

using Wording = std::pair<std::string_view, Signal>;

// strsignal() of glibc, musl and macOS, then zsh's, then glibc's translations. Longer ones stand before their prefixes.
const std::vector<Wording> kWordings{
    {"Segmentation fault", Signal::Segv},
    {"Aborted", Signal::Abrt},
    {"Abort trap", Signal::Abrt},
    {"Bus error", Signal::Bus},
    {"Floating point exception", Signal::Fpe},
    {"Floating-point exception", Signal::Fpe},
    {"Arithmetic exception", Signal::Fpe},
    {"Illegal instruction", Signal::Ill},
    {"Trace/breakpoint trap", Signal::Trap},
    {"Trace/BPT trap", Signal::Trap},
    {"Killed", Signal::Kill},
    {"Terminated", Signal::Term},
    {"Bad system call", Signal::Sys},
    {"CPU time limit exceeded", Signal::Xcpu},
    {"File size limit exceeded", Signal::Xfsz},
    {"Alarm clock", Signal::Alrm},
    {"segmentation fault", Signal::Segv},
    {"bus error", Signal::Bus},
    {"floating point exception", Signal::Fpe},
    {"illegal hardware instruction", Signal::Ill},
    {"IOT instruction", Signal::Abrt},
    {"trace trap", Signal::Trap},
    {"Speicherzugriffsfehler", Signal::Segv},
    {"Abgebrochen", Signal::Abrt},
    {"Getötet", Signal::Kill},
    {"Gleitkomma-Ausnahme", Signal::Fpe},
    {"Bus-Zugriffsfehler", Signal::Bus},
    {"Ungültiger Maschinenbefehl", Signal::Ill},
    {"Erreur de segmentation", Signal::Segv},
    {"Abandon", Signal::Abrt},
    {"Processus arrêté", Signal::Kill},
    {"Exception en point flottant", Signal::Fpe},
    {"Violación de segmento", Signal::Segv},
    {"Abortado", Signal::Abrt},
    {"Falha de segmentação", Signal::Segv},
    {"Errore di segmentazione", Signal::Segv},
    {"Annullato", Signal::Abrt},
    {"Naruszenie ochrony pamięci", Signal::Segv},
    {"Ошибка сегментирования", Signal::Segv},
    {"Аварийный останов", Signal::Abrt},
    {"段错误", Signal::Segv},
    {"已放弃", Signal::Abrt},
    {"已杀死", Signal::Kill},
    {"中止", Signal::Abrt},
    {"세그멘테이션 오류", Signal::Segv},
};

} // namespace

std::optional<Signal> parseSignal(std::string_view text) {
    if (const std::optional<int64_t> number = toNumber(text))
        return signalNumbered(*number);
    for (const auto& [description, signal] : kWordings) {
        if (text.starts_with(description))
            return signal;
    }
    if (text.starts_with("EXC_")) // Mach's exceptions
        return text == "EXC_BAD_ACCESS" ? Signal::Segv : text == "EXC_ARITHMETIC" ? Signal::Fpe : Signal::Ill;
    return text == "abort" ? Signal::Abrt : text == "killed" ? Signal::Kill : signalNamed(text);
}

std::vector<std::string_view> signalDescriptions() {
    std::vector<std::string_view> all;
    all.reserve(kWordings.size());
    for (const Wording& wording : kWordings)
        all.push_back(wording.first);
    return all;
}

} // namespace flakescope
