#include "input/Packing.h"

#include "text/ByteBlock.h"
#include "text/Strings.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace flakescope {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kZstdMagic = "\x28\xb5\x2f\xfd";

bool isTar(std::string_view head) {
    if (head.size() > 263 && (head.substr(257, 6) == "ustar\0"sv || head.substr(257, 7) == "ustar  "))
        return true;
    // A v7 header has no magic, only the sum of its bytes, in which the sum's own field counts as spaces.
    constexpr size_t kHeaderBytes = 512;
    constexpr size_t kSumAt = 148;
    constexpr size_t kSumBytes = 8;
    if (head.size() < kHeaderBytes || head[kHeaderBytes - 1] != '\0')
        return false;
    unsigned sum = 0;
    for (size_t i = 0; i < kHeaderBytes; ++i)
        sum += static_cast<unsigned char>(i >= kSumAt && i < kSumAt + kSumBytes ? ' ' : head[i]);
    const std::string_view digits = trimLeft(head.substr(kSumAt, kSumBytes));
    unsigned stated = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), stated, 8);
    return stated == sum;
}

bool isCompressed(std::string_view head) {
    constexpr std::array kMagic{"\x1f\x8b"sv, "\3757zXZ"sv, kZstdMagic, "\x04\x22\x4d\x18"sv}; // gzip, xz, zstd, lz4
    const bool isBzip2 =
        head.starts_with("BZh") && head.size() > 10 && (head.substr(4, 6) == "1AY&SY" || head[4] == '\x17');
    // pzstd begins with a frame that is to be skipped.
    const bool isSkippableFrame = head.size() >= 4 && (loadAt<uint32_t>(&head.front()) & ~0xfU) == 0x184d2a50;
    return isBzip2 || isSkippableFrame ||
           std::ranges::any_of(kMagic, [&](std::string_view magic) { return head.starts_with(magic); });
}

} // namespace

Packing packingOf(std::string_view head) {
    if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6"))
        return Packing::Zip;
    if (isTar(head))
        return Packing::Tar;
    return isCompressed(head) ? Packing::Compressed : Packing::None;
}

// The frame header of RFC 8878.
bool hasTooLargeWindow(std::string_view head) {
    constexpr int kLargestLog = 27;
    constexpr size_t kLongestHeader = 18;
    if (!head.starts_with(kZstdMagic) || head.size() < kLongestHeader)
        return false;
    const auto descriptor = static_cast<unsigned char>(head[4]);
    if (const bool statesWindow = (descriptor & 0x20) == 0; statesWindow)
        return static_cast<unsigned char>(head[5]) > (kLargestLog - 10) << 3;
    // The window is then the whole content, whose size follows the id of a dictionary.
    constexpr std::array<size_t, 4> kIdBytes{0, 1, 2, 4};
    const char* const size = head.data() + 5 + kIdBytes[descriptor & 3];
    const int sizeKind = descriptor >> 6;
    const uint64_t content = sizeKind == 3 ? loadAt<uint64_t>(size) : sizeKind == 2 ? loadAt<uint32_t>(size) : 0;
    return content > uint64_t{1} << kLargestLog;
}

} // namespace flakescope
