#include "tests/fuzz/OtherInput.h"

#include "experiments/ExperimentFolder.h"
#include "experiments/TrialReader.h"
#include "experiments/amplify/Conditions.h"
#include "experiments/shrink/SelectionFiles.h"
#include "formats/commands/ShellWords.h"
#include "report/Csv.h"
#include "report/JsonReport.h"
#include "report/html/Reports.h"
#include "snapshot/FilterQuery.h"
#include "snapshot/Load.h"
#include "snapshot/Record.h"
#include "tests/fuzz/Exercise.h"
#include "text/Pattern.h"
#include "text/Strings.h"
#include "trends/Since.h"
#include "trends/Trends.h"
#include "trials/TrialError.h"
#include "trials/TrialFolder.h"
#include "trials/slurm/SlurmJobs.h"
#include "trials/slurm/TaskFiles.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cstdlib>
#include <fstream>

namespace flakescope::test {
namespace {

namespace fs = std::filesystem;

/// A folder with the logs of six days and a history of them, which is removed when the process ends.
class Scratch {
public:
    Scratch() : m_folder(fs::temp_directory_path() / "flakescope-fuzz-XXXXXX") {
        require(::mkdtemp(m_folder.data()) != nullptr, "there is no scratch folder");
        for (int day = 1; day <= 6; ++day)
            write(fmt::format("logs/{}/2031-05-0{}.log", day % 2 == 0 ? "mac" : "linux", day),
                  fmt::format("{}day {}\n", kSomeLog, day));
        logs = load({path("logs")}, {.jobs = 1});
        record(path("whole.flakescope"), *logs, logs->inOrder, {.jobs = 1});
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(m_folder, ignored);
    }

    std::string path(const std::string& name) const { return m_folder + '/' + name; }
    std::string write(const std::string& name, std::string_view bytes) const {
        fs::create_directories(fs::path(path(name)).parent_path());
        std::ofstream(path(name), std::ios::binary) << bytes;
        return path(name);
    }

    std::shared_ptr<const Collection> logs;

private:
    std::string m_folder;
};

const Scratch& scratch() {
    static const Scratch folder;
    return folder;
}

template <typename Read>
bool isAccepted(const Read& read) {
    try {
        read();
        return true;
    } catch (const TrialError&) {
        return false;
    }
}

bool readPackedResults(std::string_view bytes) {
    NamePool pool;
    const auto names = std::make_shared<const PackedResults::Names>(
        PackedResults::Names{pool.intern("a.One"), pool.intern("a.Two"), pool.intern("a.Three")});
    const std::optional<PackedResults> packed = PackedResults::read(bytes, names, 2);
    if (!packed)
        return false;
    std::vector<TestResult> results;
    std::vector<uint32_t> numbers;
    for (size_t row = 0; row < packed->size(); ++row) {
        results.push_back((*packed)[row]);
        numbers.push_back(static_cast<uint32_t>(std::ranges::find(*names, results.back().test) - names->begin()));
    }
    const std::optional<PackedResults> again = PackedResults::read(PackedResults::pack(results, numbers), names, 2);
    require(again && again->size() == results.size(), "results that were read cannot be packed again");
    return true;
}

/// Sets whole columns. A value is NULL, a number, or else text.
void damageHistory(const std::string& file, std::string_view edits) {
    static const Pattern kEdit(R"(^([a-z_]+)\.([a-z_]+)=(.*)$)");
    sqlite3* database = nullptr;
    sqlite3_open(file.c_str(), &database);
    sqlite3_exec(database, "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF", nullptr, nullptr, nullptr);
    for (const std::string_view line : split(edits, '\n')) {
        const Match edit = kEdit.match(line);
        if (!edit)
            continue;
        const std::string sql = fmt::format("UPDATE OR IGNORE {} SET {} = ?", edit[1], edit[2]);
        const std::string value(edit[3]);
        sqlite3_stmt* update = nullptr;
        if (sqlite3_prepare_v2(database, sql.c_str(), -1, &update, nullptr) != SQLITE_OK)
            continue;
        if (const std::optional<int64_t> number = toNumber(value))
            sqlite3_bind_int64(update, 1, *number);
        else if (value != "NULL")
            sqlite3_bind_text(update, 1, value.data(), static_cast<int>(value.size()), nullptr);
        sqlite3_step(update);
        sqlite3_finalize(update);
    }
    sqlite3_close(database);
}

bool readDamagedHistory(std::string_view edits) {
    const std::string file = scratch().path("damaged.flakescope");
    fs::copy_file(scratch().path("whole.flakescope"), file, fs::copy_options::overwrite_existing);
    damageHistory(file, edits);
    const Snapshot snapshot(load({file}, {.jobs = 1}));
    if (snapshot.runs().empty()) {
        require(!snapshot.collection().problems.empty(), "a history was refused without a word");
        return false;
    }
    const Suspects suspects = findSuspects(snapshot, 1);
    const std::shared_ptr<const Trends> trends = findTrends(snapshot);
    const SummaryInput input{.snapshot = snapshot, .suspects = &suspects, .trends = trends.get()};
    summaryJson(input);
    summaryHtml(input);
    summaryCsv(input, CsvTable::Runs);
    return true;
}

bool readState(std::string_view bytes) {
    const std::string folder = scratch().path("trials");
    const std::string selection = SelectionFiles::nameOf({0, 2});
    for (const std::string& name :
         std::vector<std::string>{"experiment.json", "task.ticket", "task.receipt", "selections/" + selection})
        scratch().write("trials/.flakescope/" + name, bytes);
    const TaskFiles task(stateFolder(folder) / "task");
    const std::string log = scratch().write("trials/trial-0001.log", bytes);
    return std::max({TrialReader::readEnding(log).kind != TrialEnding::Kind::Interrupted,
                     isAccepted([&] { checkFolder(folder, {"amplify", "--", "true"}); }),
                     SelectionFiles(folder).read(selection).has_value(), isAccepted([&] { task.takeTicket(); }),
                     task.readReceipt().has_value()});
}

bool readTyped(std::string_view typed) {
    const Collection& logs = *scratch().logs;
    const FilterQuery query(logs, typed);
    const bool admitsAny = std::ranges::any_of(logs.inOrder, [&](RunId run) { return query.admits(logs, run); });
    if (!admitsAny)
        whyNothingMatches(logs, {.text = std::string(typed)});
    completeFilter(logs, typed);
    parseShellCommand(typed);
    isAccepted([&] { sbatchOptionsFrom(std::string(typed)); });
    const bool areConditions = isAccepted([&] { Conditions::parse(typed); });
    if (areConditions)
        require(Conditions::parse(Conditions::parse(typed).name()) == Conditions::parse(typed),
                "conditions differ from what their name says");
    return parseSince(typed, Time()) || admitsAny || areConditions;
}

} // namespace

std::optional<bool> exerciseOtherInput(std::string_view bytes) {
    if (skipPrefix(bytes, "--- packed results\n"))
        return readPackedResults(bytes);
    if (skipPrefix(bytes, "--- history\n"))
        return readDamagedHistory(bytes);
    if (skipPrefix(bytes, "--- state\n"))
        return readState(bytes);
    if (skipPrefix(bytes, "--- typed\n"))
        return readTyped(bytes);
    return std::nullopt;
}

} // namespace flakescope::test
