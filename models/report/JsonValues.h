#pragma once

// The parts that the JSON reports share.

#include "run/AnalysedRun.h"
#include "stats/Rate.h"

#include <nlohmann/json.hpp>

namespace flakescope {

using Json = nlohmann::ordered_json;

constexpr int kJsonSchema = 1;

/// Null for an empty text.
Json textOrNull(std::string_view text);
Json toJson(const Rate& rate);
Json toJson(const Frame& frame);
/// `group` is the id of its group.
Json toJson(const Incident& incident, const AnalysedRun& run, std::string_view group);
/// Adds the key `file`, unless the artifact is the run's main one.
void addFile(Json& json, const AnalysedRun& run, ArtifactId artifact);

/// On one line.
std::string compact(const Json& value);
/// A key of the top object per line, and an element per line where its value is a list: readable, and easy to diff.
class JsonPage {
public:
    JsonPage();
    void add(std::string_view key, const Json& value);
    /// The elements are made one by one, so that a large report is never all in memory as a tree.
    void addList(std::string_view key, size_t count, const std::function<Json(size_t)>& element);
    std::string finish();

private:
    std::string m_text;
};

} // namespace flakescope
