#include "experiments/shrink/Shrinking.h"

#include "experiments/TrialReader.h"
#include "text/Strings.h"
#include "trials/TrialError.h"
#include "trials/TrialFolder.h"

#include <fmt/core.h>

namespace flakescope {
namespace {

constexpr std::string_view kSelectionFacet = "selection";
constexpr std::string_view kCountFacet = "earlier_tests";
constexpr std::string_view kListingLog = "listing.log";
/// Trials in a row that do not get to the victim: before any has, and later.
constexpr unsigned kMostFalseStarts = 5;
constexpr unsigned kMostWithoutVictim = 50;

} // namespace

Shrinking::Shrinking(ShrinkPlan plan, BadLog bad, std::vector<std::string> suspects, Bugs& bugs)
    : m_plan(std::move(plan)), m_bad(std::move(bad)), m_bug(bugs.of(m_bad.run).at(0)), m_suspects(std::move(suspects)),
      m_files(m_plan.folder) {
    if (!m_bad.tests.empty())
        begin(m_bad.tests);
}

void Shrinking::begin(std::vector<std::string> tests) {
    m_bad.victim = tests.back();
    tests.pop_back();
    for (std::string& test : tests) {
        if (m_positions.emplace(test, m_earlier.size()).second)
            m_earlier.push_back(std::move(test));
    }
    m_seen.resize(m_earlier.size());
    TestSet suspects;
    for (uint32_t test = 0; test < m_earlier.size(); ++test) {
        if (std::ranges::count(m_suspects, m_earlier[test]) > 0)
            suspects.push_back(test);
    }
    m_suspects = namesOf(suspects);
    m_search.emplace(m_earlier.size(), std::move(suspects));
}

void Shrinking::readListing() {
    const std::string log = stateFolder(m_plan.folder) / kListingLog;
    const Run run = TrialReader(m_plan.folder).read(log);
    std::vector<std::string> tests = m_bad.selector->listedUpTo(LogLines(log).of(run), m_bad.victim);
    if (tests.empty())
        throw TrialError(fmt::format("{} does not name the tests before {}, and the command did not list it; see {}",
                                     m_bad.place, m_bad.victim, log));
    begin(std::move(tests));
}

void Shrinking::prepared(const std::string& /*preparation*/, const TrialEnding& ending) {
    m_isListing = false;
    if (ending.kind != TrialEnding::Kind::Interrupted)
        readListing();
}

std::vector<std::string> Shrinking::namesOf(const TestSet& tests) const {
    std::vector<std::string> names(tests.size());
    std::ranges::transform(tests, names.begin(), [this](uint32_t test) { return m_earlier[test]; });
    return names;
}

ShellCommand Shrinking::commandFor(const TestSet& tests) const {
    std::vector<std::string> names = namesOf(tests);
    names.push_back(m_bad.victim);
    std::optional<Selection> selection = m_bad.selector->select(names, m_files.pathForRunner(tests));
    if (!selection)
        throw TrialError(fmt::format("the runner cannot be given {} by name; start from a log with fewer",
                                     counted(names.size(), "test")));
    if (!selection->fileText.empty())
        m_files.saveForRunner(tests, selection->fileText);
    return std::move(selection->command);
}

TrialSpec Shrinking::specFor(const ShellCommand& command) const {
    TrialSpec spec = m_plan.trial;
    spec.command.clear();
    std::ranges::transform(command.words, std::back_inserter(spec.command), &ShellWord::text);
    return spec;
}

std::optional<NextTrial> Shrinking::next() {
    m_hasBegun = true;
    if (!m_search) {
        if (std::exchange(m_isListing, true))
            return std::nullopt;
        return NextTrial{specFor(m_bad.selector->listing()), std::string(kListingLog)};
    }
    if (m_withoutVictimInARow >= kMostWithoutVictim ||
        (m_started >= m_plan.patience && m_search->state() == TestSearch::State::Reproducing))
        return std::nullopt;
    const std::optional<TestSet> tests = m_search->next();
    if (!tests)
        return std::nullopt;
    TrialSpec spec = specFor(commandFor(*tests));
    m_files.save(*tests);
    spec.facets.emplace_back(kSelectionFacet, SelectionFiles::nameOf(*tests));
    spec.facets.emplace_back(kCountFacet, std::to_string(tests->size()));
    m_search->start(*tests);
    ++m_started;
    return NextTrial{std::move(spec), {}};
}

void Shrinking::learn(const TrialResult& result) {
    const std::optional<TestSet> asked = m_files.read(result.facet(kSelectionFacet));
    if (result.isLost) {
        if (m_hasBegun && asked)
            m_search->forget(*asked);
        m_started -= m_hasBegun ? 1 : 0;
        return;
    }
    if (!m_search)
        readListing();
    if (!asked || (!asked->empty() && asked->back() >= m_earlier.size()))
        throw TrialError(result.log + " names no selection of tests that " + stateFolder(m_plan.folder).string() +
                         " has");
    m_started += m_hasBegun ? 0 : 1;
    std::optional<Attempt> attempt = attemptOf(result, *asked);
    m_hasReachedVictim = m_hasReachedVictim || attempt;
    m_withoutVictim += attempt ? 0 : 1;
    m_withoutVictimInARow = attempt || !m_hasBegun ? 0 : m_withoutVictimInARow + 1;
    m_outlook.reset();
    m_search->learn(*asked, std::move(attempt));
    if (!m_hasReachedVictim && m_withoutVictimInARow >= kMostFalseStarts)
        throw TrialError(fmt::format("the command did not run {} in {}; see {}", m_bad.victim,
                                     counted(m_withoutVictimInARow, "trial"), result.log));
}

/// Where only one of two deaths has a stack, their groups cannot be the same.
bool Shrinking::isTheBug(const Incident& incident, BugId bug) const {
    const Incident& wanted = m_bad.run.incidents[0];
    const bool isDeath = wanted.kind == IncidentKind::Crash || wanted.kind == IncidentKind::Hang;
    return bug == m_bug || (isDeath && incident.kind == wanted.kind && incident.hasFrames() != wanted.hasFrames() &&
                            (incident.signal == wanted.signal || !incident.signal || !wanted.signal));
}

std::optional<Attempt> Shrinking::attemptOf(const TrialResult& result, const TestSet& asked) {
    const TestSelector& selector = *m_bad.selector;
    const LogLines lines(result.log);
    const TestLog log = lines.of(result.run);
    const Incident* own = nullptr;
    bool isHit = false;
    for (size_t at = 0; at < result.run.incidents.size() && !isHit; ++at) {
        const Incident& incident = result.run.incidents[at];
        if (selector.isSameTest(selector.testOf(log, incident), m_bad.victim)) {
            own = &incident;
            isHit = isTheBug(incident, result.bugs[at]);
        }
    }
    const std::vector<std::string> names = selector.testsUpTo(log, m_bad.victim, own);
    if (names.empty())
        return std::nullopt;
    m_otherTroubles += own && !isHit ? 1 : 0;

    std::vector<bool> hasRun(m_earlier.size());
    for (const std::string& name : names) {
        if (const auto found = m_positions.find(name); found != m_positions.end())
            hasRun[found->second] = true;
    }
    for (const uint32_t test : asked)
        m_seen[test] = std::max(m_seen[test], hasRun[test] ? Seen::Ran : Seen::Missing);
    Attempt attempt{.isHit = isHit};
    for (uint32_t test = 0; test < hasRun.size(); ++test) {
        if (hasRun[test] && (!selector.addsFixtures() || std::ranges::binary_search(asked, test)))
            attempt.tests.push_back(test);
    }
    constexpr size_t kMostFixtures = 10;
    if (asked.empty() && !hasRun.empty() && std::ranges::count(hasRun, false) == 0 &&
        (!selector.addsFixtures() || hasRun.size() > kMostFixtures))
        throw TrialError("the command ran all tests when it was asked for one, so it does not pass its arguments on to "
                         "the runner; see " +
                         result.log);
    return attempt;
}

ShrinkResult Shrinking::result() const {
    ShrinkResult result{.victim = m_bad.victim,
                        .earlierTests = m_earlier.size(),
                        .withoutVictim = m_withoutVictim,
                        .otherTroubles = m_otherTroubles};
    if (!m_search)
        return result;
    result.suspects = m_suspects;
    const std::optional<TestSet> shortest = m_search->shortest();
    if (shortest) {
        result.shortest = namesOf(*shortest);
        result.command = commandFor(*shortest).spelling();
    }
    result.rate = m_search->rateWith(shortest.value_or(m_search->all()));
    result.alone = m_search->rateAlone();
    result.mayHaveLeftovers = m_search->hasStuck();
    for (size_t test = 0; test < m_seen.size(); ++test) {
        if (m_seen[test] == Seen::Missing)
            result.neverRan.push_back(m_earlier[test]);
    }
    const TestSearch::State state = m_search->state();
    result.verdict = state == TestSearch::State::Found   ? ShrinkResult::Verdict::Found
                     : state == TestSearch::State::Alone ? ShrinkResult::Verdict::Alone
                     : !shortest && result.rate.of > 0   ? ShrinkResult::Verdict::NotReproduced
                                                         : ShrinkResult::Verdict::Inconclusive;
    return result;
}

Progress Shrinking::progress() const {
    if (!m_search)
        return {.stage = "listing the tests"};
    if (!m_outlook)
        m_outlook = m_search->outlook(10);
    const TestSearch::Outlook& outlook = *m_outlook;
    Progress progress{.caption = "Probability of being needed", .runsLeft = outlook.trialsLeft};
    for (const auto& [test, probability] : outlook.likeliest)
        progress.bars.push_back({shortened(printable(m_earlier[test]), 100), probability, m_search->rateWith({test})});
    const std::optional<TestSet> shortest = m_search->shortest();
    progress.stage = !shortest ? "waiting for a hit" : "it shows after " + counted(shortest->size(), "test");
    return progress;
}

} // namespace flakescope
