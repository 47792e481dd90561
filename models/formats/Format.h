#pragma once

// A format is the way one tool writes: a test runner, a crash reporter, or something that describes the machine.
// It only reports what it saw, to the Assembler. There is one object per format and stream of a log.

#include "formats/Assembler.h"
#include "input/Line.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <memory>
#include <utility>

namespace flakescope {

enum class Claim : uint8_t {
    NotMine,
    Watching, ///< later formats may have this line, but show me the next one
    More,     ///< mine, and more is to come
    Done,     ///< mine
};

class Format {
public:
    explicit Format(Assembler& assembler) : m_assembler(assembler) {}
    Format(const Format&) = delete;
    Format& operator=(const Format&) = delete;
    virtual ~Format() = default;

    /// Gets the lines that hold one of the format's triggers, and the line after Watching or More. It must act the
    /// same if it gets all lines. It may take its part off line.text and leave the rest to later formats.
    virtual Claim read(Line& line) = 0;
    /// After Watching, gets the line again if nobody claimed it.
    virtual void readUnclaimed(const Line& /*line*/) {}
    /// The log has ended.
    virtual void finish() {}

protected:
    Assembler& assembler() const { return m_assembler; }

private:
    Assembler& m_assembler;
};

struct FormatInfo {
    std::vector<std::string_view> triggers; ///< literals; the longer and rarer, the quicker the scan
    std::unique_ptr<Format> (*make)(Assembler&);
};

template <typename Type>
FormatInfo describeFormat(std::vector<std::string_view> triggers) {
    return {std::move(triggers),
            [](Assembler& assembler) -> std::unique_ptr<Format> { return std::make_unique<Type>(assembler); }};
}

/// All of them, in the order in which they are offered a line.
const std::vector<FormatInfo>& allFormats();

/// Whether the text at `position` is only being quoted, as in source code or the value of a failed comparison.
bool isQuoted(std::string_view line, size_t position);

} // namespace flakescope
