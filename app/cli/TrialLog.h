#pragma once

#include "run/Time.h"

#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

namespace flakescope::cli {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    int number() const { return m_number; }

private:
    int m_number;
};

/// One trial's log: a header, the output, a footer. What cannot be written throws CommandError.
class TrialLog {
public:
    TrialLog(std::string path, Descriptor file) : m_path(std::move(path)), m_file(std::move(file)) {}

    void writeHeader(const std::vector<std::string>& command);
    void write(std::string_view bytes);
    void writeFooter(Duration duration, std::string_view ending);
    /// For a trial that never began.
    void remove() const;

private:
    std::string m_path;
    Descriptor m_file;
    bool m_isMidLine = false;
};

/// Hands out new logs, numbered on from those that are there. Several processes can do so in one folder.
class TrialFolder {
public:
    /// Makes the folder if need be. Throws CommandError, as does newLog().
    explicit TrialFolder(const std::string& path);

    TrialLog newLog();
    /// Removes the folders that this object made, as far as they are empty.
    void removeIfUnused() const;

private:
    std::filesystem::path m_path;
    std::vector<std::filesystem::path> m_made; ///< innermost first
    uint64_t m_lastNumber = 0;
};

} // namespace flakescope::cli
