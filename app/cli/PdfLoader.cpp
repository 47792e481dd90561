#include "app/cli/PdfLoader.h"

#include "app/cli/Output.h"
#include "app/cli/Terminal.h"
#include "run/OwnProgram.h"

#include <fmt/core.h>

#include <cstdlib>
#include <dlfcn.h>

namespace flakescope::cli {
namespace {

std::string noPdfBecause(std::string_view reason) {
    return fmt::format("no PDF can be written: {}. The other formats work without Qt; html has charts too", reason);
}

/// A build has it beside the program, and an installation among its libraries.
std::filesystem::path findPdfModule() {
    const std::filesystem::path installed = besideOwnProgram(FLAKESCOPE_LIBRARIES_FROM_BIN "/" FLAKESCOPE_PDF_MODULE);
    for (const std::filesystem::path& place : {besideOwnProgram(FLAKESCOPE_PDF_MODULE), installed}) {
        if (std::error_code ignored; std::filesystem::exists(place, ignored))
            return place;
    }
    throw CommandError(noPdfBecause(installed.string() + " is missing, as it is after a build without Qt"));
}

const PdfModule& loadPdfModule() {
    const std::filesystem::path path = findPdfModule();
    void* const library = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); // for good, as Qt cannot be unloaded
    if (!library)
        throw CommandError(
            noPdfBecause(fmt::format("{}, which needs Qt 6, cannot be loaded ({})", path.string(), ::dlerror())));
    const auto* const found = static_cast<const PdfModule*>(::dlsym(library, kPdfModuleSymbol));
    if (!found || std::string_view(found->version) != FLAKESCOPE_VERSION)
        throw CommandError(noPdfBecause(path.string() + " is not that of flakescope " FLAKESCOPE_VERSION));
    return *found;
}

void passOnQtMessage(const std::string& message, bool isFatal) {
    warn(isFatal ? noPdfBecause("Qt gave up (" + message + ")") : message);
    if (isFatal) // Qt would abort
        std::_Exit(static_cast<int>(ExitStatus::Trouble));
}

} // namespace

std::unique_ptr<PdfWriter> pdfWriterFor(const OutputOptions& options) {
    if (formatOf(options) != Format::Pdf)
        return nullptr;
    if (goesToTerminal(options))
        throw CommandError("a PDF is not for a terminal; give a file with -o");
    return loadPdfModule().start(passOnQtMessage);
}

} // namespace flakescope::cli
