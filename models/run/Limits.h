#pragma once

// How much is kept of one input. Past a limit, reading goes on and a Problem says what was dropped.
// docs/limits.md lists them for users.

#include <cstddef>
#include <cstdint>

namespace flakescope::limits {

constexpr size_t kLineBytes = 1 << 20;
constexpr size_t kMessageBytes = 8 << 10;
constexpr size_t kNameBytes = 4 << 10;
constexpr size_t kFramesPerStack = 2048;
constexpr size_t kStacksPerIncident = 256;
constexpr size_t kFramesPerLog = 200'000;
constexpr size_t kCrashesPerLog = 10'000;
/// Past this many, the log is nothing but a flood, and reading stops.
constexpr size_t kCrashesRead = 600'000;
constexpr size_t kFailuresPerLog = 50'000;
constexpr size_t kResultsPerLog = 5'000'000;
constexpr size_t kSessionsPerLog = 200'000;
constexpr size_t kStreamsPerLog = 100'000;
constexpr size_t kFacetsPerLog = 100'000;
constexpr size_t kArtifactsPerRun = 1 << 16; ///< what an ArtifactId can count
constexpr size_t kXmlBytes = 128 << 20;
constexpr size_t kXmlTags = 2'000'000;
constexpr int kXmlDepth = 64;
constexpr int kArchiveDepth = 4;
constexpr size_t kArchiveMembers = 200'000;
/// An archive may expand to this many bytes, or to kArchiveRatio times its size if that is more.
constexpr uint64_t kArchiveBytes = uint64_t{1} << 30;
constexpr uint64_t kArchiveRatio = 200;

} // namespace flakescope::limits
