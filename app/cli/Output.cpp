#include "app/cli/Output.h"

#include "app/cli/Terminal.h"
#include "input/ByteStream.h"
#include "input/HistoryFile.h"
#include "report/SaveFile.h"
#include "report/html/Page.h"
#include "text/Strings.h"

#include <cstdlib>
#include <filesystem>

namespace flakescope::cli {
namespace {

bool isStandardOutput(const OutputOptions& options) {
    return options.file.empty() || options.file == "-";
}

std::string render(const Renderings& result, const OutputOptions& options) {
    const bool toTerminal = goesToTerminal(options);
    switch (formatOf(options)) {
    case Format::Json:
        return toTerminal ? printable(result.json()) : result.json();
    case Format::Markdown:
        return markdownWithin(options.markdownLimit, result.document);
    case Format::Pdf:
        if (!result.pdf)
            throw CommandError("this command writes no PDF; use text, markdown, html or json");
        return result.pdf->write(result.document, result.charts);
    case Format::Html:
        return result.html ? result.html() : html::pageOf(result.document({}));
    case Format::Csv:
        if (!result.csv)
            throw CommandError("only report writes CSV; use text, markdown, html or json");
        return result.csv();
    case Format::Text:
        break;
    }
    const char* const noColour = std::getenv("NO_COLOR");
    return toText(result.document({}), toTerminal && !(noColour && *noColour));
}

} // namespace

bool goesToTerminal(const OutputOptions& options) {
    return isStandardOutput(options) && isTerminal(stdout);
}

Format formatOf(const OutputOptions& options) {
    const std::string ending = lowercase(afterLast(baseName(options.file), "."));
    const Format byEnding = ending == "json"                         ? Format::Json
                            : ending == "pdf"                        ? Format::Pdf
                            : ending == "html" || ending == "htm"    ? Format::Html
                            : ending == "csv"                        ? Format::Csv
                            : ending == "md" || ending == "markdown" ? Format::Markdown
                                                                     : Format::Text;
    return options.format.value_or(contains(baseName(options.file), ".") ? byEnding : Format::Text);
}

void checkOverwritesNoInput(const OutputOptions& output, std::vector<std::string> paths, const InputOptions& input) {
    std::error_code ignored;
    if (isStandardOutput(output) || !std::filesystem::is_regular_file(output.file, ignored))
        return;
    if (isHistory(output.file))
        throw CommandError("-o " + output.file + ": this would overwrite a history; `record` adds to one");
    paths.insert(paths.end(), input.rulesFiles.begin(), input.rulesFiles.end());
    paths.insert(paths.end(), input.symbols.begin(), input.symbols.end());
    for (const std::string& path : paths) {
        if (std::filesystem::equivalent(path, output.file, ignored))
            throw CommandError("-o " + output.file + ": this would overwrite an input");
    }
}

void write(const Renderings& result, const OutputOptions& options) {
    const std::string bytes = render(result, options);
    if (!isStandardOutput(options)) {
        if (const std::optional<std::string> error = saveFile(options.file, bytes))
            throw CommandError(*error);
    } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        throw CommandError(InputError::fromSystem("standard output cannot be written").what());
    }
}

} // namespace flakescope::cli
