#pragma once

#include "formats/runners/Runner.h"
#include "formats/stacks/ExceptionText.h"

namespace flakescope {

/// A runner that prints a failed test's name, and below it the exception.
class JvmRunner : public Runner {
public:
    JvmRunner(EventWriter& events, std::string_view name, Triggers triggers)
        : Runner(events, name, triggers), m_text(events.budget()) {}

    void readUnclaimed(const Line& line) override {
        if (!isExplaining())
            return;
        // A message can have many lines, but what follows the frames is other output.
        constexpr int kMostMessageLines = 40;
        if (m_hasFrames || ++m_messageLines > kMostMessageLines)
            finish();
        else
            m_text.addMessage(line.text);
    }

    void finish() override {
        if (isExplaining())
            latest()->explain(std::exchange(m_test, {}), m_text.take());
    }

protected:
    void prepare(Session& session) override { session.info.namesPasses = false; }

    void beginFailure(std::string test, Status status, std::optional<Duration> duration = {}) {
        finish();
        session().finish(test, status, duration);
        m_test = std::move(test);
        m_hasFrames = false;
        m_messageLines = 0;
    }

    bool isExplaining() const { return !m_test.empty(); }

    /// For a line that is not the runner's own.
    Claim readException(const Line& line) {
        if (!isExplaining())
            return Claim::NotMine;
        if (!m_text.read(line))
            return Claim::Watching;
        m_hasFrames = trimLeft(line.text).starts_with("at ") || trimLeft(line.text).starts_with("... ");
        return Claim::More;
    }

private:
    ExceptionText m_text;
    std::string m_test;
    int m_messageLines = 0;
    bool m_hasFrames = false;
};

} // namespace flakescope
