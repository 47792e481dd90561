// cargo nextest. A test's output is that of cargo test. It follows the result if the test failed, and with
// --no-capture always comes before it.

#include "formats/runners/Runner.h"

#include <set>

namespace flakescope {
namespace {

constexpr auto kTriggers = std::to_array<std::string_view>({" across ", "s] ", "SKIP [  ", "START [  "});

const Pattern kHeader(R"(^\s*Starting \d+ tests? across \d+ binar)");
//   TRY 2 FAIL [   0.004s] ( 3/14) crate a::b
const Pattern kResult(
    R"(^\s*(?:TRY \d+ )?(PASS|LEAK|LEAK-FAIL|FAIL|FAIL \+ LEAK|XFAIL|SKIP|TIMEOUT|TMT|ABORT|ABRT|SEGV|SIG[A-Z]+|FLAKY \d+/\d+) \[ *(?:([\d.]+)s)?\] +(?:\([^()]*\) +)?(\S+) +(\S.*)$)");
const Pattern kStart(R"(^\s*(?:TRY \d+ )?START \[ *\] )");
const Pattern kSummary(R"(^\s*Summary \[ *[\d.]+s\] [\d/]+ tests? run:)");

class Nextest final : public OuterRunner {
public:
    explicit Nextest(EventWriter& events) : OuterRunner(events, "nextest", kTriggers) {}

private:
    Claim readLine(Line& line) override {
        if (const Match result = kResult.match(line.text)) {
            settle(line.number - 1);
            readResult(result, line.number);
        } else if (kStart.matches(line.text)) {
            settle(line.number - 1);
            m_startLine = line.number;
        } else if (kHeader.matches(line.text)) {
            settle(line.number - 1);
            begin();
            m_judged.clear();
        } else if (kSummary.matches(line.text)) {
            settle(line.number - 1);
            session().failed = countBefore(line.text, " failed") > 0;
            session().end();
        } else {
            return Claim::NotMine;
        }
        return Claim::Done;
    }

    void readResult(const Match& result, LineNumber line) {
        const bool isNew = m_judged.insert(stableHash(result[3]) ^ stableHash(result[4])).second;
        const bool isAfterSummary = latest() && latest()->info.finished;
        if (isAfterSummary && !isNew)
            return;
        if (!isAfterSummary)
            session();
        const std::string_view word = result[1];
        OuterTest test{.name = result[4], .line = line, .duration = parseSeconds(result[2])};
        if (word.starts_with("FLAKY")) {
            if (!isNew)
                return;
            latest()->finish(test.name, Status::Failed);
        } else if (word == "SKIP") {
            test.status = Status::Skipped;
        } else if (word == "TIMEOUT" || word == "TMT") {
            test.status = Status::TimedOut;
        } else if (contains(word, "FAIL")) {
            test.status = Status::Failed;
        } else if (word != "PASS" && word != "LEAK") {
            test.signal = signalNamed(word);
            test.status = test.signal && isStopRequest(*test.signal) ? Status::Error : Status::Crashed;
            test.details.message = word;
        }
        if (m_startLine != 0) {

            test.firstLine = std::exchange(m_startLine, 0);
            test.lastLine = line;
        }
        defer(std::move(test));
    }

    std::set<uint64_t> m_judged;
    LineNumber m_startLine = 0; ///< of the test that runs with --no-capture
};

} // namespace

Profile nextestProfile() {
    return profileOf<Nextest>(Stage::OuterRunner, kTriggers);
}

} // namespace flakescope
