#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace flakescope {

/// A trial cannot be started, or its log cannot be written. How the command itself ends is never an error.
class TrialError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// "WHAT: No such file or directory".
    static TrialError fromSystem(const std::string& what, int number = errno) {
        return TrialError{what + ": " + std::generic_category().message(number)};
    }
};

} // namespace flakescope
