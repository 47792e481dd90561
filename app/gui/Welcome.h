#pragma once

#include <QWidget>

class QLabel;

namespace flakescope {

/// What the window shows while nothing is open.
class Welcome : public QWidget {
    Q_OBJECT

public:
    Welcome();
    void setRecent(const QStringList& paths);

signals:
    void folderRequested();
    void logRequested();
    void pathChosen(const QString& path);

private:
    QLabel* m_recent;
    QStringList m_paths;
};

/// The example trials, beside the installed program or in the source tree. Empty if they are in neither.
QString exampleFolder();

} // namespace flakescope
