#include "app/gui/GroupEditsFile.h"

#include "report/SaveFile.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>

namespace flakescope {
namespace {

std::string nativePath() {
    return QFile::encodeName(groupEditsFile()).toStdString();
}

} // namespace

QString groupEditsFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/flakescope/group-edits.json";
}

std::vector<GroupEdit> readGroupEdits() {
    return QFile::exists(groupEditsFile()) ? readRules(nativePath()).groups : std::vector<GroupEdit>();
}

std::vector<GroupEdit> changeGroupEdits(const std::function<void(std::vector<GroupEdit>&)>& change) {
    constexpr int kWaitMillis = 3000; // the window waits too; another holds the lock only to write a small file
    QDir().mkpath(QFileInfo(groupEditsFile()).path());
    QLockFile lock(groupEditsFile() + ".lock");
    if (!lock.tryLock(kWaitMillis))
        throw std::runtime_error(nativePath() + (lock.error() == QLockFile::LockFailedError
                                                     ? ": another window keeps it locked"
                                                     : ": its folder cannot be written to"));
    std::vector<GroupEdit> edits = readGroupEdits();
    change(edits);
    if (const std::optional<std::string> error = saveFile(nativePath(), rulesText(edits)))
        throw std::runtime_error(*error);
    return edits;
}

} // namespace flakescope
