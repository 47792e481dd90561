#include "snapshot/Identity.h"

#include "input/ChunkReader.h"
#include "input/TextStream.h"
#include "snapshot/Reread.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

namespace flakescope {
namespace {

ContentHash hashOf(TextStream& text, std::span<char> buffer) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state)
        throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    const auto digest = [&] {
        const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
        return ContentHash{hash.high64, hash.low64};
    };
    try {
        while (const size_t count = text.read(buffer))
            XXH3_128bits_update(state.get(), buffer.data(), count);
    } catch (const InputError&) {
        return digest(); // of the text before the damage, which is what the run was made of
    }
    return digest();
}

ContentHash hashOf(const Run& run, std::vector<ContentHash> artifacts) {
    std::ranges::sort(artifacts); // their order comes from their names
    std::string text = fmt::format("{} {}", run.firstLine, run.lastLine);
    for (const ContentHash& artifact : artifacts)
        text += fmt::format(" {:016x}{:016x}", artifact.high, artifact.low);
    const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
    return {hash.high64, hash.low64};
}

} // namespace

std::vector<std::optional<RunIdentity>> identify(const Collection& collection, std::span<const RunId> runs,
                                                 unsigned jobs, const std::stop_token& stop) {
    std::map<RunId, std::vector<ContentHash>> hashes;
    for (const RunId run : runs)
        hashes[run].resize(collection[run].artifacts.size());
    const auto makeReader = [&]() -> ArtifactReader {
        return [&, buffer = std::vector<char>(ChunkReader::kDefaultBytes)](std::span<const RunId> owners, ArtifactId id,
                                                                           TextStream& text) mutable {
            const ContentHash hash = hashOf(text, buffer);
            for (const RunId run : owners)
                hashes.at(run)[id.value()] = hash;
        };
    };
    const std::vector<RunId> lost =
        reread(collection, runs, {.allArtifacts = true, .jobs = jobs, .stop = stop}, makeReader);
    std::vector<std::optional<RunIdentity>> identities(runs.size());
    for (size_t i = 0; i < runs.size(); ++i) {
        if (!std::ranges::binary_search(lost, runs[i]))
            identities[i] = {hashes[runs[i]], hashOf(collection[runs[i]], hashes[runs[i]])};
    }
    return identities;
}

} // namespace flakescope
