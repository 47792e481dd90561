#include "experiments/Conductor.h"

#include "experiments/ExperimentFolder.h"
#include "report/JsonValues.h"
#include "text/Strings.h"
#include "trials/TrialError.h"

#include <fmt/core.h>

namespace flakescope {

Conductor::Conductor(ExperimentPlan plan)
    : m_plan(std::move(plan)), m_reader(m_plan.place.folder), m_bugs(m_reader.rules()) {
    checkFolder(m_plan.place.folder, m_plan.identity);
}

std::optional<int> Conductor::run(Experiment& experiment, const std::function<void(const Progress&)>& onProgress) {
    TrialFolder folder(m_plan.place.folder);
    const Descriptor lock = claimFolder(m_plan.place.folder, m_plan.identity);
    for (const std::string& log : folder.earlierLogs())
        teach(experiment, log);
    m_lostInARow = 0;
    const std::unique_ptr<TrialHost> host = hostFor(m_plan.place);
    auto nextWord = std::chrono::steady_clock::now();
    do {
        try {
            for (const auto& [log, ending] : host->running() > 0 ? host->advance() : std::vector<EndedTrial>()) {
                if (const auto preparation = m_preparations.extract(log))
                    experiment.prepared(preparation.mapped(), ending);
                else
                    teach(experiment, log);
            }
            startTrials(experiment, *host, folder);
        } catch (const TrialError& error) {
            host->fail(error.what());
        }
        if (const auto now = std::chrono::steady_clock::now();
            onProgress && (now >= nextWord || host->running() == 0)) {
            onProgress(progressOf(experiment));
            nextWord = now + Duration(200);
        }
    } while (host->running() > 0);
    if (const std::optional<std::string> error = host->error())
        throw TrialError(*error + (m_runs == 0 ? "" : "; kept " + counted(m_runs, "finished trial")));
    return host->stopSignal();
}

void Conductor::startTrials(Experiment& experiment, TrialHost& host, TrialFolder& folder) {
    if (!host.isStopping() && m_lostInARow >= 20 + 3 * m_plan.place.jobs)
        throw TrialError(fmt::format("the last {} trials were all interrupted", m_lostInARow));
    while (!host.isStopping() && host.running() < m_plan.place.jobs &&
           m_runs + host.running() - m_preparations.size() < m_plan.maxRuns) {
        const std::optional<NextTrial> next = experiment.next();
        if (!next)
            return;
        const bool isTrial = next->preparation.empty();
        TrialLog log = isTrial ? folder.newLog() : logAt(stateFolder(m_plan.place.folder) / next->preparation);
        const std::string path = log.path();
        const size_t before = host.running();
        host.start(std::move(log), next->spec);
        if (!isTrial && host.running() > before)
            m_preparations[path] = next->preparation;
    }
}

void Conductor::teach(Experiment& experiment, const std::string& log) {
    TrialResult result{log, TrialReader::readEnding(log), m_reader.read(log)};
    // Even if it had crashed by then: to keep only the hits among such trials would raise the rate.
    result.isLost = result.ending.kind == TrialEnding::Kind::Interrupted || result.run.isCutShort;
    if (!result.isLost) {
        result.bugs = m_bugs.of(result.run);
        ++m_runs;
        m_spent += result.ending.duration;
    }
    m_lostInARow = result.isLost ? m_lostInARow + 1 : 0;
    experiment.learn(result);
}

Progress Conductor::progressOf(const Experiment& experiment) const {
    Progress progress = experiment.progress();
    const double most = m_plan.maxRuns - std::min(m_runs, m_plan.maxRuns);
    progress.runs = m_runs;
    progress.runsLeft = std::min(progress.runsLeft.value_or(most), most);
    if (m_runs > 0)
        progress.timeLeft = progress.otherTimeLeft + timeFor(*progress.runsLeft, m_plan.place.jobs, m_spent / m_runs);
    return progress;
}

Document Conductor::documentOf(const Experiment& experiment) const {
    Document document = experiment.document();
    Text note;
    if (const std::optional<BugId> bug = experiment.bug()) {
        const std::string id = m_bugs.idOf(*bug);
        note = {{"A hit was "}, code(m_bugs.titleOf(*bug)), {id.empty() ? ". " : " (group " + id + "). "}};
    }
    note.insert(note.end(),
                {{"The logs of its " + counted(m_runs, "trial") + " are in "}, code(m_plan.place.folder), {"."}});
    document.blocks.emplace_back(Paragraph{std::move(note), true});
    return document;
}

std::string Conductor::jsonOf(const Experiment& experiment) const {
    const std::optional<BugId> bug = experiment.bug();
    JsonPage json;
    json.add("runs", m_runs);
    json.add("group", textOrNull(bug ? m_bugs.idOf(*bug) : ""));
    json.add("title", textOrNull(bug ? m_bugs.titleOf(*bug) : ""));
    experiment.addTo(json);
    return json.finish();
}

} // namespace flakescope
