#include "trials/TrialFolder.h"

#include "text/Strings.h"
#include "trials/TrialError.h"

#include <fmt/core.h>

#include <algorithm>
#include <fcntl.h>

namespace flakescope {
namespace {

constexpr std::string_view kNameStart = "trial-";
constexpr std::string_view kNameEnd = ".log";

} // namespace

TrialFolder::TrialFolder(const std::string& path) : m_path(path) {
    std::error_code error;
    for (auto folder = m_path; folder.has_relative_path() && !std::filesystem::exists(folder, error);
         folder = folder.parent_path())
        m_made.push_back(folder);
    std::filesystem::create_directories(m_path, error);
    if (error)
        throw TrialError(fmt::format("the folder {} cannot be made: {}", path, error.message()));
    for (const auto& entry : std::filesystem::directory_iterator(m_path, error)) {
        const std::string name = entry.path().filename();
        if (std::string_view rest = name; skipPrefix(rest, kNameStart) && !rest.empty() && isDigit(rest[0]))
            m_earlier.emplace(toCount(takeDigits(rest)), entry.path()); // also one that was compressed since
    }
    m_lastNumber = m_earlier.empty() ? 0 : m_earlier.rbegin()->first;
}

std::vector<std::string> TrialFolder::earlierLogs() const {
    std::vector<std::string> logs;
    logs.reserve(m_earlier.size());
    for (const auto& [number, log] : m_earlier)
        logs.push_back(log);
    return logs;
}

TrialLog TrialFolder::newLog() {
    for (;;) {
        std::string path = m_path / fmt::format("{}{:04}{}", kNameStart, ++m_lastNumber, kNameEnd);
        if (const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); file >= 0)
            return {std::move(path), Descriptor(file)};
        if (errno != EEXIST)
            throw TrialError::fromSystem(path + " cannot be written");
    }
}

void TrialFolder::removeIfUnused() const {
    for (const std::filesystem::path& folder : m_made)
        ::rmdir(folder.c_str());
}

std::filesystem::path stateFolder(const std::string& folder) {
    return std::filesystem::path(folder) / ".flakescope";
}

TrialLog logAt(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        throw TrialError::fromSystem(path.string() + " cannot be written");
    return {path, Descriptor(file)};
}

} // namespace flakescope
