#include "tests/support/Cli.h"

#include "tests/support/Paths.h"

#include <QJsonDocument>
#include <QProcess>

namespace flakescope::test {

QJsonObject CliResult::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

CliResult runCli(const std::vector<std::string>& arguments, const QByteArray& input) {
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    QProcess process;
    process.start(QString::fromStdString(programPath("flakescope-cli")), words);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(-1)) // CTest has the time limit
        return {.err = process.errorString()};
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()), QString::fromUtf8(process.readAllStandardError())};
}

} // namespace flakescope::test
