#pragma once

#include "report/Document.h"
#include "suspects/Suspects.h"
#include "views/charts/Chart.h"

namespace flakescope {

/// Gives the chart for a document's figure, or null to leave the figure out.
using FigureMaker = std::function<std::unique_ptr<Chart>(Figure)>;

/// The charts of summaryDocument(). `suspects` must outlive the result.
FigureMaker summaryFigures(SharedSnapshot snapshot, const Suspects* suspects = nullptr);

} // namespace flakescope
