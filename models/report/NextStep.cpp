#include "report/NextStep.h"

#include "formats/TestNames.h"
#include "report/Reproduce.h"
#include "report/SummaryReport.h"
#include "report/SuspectText.h"
#include "report/Wording.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

using Action = NextStep::Action;

NextStep follow(const Suspect& suspect, const Incident& incident, const std::vector<Reproduction>& commands) {
    const SuspectSentence words = sentenceOf(suspect, incident.kind);
    NextStep step{.runs = suspect.runsWith, .runsLabel = words.runsLabel(true)};
    switch (suspect.kind) {
    case SuspectKind::EarlierTest:
        step.sentence = {{"Run just "},
                         code(words.subject),
                         {" and then "},
                         incident.test ? code(shortened(shortTestName(incident.test.text()), 200)) : Span{"the rest"},
                         {", to see what the first leaves behind."}};
        if (!commands.empty() && commands[0].runsSuspects) {
            step.action = Action::CopyCommand;
            step.command = commands[0].command;
        }
        break;
    case SuspectKind::Facet:
        step.sentence = {{"Look at what is different about "}, code(words.subject), {"."}};
        step.action = Action::ShowRuns;
        break;
    case SuspectKind::Line:
        step.sentence = {{"Find out what makes these runs print the suspect line."}};
        break;
    case SuspectKind::Onset:
        step.sentence = {{"Look at what changed just before "}, code(words.subject), {"."}};
        step.action = Action::ShowTimeline;
        break;
    }
    return step;
}

/// No shell reads the command of a trial, so a leading NAME=VALUE needs env.
std::string trialsOf(const std::string& command, const std::string& call) {
    return "flakescope-cli " + call + " -- " + (contains(before(command, " "), "=") ? "env " + command : command);
}

} // namespace

NextStep nextStepFor(const Snapshot& snapshot, const GroupTally& tally, const GroupSuspects* found) {
    const Collection& all = snapshot.collection();
    const IncidentRef example = bestExample(all, tally);
    const Incident& incident = all[example];
    const std::vector<Reproduction> commands = reproductionsOf(all, tally, found);
    if (found && !found->suspects.empty())
        return follow(found->suspects[0], incident, commands);
    NextStep step{.runs = {{example.run, incident.location()}}};
    const bool isCertain = tally.rate.hits == tally.rate.of && tally.rate.hits > 2;
    if (incident.kind == IncidentKind::Error) {
        step.sentence = {{std::string(errorSourceText(incident.errorKind)) + " Read it where it was printed."}};
    } else if (incident.kind == IncidentKind::Crash && !incident.hasFrames() && !commands.empty()) {
        step.sentence = {{"It left no stack. Run it until it strikes again, and flakescope takes one."}};
        step.action = Action::CopyCommand;
        step.command = trialsOf(commands.back().command, "repeat --stacks --until-hits 1 -o more-trials");
    } else if (snapshot.summary().count(Outcome::Passed) > 0 && !isCertain && !all[example.run].isRecorded() &&
               (!found || found->hasTooFewRuns)) {
        step.sentence = {{"See what a bad run printed that the passing runs do not."}};
        step.action = Action::DiffLog;
    } else if (!commands.empty() && !isCertain && found && !found->hasTooFewRuns) {
        step.sentence = {{"Nothing in the logs sets these runs apart. Find out what makes it strike more often."}};
        step.action = Action::CopyCommand;
        step.command = trialsOf(commands.back().command, "amplify --group " + all[tally.group].id +
                                                             (incident.kind == IncidentKind::Crash ? " --stacks" : "") +
                                                             " -o conditions");
    } else if (!commands.empty()) {
        step.sentence = {{isCertain
                              ? "It happens every time, so one run under a debugger should show it."
                              : "Run it many times, to learn how often it happens and what sets those runs apart."}};
        step.action = Action::CopyCommand;
        step.command =
            isCertain ? commands.back().command : trialsOf(commands.back().command, "repeat -n 100 -o more-trials");
    } else {
        step.sentence = {{isCertain ? "It happens every time. Read what led up to it."
                          : all[example.run].isRecorded()
                              ? "Read what led up to it, in the lines that the history has kept."
                              : "Read what led up to it. With a passing log beside it, the two can be compared."}};
    }
    return step;
}

} // namespace flakescope
