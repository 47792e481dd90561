#pragma once

// What flakescope-cli and its PDF module know of each other. Only the module links Qt.
//
// The module has its own copy of the core's code, and so of its static variables. It is therefore handed finished
// values, and must not read logs or open histories, which the core keeps track of for the whole process.

#include "report/SummaryReport.h"

#include <functional>
#include <memory>
#include <variant>

namespace flakescope {

struct Comparison;

struct SummaryCharts {
    SharedSnapshot snapshot;
    const Suspects* suspects = nullptr;
    std::shared_ptr<const Trends> trends;
};

/// What a document's figures are drawn from, if it has any.
using PdfCharts = std::variant<std::monostate, SummaryCharts, std::shared_ptr<const Comparison>>;

class PdfWriter {
public:
    virtual ~PdfWriter() = default;
    /// The bytes of the PDF. Throws std::runtime_error.
    virtual std::string write(const std::function<Document(const Extent&)>& document,
                              const PdfCharts& charts) const = 0;
};

/// Takes what Qt has to say. After a fatal message it must not return.
using QtMessageSink = void (*)(const std::string& message, bool isFatal);

struct PdfModule {
    const char* version; ///< stays first, since the rest holds only between a program and a module of one version
    std::unique_ptr<PdfWriter> (*start)(QtMessageSink sink); ///< one writer at a time, on the main thread
};

/// The name of the PdfModule that the module exports.
constexpr const char* kPdfModuleSymbol = "flakescopePdfModule";

} // namespace flakescope
