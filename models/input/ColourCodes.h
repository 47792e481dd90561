#pragma once

#include <string>
#include <string_view>

namespace flakescope {

/// False only if `text` has nothing for hasEscapes(), and no escape spelled out as "^[". It takes one pass.
bool mayHaveCodes(std::string_view text);

/// The quick way of stripEscapes(), for a text whose only sequences are plain ones such as "ESC[1;31m" and "ESC[0K".
/// Puts the text without them into `buffer`. False if it has any other, or if the processor lacks AVX2.
bool stripColourCodes(std::string_view text, std::string& buffer);

} // namespace flakescope
