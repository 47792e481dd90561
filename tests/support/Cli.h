#pragma once

#include <QJsonObject>
#include <QString>

#include <string>
#include <vector>

namespace flakescope::test {

struct CliResult {
    int status = -1; ///< -1 if it did not start, or did not exit by itself
    QString out;
    QString err;

    /// Standard output; empty unless that is a JSON object.
    QJsonObject json() const;
};

/// Runs the built flakescope-cli to its end.
CliResult runCli(const std::vector<std::string>& arguments, const QByteArray& input = {});

} // namespace flakescope::test
