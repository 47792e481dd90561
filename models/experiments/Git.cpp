#include "experiments/Git.h"

#include "text/Strings.h"
#include "trials/Spawn.h"

#include <glib.h>

namespace flakescope {

GitAnswer askGit(const std::string& folder, std::vector<std::string> arguments) {
    // Without its optional locks, git leaves the index alone when it is only asked.
    arguments.insert(arguments.begin(), {"git", "--no-optional-locks"});
    std::vector<char*> words = argumentVector(arguments);
    g_autofree char* output = nullptr;
    g_autofree char* complaint = nullptr;
    g_autoptr(GError) error = nullptr;
    int status = 0;
    if (!g_spawn_sync(folder.empty() ? nullptr : folder.c_str(), words.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr,
                      nullptr, &output, &complaint, &status, &error))
        return {.complaint = error->message};
    return {status == 0, output, std::string(trim(complaint))};
}

std::vector<std::pair<std::string, std::string>> facetsOfCheckout() {
    const GitAnswer status = askGit({}, {"status", "--porcelain=v2", "--branch", "--untracked-files=no"});
    const std::string_view commit = before(after(status.output, "# branch.oid "), "\n");
    if (!status.isOk || commit.empty() || commit == "(initial)")
        return {};
    std::vector<std::pair<std::string, std::string>> found{{std::string(kCommitFacet), std::string(commit)}};
    for (const std::string_view line : split(status.output, '\n')) {
        if (!line.empty() && !line.starts_with('#')) {
            found.emplace_back("checkout", "modified");
            break;
        }
    }
    return found;
}

} // namespace flakescope
