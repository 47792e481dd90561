#pragma once

#include <QObject>

#include <memory>

namespace flakescope::test {

using Factory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* name, Factory factory);

/// `program CLASS [Qt Test's arguments]` runs one class, and `program` runs all.
int runTests(int argc, char** argv);

} // namespace flakescope::test

#define FLAKESCOPE_TEST(Class)                                                                                         \
    [[maybe_unused]] static const bool registered##Class = flakescope::test::registerTest(                             \
        #Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
