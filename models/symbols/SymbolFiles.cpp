#include "symbols/SymbolFiles.h"

#include "text/Strings.h"

#include <algorithm>
#include <filesystem>

namespace flakescope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNotUsed = "not used for symbols: ";

/// The same for "libkiln.so.1", "libkiln.so.1.4" and "libkiln.so.debug".
std::string keyOf(std::string_view path) {
    std::string_view name = baseName(path);
    for (const std::string_view ending : {" (deleted)", ".debug", ".dbg", ".sym", ".unstripped"})
        skipSuffix(name, ending);
    return std::string(contains(name, ".so.") ? name.substr(0, name.find(".so.") + 3) : name);
}

size_t commonFolders(std::string_view a, std::string_view b) {
    skipSuffix(a, baseName(a));
    skipSuffix(b, baseName(b));
    return static_cast<size_t>(
        std::count(a.rbegin(), std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first, '/'));
}

} // namespace

SymbolFiles::SymbolFiles(const std::vector<std::string>& paths, const std::stop_token& stop) {
    for (const std::string& path : paths) {
        std::error_code error;
        if (fs::is_directory(path, error)) {
            addFolder(path, stop);
        } else if (error) {
            m_problems[path] = {path, std::string(kNotUsed) + error.message(), true};
        } else if (SymbolFile& file = add(summariseElf(path)); file.summary().trouble.empty()) {
            m_given.push_back(&file);
        } else {
            refuse(file, file.summary().trouble);
        }
    }
    constexpr size_t kFew = 8;
    for (SymbolFile& file : m_files) {
        if (file.summary().trouble.empty() && m_forBareAddresses.size() <= kFew)
            addBuild(m_forBareAddresses, file);
    }
    if (m_forBareAddresses.size() > kFew) {
        m_forBareAddresses.clear();
        for (SymbolFile* file : m_given)
            addBuild(m_forBareAddresses, *file);
    }
}

void SymbolFiles::addFolder(const std::string& folder, const std::stop_token& stop) {
    std::vector<std::string> found;
    std::error_code error;
    if (const fs::directory_iterator top(folder, error); error) { // the search passes over what it may not read
        m_problems[folder] = {folder, std::string(kNotUsed) + error.message()};
        return;
    }
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end && !stop.stop_requested(); entry.increment(error)) {
        if (std::error_code ignored; entry->is_regular_file(ignored) && entry->path().extension() != ".o")
            found.push_back(entry->path());
    }
    std::ranges::sort(found);
    bool hasAny = false;
    for (size_t i = 0; i < found.size() && !stop.stop_requested(); ++i) {
        ElfSummary summary = summariseElf(found[i]);
        hasAny |= summary.trouble.empty();
        if (summary.isElf || keyOf(found[i]) != baseName(found[i]) || found[i].ends_with(".so"))
            add(std::move(summary));
    }
    if (error)
        m_problems[folder] = {folder, "not searched to its end for symbols: " + error.message()};
    else if (!hasAny)
        m_problems[folder] = {folder, std::string(kNotUsed) + "it holds no usable program, library or debug file"};
}

SymbolFile& SymbolFiles::add(ElfSummary summary) {
    SymbolFile& file = m_files.emplace_back(std::move(summary));
    m_byName.emplace(keyOf(file.summary().path), &file);
    if (file.summary().trouble.empty() && !file.summary().buildId.empty()) {
        SymbolFile*& best = m_byBuildId[file.summary().buildId];
        if (!best || best->summary().detail < file.summary().detail)
            best = &file;
    }
    return file;
}

void SymbolFiles::addBuild(std::vector<SymbolFile*>& builds, SymbolFile& file) const {
    SymbolFile* const best = file.summary().buildId.empty() ? &file : withBuildId(file.summary().buildId);
    if (std::ranges::find(builds, best) == builds.end())
        builds.push_back(best);
}

SymbolFile* SymbolFiles::withBuildId(const std::string& buildId) const {
    const auto found = m_byBuildId.find(buildId);
    return found == m_byBuildId.end() ? nullptr : found->second;
}

const std::vector<SymbolFile*>& SymbolFiles::named(const std::string& module) {
    const auto [known, isNew] = m_byModule.try_emplace(module);
    if (!isNew)
        return known->second;
    std::vector<SymbolFile*> files;
    for (auto [one, end] = m_byName.equal_range(keyOf(module)); one != end; ++one) {
        if (one->second->summary().trouble.empty())
            files.push_back(one->second);
        else
            refuse(*one->second, one->second->summary().trouble);
    }
    std::ranges::stable_sort(files, std::greater(), [&](const SymbolFile* file) {
        const SymbolFile* const best = withBuildId(file->summary().buildId);
        return std::pair((best ? best : file)->summary().detail, commonFolders(file->summary().path, module));
    });
    for (SymbolFile* file : files)
        addBuild(known->second, *file);
    return known->second;
}

void SymbolFiles::refuse(const SymbolFile& file, const std::string& reason) {
    m_problems.try_emplace(file.summary().path, Problem{file.summary().path, std::string(kNotUsed) + reason});
}

void SymbolFiles::noteUse(const SymbolFile& file) {
    if (std::ranges::find(m_used, &file) == m_used.end())
        m_used.push_back(&file);
}

void SymbolFiles::limitMemory() {
    constexpr uint64_t kMostBytes = uint64_t{2} << 30;
    constexpr size_t kMostFiles = 128;
    constexpr size_t kFilesOfOneStack = 4;
    uint64_t bytes = 0;
    size_t open = 0;
    for (const SymbolFile& file : m_files) {
        bytes += file.isOpen() ? file.summary().bytes : 0;
        open += file.isOpen() ? 1 : 0;
    }
    if (open > kMostFiles || (open > kFilesOfOneStack && bytes > kMostBytes))
        std::ranges::for_each(m_files, &SymbolFile::close);
}

std::vector<Problem> SymbolFiles::problems() const {
    std::vector<Problem> all;
    all.reserve(m_problems.size());
    for (const auto& [path, problem] : m_problems)
        all.push_back(problem);
    const bool isNothingSaid = all.empty() && m_used.empty();
    for (const SymbolFile& file : m_files) {
        const std::string& path = file.summary().path;
        if (file.isDamaged()) {
            all.push_back({path, "its symbols or debug information are damaged, so frames may lack names or lines"});
        } else if (!m_problems.contains(path) && std::ranges::count(m_used, &file) == 0 &&
                   std::ranges::count(m_given, &file) > 0) {
            if (file.summary().isForeign && std::ranges::count(m_used, withBuildId(file.summary().buildId)) == 0)
                all.push_back({path, std::string(kNotUsed).append(kIsForeign)});
            else if (isNothingSaid && !m_byModule.empty())
                all.push_back({path, std::string(kNotUsed) + "no frame that lacks a line has its name or build id"});
        }
    }
    return all;
}

} // namespace flakescope
