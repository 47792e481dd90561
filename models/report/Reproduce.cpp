#include "report/Reproduce.h"

#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

using Words = std::vector<std::string>;

const Pattern kAssignment(R"(^[A-Za-z_]\w*=)");
const Pattern kPytest(R"((^|/)py\.?test(-3)?$)");

std::string quoted(const Words& words) {
    Words parts;
    bool isEnvironment = true;
    for (const std::string& word : words) {
        isEnvironment = isEnvironment && kAssignment.matches(word);
        parts.push_back(isEnvironment ? std::string(before(word, "=")) + '=' + shellQuoted(after(word, "="))
                                      : shellQuoted(word));
    }
    return join(parts, " ");
}

bool has(const Words& words, std::string_view prefix) {
    return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(prefix); });
}

bool wasReadAs(const AnalysedRun& run, std::string_view format) {
    return std::ranges::find(run.formats, format) != run.formats.end();
}

/// A wrapper such as make would not pass a runner's options on.
bool startsRunner(const Words& words, const AnalysedRun& run) {
    const auto program =
        std::ranges::find_if_not(words, [](const std::string& word) { return kAssignment.matches(word); });
    if (program == words.end())
        return false;
    if (wasReadAs(run, "pytest"))
        return std::ranges::any_of(words, [](const std::string& word) { return kPytest.matches(word); });
    return has(words, "--gtest_") ||
           (contains(*program, "/") && !program->ends_with(".sh") && !wasReadAs(run, "CTest"));
}

Words withSeed(Words words, const AnalysedRun& run) {
    const std::string seed(run.facet("seed"));
    if (seed.empty() ||
        std::ranges::any_of(words, [&](const std::string& word) { return word.ends_with('=' + seed) || word == seed; }))
        return words;
    if (wasReadAs(run, "pytest-randomly") && startsRunner(words, run))
        words.push_back("--randomly-seed=" + seed);
    else if (wasReadAs(run, "pytest-random-order") && startsRunner(words, run))
        words.push_back("--random-order-seed=" + seed);
    else if (wasReadAs(run, "GoogleTest") && startsRunner(words, run) && has(words, "--gtest_shuffle"))
        words.push_back("--gtest_random_seed=" + seed);
    else if (const auto shuffle = std::ranges::find(words, "-shuffle=on"); shuffle != words.end())
        *shuffle = "-shuffle=" + seed;
    return words;
}

Words polluterThenVictim(Words words, const AnalysedRun& run, const std::string& polluter, const std::string& victim) {
    if (!startsRunner(words, run))
        words = wasReadAs(run, "pytest") ? Words{"python", "-m", "pytest"} : Words();
    if (wasReadAs(run, "pytest") && !polluter.starts_with('-') && !victim.starts_with('-')) {
        words.erase(std::ranges::find_if(words, [](const std::string& word) { return kPytest.matches(word); }) + 1,
                    words.end());
        if (wasReadAs(run, "pytest-randomly"))
            words.insert(words.end(), {"-p", "no:randomly"});
        words.insert(words.end(), {polluter, victim});
        return words;
    }
    if (!wasReadAs(run, "GoogleTest") || words.empty())
        return {};
    // GoogleTest cannot be given an order, so it gets enough shuffles to hit on the right one.
    std::erase_if(words, [](const std::string& word) { return word.starts_with("--gtest_"); });
    words.insert(words.end(), {"--gtest_filter=" + polluter + ':' + victim, "--gtest_shuffle", "--gtest_repeat=20"});
    return words;
}

} // namespace

std::vector<std::string> shellWords(std::string_view command) {
    Words words;
    std::optional<std::string> word;
    char quote = 0;
    for (size_t i = 0; i < command.size(); ++i) {
        const char c = command[i];
        if (quote == 0 && contains("|&;<>\n", {&c, 1})) {
            if (c == '>' && word && toNumber(*word)) // 2>&1
                word.reset();
            break;
        }
        if (quote != '\'' &&
            (c == '$' || c == '`' || (quote == 0 && (c == '*' || c == '(') && !contains(word.value_or(""), "="))))
            return {};
        if (quote == 0 && isSpace(c)) {
            if (word)
                words.push_back(*std::exchange(word, std::nullopt));
            continue;
        }
        std::string& text = word ? *word : word.emplace();
        if (quote == 0 ? c == '\'' || c == '"' : c == quote)
            quote = quote == 0 ? c : '\0';
        else
            text += c == '\\' && quote != '\'' && i + 1 < command.size() &&
                            (quote == 0 || contains("\"\\$`", command.substr(i + 1, 1)))
                        ? command[++i]
                        : c;
    }
    if (word)
        words.push_back(*word);
    return quote == 0 ? words : Words();
}

std::vector<Reproduction> reproductionsOf(const Collection& collection, const GroupTally& tally,
                                          const GroupSuspects* found) {
    // From a run that has the strongest suspect, since its command then has the right variant.
    const RunId example = found && !found->suspects.empty() ? found->suspects[0].runsWith[0].run : tally.runs[0];
    const Incident& incident = collection[*std::ranges::find(tally.occurrences, example, &IncidentRef::run)];
    const AnalysedRun& run = collection[example];
    Words words = shellWords(incident.command);
    if (words.empty())
        words = shellWords(run.command);

    std::vector<Reproduction> all;
    for (const Suspect& suspect : found ? std::span(found->suspects) : std::span<const Suspect>()) {
        const Words pair = suspect.kind == SuspectKind::EarlierTest && incident.test && all.empty()
                               ? polluterThenVictim(words, run, suspect.value, std::string(incident.test.text()))
                               : Words();
        if (!pair.empty())
            all.push_back({"the suspect, then its victim", quoted(pair)});
    }
    if (const Words seeded = withSeed(words, run); !words.empty())
        all.push_back({seeded == words ? "as it was run" : "as it was run, with its seed", quoted(seeded)});
    return all;
}

} // namespace flakescope
