#include "experiments/shrink/SelectionFiles.h"

#include "report/SaveFile.h"
#include "text/Strings.h"
#include "trials/TrialError.h"
#include "trials/TrialFolder.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace flakescope {
namespace {

constexpr std::string_view kSelectionHeader = "version 1";

std::string selectionText(const TestSet& tests) {
    std::string text = std::string(kSelectionHeader) + '\n';
    for (const uint32_t test : tests)
        text += std::to_string(test) + '\n';
    return text;
}

void saveInFolder(const std::filesystem::path& file, std::string_view text) {
    std::error_code ignored; // saving then fails
    std::filesystem::create_directories(file.parent_path(), ignored);
    if (const std::optional<std::string> error = saveFile(file, text))
        throw TrialError(*error);
}

} // namespace

SelectionFiles::SelectionFiles(const std::string& folder)
    : m_folder(std::filesystem::absolute(stateFolder(folder) / "selections").lexically_normal()) {}

std::string SelectionFiles::nameOf(const TestSet& tests) {
    return fmt::format("{:016x}", stableHash(selectionText(tests)));
}

void SelectionFiles::save(const TestSet& tests) const {
    if (const std::string name = nameOf(tests); !read(name))
        saveInFolder(m_folder / name, selectionText(tests));
}

std::optional<TestSet> SelectionFiles::read(const std::string& name) const {
    if (name.empty() || !std::ranges::all_of(name, isHexDigit))
        return std::nullopt;
    std::ifstream file(m_folder / name);
    if (std::string header; !std::getline(file, header) || header != kSelectionHeader)
        return std::nullopt;
    TestSet tests;
    for (uint32_t test = 0; file >> test;)
        tests.push_back(test);
    return nameOf(tests) == name ? std::optional(std::move(tests)) : std::nullopt;
}

void SelectionFiles::saveForRunner(const TestSet& tests, std::string_view text) const {
    saveInFolder(pathForRunner(tests), text);
}

} // namespace flakescope
