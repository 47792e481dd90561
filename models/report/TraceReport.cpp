#include "report/TraceReport.h"

#include "report/JsonValues.h"
#include "text/Strings.h"

#include <fmt/core.h>

namespace flakescope {
namespace {

template <typename Item, typename Describe>
void addList(Document& document, std::string heading, const std::vector<Item>& items, size_t mostRows,
             Describe describe) {
    document.blocks.emplace_back(Heading{3, {{std::move(heading)}}});
    Listing listing;
    for (size_t i = 0; i < std::min(items.size(), mostRows); ++i)
        listing.lines.push_back(fmt::format("{:>6}  {}", items[i].line, toUtf8(describe(items[i]))));
    if (!listing.lines.empty())
        document.blocks.emplace_back(std::move(listing));
    if (items.empty() || items.size() > mostRows)
        document.blocks.emplace_back(
            Paragraph{{{items.empty() ? "Nothing." : withCommas(items.size() - mostRows) + " more are in the JSON."}}});
}

Json toJson(const Trace& trace) {
    Json events = Json::array();
    for (const TracedEvent& event : trace.events)
        events.push_back({{"line", event.line},
                          {"process", textOrNull(toUtf8(event.process))},
                          {"kind", replaceAll(event.kind, " ", "_")},
                          {"text", toUtf8(event.text)}});
    Json passes = Json::array();
    for (const TracedPass& pass : trace.passes) {
        Json steps = Json::array();
        for (const TracedStep& step : pass.steps)
            steps.push_back({{"line", step.line}, {"text", toUtf8(step.text)}});
        passes.push_back({{"name", pass.name}, {"steps", std::move(steps)}});
    }
    return {{"path", trace.path}, {"events", std::move(events)}, {"passes", std::move(passes)}};
}

} // namespace

Document traceDocument(const std::vector<Trace>& traces, size_t mostRows) {
    Document document{"How the log was read"};
    for (const Trace& trace : traces) {
        document.blocks.emplace_back(Heading{2, {code(trace.path)}});
        addList(document, "Events, by line", trace.events, mostRows, [](const TracedEvent& event) {
            return fmt::format("{:<18} {}{}", event.kind, event.process.empty() ? "" : '[' + event.process + "] ",
                               event.text);
        });
        for (const TracedPass& pass : trace.passes)
            addList(document, fmt::format("Pass: {}", pass.name), pass.steps, mostRows,
                    [](const TracedStep& step) { return step.text; });
    }
    return document;
}

std::string traceJson(const std::vector<Trace>& traces) {
    JsonPage page;
    page.addList("files", traces.size(), [&](size_t i) { return toJson(traces[i]); });
    return page.finish();
}

} // namespace flakescope
