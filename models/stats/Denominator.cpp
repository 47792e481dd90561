#include "stats/Denominator.h"

#include "text/Mask.h"
#include "text/Strings.h"

#include <algorithm>
#include <unordered_map>

namespace flakescope {
namespace {

std::string_view folderOf(std::string_view path) {
    return path.substr(0, path.size() - baseName(path).size());
}

bool isXml(const AnalysedRun& run) {
    return run.sessions.size() == 1 && run.sessions[0].isReportFile;
}

/// A plain program prints nothing when all goes well, so its silent logs are its passes. Build logs can be a series
/// too, but then the tests are in other logs.
void leaveOutSilentLogs(std::span<AnalysedRun> runs) {
    struct Series {
        size_t size = 0;
        bool showsTrials = false;
    };
    std::unordered_map<std::string, Series> all;
    std::vector<const Series*> seriesOf;
    std::string buffer;
    for (const AnalysedRun& run : runs) {
        Series& series = all[std::string(maskLine(run.path, buffer))];
        ++series.size;
        series.showsTrials = series.showsTrials || !run.sessions.empty() || run.outcome <= Outcome::TimedOut;
        seriesOf.push_back(&series);
    }
    const bool hasRunners = std::ranges::any_of(runs, [](const AnalysedRun& run) { return !run.sessions.empty(); });
    for (size_t i = 0; i < runs.size(); ++i) {
        const bool isTrial = seriesOf[i]->size > 1 && (seriesOf[i]->showsTrials || !hasRunners);
        if (runs[i].outcome == Outcome::Unknown && runs[i].incidents.empty() && !isTrial)
            runs[i].exclusion = Exclusion::NoResult;
    }
}

std::string digitsOf(std::string_view name) {
    std::string digits;
    std::ranges::copy_if(name, std::back_inserter(digits), isDigit);
    return digits;
}

void leaveOutDoubledXml(std::span<AnalysedRun> runs) {
    std::unordered_map<std::string_view, std::vector<const AnalysedRun*>> byFolder;
    std::unordered_map<std::string, const AnalysedRun*> byName;
    const auto numberKey = [](const AnalysedRun& run) {
        return std::string(folderOf(run.path)) + '\n' + digitsOf(baseName(run.path));
    };
    for (const AnalysedRun& run : runs) {
        if (isXml(run) || run.sessions.empty())
            continue;
        byFolder[folderOf(run.path)].push_back(&run);
        byName.emplace(withoutExtensions(run.path), &run);
        byName.emplace(numberKey(run), &run);
    }
    for (AnalysedRun& xml : runs) {
        if (!isXml(xml) || !xml.isCounted())
            continue;
        std::vector<const AnalysedRun*> candidates;
        for (const std::string& key : {std::string(withoutExtensions(xml.path)), numberKey(xml)}) {
            if (byName.contains(key) && (!key.ends_with('\n') || byFolder[folderOf(xml.path)].size() == 1))
                candidates.push_back(byName[key]);
        }
        // job-7/console.log and job-7/target/surefire-reports/TEST-a.xml
        std::string_view folder = folderOf(xml.path);
        while (!byFolder.contains(folder) && skipSuffix(folder, "/"))
            folder = folderOf(folder);
        if (const auto near = byFolder.find(folder);
            near != byFolder.end() && near->second.size() == 1 &&
            (folder != folderOf(xml.path) || near->second[0]->counts == xml.counts))
            candidates.push_back(near->second[0]);
        const auto console = std::ranges::find_if(candidates, [&](const AnalysedRun* run) {
            const bool hidesTotals = run->counts.passed == 0 && !run->sessions[0].namesPasses; // Gradle
            return (xml.counts.passed <= run->counts.passed || hidesTotals) &&
                   (xml.outcome != Outcome::Failed || run->outcome <= Outcome::Failed);
        });
        if (console != candidates.end())
            xml.exclusion = Exclusion::Repeated;
    }
}

} // namespace

void decideWhatCounts(std::span<AnalysedRun> runs) {
    for (AnalysedRun& run : runs) {
        if (run.exclusion != Exclusion::BeingWritten)
            run.exclusion = run.isCutShort ? std::optional(Exclusion::CutShort) : std::nullopt;
    }
    leaveOutSilentLogs(runs);
    if (std::ranges::any_of(runs, isXml))
        leaveOutDoubledXml(runs);
}

} // namespace flakescope
