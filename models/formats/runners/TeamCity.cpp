// TeamCity's service messages about tests, which any runner can be made to print.

#include "formats/runners/Runner.h"
#include "formats/stacks/ExceptionText.h"

namespace flakescope {
namespace {

constexpr auto kTriggers = std::to_array<std::string_view>({"##teamcity[test"});

/// The value of `name='...'`, without the escapes.
std::string attribute(std::string_view message, std::string_view name) {
    const std::string_view text = after(message, ' ' + std::string(name) + "='");
    std::string value;
    for (size_t i = 0; i < text.size() && text[i] != '\''; ++i) {
        if (text[i] != '|' || i + 1 == text.size()) {
            value += text[i];
            continue;
        }
        constexpr size_t kCodeLength = 6; // 0x00e9
        const char escaped = text[++i];
        if (const std::optional<int64_t> code = escaped == '0' ? toNumber(text.substr(i, kCodeLength)) : std::nullopt) {
            value += *code < 0x100 ? toUtf8(std::string(1, static_cast<char>(*code))) : "?";
            i += kCodeLength - 1;
        } else if (escaped != 'r') {
            value += escaped == 'n' ? '\n' : escaped;
        }
    }
    return value;
}

class TeamCity final : public Runner {
public:
    explicit TeamCity(EventWriter& events) : Runner(events, "TeamCity", kTriggers) {}

private:
    void prepare(Session& session) override { session.mirrorsOthers = true; }

    Claim readLine(Line& line) override {
        const size_t at = line.text.find(kTriggers[0]);
        if (isQuoted(line.text, at))
            return Claim::NotMine;

        const std::string_view message = line.text.substr(at + kTriggers[0].size());
        const std::string_view kind = before(message, " ");
        if (kind != "SuiteStarted" && kind != "SuiteFinished" && kind != "Started" && kind != "Failed" &&
            kind != "Ignored" && kind != "Finished")
            return Claim::Done;
        // Nothing marks the end, so the session is over whenever nothing is under way.
        if (latest() && !events().testsRanSince(latest()->endLine))
            latest()->resume();
        Session& current = session();
        current.isExcerpt = false;
        if (kind.starts_with("Suite"))
            m_depth = kind == "SuiteStarted" ? m_depth + 1 : remainderOf(m_depth, 1);
        else
            readTest(kind, message, line.number);
        if (m_depth == 0 && m_attempts.empty())
            current.end();
        return Claim::Done;
    }

    void readTest(std::string_view kind, std::string_view message, LineNumber line) {
        const std::string name = attribute(message, "name");
        const auto attempt = m_attempts.find(name);
        const bool isKnown = attempt != m_attempts.end();
        if (kind == "Started") {
            m_attempts[name] = {};
            session().start(name);
        } else if (kind == "Finished") {
            if (isKnown && attempt->second == Status::Unfinished) {
                const std::optional<int64_t> millis = toNumber(attribute(message, "duration"));
                session().finish(name, Status::Passed, millis ? std::optional(Duration(*millis)) : std::nullopt);
            }
            m_attempts.erase(name);
        } else {
            const Status status = kind == "Failed" ? Status::Failed : Status::Skipped;
            if (!isKnown || attempt->second == Status::Unfinished)
                session().finish(name, status);
            if (isKnown)
                attempt->second = status;
            if (status == Status::Failed)
                session().explain(name, failureOf(message, line));
        }
    }

    Incident failureOf(std::string_view message, LineNumber line) {
        ExceptionText text(events().budget());
        const std::string details = attribute(message, "details");
        for (const std::string_view part : split(details, '\n')) {
            if (!trim(part).empty())
                text.readAll({trimRight(part), line});
        }
        Incident failure = text.take();
        if (const std::string headline = attribute(message, "message"); !contains(failure.message, headline))
            failure.addToMessage(headline);
        return failure;
    }

    std::map<std::string, Status> m_attempts; ///< the tests that are under way
    uint32_t m_depth = 0;                     ///< of suites
};

} // namespace

Profile teamCityProfile() {
    return profileOf<TeamCity>(Stage::Runner, kTriggers);
}

} // namespace flakescope
