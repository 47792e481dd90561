#include "input/LogFiles.h"

#include "input/Packing.h"
#include "run/Limits.h"
#include "text/Strings.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>

namespace flakescope {
namespace {

constexpr const char* kExpandsTooFar = "the archive expands beyond the limit; the rest was not read";

/// libarchive converts members' names to the thread's locale, and gives up on what that cannot hold.
class Utf8Locale {
public:
    Utf8Locale() {
        static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        m_previous = ::uselocale(utf8);
    }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { ::uselocale(m_previous); }

private:
    locale_t m_previous;
};

/// One layer of packing. As a stream, it gives the current member.
class Archive final : public ByteStream {
public:
    Archive(ByteStream& bytes, Packing packing, const File* seekable, uint64_t& allowance)
        : m_bytes(bytes), m_allowance(allowance), m_archive(archive_read_new(), archive_read_free) {
        archive* const reader = m_archive.get();
        if (packing == Packing::Compressed) {
            archive_read_support_filter_gzip(reader);
            archive_read_support_filter_bzip2(reader);
            archive_read_support_filter_xz(reader);
            archive_read_support_filter_zstd(reader);
            archive_read_support_filter_lz4(reader);
            archive_read_support_format_raw(reader);
            archive_read_support_format_empty(reader);
        } else if (packing == Packing::Tar) {
            archive_read_support_format_tar(reader);
        } else {
            archive_read_support_format_zip(reader);
        }
        // A zip file's directory is at its end. Without it (nested, or cut short) the members are read as they come.
        const int status = packing == Packing::Zip && seekable
                               ? archive_read_open_fd(reader, seekable->descriptor(), m_buffer.size())
                               : archive_read_open(reader, this, nullptr, pull, nullptr);
        if (status < ARCHIVE_WARN)
            throw error();
    }

    /// Moves to the next regular file and returns its name.
    std::optional<std::string> next() {
        const Utf8Locale locale;
        archive_entry* entry = nullptr;
        do {
            const int status = archive_read_next_header(m_archive.get(), &entry);
            if (status == ARCHIVE_EOF)
                return std::nullopt;
            if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY)
                throw error();
        } while (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry));
        m_isEncrypted = archive_entry_is_encrypted(entry) != 0;
        const char* const path = archive_entry_pathname(entry);
        std::string_view name = path ? path : "unnamed";
        while (skipPrefix(name, "./") || skipPrefix(name, "/")) {
        }
        return std::string(name);
    }

    size_t read(std::span<char> into) override {
        if (m_allowance == 0)
            throw InputError(kExpandsTooFar);
        if (m_isEncrypted)
            throw InputError("skipped: it is encrypted; unpack the archive with its password");
        const la_ssize_t count = archive_read_data(m_archive.get(), into.data(), into.size());
        if (count < 0) // a member that fails by itself may be sound, and packed by a method that libarchive lacks
            throw count == ARCHIVE_FAILED ? error("cannot be unpacked") : error();
        m_allowance -= std::min<uint64_t>(m_allowance, static_cast<uint64_t>(count));
        return static_cast<size_t>(count);
    }

private:
    static la_ssize_t pull(archive* /*reader*/, void* self, const void** data) {
        auto& that = *static_cast<Archive*>(self);
        try {
            *data = that.m_buffer.data();
            return static_cast<la_ssize_t>(that.m_bytes.read(that.m_buffer));
        } catch (const InputError& error) {
            that.m_innerError = error.what();
            return ARCHIVE_FATAL;
        }
    }

    InputError error(std::string_view what = "damaged or cut short") const {
        if (!m_innerError.empty())
            return InputError{m_innerError};
        const char* const cause = archive_error_string(m_archive.get());
        return InputError{fmt::format("{} ({})", what, trim(cause ? cause : "no cause given"))};
    }

    ByteStream& m_bytes;
    uint64_t& m_allowance;
    std::array<char, 32 << 10> m_buffer{};
    std::string m_innerError;
    bool m_isEncrypted = false; ///< the current member
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

class Unpacker {
public:
    Unpacker(const LogVisitor& visitor, const File* file) : m_visitor(visitor), m_file(file) {}

    void visit(ByteStream& stream, const std::string& name, int depth) {
        try {
            PeekStream bytes(stream);
            const Packing packing = packingOf(bytes.head());
            if (packing == Packing::None)
                visitText(bytes, name, depth > 0);
            else if (depth >= 2 * limits::kArchiveDepth) // a compressed archive is two layers
                throw InputError("skipped: archives are nested too deeply");
            else if (hasTooLargeWindow(bytes.head()))
                throw InputError("skipped: compressed with a window of over 128 MiB; unpack it with zstd -d --long=31");
            else
                visitMembers(bytes, packing, name, depth);
        } catch (const InputError& error) {
            if (m_lastError != error.what() || depth > 0) // damage shows again in each layer around it
                m_visitor.problem(name, error.what());
            m_lastError = error.what();
        }
    }

private:
    void visitText(PeekStream& bytes, const std::string& name, bool compressed) {
        if (const std::optional<std::string> reason = whyNotText(bytes.head()))
            throw InputError(*reason);
        TextStream text(bytes);
        m_stopped = m_visitor.log({m_logs++, name, text, compressed}) == Visit::Stop;
    }

    void visitMembers(PeekStream& bytes, Packing packing, const std::string& name, int depth) {
        if (depth == 0 && m_file)
            m_allowance = std::max(m_allowance, m_file->stamp().size * limits::kArchiveRatio);
        const auto archive = std::make_unique<Archive>(bytes, packing, depth == 0 ? m_file : nullptr, m_allowance);
        while (!m_stopped) {
            if (m_allowance == 0 && packing == Packing::Compressed) // its one member has said so
                break;
            const std::optional<std::string> member = archive->next();
            if (!member)
                break;
            if (m_allowance == 0)
                throw InputError(kExpandsTooFar);
            if (++m_members > limits::kArchiveMembers)
                throw InputError(fmt::format("holds more than {} files; the rest were not read",
                                             withCommas(limits::kArchiveMembers)));
            if (!member->starts_with("__MACOSX/"))
                visit(*archive, packing == Packing::Compressed ? name : name + '/' + *member, depth + 1);
        }
    }

    const LogVisitor& m_visitor;
    const File* m_file;
    uint64_t m_allowance = limits::kArchiveBytes;
    size_t m_members = 0;
    uint32_t m_logs = 0;
    bool m_stopped = false;
    std::string m_lastError;
};

} // namespace

void visitLogs(const std::string& file, const LogVisitor& visitor) {
    try {
        const std::shared_ptr<File> opened = File::open(file);
        Unpacker(visitor, opened.get()).visit(*opened, {}, 0);
    } catch (const InputError& error) {
        visitor.problem({}, error.what());
    }
}

void visitLogsIn(std::string_view bytes, const LogVisitor& visitor) {
    MemoryStream stream(bytes);
    Unpacker(visitor, nullptr).visit(stream, {}, 0);
}

} // namespace flakescope
