#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>

namespace flakescope {

/// Runs work off the GUI thread. Starting a job stops the one before, whose result is dropped; so does destruction.
class LatestJob : public QObject {
    Q_OBJECT

public:
    /// Gets the cause, as plain text, and must show it to the user.
    using OnFailure = std::function<void(const QString&)>;

    explicit LatestJob(QObject* parent) : QObject(parent) {}
    ~LatestJob() override { cancel(); }

    /// `work(stop_token)` must own all that it uses. Unless the job is stopped, it ends on this object's thread: in
    /// `done(result)`, or in `failed(cause)` if the work threw.
    template <typename Work, typename Done>
    void start(Work work, Done done, OnFailure failed) {
        run(
            [work = std::move(work), done = std::move(done)](const std::stop_token& stop) -> Continuation {
                return
                    [done, result = std::make_shared<decltype(work(stop))>(work(stop))] { done(std::move(*result)); };
            },
            std::move(failed));
    }

    void cancel();
    bool isRunning() const { return m_isRunning; }

    /// Lets go of something large on another thread, since freeing it takes time too.
    static void discard(std::shared_ptr<const void> garbage);

private:
    using Continuation = std::function<void()>;
    void run(std::function<Continuation(const std::stop_token&)> job, OnFailure failed);

    std::stop_source m_stop;
    quint64 m_number = 0;
    bool m_isRunning = false;
};

} // namespace flakescope
