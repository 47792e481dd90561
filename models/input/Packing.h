#pragma once

// How a file is packed, as its first bytes show.

#include <string_view>

namespace flakescope {

enum class Packing { None, Compressed, Tar, Zip };

Packing packingOf(std::string_view head);

/// Whether it is zstd with a window of over 128 MiB, which libarchive, like `zstd -d`, will not spend the memory on.
bool hasTooLargeWindow(std::string_view head);

} // namespace flakescope
