// What is one group and what is two, and which ids and names hold.

#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

#include <fmt/core.h>

using namespace flakescope;
using namespace flakescope::test;

class GroupingTest : public QObject {
    Q_OBJECT

    using Logs = std::vector<std::string>;

    /// The group of each log's first incident.
    static std::vector<Group> groupsOf(const Logs& logs, std::vector<GroupEdit> edits = {}) {
        const LogFolder folder;
        for (size_t i = 0; i < logs.size(); ++i)
            folder.write(fmt::format("trial{}.log", i), logs[i]);
        LoadOptions options;
        options.rules.groups = std::move(edits);
        const Snapshot snapshot = folder.snapshot(options);
        const Grouping& grouping = snapshot.collection().grouping;
        std::vector<Group> groups;
        for (size_t i = 0; i < logs.size(); ++i) {
            if (grouping.ofIncident.at(i).empty())
                throw std::runtime_error("nothing was found in " + logs[i]);
            groups.push_back(grouping[grouping.groupOf({RunId(i), 0})]);
        }
        return groups;
    }

    /// A letter for each log, the same for those of one group: "aab".
    static QString patternOf(const Logs& logs, std::vector<GroupEdit> edits = {}) {
        std::map<std::string, char> letters;
        QString pattern;
        for (const Group& group : groupsOf(logs, std::move(edits)))
            pattern += QChar(letters.try_emplace(group.id, static_cast<char>('a' + letters.size())).first->second);
        return pattern;
    }

    /// As backtrace_symbols() prints a frame.
    static std::string frame(std::string_view module, std::string_view function, uint64_t offset,
                             uint64_t base = 0x7f00'0000'0000) {
        return fmt::format("{}({}+{:#x})[{:#x}]\n", module, function, function.empty() ? offset : 0x15, base + offset);
    }

    static std::string libc(std::string_view function, uint64_t offset) {
        return frame("/lib/libc.so.6", function, offset);
    }

    static std::string handled(const std::string& frames, int signal = 11) {
        return fmt::format("received signal {}\n", signal) + frame("./codec", "", 0x1223) + libc("", 0x3c050) + frames;
    }

    /// A fault in a static function. `shift` makes another build of it.
    static std::string staticCrash(uint64_t offset, uint64_t shift = 0, uint64_t base = 0x7f11'0000'0000) {
        return handled(frame("./codec", "", offset + shift, base) + frame("./codec", "decode", 0x2100 + shift, base) +
                       frame("./codec", "load", 0x2200 + shift, base));
    }

    static std::string strippedCrash(uint64_t offset) {
        return handled(frame("./codec", "", offset) + frame("./codec", "", 0x2100) + libc("", 0x2724a) +
                       libc("__libc_start_main", 0x27305) + frame("./codec", "", 0x10d1));
    }

    static std::string sanitized(const std::vector<std::string>& functions, std::string_view path = "/src/a.cc") {
        std::string log = "==7==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000000\n";
        for (size_t i = 0; i < functions.size(); ++i)
            log += fmt::format("    #{} {:#x} in {} {}:7\n", i, 0x5500'0100 + 0x111 * i, functions[i], path);
        return log;
    }

    static std::string pythonCrash(std::string_view native) {
        return "Fatal Python error: Segmentation fault\n\nCurrent thread 0x00007f01 (most recent call first):\n"
               "  File \"/src/io.py\", line 8 in read_cell\n  File \"/src/io.py\", line 12 in total\n" +
               (native.empty() ? std::string()
                               : fmt::format("\nCurrent thread's C stack trace (most recent call first):\n"
                                             "  Binary file \"/src/libapp.so\", at {}+0x18 [0x7fd9d7000118]\n",
                                             native));
    }

    static constexpr const char* kPureVirtual =
        "pure virtual method called\nterminate called without an active exception\n";

    static std::string pureVirtualCall(const std::vector<std::pair<std::string, uint64_t>>& functions) {
        std::string frames =
            libc("gsignal", 0x3bfb2) + libc("abort", 0x26472) + frame("/lib/libstdc++.so.6", "", 0xa9ba3);
        for (const auto& [function, offset] : functions)
            frames += frame("./sink", function, offset);
        return kPureVirtual + handled(frames, 6);
    }

private slots:
    void offsetsTellStaticFunctionsApart() {
        QCOMPARE(patternOf({staticCrash(0x111c), staticCrash(0x111c, 0, 0x7fab'cdef'0000), staticCrash(0x1105)}),
                 "aab");
        QCOMPARE(patternOf({strippedCrash(0x111c), strippedCrash(0x1105), strippedCrash(0x111c)}), "aba");
    }

    void anotherBuildIsNoOtherBug() {
        QCOMPARE(patternOf({staticCrash(0x111c), staticCrash(0x111c, 0x40), staticCrash(0x111c, 0x90)}), "aaa");
        QCOMPARE(patternOf({staticCrash(0x111c), sanitized({"decode", "load"})}), "aa");
    }

    void aRecursionWithoutNamesDiesAnywhere() {
        const auto overflow = [](uint64_t offset) {
            std::string frames = frame("./codec", "", offset);
            for (int turn = 0; turn < 20; ++turn)
                frames += frame("./codec", "", 0x1180);
            return handled(frames);
        };
        QCOMPARE(patternOf({overflow(0x1104), overflow(0x117b)}), "aa");
    }

    void systemFramesDecideWhereThereAreNoOthers() {
        const std::string_view path = "../sysdeps/x86_64/a.S";
        QCOMPARE(patternOf({sanitized({"__strlen_avx2"}, path), sanitized({"__memmove_avx_unaligned_erms"}, path),
                            sanitized({"__strlen_evex", "__interceptor_strlen"}, path)}),
                 "aba");
        const std::string threadStart = libc("", 0x891f5) + libc("", 0x10989c);
        QCOMPARE(patternOf({handled(libc("", 0x156219) + threadStart), handled(libc("", 0x152a0d) + threadStart)}),
                 "ab");
        const std::string aborting = libc("", 0x8aeec) + libc("gsignal", 0x3bfb2) + libc("abort", 0x26472);
        QCOMPARE(patternOf({handled(aborting + libc("__libc_free", 0x98f2f), 6),
                            handled(aborting + libc("pthread_mutex_lock", 0x8c3b7), 6)}),
                 "ab");
    }

    void aPureVirtualCallIsOneBugInEveryBuild() {
        const std::string whole = pureVirtualCall(
            {{"close", 0x12c5}, {"drop_sink", 0x12ee}, {"drop_file", 0x1394}, {"stop", 0x11d3}, {"main", 0x129f}});
        const std::string inlined = pureVirtualCall({{"drop_file", 0x12d3}, {"stop", 0x11f8}, {"main", 0x122c}});
        const std::string misnamed = pureVirtualCall({{"main", 0x10c0}, {"stop", 0x126d}, {"main", 0x10ec}});
        const std::string stackless = std::string(kPureVirtual) + "Aborted (core dumped)\n";
        QCOMPARE(patternOf({whole, inlined, misnamed, stackless}), "aaaa");

        const std::string another = pureVirtualCall({{"start", 0x1511}, {"make_sink", 0x1533}, {"main", 0x12b4}});
        QCOMPARE(patternOf({whole, inlined, another, stackless}), "aabc");
        QCOMPARE(patternOf({whole, sanitized({"stop", "main"})}), "ab");
    }

    void aLaterLogTakesNeitherIdNorName_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::newRow("native function") << qs(pythonCrash("decode_block")) << qs(pythonCrash("flush_cache"));
        QTest::newRow("offset") << qs(staticCrash(0x111c)) << qs(staticCrash(0x1105));
    }

    void aLaterLogTakesNeitherIdNorName() {
        QFETCH(const QString, first);
        QFETCH(const QString, second);
        const Logs both{first.toStdString(), second.toStdString()};
        const std::string id = groupsOf({both[0]})[0].id;
        const std::vector<Group> plain = groupsOf(both);
        QCOMPARE(qs(plain[0].id), qs(id));
        QVERIFY(plain[1].id != id && plain[1].answersTo(groupsOf({both[1]})[0].id));

        const std::vector<Group> named = groupsOf(both, {{{id}, "BUG-17"}});
        QCOMPARE(qs(named[0].id + named[0].title), qs(id + "BUG-17"));
        QVERIFY(named[1].id != id && named[1].title.starts_with("BUG-17 ("));

        const std::vector<GroupEdit> edits{{{plain[1].id}, "BUG-18"}, {{id}, "BUG-17"}};
        QCOMPARE(qs(groupsOf({both[1]}, edits)[0].title), "BUG-18");
        const std::vector<Group> reversed = groupsOf({both[1], both[0]}, edits);
        QCOMPARE(qs(reversed[0].id + reversed[0].title), qs(plain[1].id + "BUG-18"));
        QCOMPARE(qs(reversed[1].id + reversed[1].title), qs(id + "BUG-17"));
    }

    // The ids are those that release 0.1.0 gives these logs.
    void releasedIdsStillNameTheirBugs() {
        const Logs logs{pythonCrash("decode_block"), pythonCrash("flush_cache")};
        const std::vector<Group> groups = groupsOf(logs, {{{"f0753d09da30"}, "decode"}, {{"ba194581a075"}, "flush"}});
        QCOMPARE(qs(groups[0].title + groups[1].title), "decodeflush");
        QCOMPARE(qs(groupsOf({logs[1]}, {{{"ba194581a075"}, "flush"}})[0].title), "flush");
        QCOMPARE(qs(groupsOf({logs[0]})[0].id), "cd6dc5d18c5b");
    }

    void anEditHoldsWhenItsGroupIsJoined() {
        const std::string poorer = sanitized({"decode"});
        const std::string richer = sanitized({"decode", "load"});
        const std::string other = sanitized({"encode", "save"});
        const std::vector<Group> alone{groupsOf({poorer})[0], groupsOf({richer})[0], groupsOf({other})[0]};
        QCOMPARE(patternOf({poorer, richer, other}), "aab");

        const Group named = groupsOf({poorer, richer}, {{{alone[0].id}, "BUG-1"}})[1];
        QCOMPARE(qs(named.id + named.title), qs(alone[0].id + "BUG-1"));
        QCOMPARE(patternOf({poorer, richer, other}, {{{alone[2].id, alone[0].id}}}), "aaa");
        QCOMPARE(patternOf({poorer, richer}, {{{alone[0].id}, "BUG-1"}, {{alone[1].id}, "BUG-2"}}), "ab");
    }

    void aMergedGroupHasItsNameWhicheverPartIsOpen() {
        const Logs logs{sanitized({"decode", "load"}), sanitized({"encode", "save"})};
        const std::vector<Group> plain = groupsOf(logs);
        for (const Group& named : plain) {
            const std::vector<GroupEdit> edits{{{named.id}, "BUG-1"}, {{plain[0].id, plain[1].id}}};
            for (const Logs& open : {logs, Logs{logs[0]}, Logs{logs[1]}}) {
                const Group group = groupsOf(open, edits)[0];
                QCOMPARE(qs(group.id + group.title), qs(plain[0].id + "BUG-1"));
            }
        }
    }
};

FLAKESCOPE_TEST(GroupingTest)
#include "GroupingTest.moc"
