#include "trials/TrialLog.h"

#include "run/RepeatLog.h"
#include "run/Signal.h"
#include "text/Strings.h"
#include "trials/TrialError.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fcntl.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace flakescope {
namespace {

using namespace repeatlog;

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

std::string wordsFor(const TrialEnding& ending) {
    switch (ending.kind) {
    case TrialEnding::Kind::Exited:
        return fmt::format("{}{}", kExit, ending.number);
    case TrialEnding::Kind::Killed:
        if (const std::optional<Signal> signal = signalNumbered(ending.number))
            return fmt::format("{}{}", kSignal, nameOf(*signal));
        return fmt::format("{}signal {}", kSignal, ending.number);
    case TrialEnding::Kind::TimedOut:
        return std::string(kTimedOut);
    case TrialEnding::Kind::Interrupted:
        break;
    }
    return std::string(kInterrupted);
}

} // namespace

void TrialLog::writeHeader(const TrialSpec& spec, Host host) {
    const bool isWrapped = !spec.innerCommand.empty();
    std::vector<std::string> words;
    std::ranges::transform(isWrapped ? spec.innerCommand : spec.command, std::back_inserter(words), quotedOnOneLine);
    utsname machine{};
    ::uname(&machine);
    const auto line = [](std::string_view key, std::string_view value) {
        return fmt::format("{}{}{}\n", kMark, key, value);
    };
    std::string header = line(kFormat, std::to_string(kVersion)) + line(kCommand, join(words, " "));
    if (host == Host::ThisMachine)
        header += line(kHost, static_cast<const char*>(machine.nodename));
    header += line(kStarted, localTimeNow());
    for (const auto& [name, value] : spec.facets) {
        std::string facet = fmt::format("{}={}", name, value);
        std::ranges::replace_if(facet, isControl, ' ');
        header += line(kFacet, facet);
    }
    if (isWrapped) {
        words.resize(spec.command.size());
        std::ranges::transform(spec.command, words.begin(), quotedOnOneLine);
        header += line(kWrapped, join(words, " "));
    }
    write(header);
}

void TrialLog::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(m_file.number(), bytes.data(), bytes.size());
        if (written < 0)
            throw TrialError::fromSystem(m_path + " cannot be written");
        m_isMidLine = !bytes.substr(0, static_cast<size_t>(written)).ends_with('\n');
        bytes.remove_prefix(static_cast<size_t>(written));
    }
}

void TrialLog::writeFooter(const TrialEnding& ending) {
    const auto millis = ending.duration.count();
    write(fmt::format("{}{}{}{}.{:03}{}{}\n", m_isMidLine ? "\n" : "", kMark, kEnded, millis / 1000, millis % 1000,
                      kBeforeEnding, wordsFor(ending)));
}

void TrialLog::remove() const {
    ::unlink(m_path.c_str());
}

TrialEnding endingOf(const std::string& log) {
    std::array<char, 256> tail{};
    const Descriptor file(::open(log.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    const off_t from = std::max<off_t>(::lseek(file.number(), 0, SEEK_END) - std::ssize(tail), 0);
    const ssize_t size = ::pread(file.number(), tail.data(), tail.size(), from);
    return endingIn({tail.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))});
}

TrialEnding endingIn(std::string_view text) {
    std::string_view line = afterLast(trimRight(text), "\n");
    TrialEnding ending{TrialEnding::Kind::Interrupted};
    if (!skipPrefix(line, kMark) || !skipPrefix(line, kEnded))
        return ending;
    ending.duration = parseSeconds(before(line, kBeforeEnding)).value_or(Duration());
    line = after(line, kBeforeEnding);
    if (skipPrefix(line, kExit))
        return {TrialEnding::Kind::Exited, static_cast<int>(toCount(line)), ending.duration};
    if (skipPrefix(line, kSignal))
        ending.kind = TrialEnding::Kind::Killed;
    else if (line == kTimedOut)
        ending.kind = TrialEnding::Kind::TimedOut;
    return ending;
}

} // namespace flakescope
