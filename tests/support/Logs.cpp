#include "tests/support/Logs.h"

#include "tests/support/Paths.h"
#include "text/Strings.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace flakescope::test {

LogFolder::LogFolder() {
    if (!m_folder.isValid())
        throw std::runtime_error(m_folder.errorString().toStdString());
}

std::string LogFolder::write(const std::string& name, std::string_view bytes) const {
    std::string file = path(name);
    std::filesystem::create_directories(std::filesystem::path(file).parent_path());
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error("cannot write " + file);
    return file;
}

std::string LogFolder::path(const std::string& name) const {
    return m_folder.path().toStdString() + (name.empty() ? "" : '/' + name);
}

Snapshot LogFolder::snapshot(const LoadOptions& options) const {
    return snapshotOf({path()}, options);
}

std::string readFile(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error("cannot read " + path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

Run parseLog(std::string_view bytes, const ParseOptions& options) {
    static const Grammar grammar(defaultRules());
    return LogParser(grammar, std::make_shared<NamePool>(), options).parse(bytes).runs.at(0);
}

Snapshot snapshotOf(const std::vector<std::string>& paths, const LoadOptions& options) {
    return Snapshot(load(paths, options));
}

const Snapshot& exampleSnapshot() {
    static const Snapshot snapshot = snapshotOf({examplePath()});
    return snapshot;
}

const AnalysedRun& runAt(const Snapshot& snapshot, std::string_view path) {
    const std::optional<RunId> id = snapshot.collection().runAt(path);
    if (!id)
        throw std::runtime_error("there is no run " + std::string(path));
    return snapshot.collection()[*id];
}

QString outline(const Run& run) {
    std::string text(nameOf(run.outcome));
    for (const Incident& incident : run.incidents) {
        text.append("; ").append(incident.signal ? nameOf(*incident.signal) : nameOf(incident.kind));
        if (incident.test)
            text.append(" in ").append(incident.test.text());
    }
    return QString::fromStdString(text);
}

std::string googleTestLog(const std::vector<std::string>& tests) {
    const std::string total = std::to_string(tests.size()) + " tests from 1 test suite";
    std::string log = "[==========] Running " + total + ".\n";
    size_t passed = 0;
    for (const std::string& test : tests) {
        const std::string name(before(test, ":"));
        log += "[ RUN      ] " + name + '\n';
        if (test.ends_with(":crash"))
            return log + "Segmentation fault (core dumped)\n";
        if (test.ends_with(":fail")) {
            log += "kiln.cc:7: Failure\nValue of: isHot()\n  Actual: false\nExpected: true\n[  FAILED  ] ";
        } else if (test.ends_with(":skip")) {
            log += "[  SKIPPED ] ";
        } else {
            log += "[       OK ] ";
            ++passed;
        }
        log += name + " (1 ms)\n";
    }
    return log + "[==========] " + total + " ran. (9 ms total)\n[  PASSED  ] " + std::to_string(passed) + " tests.\n";
}

std::string pytestDotsLog(const std::vector<std::string>& tests) {
    std::string dots;
    std::string summary;
    size_t failed = 0;
    for (const std::string& test : tests) {
        dots += test.ends_with(":fail") ? 'F' : '.';
        if (test.ends_with(":fail")) {
            summary += "FAILED t/a.py::" + std::string(before(test, ":")) + '\n';
            ++failed;
        }
    }
    return "=== test session starts ===\nt/a.py " + dots + " [100%]\n" +
           (failed == 0
                ? "=== "
                : "=== short test summary info ===\n" + summary + "=== " + std::to_string(failed) + " failed, ") +
           std::to_string(tests.size() - failed) + " passed in 0.01s ===\n";
}

std::string xmlReport(const std::string& className, const std::vector<std::string>& tests,
                      const std::string& attributes) {
    std::string xml = "<testsuite " + attributes + ">\n";
    for (const std::string& test : tests) {
        xml.append("<testcase classname=\"")
            .append(className)
            .append("\" name=\"")
            .append(before(test, ":"))
            .append("\">");
        xml += test.ends_with(":fail") ? "<failure message=\"the kiln is cold\"/></testcase>\n" : "</testcase>\n";
    }
    return xml + "</testsuite>\n";
}

} // namespace flakescope::test
