#pragma once

#include "app/cli/Commands.h"
#include "app/pdf/PdfWriter.h"

namespace flakescope::cli {

/// A command's result, in each of the forms that it can take.
struct Renderings {
    std::function<Document(const Extent&)> document;
    std::function<std::string()> json;
    const PdfWriter* pdf = nullptr; ///< from pdfWriterFor(), in a command that can write a PDF
    PdfCharts charts;
    std::function<std::string()> html; ///< without it, the page is the document alone
    std::function<std::string()> csv;
};

bool goesToTerminal(const OutputOptions& options);
/// The one that was asked for, or that the file's ending stands for.
Format formatOf(const OutputOptions& options);
/// Throws CommandError if -o names a history, one of `paths`, or a file that an option gives.
void checkOverwritesNoInput(const OutputOptions& output, std::vector<std::string> paths, const InputOptions& input);
/// Throws CommandError.
void write(const Renderings& result, const OutputOptions& options);

} // namespace flakescope::cli
