#include "tests/support/Registry.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // The tests must neither see nor change the user's own settings.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_CACHE_HOME", home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return flakescope::test::runTests(argc, argv);
}
