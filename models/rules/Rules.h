#pragma once

// Rules are what flakescope knows as data: the lines of simple formats, lists of frames, and what users add.
// docs/rules.md has the format.

#include "rules/LineRule.h"

#include <stdexcept>

namespace flakescope {

/// Patterns over the normalised names of functions, or over the paths of files and modules.
struct FrameRules {
    std::vector<Pattern> ignore; ///< reporters, and library functions that die of their caller's mistake
    std::vector<Pattern> ignoreFiles;
    std::vector<Pattern> harness; ///< what calls the tests
    std::vector<Pattern> harnessFiles;
    std::vector<Pattern> tests; ///< the tests themselves
};

enum class SplitBy : uint8_t { Test, Signal, Message, Caller };
std::string_view nameOf(SplitBy split);

/// An edit of the groups. Edits apply in order, so a later one can name what an earlier one made.
struct GroupEdit {
    std::vector<std::string> ids; ///< more than one merges them, under the first id
    std::string name;             ///< empty keeps the title
    std::optional<SplitBy> splitBy;
    std::string known; ///< a text or a link that says the bug is known; empty if there is none

    bool operator==(const GroupEdit&) const = default;
};

struct Rules {
    std::vector<Pattern> prefixes;
    std::vector<LineRule> lines;
    FrameRules frames;
    std::vector<GroupEdit> groups;

    void add(const Rules& more);
    /// Equal for rules that read a log in the same way.
    std::string readingKey() const;
};

/// Names the file, the place in it and the cause.
class RulesError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Checking : uint8_t {
    Full,
    ShapeOnly, ///< for the files that are built in: their tests have compiled every pattern, which takes long
};

/// Throws RulesError.
Rules parseRules(std::string_view json, std::string_view fileName, Checking checking = Checking::Full);
/// Throws RulesError.
Rules readRules(const std::string& file);
/// resources/default-rules.json.
const Rules& defaultRules();
/// Those of all files in resources/formats, in the order of their names.
const std::vector<LineRule>& builtInLineRules();
/// A rules file that holds just these edits.
std::string rulesText(const std::vector<GroupEdit>& edits);

} // namespace flakescope
