#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "input/LogFiles.h"
#include "report/TraceReport.h"
#include "text/Strings.h"

namespace flakescope::cli {

ExitStatus explain(const std::string& log, const InputOptions& input, const OutputOptions& output) {
    checkOverwritesNoInput(output, {log}, input);
    const std::shared_ptr<const Collection> collection = readLogs({log}, input);
    if (collection->runs[0].isRecorded())
        throw CommandError(log + ": a history keeps what was concluded, which `report` shows; explain needs the log");
    if (collection->runs.size() != 1)
        throw CommandError(log + " holds " + counted(collection->runs.size(), "run") + "; explain takes one");
    const Grammar grammar(collection->rules);
    std::vector<Trace> traces;
    for (const std::shared_ptr<const Artifact>& artifact : collection->runs[0].artifacts) {
        const auto onLog = [&](const OpenLog& open) {
            if (open.member != artifact->member)
                return Visit::Continue;
            traces.emplace_back(traceLog(open.text, grammar)).path = artifact->path;
            return Visit::Stop;
        };
        visitLogs(artifact->file, {onLog});
        if (traces.empty() || traces.back().path != artifact->path)
            throw CommandError(artifact->path + " can no longer be read");
    }
    write({.document = [&](const Extent& extent) { return traceDocument(traces, extent.tests); },
           .json = [&] { return traceJson(traces); }},
          output);
    return ExitStatus::Ok;
}

} // namespace flakescope::cli
