#include "text/Hash.h"

#include <xxhash.h>

namespace flakescope {

uint64_t quickHash(std::string_view text) {
    return XXH3_64bits(text.data(), text.size());
}

} // namespace flakescope
