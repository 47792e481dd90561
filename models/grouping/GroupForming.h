#pragma once

#include "grouping/Bucket.h"
#include "grouping/Grouping.h"

namespace flakescope {

/// Makes a group of each set of joined buckets, and gives it its ids. Two things keep a fingerprint out of such a set:
/// another site in the same build, and a different name in `edits`. The edits are not applied, and there are no titles.
std::vector<Group> formGroups(const std::vector<Bucket>& buckets, const std::vector<GroupEdit>& edits);

} // namespace flakescope
