#include "views/charts/TestPick.h"

#include "formats/TestNames.h"

#include <algorithm>

namespace flakescope {

std::vector<std::pair<Status, uint32_t>> partsOf(const TestTally& test) {
    return {{Status::Crashed, test.crashed}, {Status::Failed, test.failed}, {Status::Error, test.errored}};
}

Pick pickTest(const Snapshot& snapshot, std::span<const RunId> runs, const TestRows& tests, size_t row) {
    const std::vector<Attempt> attempts = attemptsAt(snapshot.collection().runs, runs, tests, row);
    const bool wentWrong = std::ranges::any_of(attempts, isBad, &Attempt::status);
    const std::string name(shortTestName(tests.rows[row].name));
    Pick pick{.label = wentWrong ? "in which " + name + " crashed or failed" : "that reached " + name};
    for (const Attempt& attempt : attempts) {
        if (!wentWrong || isBad(attempt.status))
            pick.runs.push_back({attempt.run, attempt.at});
    }
    return pick;
}

} // namespace flakescope
