#pragma once

#include <cstdint>
#include <string>

namespace flakescope {

/// Hits out of a number of tries, with its 95% Wilson interval.
struct Rate {
    uint32_t hits = 0;
    uint32_t of = 0;
    bool estimated = false; ///< `of` includes logs that do not name their passing tests

    double value() const { return of == 0 ? 0 : static_cast<double>(hits) / of; }
    double low() const;
    double high() const;
    void add(bool isHit) {
        hits += isHit ? 1 : 0;
        ++of;
    }
    bool operator==(const Rate&) const = default;
};

/// "10.5%". Only 0 is "0%" and only 1 is "100%".
std::string percentText(double share);
/// "21 of 200", or "21 of about 200".
std::string countText(const Rate& rate);
/// "7.0% to 15.5%".
std::string intervalText(const Rate& rate);
/// "10.5%, 7.0% to 15.5%".
std::string shareText(const Rate& rate);
/// "21 of 200 (10.5%, 7.0% to 15.5%)".
std::string rateText(const Rate& rate);

} // namespace flakescope
