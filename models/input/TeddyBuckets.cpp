#include "input/TeddyBuckets.h"

#include "input/TeddyMatcher.h"
#include "text/Strings.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace flakescope {
namespace {

constexpr size_t kWindow = TeddyMatcher::kWindow;

/// Roughly, how much of a log is this byte.
constexpr double shareOf(char c) {
    return c == ' '                                                  ? 0.12
           : isDigit(c) || contains("etaoinsr", {&c, 1})             ? 0.03
           : (c >= 'a' && c <= 'z') || contains(".:-_/=\n", {&c, 1}) ? 0.012
           : c > ' '                                                 ? 0.003
                                                                     : 0.0001;
}

constexpr auto kShares = [] {
    std::array<double, 256> shares{};
    for (size_t byte = 0; byte < shares.size(); ++byte)
        shares[byte] = shareOf(static_cast<char>(byte));
    return shares;
}();

/// The nibbles that a bucket lets through at each byte of the window.
struct Nibbles {
    std::array<uint16_t, kWindow> low{};
    std::array<uint16_t, kWindow> high{};

    /// Past the end of a literal, anything may stand.
    Nibbles with(const Trigger& trigger, size_t offset) const {
        Nibbles more = *this;
        for (size_t i = 0; i < kWindow; ++i) {
            if (offset + i >= trigger.literal.size()) {
                more.low[i] = more.high[i] = 0xffff;
                continue;
            }
            for (const char c : {trigger.literal[offset + i], otherCaseOf(trigger.literal[offset + i], trigger)}) {
                more.low[i] |= static_cast<uint16_t>(1 << (c & 15));
                more.high[i] |= static_cast<uint16_t>(1 << (static_cast<unsigned char>(c) >> 4));
            }
        }
        return more;
    }

    bool letsThrough(std::string_view text) const {
        for (size_t i = 0; i < kWindow; ++i) {
            const auto byte = static_cast<unsigned char>(text[i]);
            if ((low[i] >> (byte & 15) & high[i] >> (byte >> 4) & 1) == 0)
                return false;
        }
        return true;
    }

    double chanceToPass() const {
        // A log can have one of these on each line, which the shares of their bytes do not show.
        constexpr auto kCommon = std::to_array<std::string_view>(
            {"DEBU", "EBUG", "INFO", "WARN", "TRAC", "http", "RUN ", "ok 0", "ok 1", "k 1.", ".py:", "java", "....",
             "uld ", "ted ", "ded ", "ing "}); // "took 0.2 s"
        constexpr double kShareOfCommon = 1e-3;
        double chance = 1;
        for (size_t i = 0; i < kWindow; ++i) {
            if (low[i] == 0xffff && high[i] == 0xffff)
                continue;
            double share = 0;
            for (unsigned highs = high[i]; highs != 0; highs &= highs - 1) {
                for (unsigned lows = low[i]; lows != 0; lows &= lows - 1)
                    share += kShares[std::countr_zero(highs) << 4 | std::countr_zero(lows)];
            }
            chance *= share;
        }
        for (const std::string_view common : kCommon)
            chance += letsThrough(common) ? kShareOfCommon : 0;
        return chance;
    }
};

/// The offsets of the few windows that would pass most rarely in a bucket of their own.
std::vector<size_t> rarestWindows(const Trigger& trigger) {
    constexpr size_t kFewWindows = 3;
    std::vector<size_t> offsets(std::max(trigger.literal.size(), kWindow) - kWindow + 1);
    std::iota(offsets.begin(), offsets.end(), 0);
    if (offsets.size() > kFewWindows) {
        std::ranges::partial_sort(offsets, offsets.begin() + kFewWindows, {},
                                  [&](size_t offset) { return Nibbles().with(trigger, offset).chanceToPass(); });
        offsets.resize(kFewWindows);
    }
    return offsets;
}

} // namespace

char otherCaseOf(char c, const Trigger& trigger) {
    return trigger.ignoreCase && isLetter(c) ? static_cast<char>(c ^ ('a' ^ 'A')) : c;
}

// The first ones are placed without knowing of the rest, so all are then taken out and placed again, one by one.
std::vector<TeddyPlace> placeInBuckets(std::span<const Trigger> triggers) {
    constexpr int kRounds = 4;
    constexpr double kCrowding = 1e-7; // a true alarm costs more in a fuller bucket
    constexpr size_t kNowhere = 8;
    std::vector<TeddyPlace> places(triggers.size(), {kNowhere, 0});
    std::vector<std::vector<size_t>> windows(triggers.size());
    std::ranges::transform(triggers, windows.begin(), rarestWindows);
    std::array<Nibbles, kNowhere> nibbles;
    std::array<double, kNowhere> costs{};
    const auto refresh = [&](size_t bucket) {
        nibbles[bucket] = {};
        size_t count = 0;
        for (size_t i = 0; i < places.size(); ++i) {
            if (places[i].bucket == bucket) {
                nibbles[bucket] = nibbles[bucket].with(triggers[i], places[i].offset);
                ++count;
            }
        }
        costs[bucket] = nibbles[bucket].chanceToPass() - kCrowding * static_cast<double>(count);
    };
    for (int round = 0; round < kRounds; ++round) {
        for (size_t i = 0; i < places.size(); ++i) {
            if (const size_t left = std::exchange(places[i].bucket, kNowhere); left != kNowhere)
                refresh(left);
            std::tuple<double, size_t, size_t> best{INFINITY, 0, 0};
            for (size_t bucket = 0; bucket < nibbles.size(); ++bucket) {
                for (const size_t offset : windows[i]) {
                    const double chance = nibbles[bucket].with(triggers[i], offset).chanceToPass();
                    best = std::min(best, {chance - costs[bucket], bucket, offset});
                }
            }
            places[i] = {std::get<1>(best), std::get<2>(best)};
            refresh(places[i].bucket);
        }
    }
    return places;
}

} // namespace flakescope
