#include "report/SuspectText.h"

#include "formats/TestNames.h"
#include "text/Gist.h"
#include "text/Strings.h"

#include <fmt/core.h>

namespace flakescope {
namespace {

/// `which` is empty, or a word and a space: "16 of the other 92".
std::string share(const Rate& rate, std::string_view which = {}) {
    if (rate.hits == rate.of && rate.of > 2)
        return fmt::format("all {}{}{}", which.empty() ? "" : "the ", which, withCommas(rate.of));
    return fmt::format("{} of the {}{}", rate.hits == 0 ? "none" : withCommas(rate.hits), which, withCommas(rate.of));
}

std::string subjectOf(const Suspect& suspect) {
    if (suspect.kind == SuspectKind::Line)
        return shortenedAtWord(withoutMasks(suspect.value), 200);
    return shortened(suspect.kind == SuspectKind::EarlierTest ? shortTestName(suspect.value) : suspect.value, 200);
}

} // namespace

SuspectSentence sentenceOf(const Suspect& suspect, IncidentKind kind) {
    SuspectSentence sentence{kind == IncidentKind::Crash     ? "Crashed"
                             : kind == IncidentKind::Hang    ? "Hung"
                             : kind == IncidentKind::Finding ? "Was reported"
                                                             : "Failed",
                             share(suspect.with) + " runs",
                             {},
                             subjectOf(suspect),
                             {},
                             share(suspect.without, "other ")};
    switch (suspect.kind) {
    case SuspectKind::Facet:
        sentence.lead = "with";
        break;
    case SuspectKind::EarlierTest:
        sentence.lead = "in which";
        sentence.tail = " came first";
        break;
    case SuspectKind::Line:
        sentence.lead = "that first printed";
        break;
    case SuspectKind::Onset:
        sentence.lead = "from";
        sentence.tail = " on";
        sentence.without = share(suspect.without) + " before";
        break;
    }
    return sentence;
}

Text SuspectSentence::text() const {
    return {
        {fmt::format("{} in {} {} ", verb, with, lead)}, code(subject), {fmt::format("{}, and in {}.", tail, without)}};
}

std::string SuspectSentence::runsLabel(bool having) const {
    return fmt::format("{}{} {}{}", having ? "" : "other than those ", lead, subject, tail);
}

std::vector<std::string> remarksOn(const GroupSuspects& found, const GroupTally& tally) {
    std::vector<std::string> remarks = found.caveats;
    if (!found.suspects.empty() && found.suspects[0].with.of + found.suspects[0].without.of != tally.rate.of)
        remarks.insert(remarks.begin(), "Runs that ended earlier for another reason are not compared.");
    return remarks;
}

std::string nothingStandsOut(const GroupSuspects& found, const GroupTally& tally) {
    if (tally.rate.hits == tally.rate.of && tally.rate.hits > 1)
        return "Nothing stands out: it occurred in every run, so there are none to compare with.";
    if (found.hasTooFewRuns)
        return fmt::format("Nothing stands out, but there are too few runs to tell: it occurred in {}.",
                           countText(tally.rate));
    return found.caveats.empty() ? "Nothing stands out: no earlier test, log line, facet or time sets these runs apart."
                                 : "Nothing stands out in what could be searched.";
}

std::string briefly(const GroupSuspects& found) {
    if (found.suspects.empty())
        return found.hasTooFewRuns ? "too few runs to name a suspect" : "nothing stands out";
    const Suspect& top = found.suspects[0];
    const std::string subject = subjectOf(top);
    switch (top.kind) {
    case SuspectKind::EarlierTest:
        return "suspect: " + subject + " came first";
    case SuspectKind::Line:
        return "suspect: the line “" + subject + "”";
    case SuspectKind::Onset:
        return "suspect: it began with " + subject;
    default:
        return "suspect: " + subject;
    }
}

} // namespace flakescope
