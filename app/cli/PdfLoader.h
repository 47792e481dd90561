#pragma once

#include "app/cli/Commands.h"
#include "app/pdf/PdfWriter.h"

namespace flakescope::cli {

/// Loads the PDF module, and with it Qt, if the output is a PDF; otherwise null. Call it before any long work.
/// Throws CommandError.
std::unique_ptr<PdfWriter> pdfWriterFor(const OutputOptions& options);

} // namespace flakescope::cli
