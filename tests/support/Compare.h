#pragma once

// Lets QCOMPARE show the core's values when they differ.

#include "run/Run.h"

#include <QTest>

namespace flakescope {

// Qt Test finds these by argument-dependent lookup, and frees what they return.
inline char* toString(Outcome outcome) {
    return qstrdup(std::string(nameOf(outcome)).c_str());
}
inline char* toString(Status status) {
    return qstrdup(std::string(wordFor(status)).c_str());
}
inline char* toString(Signal signal) {
    return qstrdup(std::string(nameOf(signal)).c_str());
}
inline char* toString(IncidentKind kind) {
    return qstrdup(std::string(nameOf(kind)).c_str());
}

namespace test {

/// For comparing text of any kind: QCOMPARE(qs(run.path), "a.log").
inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QString qs(TestName name) {
    return qs(name.text());
}

} // namespace test
} // namespace flakescope

#define VERIFY_CONTAINS(whole, part)                                                                                   \
    QVERIFY2(QString(whole).contains(part), qPrintable(QString("\"%1\" is not in:\n%2").arg(part, QString(whole))))
