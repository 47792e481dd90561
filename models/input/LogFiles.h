#pragma once

// The logs in one file: itself, what it decompresses to, or the members of an archive. Nothing is unpacked to disk.

#include "input/TextStream.h"

#include <functional>

namespace flakescope {

struct OpenLog {
    uint32_t member;  ///< for Artifact::member
    std::string name; ///< to append to the file's path: "/job/1.txt" for an archive's member, else empty
    TextStream& text;
    bool compressed; ///< whether the bytes came out of an archive or a decompressor
};

enum class Visit { Continue, Stop };

struct LogVisitor {
    std::function<Visit(const OpenLog&)> log;
    /// Gets a name like OpenLog's, and what is wrong with it.
    std::function<void(const std::string& name, const std::string& message)> problem = [](auto&&, auto&&) {};
};

/// Throws no InputError: what goes wrong, also inside `visitor.log`, goes to `visitor.problem`.
void visitLogs(const std::string& file, const LogVisitor& visitor);
/// The same for bytes that are in memory.
void visitLogsIn(std::string_view bytes, const LogVisitor& visitor);

} // namespace flakescope
