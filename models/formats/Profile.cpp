#include "formats/Profile.h"

#include <algorithm>

namespace flakescope {

// CMake lists the functions that give a profile.
#define FLAKESCOPE_PROFILE(function) Profile function();
#include "profiles.inc"
#undef FLAKESCOPE_PROFILE

const std::vector<Profile>& allProfiles() {
    static const std::vector<Profile> profiles = [] {
        std::vector<Profile> all;
#define FLAKESCOPE_PROFILE(function) all.push_back(function());
// NOLINTNEXTLINE(readability-duplicate-include)
#include "profiles.inc"
        std::ranges::stable_sort(all, {}, [](const Profile& one) { return std::ranges::find(kStages, one.stage); });
        return all;
    }();
    return profiles;
}

} // namespace flakescope
