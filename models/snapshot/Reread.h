#pragma once

#include "snapshot/Collection.h"

#include <functional>
#include <stop_token>

namespace flakescope {

class TextStream;

/// Gets a log's text and those of the runs that are in it: one, unless the log was split by session.
using LogReader = std::function<void(std::span<const RunId>, TextStream&)>;

/// Reads the logs of `runs` again, in parallel, and each archive only once. Every thread calls `makeReader` once.
/// A log that can no longer be read is passed over.
void reread(const Collection& collection, std::span<const RunId> runs, unsigned jobs, const std::stop_token& stop,
            const std::function<LogReader()>& makeReader);

} // namespace flakescope
