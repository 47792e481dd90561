#include "tables/LatestJob.h"

#include "tables/QtText.h"

#include <QCoreApplication>
#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace flakescope {
namespace {

/// Larger than the number of processors, so that opening a log never queues behind a load and a search.
QThreadPool* pool() {
    static auto* const threads = [] {
        auto* const made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(12);
        return made;
    }();
    return threads;
}

} // namespace

void LatestJob::cancel() {
    m_stop.request_stop();
    ++m_number;
    m_isRunning = false;
}

void LatestJob::discard(std::shared_ptr<const void> garbage) {
    if (garbage)
        pool()->start([held = std::move(garbage)]() mutable { held.reset(); });
}

void LatestJob::run(std::function<Continuation(const std::stop_token&)> job, OnFailure failed) {
    cancel();
    m_stop = {};
    m_isRunning = true;
    // A watcher, since on Qt 6.4 QFuture::then(context) aborts once the context is gone.
    auto* const watcher = new QFutureWatcher<Continuation>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, number = m_number] {
        watcher->deleteLater();
        if (number == m_number) {
            m_isRunning = false;
            watcher->result()();
        }
    });
    watcher->setFuture(QtConcurrent::run(
        pool(), [job = std::move(job), failed = std::move(failed), stop = m_stop.get_token()]() -> Continuation {
            try {
                return job(stop);
            } catch (const std::bad_alloc&) {
                return [failed] { failed(tr("there is not enough memory")); };
            } catch (const std::exception& error) {
                return [failed, cause = oneLine(error.what())] { failed(cause); };
            } catch (...) {
                return [failed] { failed(tr("an unknown error")); };
            }
        }));
}

} // namespace flakescope
