#include "tests/support/Registry.h"

#include <QTest>

#include <map>

namespace flakescope::test {
namespace {

std::map<std::string, Factory>& registry() {
    static std::map<std::string, Factory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* name, Factory factory) {
    return registry().emplace(name, factory).second;
}

int runTests(int argc, char** argv) {
    if (argc > 1) {
        const auto test = registry().find(argv[1]);
        if (test == registry().end()) {
            qCritical("There is no test class %s", argv[1]);
            return 1;
        }
        return QTest::qExec(test->second().get(), argc - 1, argv + 1);
    }
    int failures = 0;
    for (const auto& [name, factory] : registry())
        failures += QTest::qExec(factory().get(), argc, argv);
    return failures == 0 ? 0 : 1;
}

} // namespace flakescope::test
