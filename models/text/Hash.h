#pragma once

#include <cstdint>
#include <string_view>

namespace flakescope {

/// For tables in memory; see stableHash() for what is stored.
uint64_t quickHash(std::string_view text);

} // namespace flakescope
