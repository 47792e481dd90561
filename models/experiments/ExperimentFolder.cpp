#include "experiments/ExperimentFolder.h"

#include "report/JsonValues.h"
#include "report/SaveFile.h"
#include "text/Strings.h"
#include "trials/TrialError.h"
#include "trials/TrialFolder.h"

#include <fcntl.h>
#include <fstream>
#include <sys/file.h>

namespace flakescope {
namespace {

constexpr int kVersion = 1;

std::string noteFile(const std::string& folder) {
    return stateFolder(folder) / "experiment.json";
}

std::string lineOf(const std::vector<std::string>& identity) {
    std::vector<std::string> words(identity.size());
    std::ranges::transform(identity, words.begin(), [](const std::string& word) { return shellQuoted(word); });
    return toUtf8(join(words, " "));
}

} // namespace

void checkFolder(const std::string& folder, const std::vector<std::string>& identity) {
    if (std::error_code error; !std::filesystem::exists(folder, error) || TrialFolder(folder).earlierLogs().empty())
        return;
    std::ifstream file(noteFile(folder));
    if (!file && errno == EACCES)
        throw TrialError::fromSystem(noteFile(folder) + " cannot be read");
    if (!file)
        throw TrialError(folder + " holds trials that are not this experiment's; give another folder");
    std::string text;
    std::getline(file, text, '\0');
    // Nothing nested is kept, since copying or printing that could overflow the stack.
    const Json note = Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= 1; }, false);
    if (!note.contains("version") || note["version"] != kVersion || !note.contains("experiment") ||
        !note["experiment"].is_string())
        throw TrialError(noteFile(folder) + " is damaged, or from a newer flakescope");
    if (note["experiment"] != lineOf(identity))
        throw TrialError(folder + " holds another experiment, " + compact(note["experiment"]) +
                         "; give another folder");
}

Descriptor claimFolder(const std::string& folder, const std::vector<std::string>& identity) {
    std::error_code error;
    std::filesystem::create_directories(stateFolder(folder), error);
    if (error)
        throw TrialError::fromSystem(stateFolder(folder).string() + " cannot be made", error.value());
    Descriptor lock(::open(stateFolder(folder).c_str(), O_RDONLY | O_CLOEXEC));
    if (::flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw TrialError(folder + " is in use by an experiment that is still running");
    const Json note{{"version", kVersion}, {"experiment", lineOf(identity)}};
    if (const std::optional<std::string> complaint = saveFile(noteFile(folder), compact(note) + '\n'))
        throw TrialError(*complaint);
    return lock;
}

} // namespace flakescope
