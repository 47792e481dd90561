#pragma once

#include "report/Document.h"
#include "views/paint/Chart.h"

namespace flakescope {

/// Gives the chart for a document's figure, or null to leave the figure out.
using FigureMaker = std::function<std::unique_ptr<Chart>(Figure)>;

/// The charts of summaryDocument().
FigureMaker summaryFigures(SharedSnapshot snapshot);

} // namespace flakescope
