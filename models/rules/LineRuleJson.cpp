#include "rules/LineRuleJson.h"

#include "rules/LevelTags.h"
#include "rules/SignalWords.h"
#include "text/Strings.h"

#include <algorithm>
#include <mutex>
#include <set>

namespace flakescope {
namespace {

constexpr std::string_view kUsersTool = "rules file";
constexpr std::string_view kAnySignal = "{{signal}}";

/// Runs name their formats, and can outlive the rules that they were read by.
std::string_view keptForGood(const std::string& name) {
    static std::mutex mutex;
    static std::set<std::string> names;
    const std::scoped_lock lock(mutex);
    return *names.insert(name).first;
}

/// Some systems add the signal's number, and "(core dumped)" may be translated.
const std::string& anySignalPattern() {
    static const std::string pattern = [] {
        std::vector<std::string> words;
        for (const std::string_view word : signalDescriptions())
            words.push_back(Pattern::quote(word));
        return "(?P<signal>" + join(words, "|") + R"()(?:: \d+)?(?: *\([^()]*\))*)";
    }();
    return pattern;
}

void readTriggers(const JsonNode& node, LineRule& rule) {
    for (const JsonNode& trigger : node.list("triggers")) {
        if (const std::string text = trigger.text(); text == kAnySignal) {
            for (const std::string_view word : signalDescriptions())
                rule.triggers.emplace_back(word);
        } else if (text.find_first_of(std::string_view("\n\r\0", 3)) != std::string::npos) {
            trigger.fail("must be part of one line");
        } else {
            rule.triggers.push_back(text);
        }
    }
}

void readSignal(const JsonNode& node, LineRule& rule) {
    if (!node.has("signal"))
        return;
    rule.signal = signalNamed(node["signal"].text());
    if (!rule.signal)
        node["signal"].fail("must be the name of a signal, such as SIGSEGV");
}

void readCrash(const JsonNode& node, LineRule& rule) {
    readSignal(node, rule);
    rule.origin =
        node["from"].choice({Origin::Runtime, Origin::Handler, Origin::Parent, Origin::Launcher, Origin::ExitCode});
    if (node.has("certainty"))
        rule.certainty = node["certainty"].choice(
            {Certainty::Certain, Certainty::OnlyText, Certainty::Survivable, Certainty::MayBeHandled});
    rule.body = node.has("then")            ? node["then"].choice({Body::Nothing, Body::Frames, Body::TextAndFrames})
                : isFromInside(rule.origin) ? Body::Frames
                                            : Body::Nothing;
    rule.resumes = node.has("resumes") && node["resumes"].flag();
}

void readError(const JsonNode& node, LineRule& rule) {
    std::vector<std::string_view> kinds;
    kinds.reserve(kErrorKinds.size());
    for (const ErrorKind kind : kErrorKinds)
        kinds.push_back(nameOf(kind));
    rule.errorKind = kErrorKinds.at(node["error"].positionIn(kinds));
    if (node.has("weight"))
        rule.weight = node["weight"].choice({Weight::Fatal, Weight::Possible, Weight::Summary});
    if (node.has("then"))
        rule.body = node["then"].choice({Body::Nothing, Body::Indented, Body::Paragraph});
    rule.isHeading = node.has("heading") && node["heading"].flag();
    rule.isNearEnd = node.has("near_end") && node["near_end"].flag();
}

void readFacet(const JsonNode& node, LineRule& rule) {
    rule.facet = node["name"].text();
    if (node.has("trust"))
        rule.trust = node["trust"].choice({Trust::Hint, Trust::Stated, Trust::Installed, Trust::Listed});
}

void readStatus(const JsonNode& node, LineRule& rule) {
    constexpr std::array kStatuses{Status::Unfinished, Status::Passed, Status::Failed, Status::Error, Status::Skipped};
    rule.status = kStatuses.at(node["status"].positionIn({"started", "passed", "failed", "error", "skipped"}));
}

LineRule lineRule(const JsonNode& node, const std::string& filesTool, Checking checking) {
    const Meaning meaning = node["means"].choice({Meaning::Crash, Meaning::Exit, Meaning::Timeout, Meaning::Stop,
                                                  Meaning::Success, Meaning::Failure, Meaning::Error, Meaning::Mark,
                                                  Meaning::Facet, Meaning::Test, Meaning::Frame});
    LineRule rule{meaning, patternOf(replaceAll(node["pattern"].text(), kAnySignal, anySignalPattern()), checking)};
    std::vector<std::string_view> keys{"means", "pattern", "tool", "kind", "triggers", "samples", "generic"};
    if (meaning == Meaning::Crash) {
        keys.insert(keys.end(), {"from", "signal", "certainty", "then", "resumes"});
        readCrash(node, rule);
    } else if (meaning == Meaning::Facet) {
        keys.insert(keys.end(), {"name", "trust"});
        readFacet(node, rule);
    } else if (meaning == Meaning::Test) {
        keys.emplace_back("status");
        readStatus(node, rule);
    } else if (meaning == Meaning::Mark) {
        keys.emplace_back("mark");
        rule.mark = node["mark"].choice({Mark::JobBegan, Mark::StepBegan, Mark::CleanupBegan, Mark::ErrorShown,
                                         Mark::FailureIgnored, Mark::JobEnded, Mark::ExitsOnError});
    } else if (meaning != Meaning::Frame) {
        keys.emplace_back("of");
        if (node.has("of"))
            rule.scope = node["of"].choice({Scope::Command, Scope::Step, Scope::Job});
    }
    if (meaning == Meaning::Error) {
        keys.insert(keys.end(), {"error", "weight", "then", "heading", "near_end"});
        readError(node, rule);
    }
    node.allowKeys(keys);
    const std::string tool = node.has("tool") ? node["tool"].text() : filesTool;
    rule.reporter = keptForGood(node.has("kind") ? tool + ": " + node["kind"].text() : tool);
    rule.isGeneric = node.has("generic") && node["generic"].flag();
    readTriggers(node, rule);
    for (const JsonNode& sample : node.list("samples"))
        rule.samples.push_back(sample.text());
    return rule;
}

LineRule shortRule(const JsonNode& node, Meaning meaning) {
    node.allowKeys({"pattern", meaning == Meaning::Facet ? "name" : meaning == Meaning::Crash ? "signal" : "status"});
    LineRule rule{meaning, Pattern::ofUser(node["pattern"].text()), kUsersTool};
    if (meaning == Meaning::Facet) {
        readFacet(node, rule);
    } else if (meaning == Meaning::Test) {
        readStatus(node, rule);
    } else {
        readSignal(node, rule);
        rule.origin = Origin::Runtime;
        rule.body = Body::Frames;
        rule.isVerbatim = true;
    }
    return rule;
}

void check(const JsonNode& node, const LineRule& rule) {
    const JsonNode pattern = node["pattern"];
    pattern.check(rule.pattern);
    if (rule.meaning == Meaning::Facet && rule.pattern.groupCount() == 0)
        pattern.fail("needs a group, in ( ), around the facet's value");
    if (rule.meaning == Meaning::Test && !rule.pattern.groupIndex("test"))
        pattern.fail("needs the group (?P<test>...) around the test's name");
    if (rule.meaning == Meaning::Exit && !rule.pattern.groupIndex("code"))
        pattern.fail("needs the group (?P<code>...) around the exit status");
    for (const JsonNode& sample : node.list("samples")) {
        const std::string line = sample.text();
        const bool isError = rule.meaning == Meaning::Error;
        if (!rule.pattern.matches(isError ? trimLeft(withoutLevelTags(line)) : line))
            sample.fail("does not match the pattern");
        if (isError ? !rule.isTriggeredBy(line) : !rule.match(line))
            sample.fail("has none of the triggers");
    }
}

} // namespace

std::vector<LineRule> readLineRules(const JsonNode& file, Checking checking) {
    std::vector<LineRule> rules;
    const auto add = [&](const JsonNode& node, LineRule rule) {
        if (checking == Checking::Full)
            check(node, rule);
        rules.push_back(std::move(rule));
    };
    for (const auto& [key, meaning] :
         {std::pair{"facets", Meaning::Facet}, {"crashes", Meaning::Crash}, {"results", Meaning::Test}}) {
        for (const JsonNode& node : file.list(key))
            add(node, shortRule(node, meaning));
    }
    const std::string tool =
        file.has("tool") ? file["tool"].text() : std::string(checking == Checking::Full ? kUsersTool : "");
    for (const JsonNode& node : file.list("lines"))
        add(node, lineRule(node, tool, checking));
    return rules;
}

} // namespace flakescope
