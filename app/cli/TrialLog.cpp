#include "app/cli/TrialLog.h"

#include "app/cli/Commands.h"
#include "input/ByteStream.h"
#include "run/RepeatLog.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fcntl.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace flakescope::cli {
namespace {

using namespace repeatlog;

constexpr std::string_view kNameStart = "trial-";
constexpr std::string_view kNameEnd = ".log";

bool isControl(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7f';
}

/// The command must stay on one line, so control characters take the $'...' form.
std::string quotedOnOneLine(std::string_view word) {
    if (std::ranges::none_of(word, isControl))
        return shellQuoted(word);
    std::string quoted = "$'";
    for (const char c : word)
        quoted += isControl(c) || c == '\'' || c == '\\' ? fmt::format("\\{:03o}", int{c}) : std::string(1, c);
    return quoted + '\'';
}

/// "2031-05-06T07:08:09.123+0100".
std::string localTimeNow() {
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME, &now);
    std::tm local{};
    ::localtime_r(&now.tv_sec, &local);
    std::array<char, 32> clock{};
    std::array<char, 8> zone{};
    std::strftime(clock.data(), clock.size(), "%Y-%m-%dT%H:%M:%S", &local);
    std::strftime(zone.data(), zone.size(), "%z", &local);
    return fmt::format("{}.{:03}{}", clock.data(), now.tv_nsec / 1'000'000, zone.data());
}

} // namespace

Descriptor::~Descriptor() {
    if (m_number >= 0)
        ::close(m_number);
}

void TrialLog::writeHeader(const std::vector<std::string>& command) {
    std::vector<std::string> words;
    std::ranges::transform(command, std::back_inserter(words), quotedOnOneLine);
    utsname machine{};
    ::uname(&machine);
    const auto line = [](std::string_view key, std::string_view value) {
        return fmt::format("{}{}{}\n", kMark, key, value);
    };
    write(line(kFormat, std::to_string(kVersion)) + line(kCommand, join(words, " ")) +
          line(kHost, static_cast<const char*>(machine.nodename)) + line(kStarted, localTimeNow()));
}

void TrialLog::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(m_file.number(), bytes.data(), bytes.size());
        if (written < 0)
            throw CommandError(InputError::fromSystem(m_path + " cannot be written").what());
        m_isMidLine = !bytes.substr(0, static_cast<size_t>(written)).ends_with('\n');
        bytes.remove_prefix(static_cast<size_t>(written));
    }
}

void TrialLog::writeFooter(Duration duration, std::string_view ending) {
    write(fmt::format("{}{}{}{}.{:03}{}{}\n", m_isMidLine ? "\n" : "", kMark, kEnded, duration.count() / 1000,
                      duration.count() % 1000, kBeforeEnding, ending));
}

void TrialLog::remove() const {
    ::unlink(m_path.c_str());
}

TrialFolder::TrialFolder(const std::string& path) : m_path(path) {
    std::error_code error;
    for (auto folder = m_path; folder.has_relative_path() && !std::filesystem::exists(folder, error);
         folder = folder.parent_path())
        m_made.push_back(folder);
    std::filesystem::create_directories(m_path, error);
    if (error)
        throw CommandError(fmt::format("the folder {} cannot be made: {}", path, error.message()));
    for (const auto& entry : std::filesystem::directory_iterator(m_path, error)) {
        const std::string name = entry.path().filename();
        if (std::string_view rest = name; skipPrefix(rest, kNameStart)) // also one that was compressed since
            m_lastNumber = std::max<uint64_t>(m_lastNumber, toCount(takeDigits(rest)));
    }
}

TrialLog TrialFolder::newLog() {
    for (;;) {
        std::string path = m_path / fmt::format("{}{:04}{}", kNameStart, ++m_lastNumber, kNameEnd);
        if (const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); file >= 0)
            return {std::move(path), Descriptor(file)};
        if (errno != EEXIST)
            throw CommandError(InputError::fromSystem(path + " cannot be written").what());
    }
}

void TrialFolder::removeIfUnused() const {
    for (const std::filesystem::path& folder : m_made)
        ::rmdir(folder.c_str());
}

} // namespace flakescope::cli
