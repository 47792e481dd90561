#include "run/Artifact.h"

#include "text/Strings.h"

#include <array>

namespace flakescope {

std::string Artifact::place() const {
    return (file.starts_with('/') || file.starts_with("./") ? "" : "./") + file + memberName;
}

std::string_view withoutExtensions(std::string_view path) {
    if (const size_t hash = path.rfind('#'); hash != std::string_view::npos && toNumber(path.substr(hash + 1)))
        path = path.substr(0, hash);
    constexpr std::array<std::string_view, 11> kExtensions{".gz",  ".xz",  ".zst", ".bz2",    ".txt",   ".log",
                                                           ".out", ".err", ".xml", ".stdout", ".stderr"};
    for (const std::string_view extension : kExtensions) {
        if (path.ends_with(extension.back()))
            skipSuffix(path, extension);
    }
    return path;
}

} // namespace flakescope
