#include "history/Database.h"

#include "text/Strings.h"

#include <fmt/core.h>
#include <glib.h>
#include <sqlite3.h>

#include <filesystem>
#include <thread>

namespace flakescope {
namespace {

/// A journal can end in the name of a further one, which SQLite would open and then delete. Ours never do.
bool namesAnotherFile(const std::string& journal) {
    constexpr std::string_view kMagic = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
    try {
        const std::shared_ptr<File> file = File::open(journal);
        std::string tail(kMagic.size(), '\0');
        const uint64_t size = file->stamp().size;
        return size > 2 * tail.size() && file->readAt(size - tail.size(), tail) == tail.size() && tail == kMagic;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

Database::Database(const std::string& file, Access access, std::stop_token stop, std::chrono::seconds patience)
    : m_file(file), m_access(access), m_stop(std::move(stop)), m_patience(patience),
      m_connection(nullptr, sqlite3_close_v2) {
    checkFiles();
    // Also a reader asks to write, so that it can roll back what a killed writer left; where it may not, it just reads.
    // "./" keeps a name such as "file:x" or ":memory:" a file's.
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2((file.starts_with('/') ? file : "./" + file).c_str(), &connection,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(connection);
    check(status);
    check(sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW})
        check(sqlite3_db_config(connection, feature, 0, nullptr));
    check(sqlite3_drop_modules(connection, nullptr));
    check(sqlite3_busy_handler(connection, waitForLock, this));
    execute("PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; PRAGMA cache_size = -16000");
    // With EXTRA, the journal's removal, which is what commits, has reached the disk too.
    execute(access == Access::Read ? "PRAGMA query_only = ON" : "PRAGMA synchronous = EXTRA");
}

void Database::checkFiles() {
    std::error_code ignored;
    if (const auto status = std::filesystem::status(m_file, ignored); exists(status) && !is_regular_file(status))
        refuse(is_directory(status) ? "not a history, but a folder" : "not a history, but a device or a pipe");
    std::string head;
    try {
        m_held = std::make_unique<HeldFile>(m_file, m_access == Access::Create ? HeldFile::IfMissing::Create
                                                                               : HeldFile::IfMissing::Fail);
        head = m_held->head();
    } catch (const InputError& error) {
        refuse(error.what());
    }
    // An empty file is a history whose making has only begun, unless it is named as the log of a silent program is.
    if (head.empty() ? withoutExtensions(m_file) != m_file : !startsAsHistory(head)) {
        refuse(head.starts_with(kDatabaseMagic) ? "not a history, but another program's database"
               : head.starts_with("\x1f\x8b")   ? "not a history; if it is a compressed one, unpack it first"
                                                : "not a history");
    }
    const std::string journal = std::filesystem::canonical(m_file, ignored).string() + "-journal";
    if (namesAnotherFile(journal))
        refuse(fmt::format("{} was not written by flakescope; move it away", baseName(journal)));
}

int Database::waitForLock(void* self, int attempts) {
    auto& that = *static_cast<Database*>(self);
    const auto now = std::chrono::steady_clock::now();
    if (attempts == 0)
        that.m_waitingSince = now;
    if (that.m_stop.stop_requested() || now - that.m_waitingSince > that.m_patience)
        return 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(std::min(attempts + 1, 50)));
    return 1;
}

void Database::check(int status) const {
    if (status == SQLITE_OK)
        return;
    sqlite3* const connection = m_connection.get();
    const char* const failure = m_access == Access::Read ? "cannot be read" : "cannot be written";
    std::string cause = printable(sqlite3_errmsg(connection));
    switch (status) {
    case SQLITE_NOMEM:
        throw std::bad_alloc();
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_CONSTRAINT:
        refuseAsDamaged(cause);
    case SQLITE_BUSY:
        cause = "another program keeps it locked";
        break;
    case SQLITE_READONLY:
        cause = sqlite3_extended_errcode(connection) == SQLITE_READONLY_ROLLBACK
                    ? "a recording was interrupted; open it once with the right to write to it and to its folder"
                    : "it or its folder is read-only";
        break;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        if (const int number = sqlite3_system_errno(connection); number != 0)
            cause = std::generic_category().message(number);
        break;
    default:
        break;
    }
    refuse(fmt::format("{}: {}", failure, cause));
}

void Database::refuseAsDamaged(const std::string& what) const {
    refuse(fmt::format("the history is damaged ({})", what));
}

void Database::execute(const std::string& sql) {
    check(sqlite3_exec(m_connection.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

int64_t Database::number(const char* sql) {
    Statement statement(*this, sql);
    statement.next();
    return statement.take<int64_t>();
}

Statement::Statement(Database& database, const char* sql)
    : m_database(database), m_statement(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    database.check(sqlite3_prepare_v2(database.m_connection.get(), sql, -1, &statement, nullptr));
    m_statement.reset(statement);
}

bool Statement::next() {
    m_column = 0;
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        m_database.check(status);
    return status == SQLITE_ROW;
}

void Statement::reset() {
    sqlite3_reset(m_statement.get());
    m_parameter = 0;
}

bool Statement::takeNull() {
    const bool isNull = sqlite3_column_type(m_statement.get(), m_column) == SQLITE_NULL;
    m_column += isNull ? 1 : 0;
    return isNull;
}

int64_t Statement::takeBetween(int64_t least, int64_t most) {
    sqlite3_value* const value = sqlite3_column_value(m_statement.get(), m_column++);
    if (sqlite3_value_type(value) != SQLITE_INTEGER)
        refuseValue();
    const int64_t number = sqlite3_value_int64(value);
    if (number < least || number > most)
        refuseValue();
    return number;
}

std::string_view Statement::takeBytes() {
    sqlite3_value* const value = sqlite3_column_value(m_statement.get(), m_column++);
    if (const int type = sqlite3_value_type(value); type != SQLITE_TEXT && type != SQLITE_BLOB)
        refuseValue();
    const void* const bytes = sqlite3_value_blob(value);
    return bytes ? std::string_view(static_cast<const char*>(bytes), static_cast<size_t>(sqlite3_value_bytes(value)))
                 : std::string_view();
}

void Statement::refuseValue() const {
    const char* const column = sqlite3_column_name(m_statement.get(), m_column - 1);
    const std::string_view table = before(after(sqlite3_sql(m_statement.get()), "FROM "), " ");
    m_database.refuseAsDamaged(fmt::format("a bad value in {}.{}", table, column ? column : ""));
}

void Statement::bind(std::nullopt_t /*null*/) {
    m_database.check(sqlite3_bind_null(m_statement.get(), ++m_parameter));
}

void Statement::bindNumber(int64_t number) {
    m_database.check(sqlite3_bind_int64(m_statement.get(), ++m_parameter, number));
}

void Statement::bind(std::string_view text) {
    if (!text.empty() && !g_utf8_validate_len(text.data(), text.size(), nullptr))
        return bind(Blob{text});
    m_database.check(sqlite3_bind_text64(m_statement.get(), ++m_parameter, text.empty() ? "" : text.data(), text.size(),
                                         SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(Blob blob) {
    m_database.check(sqlite3_bind_blob64(m_statement.get(), ++m_parameter, blob.bytes.empty() ? "" : blob.bytes.data(),
                                         blob.bytes.size(), SQLITE_TRANSIENT));
}

} // namespace flakescope
