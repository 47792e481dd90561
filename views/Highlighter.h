#pragma once

#include <QList>
#include <QTextLayout>

namespace flakescope {

/// The colours of one line of a log or a stack, by KSyntaxHighlighting and resources/syntax/test-log.xml. That
/// definition keeps no state between lines, so any line can be coloured without those above it. GUI thread only.
QList<QTextLayout::FormatRange> highlight(const QString& line, bool onDark);

} // namespace flakescope
