#include "tests/support/Packing.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <stdexcept>

namespace flakescope::test {
namespace {

la_ssize_t collect(archive* /*writer*/, void* packed, const void* bytes, size_t size) {
    static_cast<std::string*>(packed)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
}

std::string pack(const char* format, const char* filter,
                 const std::vector<std::pair<std::string, std::string>>& members) {
    std::string packed;
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN)
            throw std::runtime_error(archive_error_string(writer.get()));
    };
    check(archive_write_set_format_by_name(writer.get(), format));
    if (filter)
        check(archive_write_add_filter_by_name(writer.get(), filter));
    check(archive_write_set_bytes_in_last_block(writer.get(), 1));
    check(archive_write_open(writer.get(), &packed, nullptr, collect, nullptr));
    for (const auto& [name, bytes] : members) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
        check(archive_write_header(writer.get(), entry.get()));
        check(archive_write_data(writer.get(), bytes.data(), bytes.size()));
    }
    check(archive_write_close(writer.get()));
    return packed;
}

} // namespace

std::string compressed(const char* filter, const std::string& bytes) {
    return pack("raw", filter, {{"data", bytes}});
}

std::string archived(const char* format, const std::vector<std::pair<std::string, std::string>>& members) {
    return pack(format, nullptr, members);
}

} // namespace flakescope::test
