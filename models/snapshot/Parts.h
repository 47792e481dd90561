#pragma once

// A part is what one artifact says alone, or one session of a log that was split.

#include "run/AnalysedRun.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flakescope {

/// What a part gives to its run. A run has its parts in this order.
enum class Role : uint8_t {
    Main,
    Step,      ///< another stretch of the same console output
    Report,    ///< results, which the console output may have too
    SideFile,  ///< output of tests: crashes and findings, which other files may have too
    CrashFile, ///< one process's own account of its death or its faults
    Repeat,    ///< nothing
};

struct Member {
    size_t part; ///< a position
    Role role;
};

struct GatheredRun {
    std::vector<Member> members; ///< the main one first
    bool isRepeated = false;     ///< they report on a split log, but it is not clear on which of its sessions

    size_t main() const { return members[0].part; }
    void add(std::span<const size_t> parts, Role role);
};

/// The parts that are to be gathered, and which of them are spoken for. Those of one log stand in a row.
class Parts {
public:
    explicit Parts(std::span<const AnalysedRun> all);

    size_t size() const { return m_all.size(); }
    std::span<const AnalysedRun> all() const { return m_all; }
    const AnalysedRun& operator[](size_t part) const { return m_all[part]; }
    std::string placeOf(size_t part) const { return m_all[part].artifacts[0]->place(); }
    std::string_view nameOf(size_t part) const { return m_names[part]; }

    bool isTaken(size_t part) const { return m_isTaken[part]; }
    /// Whether it is not taken, and the whole of its artifact.
    bool isFree(size_t part) const { return !m_isTaken[part] && !m_all[part].isSplitOff(); }
    void take(size_t part) { m_isTaken[part] = true; }
    void release(size_t part) { m_isTaken[part] = false; }

private:
    std::span<const AnalysedRun> m_all;
    std::vector<std::string_view> m_names;
    std::vector<bool> m_isTaken;
};

/// With its slash.
std::string_view folderOf(std::string_view place);
/// Of a folder that ends in a slash; empty for the top.
std::string_view parentOf(std::string_view folder);
/// Whether anything failed, died or hung, even if the run then went on to pass.
bool showsTrouble(const Run& run);

} // namespace flakescope
