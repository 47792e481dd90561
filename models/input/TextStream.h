#pragma once

#include "input/ByteStream.h"

namespace flakescope {

/// Why a file that starts like this is no log, if it is none. A NUL alone does not decide: logs hold stray bytes.
std::optional<std::string> whyNotText(std::string_view head);

/// A log as ASCII-compatible bytes with line feeds, however it was saved: UTF-16 becomes UTF-8, a byte order mark
/// goes, and where every line ends in a lone CR, those become LF.
class TextStream final : public ByteStream {
public:
    explicit TextStream(PeekStream& bytes);

    std::string_view head() const;
    /// Where the text starts in the bytes, if from there on the two are the same.
    std::optional<uint64_t> verbatimFrom() const;
    size_t read(std::span<char> into) override;

private:
    std::unique_ptr<ByteStream> m_decoder;
    std::optional<PeekStream> m_decoded;
    PeekStream* m_text;
    size_t m_markBytes = 0;
    bool m_endsLinesWithCr = false;
};

} // namespace flakescope
