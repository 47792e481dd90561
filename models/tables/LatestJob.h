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
    using QObject::QObject;
    ~LatestJob() override { cancel(); }

    /// `work(stop_token)` must own all that it uses. `done(result)` runs on this object's thread.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        run([work = std::move(work), done = std::move(done)](const std::stop_token& stop) -> Continuation {
            return [done, result = std::make_shared<decltype(work(stop))>(work(stop))] { done(std::move(*result)); };
        });
    }

    void cancel();
    bool isRunning() const { return m_isRunning; }

    /// Lets go of something large on another thread, since freeing it takes time too.
    static void discard(std::shared_ptr<const void> garbage);

signals:
    /// The work threw.
    void failed(const QString& cause);

private:
    using Continuation = std::function<void()>;
    void run(std::function<Continuation(const std::stop_token&)> job);

    std::stop_source m_stop;
    quint64 m_number = 0;
    bool m_isRunning = false;
};

} // namespace flakescope
