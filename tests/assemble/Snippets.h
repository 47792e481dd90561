#pragma once

// Pieces of logs for the tables of the passes.

#include "assemble/Passes.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

namespace flakescope::test {

inline const std::string kRunning = "[==========] Running 2 tests from 1 test suite.\n"
                                    "[ RUN      ] Kiln.Lights\n"
                                    "[       OK ] Kiln.Lights (1 ms)\n"
                                    "[ RUN      ] Kiln.Heats\n";
inline const std::string kPassing = "[       OK ] Kiln.Heats (1 ms)\n"
                                    "[==========] 2 tests from 1 test suite ran. (2 ms total)\n"
                                    "[  PASSED  ] 2 tests.\n";
inline const std::string kPytest = "=== test session starts ===\n"
                                   "collected 2 items\n\n"
                                   "test_kiln.py::test_lights PASSED [ 50%]\n";
inline const std::string kTerminate = "terminate called after throwing an instance of 'std::runtime_error'\n"
                                      "  what():  too hot\n";
inline const std::string kCTestStart = "Test project /build\n    Start 1: kiln\n";

inline std::string ctestStatus(const std::string& words) {
    return "1/1 Test #1: kiln ........" + words + "  0.01 sec\n";
}

inline std::string handlerReport(const std::string& pid, const std::string& host = "node1") {
    return '[' + host + ':' + pid + " :0:" + pid +
           "] Caught signal 11 (Segmentation fault: address not mapped to object)\n" + "==== backtrace (tid: " + pid +
           ") ====\n" +
           " 0 0x00000000004011aa read_probe()  kiln.c:7\n"
           "=================================\n";
}

inline std::string shellReport(const std::string& pid, const std::string& signal) {
    return "run.sh: line 3: " + pid + ' ' + signal + "      (core dumped) ./kiln_test\n";
}

inline std::string faulthandlerReport(const std::string& test) {
    return "Fatal Python error: Segmentation fault\n\n"
           "Current thread 0x00007f0000000001 (most recent call first):\n"
           "  File \"/src/kiln.py\", line 4 in read_probe\n"
           "  File \"/src/test_kiln.py\", line 9 in " +
           test + '\n';
}

/// With `tag` before each line.
inline std::string tagged(const std::string& tag, const std::string& lines) {
    std::string result;
    for (const QString& line : qs(lines).split('\n', Qt::SkipEmptyParts))
        result += tag + line.toStdString() + '\n';
    return result;
}

inline void addCaseColumns() {
    QTest::addColumn<QByteArray>("log");
    QTest::addColumn<QString>("expected");
}

inline void addCase(const char* name, const std::string& log, const QString& expected) {
    QTest::newRow(name) << QByteArray::fromStdString(log) << expected;
}

/// The events of the current row's log.
struct Case {
    Case() {
        QFETCH(const QByteArray, log);
        static const Grammar grammar(defaultRules());
        MemoryStream bytes({log.constData(), static_cast<size_t>(log.size())});
        PeekStream peek(bytes);
        TextStream text(peek);
        events = EventReader(grammar, names, {}).read(text);
    }

    NameCache names{std::make_shared<NamePool>()};
    ParsedLog events;
};

} // namespace flakescope::test
