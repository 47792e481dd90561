#include "grouping/GroupEdits.h"

#include "formats/TestNames.h"
#include "text/Mask.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

std::string partOf(const Incident& incident, SplitBy split, FrameJudge& judge) {
    switch (split) {
    case SplitBy::Test:
        return incident.test ? testFamily(incident.test.text()) : "no test";
    case SplitBy::Signal:
        return incident.signal ? std::string(nameOf(*incident.signal)) : "no signal";
    case SplitBy::Message: {
        std::string buffer;
        return shortened(maskLine(firstLine(incident.cause.empty() ? incident.message : incident.cause), buffer), 80);
    }
    case SplitBy::Caller:
        break;
    }
    std::vector<std::string> names;
    for (const FingerprintFrame& frame : fingerprintOf(incident, judge).frames)
        names.push_back(frame.name);
    return names.empty() ? "no stack" : join(names, " ← ");
}

std::optional<Group> takeMerged(std::vector<Group>& groups, const std::vector<std::string>& ids) {
    std::optional<Group> merged;
    for (const std::string& id : ids) {
        const auto found = std::ranges::find(groups, id, &Group::id);
        if (found == groups.end())
            continue;
        if (!merged) {
            merged = std::move(*found);
        } else {
            merged->notes.push_back(fmt::format("merged by you with “{}”", found->title));
            merged->kind = std::min(merged->kind, found->kind);
            merged->incidents.insert(merged->incidents.end(), found->incidents.begin(), found->incidents.end());
            merged->keys.insert(merged->keys.end(), found->keys.begin(), found->keys.end());
        }
        groups.erase(found);
    }
    return merged;
}

} // namespace

void applyEdits(std::vector<Group>& groups, const std::vector<GroupEdit>& edits, std::span<const AnalysedRun> runs,
                FrameJudge& judge, const std::function<void(Group&)>& describe) {
    for (const GroupEdit& edit : edits) {
        std::optional<Group> group = takeMerged(groups, edit.ids);
        if (!group)
            continue;
        const std::string title = edit.name.empty() ? group->title : edit.name;
        group->id = edit.ids[0];
        group->edited = true;
        std::map<std::string, std::vector<IncidentRef>> parts;
        for (const IncidentRef ref : std::exchange(group->incidents, {}))
            parts[edit.splitBy ? partOf(runs[ref.run.value()].incidents[ref.index], *edit.splitBy, judge) : ""]
                .push_back(ref);
        for (auto& [name, incidents] : parts) {
            Group& part = groups.emplace_back(*group);
            part.incidents = std::move(incidents);
            describe(part);
            part.title = title;
            if (!edit.splitBy)
                continue;
            part.id = idOfKey(group->id + '\n' + name);
            part.title += " (" + name + ')';
            part.keys = {part.id};
            part.notes.push_back(fmt::format("split by you, by {}", nameOf(*edit.splitBy)));
        }
    }
}

} // namespace flakescope
