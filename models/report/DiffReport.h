#pragma once

#include "compare/BacktraceDiff.h"
#include "report/SummaryReport.h"

namespace flakescope {

/// How alike the stacks are, and why the incidents do or do not share a group. Both sides must be there.
Text diffSummary(const BacktraceDiff& diff);
/// "SIGSEGV in a.B", or the cause of a failure.
std::string incidentText(const Incident& incident);
/// "12 harness frames, 2 differ".
std::string foldText(const Fold& fold);
/// The row as a unified diff has it: one line, or two for a changed frame.
std::vector<std::string> unifiedLines(const AlignedRow& row);

/// Both sides must be there.
Document diffDocument(const BacktraceDiff& diff, const Extent& extent = {});
std::string diffJson(const BacktraceDiff& diff);

} // namespace flakescope
