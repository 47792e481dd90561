#include "app/gui/trials/TrialProcess.h"

#include "run/OwnProgram.h"
#include "tables/QtText.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace flakescope {
namespace {

TrialProgress trialProgressOf(const QJsonObject& json) {
    const auto countOf = [](const QJsonValue& value) { return static_cast<unsigned>(std::max(value.toInt(), 0)); };
    TrialProgress progress{.runs = countOf(json["runs"]),
                           .stage = json["stage"].toString().toStdString(),
                           .caption = json["caption"].toString().toStdString()};
    if (json["runs_left"].isDouble())
        progress.runsLeft = countOf(json["runs_left"]);
    if (json["seconds_left"].isDouble())
        progress.timeLeft = std::chrono::seconds(json["seconds_left"].toInteger());
    const QJsonArray bars = json["bars"].toArray();
    for (const QJsonValue bar : bars) {
        const QJsonValue rate = bar["rate"];
        progress.bars.push_back({bar["label"].toString().toStdString(), std::clamp(bar["value"].toDouble(), 0.0, 1.0)});
        if (rate.isObject())
            progress.bars.back().rate = Rate{countOf(rate["hits"]), countOf(rate["of"]), rate["estimated"].toBool()};
    }
    return progress;
}

} // namespace

TrialProcess::TrialProcess(const TrialRequest& request) {
    QStringList arguments;
    for (const std::string& word : request.arguments())
        arguments << qt(word);
    arguments.insert(1, "--json-progress");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PWD", qt(request.directory));
    m_process.setProcessEnvironment(environment);
    m_process.setWorkingDirectory(qt(request.directory));
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setReadChannel(QProcess::StandardError);
    m_process.setChildProcessModifier([] {
        // The kernel drops SIGTSTP in an orphaned process group, which that of a program started by a desktop is.
        ::setpgid(0, 0);
        std::signal(SIGTSTP, SIG_DFL);
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    });
    connect(&m_process, &QProcess::readyReadStandardError, this, &TrialProcess::readErrors);
    connect(&m_process, &QProcess::finished, this, &TrialProcess::finish);
    // Queued, since start() may fail at once, before anyone listens to this object.
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error != QProcess::FailedToStart)
                return;
            addMessage(tr("%1 cannot be started: %2").arg(m_process.program(), m_process.errorString()));
            setState(State::Failed);
        },
        Qt::QueuedConnection);
    connect(&m_waker, &QTimer::timeout, this, &TrialProcess::wakeIfSuspended);
    m_waker.start(250);
    m_process.start(QDir(besideOwnProgram("flakescope-cli")).path(), arguments);
}

TrialProcess::~TrialProcess() {
    m_process.disconnect(this);
    send(SIGTERM);
    for (int second = 0; second < 10 && m_process.state() != QProcess::NotRunning; ++second) {
        send(SIGCONT);
        m_process.waitForFinished(1000);
    }
}

void TrialProcess::pause() {
    if (m_state != State::Running)
        return;
    send(SIGTSTP);
    setState(State::Paused);
}

void TrialProcess::resume() {
    if (m_state != State::Paused)
        return;
    send(SIGCONT);
    setState(State::Running);
}

void TrialProcess::stop() {
    if (!isActive())
        return;
    send(SIGTERM);
    send(SIGCONT);
    setState(State::Stopping);
}

void TrialProcess::send(int signal) const {
    if (const auto id = static_cast<pid_t>(m_process.processId()); id > 0)
        ::kill(id, signal);
}

// It suspends its trials before itself, so a SIGCONT that follows a pause closely can come too early.
void TrialProcess::wakeIfSuspended() const {
    siginfo_t info{};
    const auto id = static_cast<id_t>(m_process.processId());
    if (m_state != State::Paused && id > 0 && ::waitid(P_PID, id, &info, WSTOPPED | WNOHANG | WNOWAIT) == 0 &&
        info.si_pid != 0)
        send(SIGCONT);
}

void TrialProcess::readErrors() {
    QByteArray latest;
    while (m_process.canReadLine()) {
        if (QByteArray line = m_process.readLine(); line.startsWith("{\""))
            latest = std::move(line);
        else
            addMessage(oneLine(line.trimmed().toStdString()));
    }
    if (const QJsonDocument json = QJsonDocument::fromJson(latest); json.isObject())
        m_progress = trialProgressOf(json.object());
    emit changed();
}

void TrialProcess::addMessage(const QString& message) {
    constexpr qsizetype kMostMessages = 5;
    constexpr QLatin1String kPrefix("flakescope-cli: ");
    const QString text = message.startsWith(kPrefix) ? message.mid(kPrefix.size()) : message;
    if (!text.isEmpty() && !m_messages.contains(text))
        m_messages << text;
    if (m_messages.size() > kMostMessages)
        m_messages.removeFirst();
}

void TrialProcess::finish(int status, QProcess::ExitStatus how) {
    readErrors();
    addMessage(oneLine(m_process.readAllStandardError().trimmed().toStdString()));
    m_output = m_process.readAllStandardOutput();
    const bool isBySignal = how == QProcess::CrashExit;
    if (!isBySignal && status == 0)
        return setState(State::Finished);
    if (isBySignal && (m_state == State::Stopping || !m_output.isEmpty()))
        return setState(State::Stopped);
    if (isBySignal)
        addMessage(tr("flakescope-cli was killed, or crashed. The finished trials are kept."));
    else if (m_messages.isEmpty())
        addMessage(tr("flakescope-cli ended with exit status %1.").arg(status));
    setState(State::Failed);
}

void TrialProcess::setState(State state) {
    m_state = state;
    emit changed();
    if (isActive())
        return;
    m_waker.stop();
    emit ended();
}

} // namespace flakescope
