#include "input/Discovery.h"

#include "input/ByteStream.h"
#include "input/HistoryFile.h"
#include "run/Parallel.h"
#include "text/Strings.h"

#include <algorithm>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unordered_map>
#include <unordered_set>

namespace flakescope {
namespace {

/// Whether it is a link, and its name.
using Entry = std::pair<bool, std::string>;

struct Look {
    struct stat status{};
    int error = 0;
};

constexpr size_t kLooksAtOnce = 4096;

/// In a large folder, this takes a good part of the time that reading does.
std::vector<Look> lookAt(DIR* folder, std::span<const Entry> entries, unsigned jobs) {
    constexpr size_t kShare = 256;
    const int descriptor = ::dirfd(folder);
    std::vector<Look> looks(entries.size());
    inParallel((entries.size() + kShare - 1) / kShare, jobs, [&](WorkQueue& queue) {
        while (const std::optional<size_t> share = queue.next()) {
            for (size_t i = *share * kShare; i < std::min((*share + 1) * kShare, entries.size()); ++i)
                looks[i].error = ::fstatat(descriptor, entries[i].second.c_str(), &looks[i].status, 0) == 0 ? 0 : errno;
        }
    });
    return looks;
}

class Walker {
public:
    Walker(const std::vector<std::string>& excludes, std::stop_token stop, Pipes pipes, unsigned jobs)
        : m_excludes(excludes), m_stop(std::move(stop)), m_pipes(pipes), m_jobs(jobs) {}

    void addGiven(const std::string& path) {
        struct stat status{};
        const size_t first = m_found.files.size();
        const bool isThere = path != "-" && ::stat(path.c_str(), &status) == 0;
        const std::string whyNot = isThere ? "" : InputError::fromSystem("cannot be opened").what();
        if (isThere ? S_ISFIFO(status.st_mode) : path == "-" || PipeCopy::exists(path)) {
            addPipe(path);
        } else if (!isThere) {
            if (!addRunOfHistory(path))
                m_found.problems.push_back({path, whyNot, true});
        } else if (S_ISREG(status.st_mode) && isHistory(path)) {
            if (!isExcluded(std::string(baseName(path)), m_excludes))
                m_found.histories.push_back({path, stampOf(status)});
        } else if (!S_ISDIR(status.st_mode)) {
            if (!isHistoryJournal(path))
                addFile(path, std::string(baseName(path)), status);
        } else if (isNew(status)) {
            const size_t problems = m_found.problems.size();
            m_passedHistory.clear();
            addFolder(path.ends_with('/') ? path : path + '/', {});
            if (m_found.files.size() == first && m_found.problems.size() == problems)
                m_found.problems.push_back({path, whyNoLogs()});
        }
        m_givenRanges.emplace_back(first, m_found.files.size());
    }

    Discovery finish() {
        if (m_givenRanges.size() > 1)
            tellClashingPathsApart();
        if (!std::ranges::is_sorted(m_found.files, naturalLess, &FoundFile::path))
            std::ranges::sort(m_found.files, naturalLess, &FoundFile::path);
        return std::move(m_found);
    }

private:
    bool isNew(const struct stat& status) { return m_seen[status.st_dev].insert(status.st_ino).second; }

    std::string whyNoLogs() const {
        return std::string("the folder holds no logs") + (m_excludes.empty() ? "" : " that are not excluded") +
               (m_passedHistory.empty() ? "" : "; to open a history in it, name that: " + toUtf8(m_passedHistory));
    }

    /// Of "nightly.flakescope/job-7/console.log".
    bool addRunOfHistory(const std::string& path) {
        for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
            const std::string file = path.substr(0, slash);
            if (struct stat status{};
                ::stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode) && isHistory(file)) {
                m_found.histories.push_back({file, stampOf(status), path.substr(slash + 1)});
                return true;
            }
        }
        return false;
    }

    void addPipe(const std::string& path) {
        const std::string shown = path == "-" ? "stdin" : std::string(baseName(path));
        try {
            const std::shared_ptr<const PipeCopy> copy = PipeCopy::of(path, m_pipes, m_stop);
            const bool isOpen = copy->isGrowing(); // before the stamp, so that a pipe that has ended has its last one
            struct stat status{};
            if (::fstat(copy->file().descriptor(), &status) == 0 && isNew(status))
                m_found.files.push_back({copy->file().reopenPath(), shown, stampOf(status), copy, isOpen});
        } catch (const InputError& error) {
            m_found.problems.push_back({shown, error.what(), true});
        }
    }

    void addFile(std::string file, std::string path, const struct stat& status) {
        if (isExcluded(path, m_excludes))
            return;
        if (!S_ISREG(status.st_mode))
            m_found.problems.push_back({path, "skipped: not a regular file"});
        else if (isNew(status))
            m_found.files.push_back({std::move(file), std::move(path), stampOf(status)});
    }

    void addFolder(const std::string& root, const std::string& relative) {
        const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir((root + relative).c_str()), ::closedir);
        if (!folder) {
            m_found.problems.push_back(
                {relative.empty() ? root : relative, InputError::fromSystem("cannot be listed").what()});
            return;
        }
        // Links come last, so that a log keeps its own name and not that of "latest.log".
        std::vector<Entry> entries;
        while (const dirent* entry = ::readdir(folder.get()))
            entries.emplace_back(entry->d_type == DT_LNK, entry->d_name);
        std::ranges::sort(entries, [](const auto& a, const auto& b) {
            return a.first != b.first ? b.first : naturalLess(a.second, b.second);
        });
        std::vector<Look> looks;
        for (size_t i = 0; i < entries.size() && !m_stop.stop_requested(); ++i) {
            if (i % kLooksAtOnce == 0)
                looks = lookAt(folder.get(), std::span(entries).subspan(i, std::min(kLooksAtOnce, entries.size() - i)),
                               m_jobs);
            const std::string& name = entries[i].second;
            const auto& [status, error] = looks[i % kLooksAtOnce];
            std::string path = relative + name;
            if (error != 0) {
                errno = error;
                if (!isExcluded(path, m_excludes))
                    m_found.problems.push_back({path, InputError::fromSystem("cannot be opened").what()});
            } else if (S_ISDIR(status.st_mode)) {
                if (!name.starts_with('.') && !isExcluded(path, m_excludes) && isNew(status))
                    addFolder(root, path + '/');
            } else if (name == kFolderRulesName) {
                if (relative.empty())
                    m_found.rulesFiles.push_back(root + path);
            } else if (name.ends_with(kHistoryEnding) || (HeldFile::isHeld(status) && isHistory(root + path))) {
                m_passedHistory = root + path;
            } else if (std::string file = root + path; !isHistoryJournal(file)) {
                addFile(std::move(file), std::move(path), status);
            }
        }
    }

    /// Where two given paths yield the same name, all their files get enough of their folders to differ.
    void tellClashingPathsApart() {
        for (size_t round = 0; round < 64; ++round) {
            std::unordered_map<std::string, int> uses;
            for (const FoundFile& file : m_found.files)
                ++uses[file.path];
            if (uses.size() == m_found.files.size())
                return;
            for (const auto& [first, last] : m_givenRanges) {
                const std::span files = std::span(m_found.files).subspan(first, last - first);
                if (std::ranges::any_of(files, [&](const FoundFile& file) { return uses[file.path] > 1; }))
                    std::ranges::for_each(files, addOneFolder);
            }
        }
    }

    static void addOneFolder(FoundFile& file) {
        std::error_code ignored;
        const std::string whole = std::filesystem::absolute(file.file, ignored).lexically_normal();
        if (whole.size() > file.path.size() + 1)
            file.path = whole.substr(whole.rfind('/', whole.size() - file.path.size() - 2) + 1);
    }

    const std::vector<std::string>& m_excludes;
    std::stop_token m_stop;
    Pipes m_pipes;
    unsigned m_jobs;
    Discovery m_found;
    std::string m_passedHistory; ///< one that lies in the folder that is being walked
    std::unordered_map<dev_t, std::unordered_set<ino_t>> m_seen;
    std::vector<std::pair<size_t, size_t>> m_givenRanges;
};

} // namespace

Discovery discover(const std::vector<std::string>& paths, const std::vector<std::string>& excludes,
                   const std::stop_token& stop, Pipes pipes, unsigned jobs) {
    Walker walker(excludes, stop, pipes, jobs);
    for (const std::string& path : paths)
        walker.addGiven(path);
    return walker.finish();
}

bool isExcluded(const std::string& path, const std::vector<std::string>& excludes) {
    return std::ranges::any_of(excludes, [&](std::string_view given) {
        skipPrefix(given, "./");
        skipSuffix(given, "/");
        const std::string glob(given);
        for (size_t start = 0;; ++start) {
            if (::fnmatch(glob.c_str(), path.c_str() + start, FNM_LEADING_DIR) == 0)
                return true;
            start = path.find('/', start);
            if (start == std::string::npos)
                return false;
        }
    });
}

} // namespace flakescope
