#pragma once

#include "trials/Descriptor.h"
#include "trials/TrialSpec.h"

#include <cstdint>
#include <string>
#include <vector>

namespace flakescope {

struct TrialEnding {
    enum class Kind : uint8_t { Exited, Killed, TimedOut, Interrupted };

    Kind kind = Kind::Exited;
    int number = 0; ///< the exit status, or the signal that killed
    Duration duration{};
};

/// One trial's log: a header, the output, a footer. What cannot be written throws TrialError.
class TrialLog {
public:
    enum class Host : uint8_t { ThisMachine, NotYetKnown };

    TrialLog(std::string path, Descriptor file) : m_path(std::move(path)), m_file(std::move(file)) {}

    const std::string& path() const { return m_path; }
    void writeHeader(const TrialSpec& spec, Host host = Host::ThisMachine);
    void write(std::string_view bytes);
    void writeFooter(const TrialEnding& ending);
    /// For a trial that never began.
    void remove() const;

private:
    std::string m_path;
    Descriptor m_file;
    bool m_isMidLine = false;
};

/// What the footer of a trial's log says, but for the number of a signal. Without one, the trial was interrupted.
TrialEnding endingOf(const std::string& log);
/// The same, of a log's text or of its last lines.
TrialEnding endingIn(std::string_view text);

} // namespace flakescope
