#include "experiments/TrialReader.h"

#include "input/Discovery.h"
#include "input/LogFiles.h"

#include <filesystem>

namespace flakescope {
namespace {

Rules rulesOf(const std::filesystem::path& folder) {
    Rules rules = defaultRules();
    if (std::error_code error; std::filesystem::exists(folder / kFolderRulesName, error))
        rules.add(readRules(folder / kFolderRulesName));
    return rules;
}

} // namespace

TrialReader::TrialReader(const std::string& folder)
    : m_rules(rulesOf(folder)), m_grammar(m_rules), m_parser(m_grammar, std::make_shared<NamePool>()) {}

TrialEnding TrialReader::readEnding(const std::string& log) {
    if (const TrialEnding ending = endingOf(log); ending.kind != TrialEnding::Kind::Interrupted)
        return ending;
    std::string tail;
    visitLogs(log, {[&](const OpenLog& open) {
                  std::vector<char> block(size_t{64} * 1024);
                  while (const size_t count = open.text.read(block)) {
                      tail.erase(0, tail.size() - std::min(tail.size(), block.size()));
                      tail.append(block.data(), count);
                  }
                  return Visit::Stop;
              }});
    return endingIn(tail);
}

Run TrialReader::read(const std::string& log) {
    Run run;
    visitLogs(log, {[&](const OpenLog& open) {
                  run = std::move(m_parser.parse(open.text).runs.at(0));
                  return Visit::Stop;
              }});
    return run;
}

} // namespace flakescope
