// JUnit XML as pytest, GoogleTest, CTest, Surefire and Gradle write it.

#include "formats/Format.h"
#include "input/TextStream.h"

#include "formats/runners/CTest.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/PytestTraceback.h"
#include "input/ChunkReader.h"
#include "input/Escapes.h"
#include "run/Limits.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>

namespace flakescope {
namespace {

const Pattern kRoot(R"(^\s*(?:<\?[^>]*>\s*|<!--(?s:.*?)-->\s*|<!DOCTYPE[^>]*>\s*)*<testsuites?[\s>/])");
// GoogleTest starts a failure with its place.
const Pattern kPlaceLine(R"(^(?:\S+:\d+|unknown file)$)");

std::string_view attribute(const pugi::xml_node& node, const char* name) {
    return node.attribute(name).value();
}

std::string testName(const pugi::xml_node& test) {
    const std::string name(attribute(test, "name"));
    const std::string_view className = attribute(test, "classname");
    std::string file = replaceAll(attribute(test, "file"), "\\", "/");
    if (file.ends_with(".py")) { // pytest: the classname is the file's dotted path, then the classes
        std::string_view classes = className;
        if (className.empty())
            return file;
        if (skipPrefix(classes, replaceAll(std::string_view(file).substr(0, file.size() - 3), "/", ".")))
            return file + replaceAll(classes, ".", "::") + "::" + name;
    }
    std::string_view method = name;
    skipSuffix(method, "()");
    return className.empty() || className == name ? name : fmt::format("{}.{}", className, method);
}

class XmlReport {
public:
    XmlReport(std::string_view xml, EventWriter& events) : m_xml(xml), m_events(events) {}

    void read(const pugi::xml_document& document) {
        moveTo(document.document_element());
        m_session = &m_events.beginSession("JUnit XML");
        m_session->info.isReportFile = true;
        readSuite(document, 0);
    }

    Session& session() const { return *m_session; }

private:
    /// Nodes are visited in the order of the file, so lines are counted once.
    void moveTo(const pugi::xml_node& node) {
        const size_t offset =
            std::clamp(static_cast<size_t>(std::max<ptrdiff_t>(node.offset_debug(), 0)), m_offset, m_xml.size());
        m_line += static_cast<LineNumber>(countLineFeeds(m_xml.substr(m_offset, offset - m_offset)));
        m_offset = offset;
        m_events.moveToLine(m_line);
    }

    void readSuite(const pugi::xml_node& suite, int depth) {
        if (depth > limits::kXmlDepth)
            throw InputError(
                fmt::format("nests its elements more than {} deep; the rest was not read", limits::kXmlDepth));
        m_events.reportFacet(facets::kHost, attribute(suite, "hostname"), Trust::Stated);
        m_events.reportStart(parseIsoTime(attribute(suite, "timestamp")));
        for (const pugi::xml_node child : suite.children()) {
            const std::string_view tag = child.name();
            if (tag == "testcase")
                readTest(child);
            else if (tag == "testsuite" || tag == "testsuites")
                readSuite(child, depth + 1);
        }
    }

    void readTest(const pugi::xml_node& test) {
        moveTo(test);
        const std::string name = testName(test);
        const std::optional<Duration> duration = parseSeconds(attribute(test, "time"));
        if (attribute(test, "status") == "notrun" && !test.child("skipped")) // GoogleTest's DISABLED_
            return;
        pugi::xml_node trouble;
        for (const pugi::xml_node child : test.children()) {
            const std::string_view tag = child.name();
            if (tag.starts_with("flaky") || tag.starts_with("rerun")) { // Surefire's other attempts
                m_session->finish(name, Status::Failed, duration);
                m_session->explain(name, detailsOf(child));
            } else if (!trouble && (tag == "failure" || tag == "error")) {
                trouble = child;
            }
        }
        if (trouble) {
            const std::string_view message = attribute(trouble, "message");
            OuterTest ending{.status = std::string_view(trouble.name()) == "error" ? Status::Error : Status::Failed};
            if (attribute(test, "status") == "fail" && !message.empty()) // only CTest writes that
                judgeByCTest(ending, message);
            const bool diedUnderCTest = ending.status == Status::Crashed;
            const Status status = diedUnderCTest || !isBad(ending.status) ? Status::Failed : ending.status;
            m_session->finish(name, status, duration);
            moveTo(trouble);
            if (diedUnderCTest || contains(message, "crashed while running"))
                m_events.announce({.origin = Origin::Parent,
                                   .reporter = diedUnderCTest ? "CTest" : "pytest-xdist",
                                   .signal = ending.signal,
                                   .message = message,
                                   .test = name});
            m_session->explain(name, detailsOf(trouble), status);
        } else if (const pugi::xml_node skipped = test.child("skipped");
                   skipped || attribute(test, "result") == "skipped") {
            m_session->finish(name, attribute(skipped, "type") == "pytest.xfail" ? Status::Expected : Status::Skipped,
                              duration);
        } else {
            m_session->finish(name, Status::Passed, duration);
        }
    }

    Incident detailsOf(const pugi::xml_node& node) {
        std::string buffer;
        const std::string_view body =
            stripEscapes(node.child("stackTrace") ? node.child("stackTrace").text().get() : node.text().get(), buffer);
        const bool isPytest = body.starts_with("E ") || contains(body, "\nE ");
        PytestTraceback pytest(m_events.budget());
        ExceptionText plain(m_events.budget());
        LineNumber number = m_line;
        for (std::string_view rest = body; !rest.empty(); rest = after(rest, "\n"), ++number) {
            const Line line{trimRight(firstLine(rest)), number};
            if (line.text.empty() || (number == m_line && kPlaceLine.matches(line.text)))
                continue;
            if (isPytest)
                pytest.read(line);
            else
                plain.readAll(line);
        }
        Incident details = isPytest ? pytest.take() : plain.take();
        if (details.message.empty())
            details.addToMessage(attribute(node, "message"));
        details.line = m_line;
        if (kPlaceLine.matches(trimRight(firstLine(body))))
            details.place = parseSourcePlace(firstLine(body));
        return details;
    }

    std::string_view m_xml;
    EventWriter& m_events;
    Session* m_session = nullptr;
    size_t m_offset = 0;
    LineNumber m_line = 1;
};

/// Reads up to the limits, and says in `problem` why it stopped early.
std::string readWhole(TextStream& text, std::string& problem) {
    std::string xml;
    std::vector<char> buffer(ChunkReader::kDefaultBytes);
    size_t tags = 0;
    try {
        while (const size_t count = text.read(buffer)) {
            const auto end = std::remove(buffer.begin(), buffer.begin() + static_cast<ptrdiff_t>(count), '\0');
            tags +=
                static_cast<size_t>(std::count_if(buffer.begin(), end, [](char c) { return c == '<' || c == '='; }));
            if (xml.size() + count > limits::kXmlBytes || tags > limits::kXmlTags)
                throw InputError(fmt::format("is more XML than {} MiB or {} tags and attributes; the rest was not read",
                                             limits::kXmlBytes >> 20, withCommas(limits::kXmlTags)));
            xml.append(buffer.begin(), end);
        }
    } catch (const InputError& error) {
        problem = error.what();
    }
    return xml;
}

bool isJUnitXml(std::string_view head) {
    return trimLeft(head).starts_with('<') && kRoot.matches(head);
}

void readJUnitXml(TextStream& text, EventWriter& events) {
    std::string problem;
    const std::string xml = readWhole(text, problem);
    events.moveToLine(static_cast<LineNumber>(countLineFeeds(xml) + (xml.ends_with('\n') ? 0 : 1)));
    // After an error, the document holds what came before it.
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
    XmlReport report(xml, events);
    report.read(document);
    if (!problem.empty())
        throw InputError(problem);
    if (!parsed) {
        const size_t line = countLineFeeds(std::string_view(xml).substr(0, static_cast<size_t>(parsed.offset))) + 1;
        throw InputError(fmt::format("is not well-formed XML at line {} ({}); the rest was not read", line,
                                     lowercase(parsed.description())));
    }
    report.session().end();
}

} // namespace

Profile junitXmlProfile() {
    return {.isOwnFile = isJUnitXml, .readFile = readJUnitXml};
}

} // namespace flakescope
