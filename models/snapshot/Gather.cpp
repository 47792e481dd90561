#include "snapshot/Gather.h"

#include "snapshot/ReportSets.h"
#include "snapshot/ReportedNames.h"
#include "text/Mask.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

/// What ties reports to a console log.
enum class Tie : uint8_t {
    Name,        ///< run-7.log and run-7.xml, or run-7/report.xml
    Beside,      ///< the same numbers in their names, or the folder has no other log
    OtherNumber, ///< the folder has no other log, but the report may be one of a series
    Below,       ///< no other log is as near above
};
constexpr std::array kWeakestFirst{Tie::Below, Tie::OtherNumber, Tie::Beside, Tie::Name};

struct Claim {
    ReportSet set;
    Tie tie;
};

struct ConsoleLog {
    size_t first;                       ///< position among the parts
    std::span<const AnalysedRun> parts; ///< several if it was split
    std::string stem;
    std::vector<Claim> claims;

    bool hasTests() const { return !parts[0].sessions.empty(); }
};

/// "run-7_2" gives "7 2 ".
std::string numbersIn(std::string_view name) {
    std::string numbers;
    while (!name.empty()) {
        if (isDigit(name[0]))
            numbers.append(takeDigits(name)) += ' ';
        else
            name.remove_prefix(1);
    }
    return numbers;
}

bool differOnlyInNumbers(std::string_view a, std::string_view b) {
    std::array<std::string, 2> buffers;
    return maskLine(a, buffers[0]) == maskLine(b, buffers[1]);
}

/// Finds a log by a key, unless several have that key.
class SoleLogs {
public:
    void add(const std::string& key, ConsoleLog& log) {
        if (const auto [known, isNew] = m_logs.try_emplace(key, &log); !isNew)
            known->second = nullptr;
    }
    bool hasAny(const std::string& key) const { return m_logs.contains(key); }
    ConsoleLog* find(const std::string& key) const { return hasAny(key) ? m_logs.at(key) : nullptr; }

private:
    std::unordered_map<std::string, ConsoleLog*> m_logs;
};

Counts countsOf(std::span<const AnalysedRun> parts, const ReportSet& set) {
    Counts counts;
    for (const size_t report : set.reports)
        counts += parts[report].counts;
    return counts;
}

/// A console and a report may disagree on what is an error and what a failure.
bool agree(const Counts& a, const Counts& b) {
    return a.passed == b.passed && a.failed + a.error == b.failed + b.error;
}

class Gatherer {
public:
    Gatherer(std::span<const AnalysedRun> parts, const std::vector<ReportSet>& sets) : m_parts(parts) {
        std::vector<bool> isSideFile(parts.size());
        for (const ReportSet& set : sets) {
            for (const size_t part : set.sideFiles)
                isSideFile[part] = true;
        }
        for (size_t i = 0; i < parts.size(); ++i) {
            if (i > 0 && !m_logs.empty() && parts[i].artifacts[0] == m_logs.back().parts[0].artifacts[0])
                m_logs.back().parts = parts.subspan(m_logs.back().first, m_logs.back().parts.size() + 1);
            else if (!parts[i].isReport() && !isSideFile[i])
                index(m_logs.emplace_back(ConsoleLog{i, parts.subspan(i, 1)}));
        }
    }

    std::vector<GatheredRun> gather(std::vector<ReportSet> sets) {
        for (ReportSet& set : sets) {
            if (const auto [log, tie] = logOf(set); log)
                log->claims.push_back({std::move(set), tie});
            else
                m_alone.push_back(std::move(set));
        }
        for (ConsoleLog& log : m_logs)
            settleClaims(log);
        const auto holdsLog = [&](std::string_view folder) { return m_byFolder.hasAny(std::string(folder)); };
        for (const ReportSet& build : joinModules(m_parts, std::move(m_alone), holdsLog))
            addRun({}, {&build, 1});
        return std::move(m_runs);
    }

private:
    void index(ConsoleLog& log) {
        const std::string place = log.parts[0].artifacts[0]->place();
        const std::string folder(folderOf(place));
        log.stem = withoutExtensions(std::string_view(place).substr(folder.size()));
        if (log.hasTests()) {
            m_byName.add(folder + log.stem, log);
            m_byNumbers.add(folder + numbersIn(log.stem), log);
            m_byFolder.add(folder, log);
        } else {
            m_quietByName.add(folder + log.stem, log);
            if (log.parts[0].outcome != Outcome::Unknown)
                m_quietByFolder.add(folder, log);
        }
    }

    /// Looks in the reports' folder and then in those above it, as far as the first that has a log with tests.
    std::pair<ConsoleLog*, Tie> logOf(const ReportSet& set) const {
        ConsoleLog* quiet = nullptr;
        for (std::string folder(folderOf(set.place));; folder = folderOf(folder.substr(0, folder.size() - 1))) {
            const std::string_view rest = std::string_view(set.place).substr(folder.size());
            const std::string stem(withoutExtensions(before(rest, "/")));
            if (ConsoleLog* const named =
                    (m_byName.hasAny(folder + stem) ? m_byName : m_quietByName).find(folder + stem))
                return {named, Tie::Name};
            if (m_byFolder.hasAny(folder))
                return logIn(folder, rest, stem);
            if (!quiet && set.isBuildFolder())
                quiet = m_quietByFolder.find(folder);
            if (folder.empty())
                return {quiet, Tie::Below};
        }
    }

    /// `rest` leads from the folder to the reports, and `stem` is its first step.
    std::pair<ConsoleLog*, Tie> logIn(const std::string& folder, std::string_view rest, std::string_view stem) const {
        const std::string numbers = numbersIn(rest);
        if (ConsoleLog* const numbered = numbers.empty() ? nullptr : m_byNumbers.find(folder + numbers))
            return {numbered, Tie::Beside};
        ConsoleLog* const only = m_byFolder.find(folder);
        if (!only || differOnlyInNumbers(only->stem, stem))
            return {};
        return {only, contains(rest, "/") ? Tie::Below : numbers.empty() ? Tie::Beside : Tie::OtherNumber};
    }

    /// The log takes all the reports that claim it, or else those with the stronger ties.
    void settleClaims(ConsoleLog& log) {
        for (const Tie weakest : kWeakestFirst) {
            if (log.claims.empty())
                return;
            if (std::ranges::find(log.claims, weakest, &Claim::tie) == log.claims.end())
                continue;
            std::vector<ReportSet> sets;
            std::ranges::transform(log.claims, std::back_inserter(sets), &Claim::set);
            if (fit(log, sets))
                return log.parts.size() == 1 ? addRun({log.first}, sets) : addToSessions(log, sets);
            for (const Claim& claim : log.claims) {
                if (claim.tie == weakest)
                    m_alone.push_back(claim.set);
            }
            std::erase_if(log.claims, [&](const Claim& claim) { return claim.tie == weakest; });
        }
    }

    /// Whether the log can tell of all the tests in the reports. `sets` are those of its claims.
    bool fit(const ConsoleLog& log, std::span<const ReportSet> sets) const {
        Counts logged;
        for (const AnalysedRun& part : log.parts)
            logged += part.counts;
        Counts reported;
        for (const ReportSet& set : sets)
            reported += countsOf(m_parts, set);
        const bool namesPasses = std::ranges::all_of(log.parts, &Run::logNamesPasses);
        const bool isNamedAlike = std::ranges::count(log.claims, Tie::Name, &Claim::tie) == std::ssize(log.claims);
        const auto mayBeSameTests = [&] {
            return (isNamedAlike || !namesPasses || shareATest(log, sets)) && !failsWhatPassed(log, sets);
        };
        if (log.hasTests() && agree(logged, reported))
            return mayBeSameTests();
        if (areRepetitions(m_parts, sets) || std::ranges::count(log.claims, Tie::OtherNumber, &Claim::tie) > 0)
            return false;
        if (!log.hasTests() || log.parts.back().exclusion == Exclusion::BeingWritten)
            return true;
        const bool hidesTotals = logged.passed == 0 && !namesPasses;
        const bool showsTrouble = std::ranges::any_of(log.parts, isTrouble, &Run::outcome);
        return (reported.passed <= logged.passed || hidesTotals) &&
               (reported.failed + reported.error == 0 || showsTrouble) && mayBeSameTests();
    }

    bool shareATest(const ConsoleLog& log, std::span<const ReportSet> sets) const {
        ReportedNames names;
        for (const AnalysedRun& part : log.parts)
            names.addLog(part);
        const auto isLogged = [&](const TestResult& result) { return names.inLogs(result.test).has_value(); };
        return std::ranges::any_of(sets, [&](const ReportSet& set) {
            return std::ranges::any_of(
                set.reports, [&](size_t report) { return std::ranges::any_of(m_parts[report].results, isLogged); });
        });
    }

    /// Whether the reports fail a test that only ever passed in the log.
    bool failsWhatPassed(const ConsoleLog& log, std::span<const ReportSet> sets) const {
        ReportedNames names;
        std::unordered_map<uint32_t, bool> onlyPassed; // by test
        for (const AnalysedRun& part : log.parts) {
            names.addLog(part);
            for (const TestResult& result : part.results)
                onlyPassed.try_emplace(result.test.index(), true).first->second &= result.status == Status::Passed;
        }
        const auto contradicts = [&](const Incident& failure) {
            const std::optional<TestName> logged =
                failure.test && !failure.retried ? names.inLogs(failure.test) : std::nullopt;
            return logged && onlyPassed[logged->index()];
        };
        return std::ranges::any_of(sets, [&](const ReportSet& set) {
            return std::ranges::any_of(set.reports, [&](size_t report) {
                return std::ranges::any_of(m_parts[report].incidents, contradicts);
            });
        });
    }

    /// A set joins a session of a split log only where their counts leave no choice.
    void addToSessions(const ConsoleLog& log, std::span<const ReportSet> sets) {
        using Key = std::pair<uint32_t, uint32_t>;
        const auto keyOf = [](const Counts& counts) { return Key(counts.passed, counts.failed + counts.error); };
        std::map<Key, std::vector<size_t>> sessions;
        for (size_t i = 0; i < log.parts.size(); ++i)
            sessions[keyOf(log.parts[i].counts)].push_back(log.first + i);
        std::map<Key, int> rivals;
        for (const ReportSet& set : sets)
            ++rivals[keyOf(countsOf(m_parts, set))];
        for (const ReportSet& set : sets) {
            const Key key = keyOf(countsOf(m_parts, set));
            const bool isClear = rivals[key] == 1 && sessions[key].size() == 1;
            addRun(isClear ? sessions[key] : std::vector<size_t>(), {&set, 1});
            m_runs.back().isRepeated = !isClear;
        }
    }

    void addRun(std::vector<size_t> parts, std::span<const ReportSet> sets) {
        for (const ReportSet& set : sets)
            parts.insert(parts.end(), set.reports.begin(), set.reports.end());
        for (const ReportSet& set : sets)
            parts.insert(parts.end(), set.sideFiles.begin(), set.sideFiles.end());
        m_runs.push_back({std::move(parts)});
    }

    std::span<const AnalysedRun> m_parts;
    std::deque<ConsoleLog> m_logs;
    SoleLogs m_byName; ///< these three have the logs with tests
    SoleLogs m_byNumbers;
    SoleLogs m_byFolder;
    SoleLogs m_quietByName;   ///< the logs without tests
    SoleLogs m_quietByFolder; ///< those of them that have an outcome
    std::vector<ReportSet> m_alone;
    std::vector<GatheredRun> m_runs;
};

} // namespace

std::vector<GatheredRun> gather(std::span<const AnalysedRun> parts) {
    std::vector<ReportSet> sets = findReportSets(parts);
    if (sets.empty())
        return {};
    Gatherer gatherer(parts, sets);
    return gatherer.gather(std::move(sets));
}

} // namespace flakescope
