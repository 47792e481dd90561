#pragma once

// A format is the way one tool writes: a test runner, a crash reporter, or something that describes the machine. It
// only appends events. There is one object per format and process of a log.

#include "formats/EventWriter.h"
#include "formats/Profile.h"
#include "text/Pattern.h"
#include "text/Strings.h"

namespace flakescope {

enum class Claim : uint8_t {
    NotMine,
    Watching, ///< later formats may have this line, but show me the next one
    More,     ///< mine, and more is to come
    Done,     ///< mine
};

class Format {
public:
    explicit Format(EventWriter& events) : m_events(events) {}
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
    EventWriter& events() const { return m_events; }

private:
    EventWriter& m_events;
};

/// The profile of a tool whose output `Type` reads.
template <typename Type>
Profile profileOf(Stage stage, std::span<const std::string_view> triggers) {
    return {
        stage, {triggers.begin(), triggers.end()}, [](EventWriter& events) { return std::make_unique<Type>(events); }};
}

template <typename Type>
Profile profileOf(Stage stage, std::initializer_list<std::string_view> triggers) {
    return profileOf<Type>(stage, std::span(triggers));
}

/// Whether the text at `position` is only being quoted, as in source code or the value of a failed comparison.
bool isQuoted(std::string_view line, size_t position);

} // namespace flakescope
