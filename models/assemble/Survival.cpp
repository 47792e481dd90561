#include "assemble/Survival.h"

#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

bool processWentOn(const Death& death) {
    if (!death.session)
        return false;
    return death.session->endLine > death.lastLine ||
           (death.row && death.session->results()[*death.row].statusLine > death.lastLine);
}

bool isOnlyWording(const Death& death) {
    if (death.inCapturedOutput)
        return !death.incident.hasFrames();
    if (!death.session)
        return false;
    const TestResult* const test = death.row ? &death.session->results()[*death.row] : nullptr;
    const bool passed = test ? test->status == Status::Passed || test->status == Status::Expected
                             : death.session->endLine > death.lastLine && death.session->totals &&
                                   death.session->totals->failed + death.session->totals->error == 0;
    if (passed && test && contains(test->test.text(), "DeathTest"))
        return true;
    return passed && death.proof == Proof::Wording && !death.incident.hasFrames() && death.outermost == death.innermost;
}

/// The stack of a process that was put down shows where it hung.
void giveStacksToTimeout(Death& fallout, std::deque<Death>& timeouts) {
    const auto next = std::ranges::upper_bound(timeouts, fallout.incident.line, {},
                                               [](const Death& timeout) { return timeout.incident.line; });
    if (next != timeouts.begin() && (next - 1)->session == fallout.session && !(next - 1)->incident.hasFrames())
        (next - 1)->incident.stacks = std::move(fallout.incident.stacks);
}

std::string_view topFunction(const Incident& incident) {
    return incident.stacks.empty() || incident.stacks[0].frames.empty() ? std::string_view()
                                                                        : incident.stacks[0].frames[0].function;
}

/// Returns whether the finding has become, or belongs to, a crash.
bool absorbIntoCrash(Finding& finding, std::deque<Death>& deaths, bool isLastOfStream) {
    Death& report = finding.report;
    const auto next = std::ranges::upper_bound(deaths, report.incident.line, {},
                                               [](const Death& death) { return death.incident.line; });
    constexpr LineNumber kRightAfter = 12;
    if (next != deaths.end() && next->stream == report.stream &&
        next->incident.firstLine <= report.lastLine + kRightAfter) {
        if (finding.mayBeFatal && next->innermost >= Witness::Parent && next->incident.signal == Signal::Abrt) {
            report.incident.kind = IncidentKind::Crash;
            report.incident.signal = Signal::Abrt;
            report.incident.command = next->incident.command;
            next->incident = std::move(report.incident);
            return true;
        }
        if (topFunction(report.incident).empty() || topFunction(report.incident) != topFunction(next->incident))
            return false;
        next->incident.firstLine = report.incident.line; // Valgrind's "Invalid read", then the fault itself
        next->incident.leadUp = {{report.incident.line, toUtf8(report.incident.cause)}};
        return true;
    }
    const bool endedHere = report.session && report.row && !report.session->info.finished && !processWentOn(report) &&
                           report.row == report.session->lastRow() &&
                           (next == deaths.end() || next->session != report.session);
    if (!finding.mayBeFatal || !isLastOfStream || !endedHere)
        return false;
    report.incident.kind = IncidentKind::Crash;
    deaths.insert(next, std::move(report));
    return true;
}

} // namespace

void settleSurvival(Record& record) {
    std::deque<Death> crashes;
    std::deque<Finding> findings;
    for (size_t i = 0; i < record.deaths.size(); ++i) {
        Death& death = record.deaths[i];
        const bool reportsAgain = death.proof == Proof::Survivable && !death.pid.empty() &&
                                  i + 1 < record.deaths.size() && record.deaths[i + 1].pid == death.pid;
        const bool wentOn = death.proof != Proof::Firm && (reportsAgain || processWentOn(death));
        if (death.isFallout) {
            giveStacksToTimeout(death, record.timeouts);
        } else if (death.proof == Proof::Survivable && wentOn) {
            death.incident.kind = IncidentKind::Finding;
            findings.push_back({std::move(death)});
        } else if (!(death.proof == Proof::Handled && wentOn) && !isOnlyWording(death)) {
            crashes.push_back(std::move(death));
        }
    }
    std::ranges::stable_sort(crashes, {}, [](const Death& death) { return death.incident.line; });
    for (size_t i = 0; i < record.findings.size(); ++i) {
        Finding& finding = record.findings[i];
        const bool isLast =
            i + 1 == record.findings.size() || record.findings[i + 1].report.session != finding.report.session;
        const bool timedOut =
            !record.timeouts.empty() && record.timeouts.back().incident.line > finding.report.incident.line;
        if (!absorbIntoCrash(finding, crashes, isLast && !timedOut))
            findings.push_back(std::move(finding));
    }
    record.deaths = std::move(crashes);
    record.findings = std::move(findings);
}

} // namespace flakescope
